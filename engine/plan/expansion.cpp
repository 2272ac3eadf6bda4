#include "engine/plan/expansion.hpp"

#include <algorithm>
#include <unordered_map>

namespace takt::inline core {

std::string_view FlatBlock::source_key(std::string_view key) const {
    if (!part)
        return key;
    for (const auto& [own, outer] : part->keys)
        if (own == key)
            return outer;
    return std::ranges::count(part->left_out, key) > 0 ? "" : key;
}

FlatModel expand(const Model& model) {
    FlatModel flat;
    std::unordered_map<std::string_view, BlockNodes> by_name;
    const auto next = [&] { return static_cast<Index>(flat.blocks.size()); };
    for (Index number = 0; number < model.blocks.size(); ++number) {
        const Block& block = model.blocks[number];
        const Index entry = next();
        if (const auto* parts = std::get_if<std::vector<Part>>(&describe(block.kind).makeup)) {
            for (const Part& part : *parts) {
                if (next() > entry)
                    flat.links.push_back({next() - 1, next()});
                flat.blocks.push_back({part.kind, &block, number, &part});
            }
        } else {
            flat.blocks.push_back({block.kind, &block, number});
        }
        by_name.emplace(block.name, flat.spans.emplace_back(entry, next() - 1));
    }
    const auto span_of = [&](const std::string& name) {
        const auto found = by_name.find(name);
        return found == by_name.end() ? BlockNodes{none, none} : found->second;
    };
    for (int number = 0; const Link& link : model.links) {
        // Those who give up or change lines do so where they wait, in the first part.
        const BlockNodes from = span_of(link.from);
        flat.links.push_back({link.on == LinkRole::timeout || link.picks_last ? from.entry : from.exit,
                              span_of(link.to).entry, number++});
    }
    return flat;
}

} // namespace takt::inline core
