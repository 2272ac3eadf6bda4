#include "engine/floor/ways.hpp"

#include "engine/floor/geometry.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <ranges>

namespace takt {
namespace {

/// Two ways of one length must tie, in whatever order their legs were added up.
double to_the_nanometre(double metres) {
    return std::rint(metres * 1e9) / 1e9;
}

} // namespace

Ways::Ways(const Floor& floor, const std::optional<DistanceTable>& table) {
    for (const auto& [name, at] : all_places(floor))
        add(name, at);
    for (const auto& [conveyor, line] : floor.lines)
        line_ends_[conveyor] = find(end_of_line(conveyor));
    if (table) {
        by_ = By::table;
        std::vector<int> numbers;
        numbers.reserve(table->places.size());
        for (const std::string& name : table->places)
            numbers.push_back(add(name, {}));
        for (const auto& [from, to, metres] : table->cells)
            legs_[numbers[to]].push_back({numbers[from], metres});
    } else if (!floor.paths.empty()) {
        by_ = By::paths;
        for (const FloorPath& path : floor.paths) {
            const int from = find(path.from);
            const int to = find(path.to);
            if (from == nowhere || to == nowhere)
                continue;
            const double metres = metres_between(*positions_[from], *positions_[to]);
            longest_leg_ = std::max(longest_leg_, metres);
            band_metres_ += metres / static_cast<double>(2 * floor.paths.size());
            legs_[to].push_back({from, metres});
            if (!path.one_way)
                legs_[from].push_back({to, metres});
        }
    }
    approaches_ = std::vector<Approach>(names_.size());
}

int Ways::add(const std::string& name, std::optional<Position> at) {
    const auto [entry, is_new] = numbers_.try_emplace(name, size());
    if (is_new) {
        names_.push_back(name);
        positions_.push_back(at);
        legs_.emplace_back();
    }
    return entry->second;
}

int Ways::find(std::string_view name) const {
    const auto found = numbers_.find(name);
    return found == numbers_.end() ? nowhere : found->second;
}

int Ways::place_of(const Block& block) const {
    const std::string& named = block.fields["place"].text;
    return find(named.empty() ? block.name : named);
}

int Ways::exit_of(const Block& block) const {
    const auto end = line_ends_.find(block.name);
    return end == line_ends_.end() ? place_of(block) : end->second;
}

double Ways::distance(int from, int to) const {
    return to_the_nanometre(by_ == By::straight_lines ? metres_between(*positions_[from], *positions_[to])
                                                      : approach(to).metres[from]);
}

std::vector<int> Ways::way(int from, int to) const {
    if (distance(from, to) == endless)
        return {};
    std::vector<int> passed{from};
    while (passed.back() != to)
        passed.push_back(by_ == By::paths ? approach(to).next[passed.back()] : to);
    return passed;
}

std::string Ways::no_way(int from, int to) const {
    return fmt::format(R"(there is no way from "{}" to "{}": {})", name(from), name(to),
                       by_ == By::table               ? "the table of distances has none"
                       : distance(to, from) < endless ? "the paths between them are one-way"
                                                      : "no path joins them");
}

bool tells_of_no_way(std::string_view messages, std::string_view place) {
    return std::ranges::any_of(messages | std::views::split('\n'), [&](const auto& letters) {
        const std::string_view line(letters.begin(), letters.end());
        return line.substr(std::min(line.find("there is no way from"), line.size()))
            .contains(fmt::format(R"("{}")", place));
    });
}

const Ways::Approach& Ways::approach(int to) const {
    Approach& found = approaches_[to];
    std::call_once(found.known, [&] {
        found.metres.assign(names_.size(), endless);
        if (by_ == By::paths)
            return search(to, found);
        for (const Leg& leg : legs_[to])
            found.metres[leg.from] = leg.metres;
        found.metres[to] = 0;
    });
    return found;
}

/// Backwards from the goal. The open places lie in a ring of bands by their distance, which is several times quicker
/// than a heap. A place is opened again if its own band has a shorter way for it.
void Ways::search(int to, Approach& found) const {
    std::vector<std::vector<Leg>> bands(std::bit_ceil(static_cast<std::size_t>(longest_leg_ / band_metres_) + 2));
    const auto band = [&](std::size_t number) -> auto& { return bands[number & (bands.size() - 1)]; };
    found.next.assign(names_.size(), nowhere);
    found.metres[to] = 0;
    band(0).push_back({to, 0});
    for (std::size_t open = 1, number = 0; open > 0; band(number++).clear()) {
        for (std::size_t n = 0; n < band(number).size(); ++n, --open) {
            const auto [place, metres] = band(number)[n];
            if (metres > found.metres[place])
                continue;
            for (const Leg& leg : legs_[place]) {
                if (const double through = metres + leg.metres; through < found.metres[leg.from]) {
                    found.metres[leg.from] = through;
                    found.next[leg.from] = place;
                    band(static_cast<std::size_t>(through / band_metres_)).push_back({leg.from, through});
                    ++open;
                }
            }
        }
    }
}

} // namespace takt
