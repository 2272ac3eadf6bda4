#include "engine/edit/link_ranks.hpp"

#include <algorithm>
#include <utility>

namespace takt {

void LinkRanks::add(std::size_t number, const Link& link, bool leads_to_join, std::size_t rank_at_end) {
    if (leads_to_join)
        at_joins_[link.to].emplace(rank_at_end, number);
    if (const auto [previous, is_first] = last_from_.try_emplace(link.from, number); !is_first)
        follows_.emplace_back(number, std::exchange(previous->second, number));
}

std::vector<std::size_t> LinkRanks::order(std::size_t count) const {
    std::vector<std::vector<std::size_t>> before(count);
    for (const auto& [later, earlier] : follows_)
        before[later].push_back(earlier);
    for (const auto& [join, ranks] : at_joins_)
        for (auto link = std::next(ranks.begin()); link != ranks.end(); ++link)
            before[link->second].push_back(std::prev(link)->second);

    std::vector<std::size_t> ordered;
    std::vector<bool> reached(count);
    for (std::size_t first = 0; first < count; ++first) {
        if (reached[first])
            continue;
        reached[first] = true;
        for (std::vector open{first}; !open.empty();) {
            const std::vector<std::size_t>& earlier = before[open.back()];
            if (const auto next = std::ranges::find_if(earlier, [&](std::size_t n) { return !reached[n]; });
                next != earlier.end()) {
                reached[*next] = true;
                open.push_back(*next);
            } else {
                ordered.push_back(open.back());
                open.pop_back();
            }
        }
    }
    return ordered;
}

} // namespace takt
