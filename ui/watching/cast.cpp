#include "ui/watching/cast.hpp"

#include "ui/playback/frame.hpp"

#include <algorithm>

namespace takt::ui {

BlockFinder::BlockFinder(const Outline& outline) : outline_(outline) {
    for (int number = 0; const Block& block : outline.model.blocks)
        numbers_.emplace(block.name, number++);
}

std::vector<int> BlockFinder::operator()(const std::string& name) const {
    if (const auto block = numbers_.find(name); block != numbers_.end())
        return {block->second};
    const auto& [families, instances] = outline_.nesting;
    if (const auto instance = instances.find(name); instance != instances.end())
        return instance->second.blocks;
    std::vector<int> blocks;
    if (const auto family = std::ranges::find(families, name, &Nesting::Family::name); family != families.end())
        for (const std::string& member : family->members)
            if (const auto block = numbers_.find(member); block != numbers_.end())
                blocks.push_back(block->second);
    return blocks;
}

Cast::Cast(const Outline& outline, const std::string& prefix, const Diagram& diagram)
    : cards_(outline.model.blocks.size(), -1), inputs_(diagram.cards().size(), -1), outputs_(inputs_) {
    const BlockFinder find(outline);
    for (int number = 0; const Card& card : diagram.cards()) {
        for (const int block : blocks_.emplace_back(find(prefix + card.name.toStdString())))
            cards_[block] = number;
        ++number;
    }
    for (const Wire& wire : diagram.wires()) {
        if (wire.from < 0 || wire.to < 0)
            continue;
        if (diagram.cards()[wire.from].kind == BlockKind::input)
            inputs_[wire.to] = wire.from;
        // Which of several outputs an entity took is not known, so it is seen to take none.
        if (diagram.cards()[wire.to].kind == BlockKind::output)
            outputs_[wire.from] = outputs_[wire.from] == -1 ? wire.to : -2;
    }
}

std::optional<std::pair<int, int>> Cast::hop(int from, int to) const {
    int start = cards_[from], end = cards_[to];
    if (start == end && (start < 0 || from != to))
        return std::nullopt;
    if (start < 0)
        start = inputs_[end];
    else if (end < 0)
        end = outputs_[start];
    return start < 0 || end < 0 ? std::nullopt : std::optional(std::pair(start, end));
}

BlockView Cast::view_of(int card, const Snapshot& snapshot) const {
    BlockView all;
    for (const int block : blocks_[card]) {
        const BlockView& one = snapshot.blocks[block];
        all.entered += one.entered;
        all.waiting += one.waiting;
        all.outside += one.outside;
        all.on_duty += one.on_duty;
        all.occupied += one.occupied;
        all.stock.resize(std::max(all.stock.size(), one.stock.size()));
        for (std::size_t n = 0; n < one.stock.size(); ++n) {
            StockView sum = one.stock[n];
            sum.level += all.stock[n].level;
            sum.full += all.stock[n].full;
            sum.backlog += all.stock[n].backlog;
            all.stock[n] = sum;
        }
        if (std::ssize(all.tokens) < Frame::most_tokens)
            all.tokens.append_range(one.tokens);
        if (std::ssize(all.servers) + std::ssize(one.servers) <= Frame::most_servers)
            all.servers.append_range(one.servers);
    }
    return all;
}

} // namespace takt::ui
