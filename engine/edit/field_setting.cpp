#include "engine/edit/field_setting.hpp"

#include "engine/data/text.hpp"

#include <algorithm>

namespace takt {

std::optional<FieldSetting> find_field_setting(const Model& model, std::string_view name) {
    if (model.parameters.contains(name) || model.resources.contains(name))
        return std::nullopt;
    // Both a block's name and a field's key may hold dots, so each dot is tried.
    for (std::size_t dot = name.rfind('.'); dot != std::string_view::npos && dot > 0; dot = name.rfind('.', dot - 1)) {
        FieldSetting setting{.owner = name.substr(0, dot), .key = name.substr(dot + 1)};
        const bool bracketed = setting.owner.starts_with('[') && setting.owner.ends_with(']');
        for (std::size_t n = 0; n < model.blocks.size(); ++n) {
            const Block& block = model.blocks[n];
            if (setting.owner != block.name && setting.owner != "*" &&
                !(bracketed && setting.owner.substr(1, dot - 2) == block.name))
                continue;
            const Field* field = describe(block.kind).field(setting.key);
            if (field && field->type != FieldType::assignments && field->type != FieldType::units &&
                field->type != FieldType::quantities && field->type != FieldType::columns &&
                field->type != FieldType::stops && field->type != FieldType::arguments)
                setting.blocks.push_back(n);
        }
        if (!setting.blocks.empty())
            return setting;
    }
    return std::nullopt;
}

std::string resource_of_setting(const Model& model, std::string_view setting) {
    const std::string_view owner = setting.substr(0, setting.rfind('.'));
    const bool has_field = setting.ends_with(".shift") || setting.ends_with(".speed");
    return std::string(has_field && model.resources.contains(owner) ? owner : "");
}

const Field& field_for(const Block& block, std::string_view key, std::string_view value) {
    const Kind& kind = describe(block.kind);
    if (key == "order" || key == "order_by")
        key = std::ranges::count(kind.field("order")->choices, value, &Choice::value) > 0 ? "order" : "order_by";
    return *kind.field(key);
}

std::vector<std::string_view> listed_values(std::string_view text) {
    std::vector<std::string_view> values;
    std::size_t start = 0;
    int depth = 0;
    bool quoted = false;
    for (std::size_t n = 0; n <= text.size(); ++n) {
        if (n == text.size() || (text[n] == ',' && depth == 0 && !quoted)) {
            values.push_back(trimmed(text.substr(start, n - start)));
            start = n + 1;
        } else {
            quoted ^= text[n] == '"';
            depth += (text[n] == '(' || text[n] == '[') - (text[n] == ')' || text[n] == ']');
        }
    }
    return values;
}

} // namespace takt
