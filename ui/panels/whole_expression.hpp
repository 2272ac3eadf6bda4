#pragma once

#include "ui/panels/fields.hpp"

namespace takt::ui {

/// While the expression in a row is too long for its line, a button opens a box below that shows and edits all of it.
void offer_whole_expression(Form& form, const Form::Row& row, const Binding& binding, const QString& undo_label);

} // namespace takt::ui
