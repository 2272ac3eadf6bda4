#pragma once

#include "engine/model/model.hpp"

#include <optional>
#include <set>
#include <span>
#include <string_view>

// A component is a small model of its own, among whose blocks stand its ports. A block of the kind `component` is an
// instance of one, and stands for one or more copies.

namespace takt {

/// Visits, as pointers to members of a model, the lists of which each copy has its own. Stocks are blocks.
void for_each_own_list(const auto& visit) {
    visit(&Model::parameters);
    visit(&Model::variables);
    visit(&Model::resources);
    visit(&Model::resource_fields);
    visit(&Model::teams);
    visit(&Model::records);
}

/// The named items of such a list.
auto& items_of(auto& list) {
    if constexpr (requires { list.entries; })
        return list.entries;
    else
        return list;
}

constexpr bool is_port(BlockKind kind) {
    return kind == BlockKind::input || kind == BlockKind::output;
}

/// The names that mean something of the component's own. Any other is looked up outside.
std::set<std::string, std::less<>> own_names(const Model& component);
/// Each is null if there is none.
const Model* find_component(const Model& model, std::string_view name);
const Model* component_of(const Model& model, const Block& instance);
/// Those of the model's components that these blocks stand for, at any depth.
std::set<std::string, std::less<>> components_used(const Model& model, std::span<const Block> blocks);
/// `side` is `input` or `output`.
std::vector<std::string> ports_of(const Model& component, BlockKind side);
/// The port that a link means by `written`, which is empty for the first. Empty if there is none.
std::string port_meant(const Model& component, BlockKind side, const std::string& written);

/// One step into a component.
struct Descent {
    std::string instance;
    /// From 1. It is 0 for all copies together, and for an instance without `copies`.
    int copy = 0;

    bool operator==(const Descent&) const = default;
};

using CopyPath = std::vector<Descent>;

/// What the names there begin with in the flat model, such as `Lines 2/Cells 3/`.
std::string prefix_of(const CopyPath& path);
/// The model, or the component that the path leads into; null if it leads nowhere.
const Model* level_at(const Model& whole, const CopyPath& path);
/// The first step of a name such as `Cells 3/Lathe`, if that leads into one of these blocks.
std::optional<Descent> step_into(std::span<const Block> blocks, std::string_view name);

/// Where something of the flat model is written.
struct Located {
    CopyPath path;
    const Model* level = nullptr;
    /// What it is called there.
    std::string name;
};

/// `name` is read from `start`: the whole model, or one of its components.
Located locate(const Model& whole, const Model& start, std::string name);

} // namespace takt
