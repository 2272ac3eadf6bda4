#pragma once

#include "ui/panels/edited_blocks.hpp"
#include "ui/panels/fields.hpp"

namespace takt::ui {

/// The `stocks` of a take or put.
void add_quantities(Form& form, const Field& field, const EditedBlocks& blocks);
/// A list of the model's stocks. It is shown only in a model that has any.
void add_stock_choice(Form& form, const Field& field, const Binding& binding);

/// The main fields of a stock, under the choice of how it is refilled. `add` makes the editor of one field.
void add_stock_fields(Form& form, const EditedBlocks& blocks, const std::function<Form::Row(const Field&)>& add);

} // namespace takt::ui
