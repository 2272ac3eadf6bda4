#pragma once

#include "ui/panels/form.hpp"

// The inspector's pages for what is drawn on the floor.
namespace takt::ui {

Form* floor_page(Document& document, const FieldHooks& hooks);
Form* point_page(Document& document, const FieldHooks& hooks, const std::string& point);
/// Of those that are selected.
Form* paths_page(Document& document, const FieldHooks& hooks);

/// The position, size and turn of the place that `place` names. They are in view while the floor has it.
void add_footprint(Form& form, const std::function<std::string(const Model&)>& place);

} // namespace takt::ui
