#pragma once

#include <algorithm>
#include <set>
#include <string>

namespace takt {

/// Things on the canvas: blocks by name, links, labels and records by their index in the model.
struct Selection {
    std::set<std::string, std::less<>> blocks;
    std::set<int> links;
    std::set<int> labels;
    std::set<int> records;
    /// On the floor: places that are no block's, and paths by their index.
    std::set<std::string, std::less<>> points;
    std::set<int> paths;

    std::size_t size() const {
        return blocks.size() + links.size() + labels.size() + records.size() + points.size() + paths.size();
    }
    bool empty() const { return size() == 0; }
    bool includes(const Selection& part) const {
        return std::ranges::includes(blocks, part.blocks) && std::ranges::includes(links, part.links) &&
               std::ranges::includes(labels, part.labels) && std::ranges::includes(records, part.records) &&
               std::ranges::includes(points, part.points) && std::ranges::includes(paths, part.paths);
    }
    bool operator==(const Selection&) const = default;
};

} // namespace takt
