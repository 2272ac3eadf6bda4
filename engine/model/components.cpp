#include "engine/model/components.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>

namespace takt {

std::set<std::string, std::less<>> own_names(const Model& component) {
    std::set<std::string, std::less<>> names;
    for (const Block& block : component.blocks)
        if (!is_port(block.kind))
            names.insert(block.name);
    for_each_own_list([&](auto list) {
        for (const auto& item : component.*list)
            names.insert(item.name);
    });
    return names;
}

const Model* find_component(const Model& model, std::string_view name) {
    const auto found = std::ranges::find(model.components, name, &Model::name);
    return found == model.components.end() ? nullptr : &*found;
}

const Model* component_of(const Model& model, const Block& instance) {
    return instance.kind == BlockKind::component ? find_component(model, instance.fields["of"].text) : nullptr;
}

std::set<std::string, std::less<>> components_used(const Model& model, std::span<const Block> blocks) {
    std::set<std::string, std::less<>> used;
    for (std::vector open{blocks}; !open.empty();) {
        const std::span<const Block> level = open.back();
        open.pop_back();
        for (const Block& block : level)
            if (const Model* component = component_of(model, block); component && used.insert(component->name).second)
                open.emplace_back(component->blocks);
    }
    return used;
}

std::vector<std::string> ports_of(const Model& component, BlockKind side) {
    std::vector<std::string> names;
    for (const Block& block : component.blocks)
        if (block.kind == side)
            names.push_back(block.name);
    return names;
}

std::string port_meant(const Model& component, BlockKind side, const std::string& written) {
    for (const Block& block : component.blocks)
        if (block.kind == side && (written.empty() || block.name == written))
            return block.name;
    return {};
}

std::string prefix_of(const CopyPath& path) {
    std::string prefix;
    for (const auto& [instance, copy] : path)
        prefix += copy > 0 ? fmt::format("{} {}/", instance, copy) : instance + '/';
    return prefix;
}

const Model* level_at(const Model& whole, const CopyPath& path) {
    const Model* level = &whole;
    for (const Descent& step : path) {
        const Block* instance = level ? level->block(step.instance) : nullptr;
        level = instance ? component_of(whole, *instance) : nullptr;
    }
    return level;
}

std::optional<Descent> step_into(std::span<const Block> blocks, std::string_view name) {
    std::optional<Descent> numbered;
    for (const Block& block : name.contains('/') ? blocks : std::span<const Block>()) {
        if (block.kind != BlockKind::component || !name.starts_with(block.name))
            continue;
        const std::string_view rest = name.substr(block.name.size());
        if (rest.starts_with('/'))
            return Descent{block.name};
        if (!rest.starts_with(' ') || rest.starts_with(" 0") || !block.fields.contains("copies"))
            continue;
        int copy = 0;
        const char* end = std::from_chars(rest.data() + 1, rest.data() + rest.size(), copy).ptr;
        if (copy > 0 && rest.substr(end - rest.data()).starts_with('/'))
            numbered = Descent{block.name, copy};
    }
    return numbered;
}

Located locate(const Model& whole, const Model& start, std::string name) {
    Located found{.level = &start, .name = std::move(name)};
    while (const std::optional<Descent> step = step_into(found.level->blocks, found.name)) {
        const Model* inner = component_of(whole, *found.level->block(step->instance));
        if (!inner || found.level->block(found.name))
            break;
        found.path.push_back(*step);
        found.level = inner;
        found.name.erase(0, prefix_of({*step}).size());
    }
    return found;
}

} // namespace takt
