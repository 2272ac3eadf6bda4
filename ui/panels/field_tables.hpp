#pragma once

#include "engine/model/kinds.hpp"
#include "ui/panels/edited_blocks.hpp"
#include "ui/panels/table_editor.hpp"

// The fields of a block that are edited as tables, as rows of a form.
namespace takt::ui {

QStringList resource_names(const Model& model);
/// The first of the choices that no row has, or else a resource that is added to the model.
std::string unused_resource(Model& model, const QStringList& choices, const Rows& rows);

void add_assignments(Form& form, const Field& field, const EditedBlocks& blocks);
void add_units(Form& form, const Field& field, const EditedBlocks& blocks);
/// The same for units that are not a field of their own. Returns the editor.
QWidget* add_units(Form& form, const Field& field, const std::function<Table(const Model&)>& get,
                   const std::function<void(Model&, const Table&)>& set, bool offers_same = false);
void add_type_mix(Form& form, const Field& field, const EditedBlocks& blocks);
void add_changeovers(Form& form, const Field& field, const EditedBlocks& blocks);

} // namespace takt::ui
