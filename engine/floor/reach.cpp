#include "engine/floor/reach.hpp"

#include "engine/floor/ways.hpp"

#include <algorithm>

namespace takt {
namespace {

using Neighbours = std::vector<std::vector<int>>;

std::vector<bool> reached_from(int start, const Neighbours& neighbours) {
    std::vector<bool> reached(neighbours.size());
    reached[start] = true;
    for (std::vector open{start}; !open.empty();) {
        const int place = open.back();
        open.pop_back();
        for (const int next : neighbours[place]) {
            if (!reached[next])
                open.push_back(next);
            reached[next] = true;
        }
    }
    return reached;
}

} // namespace

std::map<std::string, Cutoff, std::less<>> cut_off_places(const Floor& floor) {
    if (floor.paths.empty() || !floor.distances.empty())
        return {};
    const Ways ways(floor);
    Neighbours onward(ways.size()), back(ways.size());
    const auto add = [&](int from, int to) {
        onward[from].push_back(to);
        back[to].push_back(from);
    };
    for (const FloorPath& path : floor.paths) {
        const int from = ways.find(path.from), to = ways.find(path.to);
        if (from == Ways::nowhere || to == Ways::nowhere)
            continue;
        add(from, to);
        if (!path.one_way)
            add(to, from);
    }

    std::vector<bool> seen(ways.size()), has_way_in(ways.size()), has_way_out(ways.size());
    for (int hub = 0, largest = 0, unseen = ways.size(); hub < ways.size() && unseen > largest; ++hub) {
        if (seen[hub] || onward[hub].empty())
            continue;
        std::vector<bool> in = reached_from(hub, onward), out = reached_from(hub, back);
        int size = 0;
        for (int place = 0; place < ways.size(); ++place) {
            if (in[place] && out[place]) {
                seen[place] = true;
                ++size;
            }
        }
        unseen -= size;
        if (size > largest) {
            largest = size;
            has_way_in = std::move(in);
            has_way_out = std::move(out);
        }
    }

    std::map<std::string, Cutoff, std::less<>> cut_off;
    for (int place = 0; place < ways.size(); ++place)
        if (!has_way_in[place] || !has_way_out[place])
            cut_off[ways.name(place)] = onward[place].empty() && back[place].empty() ? Cutoff::no_path
                                        : has_way_in[place]                          ? Cutoff::no_way_out
                                        : has_way_out[place]                         ? Cutoff::no_way_in
                                                                                     : Cutoff::no_way_at_all;
    return cut_off;
}

} // namespace takt
