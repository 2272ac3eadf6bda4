#pragma once

#include "ui/panels/fields.hpp"

namespace takt::ui {

/// A list of the floor's places. Its first entry, the field's `if_empty`, stands for none.
Form::Row add_place(Form& form, const Field& field, const Binding& binding);

} // namespace takt::ui
