#pragma once

#include "engine/model/model.hpp"

namespace takt {

/// The difference between two models. It keeps only the blocks, links and positions that differ, so that a long
/// history of a large model stays small.
class Patch {
public:
    /// Leads from `from` to `to`.
    Patch(const Model& from, const Model& to);

    /// Changes the model, and becomes the patch that leads back.
    void apply(Model& model);

    bool changes_logic() const {
        return rest_ || changes_ways_ || changes_components_ || !blocks_.empty() || !links_.empty() || !types_.empty();
    }
    bool empty() const {
        return !changes_logic() && labels_.empty() && positions_.empty() && !floor_ && !components_ && !studies_ &&
               !shown_;
    }

private:
    /// Puts `items` in the place of `count` items from `start` on.
    template <typename Item>
    struct Splice {
        Splice(const std::vector<Item>& from, const std::vector<Item>& to);
        void apply(std::vector<Item>& list);
        bool empty() const { return count == 0 && items.empty(); }

        std::ptrdiff_t start = 0;
        std::ptrdiff_t count = 0;
        std::vector<Item> items;
    };

    Splice<Block> blocks_;
    Splice<Link> links_;
    Splice<EntityType> types_;
    Splice<Label> labels_;
    std::vector<std::pair<std::string, std::optional<Position>>> positions_;
    std::optional<Floor> floor_;
    bool changes_ways_ = false;
    std::optional<std::vector<Study>> studies_;
    std::optional<Shown> shown_;
    std::optional<std::vector<Model>> components_;
    /// In more than their layout.
    bool changes_components_ = false;
    /// All that is not one of the above, if any of it differs.
    std::optional<Model> rest_;
};

} // namespace takt
