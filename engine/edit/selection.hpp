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

    std::size_t size() const { return blocks.size() + links.size() + labels.size() + records.size(); }
    bool empty() const { return size() == 0; }
    bool includes(const Selection& part) const {
        return std::ranges::includes(blocks, part.blocks) && std::ranges::includes(links, part.links) &&
               std::ranges::includes(labels, part.labels) && std::ranges::includes(records, part.records);
    }
    bool operator==(const Selection&) const = default;
};

} // namespace takt
