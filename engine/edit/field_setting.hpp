#pragma once

#include "engine/model/kinds.hpp"

#include <optional>

namespace takt {

/// What a setting such as `Lathes.failures.repair`, `[Front desk].time` or `*.order` is about.
struct FieldSetting {
    /// At least one.
    std::vector<std::size_t> blocks;
    /// The two parts of the setting's name.
    std::string_view owner;
    std::string_view key;
};

/// Nothing if the name is that of a parameter or a resource, or of no field that holds a text.
std::optional<FieldSetting> find_field_setting(const Model& model, std::string_view name);

/// The field that takes the value: an `order` that is none of the named ones is an `order_by`, and the reverse.
const Field& field_for(const Block& block, std::string_view key, std::string_view value);

/// The values of a sweep, as parts of its text. Commas within brackets or quotes belong to their value.
std::vector<std::string_view> listed_values(std::string_view text);

/// The resource whose shift or speed a setting such as `Crew.shift` is; empty for any other setting.
std::string resource_of_setting(const Model& model, std::string_view setting);

} // namespace takt
