#pragma once

#include "engine/model/kinds.hpp"
#include "engine/plan/plan.hpp"

namespace takt::inline core {

/// A simple block that stands for one of the model's blocks, or for a part of it.
struct FlatBlock {
    BlockKind kind;
    /// The model's block, and its number.
    const Block* source;
    Index source_number;
    /// Null if it is the whole of that.
    const Part* part = nullptr;

    /// What the source calls one of its fields; empty if that field is not for it.
    std::string_view source_key(std::string_view key) const;
};

struct FlatLink {
    /// Flat blocks, or `none` for a name that the model lacks.
    Index from;
    Index to;
    /// The number of the model's link; -1 for one between the parts of a compound.
    int source_number = -1;
};

/// A model with each compound block replaced by its parts. It points into the model.
struct FlatModel {
    std::vector<FlatBlock> blocks;
    std::vector<FlatLink> links;
    /// By block of the model.
    std::vector<BlockNodes> spans;
};

FlatModel expand(const Model& model);

} // namespace takt::inline core
