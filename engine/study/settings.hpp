#pragma once

#include "engine/model/model.hpp"

namespace takt {

/// Gives a value to a parameter, to a resource's units, or to a field: `Lathes.machines`, or `*.order` for every
/// block that has the field. An `order` that is none of the named ones is taken as `order_by`. A field replaces
/// those that it stands in place of, as `interval` does `rate`. Throws InputError.
void apply_setting(Model& model, std::string_view name, const std::string& value);
Model with_settings(Model model, const Table& settings);

/// The value that a setting has in the model; for `*`, in the first block. Throws InputError.
std::string setting_value(const Model& model, std::string_view name);

/// From `agents=46`. Throws InputError.
Entry parse_setting(std::string_view text);

/// "agents=46, Calls.order=fifo".
std::string settings_text(const Table& settings);

} // namespace takt
