#pragma once

#include <algorithm>
#include <set>
#include <string>

namespace takt {

/// Things on the canvas: blocks by name, links and labels by their index in the model.
struct Selection {
    std::set<std::string, std::less<>> blocks;
    std::set<int> links;
    std::set<int> labels;

    std::size_t size() const { return blocks.size() + links.size() + labels.size(); }
    bool empty() const { return size() == 0; }
    bool includes(const Selection& part) const {
        return std::ranges::includes(blocks, part.blocks) && std::ranges::includes(links, part.links) &&
               std::ranges::includes(labels, part.labels);
    }
    bool operator==(const Selection&) const = default;
};

} // namespace takt
