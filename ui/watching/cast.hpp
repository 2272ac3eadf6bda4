#pragma once

#include "engine/plan/compile.hpp"
#include "engine/state/views.hpp"
#include "ui/canvas/diagram.hpp"

namespace takt::ui {

/// Finds blocks of a running model, which is flat, by any name: a block's, a family's or an instance's.
class BlockFinder {
public:
    explicit BlockFinder(const Outline& outline);

    /// In rising order.
    std::vector<int> operator()(const std::string& name) const;

private:
    const Outline& outline_;
    std::unordered_map<std::string_view, int> numbers_;
};

/// Which blocks of the running model each card stands for. A component's card has many, as has each card while all
/// copies are shown together, and a port has none.
class Cast {
public:
    /// The cards' names are those of the flat model without `prefix`.
    Cast(const Outline& outline, const std::string& prefix, const Diagram& diagram);

    const std::vector<int>& blocks_of(int card) const { return blocks_[card]; }
    /// The cards between which a move is seen, if any. One from or to the outside goes by a port.
    std::optional<std::pair<int, int>> hop(int from, int to) const;
    /// Those of several blocks as one.
    BlockView view_of(int card, const Snapshot& snapshot) const;

private:
    std::vector<std::vector<int>> blocks_;
    /// By block, or -1.
    std::vector<int> cards_;
    /// By card, the port that leads to it and the one that it leads to, or -1.
    std::vector<int> inputs_;
    std::vector<int> outputs_;
};

} // namespace takt::ui
