#include "engine/study/settings.hpp"

#include "engine/data/text.hpp"
#include "engine/edit/definitions.hpp"
#include "engine/edit/field_setting.hpp"
#include "engine/expression/spelling.hpp"
#include "engine/model/components.hpp"
#include "engine/model/kinds.hpp"
#include "engine/model/people.hpp"
#include "engine/model/problem.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace takt {
namespace {

[[noreturn]] void refuse_setting(const Model& model, std::string_view name) {
    std::vector<std::string> known;
    for (const Table* table : {&model.parameters, &model.resources})
        for (const Entry& entry : *table)
            known.push_back(entry.name);
    for (const Block& block : model.blocks)
        for (const Field& field : describe(block.kind).fields)
            known.push_back(fmt::format("{}.{}", block.name, field.key));
    throw InputError(fmt::format(R"("{}" is not a parameter, a resource or a field such as Barber.servers.{})", name,
                                 did_you_mean(name, std::vector<std::string_view>(known.begin(), known.end()))));
}

FieldSetting field_setting(const Model& model, std::string_view name) {
    if (auto setting = find_field_setting(model, name))
        return std::move(*setting);
    refuse_setting(model, name);
}

/// For a setting inside a component, its name without brackets: `Cells 3/Lathe.time`. Otherwise it is empty.
std::string setting_in_copy(const Model& model, std::string_view name) {
    std::string bare(name);
    if (const std::size_t end = bare.rfind(']'); bare.starts_with('[') && end != std::string::npos)
        bare.erase(end, 1).erase(0, 1);
    return step_into(model.blocks, bare) && !find_field_setting(model, name) ? bare : "";
}

std::string value_in_copy(const Model& model, const std::string& name) {
    if (model.overrides.contains(name))
        return model.overrides[name].text;
    Located found = locate(model, model, name);
    if (found.path.empty())
        refuse_setting(model, name);
    const std::string instance = found.path.back().instance;
    found.path.pop_back();
    const Value& given = level_at(model, found.path)->block(instance)->fields["with"].table[found.name];
    return given.empty() ? setting_value(*found.level, found.name) : given.text;
}

} // namespace

void apply_setting(Model& model, std::string_view name, const std::string& value) {
    for (Table* table : {&model.parameters, &model.resources}) {
        if (table->contains(name)) {
            table->set(name, value);
            return;
        }
    }
    if (const std::string resource = resource_of_setting(model, name); !resource.empty())
        return set_field_of_resource(model, resource, name.substr(resource.size() + 1), value);
    if (const std::string inside = setting_in_copy(model, name); !inside.empty())
        return model.overrides.set(inside, value);
    bool is_applied = false;
    for (Model& component : model.components) {
        if (name.starts_with("*.") && find_field_setting(component, name)) {
            apply_setting(component, name, value);
            is_applied = true;
        }
    }
    if (is_applied && !find_field_setting(model, name))
        return;
    const FieldSetting setting = field_setting(model, name);
    for (const std::size_t n : setting.blocks)
        set_field(model.blocks[n], field_for(model.blocks[n], setting.key, value).key, value);
}

Model with_settings(Model model, const Table& settings) {
    for (const auto& [name, value] : settings)
        if (!value.empty())
            apply_setting(model, name, value.text);
    return model;
}

std::string setting_value(const Model& model, std::string_view name) {
    for (const Table* table : {&model.parameters, &model.resources})
        if (table->contains(name))
            return (*table)[name].text;
    if (const std::string resource = resource_of_setting(model, name); !resource.empty())
        return model.resource_fields[resource].table[name.substr(resource.size() + 1)].text;
    if (const std::string inside = setting_in_copy(model, name); !inside.empty())
        return value_in_copy(model, inside);
    for (const Model& component : model.components)
        if (name.starts_with("*.") && !find_field_setting(model, name) && find_field_setting(component, name))
            return setting_value(component, name);
    const FieldSetting setting = field_setting(model, name);
    const Block& block = model.blocks[setting.blocks.front()];
    const bool by_expression = setting.key == "order" && block.fields.contains("order_by");
    return std::string(field_text(block, by_expression ? "order_by" : setting.key));
}

Entry parse_setting(std::string_view text) {
    const std::size_t equals = text.find('=');
    if (equals == std::string_view::npos || trimmed(text.substr(equals + 1)).empty())
        throw InputError(fmt::format(R"("{}" is not of the form NAME=VALUE)", text));
    return {std::string(trimmed(text.substr(0, equals))), std::string(trimmed(text.substr(equals + 1)))};
}

std::string settings_text(const Table& settings) {
    std::string text;
    for (const auto& [name, value] : settings)
        text += fmt::format("{}{}={}", text.empty() ? "" : ", ", name, value.text);
    return text;
}

} // namespace takt
