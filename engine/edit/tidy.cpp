#include "engine/edit/tidy.hpp"

#include "engine/data/catalogue.hpp"
#include "engine/edit/routes.hpp"
#include "engine/model/stocks.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <ranges>
#include <unordered_map>

namespace takt {
namespace {

constexpr double plain_gap = 60;
constexpr double row_pitch = 170;
/// Between bands, for the link that runs back from the end of one to the start of the next, or for a frame's name.
constexpr double band_gap = 20;
constexpr double framed_band_gap = 50;
/// With more ways than this among blocks that only routes join, no arrow would be short.
constexpr std::size_t most_legs_followed = 40;

using Blocks = std::vector<std::size_t>;

/// The flows without those that close a loop.
struct Forward {
    Forward(std::size_t blocks, const Flows& flows) : next(blocks), before(blocks), rank(blocks), onward(blocks) {
        std::vector<Blocks> all(blocks);
        std::vector<bool> is_fed(blocks);
        for (const auto& [from, to] : flows) {
            all[from].push_back(to);
            is_fed[to] = true;
        }
        const Blocks finished = search(all, is_fed);
        for (const std::size_t block : finished | std::views::reverse)
            for (const std::size_t to : next[block])
                rank[to] = std::max(rank[to], rank[block] + 1);
        for (const std::size_t block : finished) {
            for (const std::size_t to : next[block])
                onward[block] = std::max(onward[block], onward[to] + 1);
            // A supply stands just before the block that it feeds, however late that comes.
            if (next[block].size() == 1 || (before[block].empty() && !next[block].empty()))
                rank[block] = rank[std::ranges::min(next[block], {}, [&](std::size_t to) { return rank[to]; })] - 1;
        }
        for (const std::size_t block : finished | std::views::reverse)
            if (!before[block].empty())
                rank[block] = rank[std::ranges::max(before[block], {}, [&](std::size_t n) { return rank[n]; })] + 1;
    }

    std::vector<Blocks> next;
    std::vector<Blocks> before;
    /// A block comes after all that feed it.
    Blocks rank;
    /// The length of the longest way on.
    Blocks onward;

private:
    /// Depth first, from the sources. Returns the blocks as they are finished, each after all that it leads to.
    Blocks search(const std::vector<Blocks>& all, const std::vector<bool>& is_fed) {
        enum class State { unseen, open, done };
        std::vector<State> states(all.size());
        auto starts = std::ranges::to<Blocks>(std::views::iota(0uz, all.size()));
        std::ranges::stable_partition(starts, [&](std::size_t block) { return !is_fed[block]; });
        Blocks finished;
        for (const std::size_t start : starts) {
            if (states[start] != State::unseen)
                continue;
            for (std::vector open{std::pair(start, 0uz)}; !open.empty();) {
                const auto [block, seen] = open.back();
                states[block] = seen < all[block].size() ? State::open : State::done;
                if (states[block] == State::done) {
                    finished.push_back(block);
                    open.pop_back();
                    continue;
                }
                const std::size_t to = all[block][open.back().second++];
                if (states[to] != State::open) {
                    next[block].push_back(to);
                    before[to].push_back(block);
                }
                if (states[to] == State::unseen)
                    open.emplace_back(to, 0);
            }
        }
        return finished;
    }
};

/// Columns that belong together: those of a frame, or of blocks that no flow joins to the others.
struct Run {
    std::vector<Blocks> columns;
    bool is_framed = false;
};

/// For each block, the first of those that flows join it to.
Blocks parts_of(std::size_t blocks, const Flows& flows) {
    auto part = std::ranges::to<Blocks>(std::views::iota(0uz, blocks));
    const auto first_of = [&](std::size_t block) {
        while (part[block] != block)
            block = part[block] = part[part[block]];
        return block;
    };
    for (const auto& [from, to] : flows) {
        const std::size_t one = first_of(from), other = first_of(to);
        part[std::max(one, other)] = std::min(one, other);
    }
    for (std::size_t block = 0; block < blocks; ++block)
        part[block] = first_of(block);
    return part;
}

std::vector<Run> runs_of(const Model& model, const Flows& flows, const Forward& forward) {
    // Blocks are sorted by their part, and then by rank. A frame stands as a whole where its first block would.
    struct Key {
        std::size_t part = 0;
        std::size_t place = 0;
        /// From 1, or 0 for none.
        std::size_t frame = 0;
        std::size_t rank = 0;

        auto operator<=>(const Key&) const = default;
    };
    std::unordered_map<std::string_view, std::size_t> frames;
    for (std::size_t label = 0; label < model.labels.size(); ++label)
        for (const std::string& block : model.labels[label].around)
            frames.emplace(block, label + 1);
    const Blocks parts = parts_of(model.blocks.size(), flows);
    std::vector<Key> keys;
    std::map<std::size_t, Key> first_in_frame;
    for (std::size_t n = 0; n < model.blocks.size(); ++n) {
        const Key& key = keys.emplace_back(parts[n], forward.rank[n], frames[model.blocks[n].name], forward.rank[n]);
        Key& first = first_in_frame.try_emplace(key.frame, key).first->second;
        first = std::min(first, key);
    }
    std::map<Key, Blocks> columns;
    for (std::size_t n = 0; n < keys.size(); ++n) {
        Key key = keys[n].frame > 0 ? first_in_frame[keys[n].frame] : keys[n];
        key.rank = keys[n].rank;
        columns[key].push_back(n);
    }

    const auto tallest = std::max(4uz, static_cast<std::size_t>(std::sqrt(static_cast<double>(keys.size()))));
    std::vector<Run> runs;
    for (const Key* last = nullptr; const auto& [key, blocks] : columns) {
        if (!last || last->part != key.part || last->frame != key.frame)
            runs.push_back({.is_framed = key.frame > 0});
        const std::size_t pieces = (blocks.size() + tallest - 1) / tallest;
        for (const auto piece : blocks | std::views::chunk((blocks.size() + pieces - 1) / pieces))
            runs.back().columns.emplace_back(piece.begin(), piece.end());
        last = &key;
    }
    return runs;
}

struct Arrangement {
    std::vector<Position> positions;
    Size size;
    std::size_t bands = 0;
    std::size_t per_band = 0;
};

/// Sets the columns on a grid. Its lines are the same in every band, so links find free ways between them.
class Folder {
public:
    Folder(const Model& model, const Forward& forward, std::vector<Run> runs)
        : forward_(forward), runs_(std::move(runs)),
          band_gap_(std::ranges::any_of(runs_, &Run::is_framed) ? framed_band_gap : band_gap) {
        std::unordered_map<std::string_view, double> gaps;
        for (const Link& link : model.links) {
            const auto [gap, is_first] = gaps.try_emplace(link.from, plain_gap);
            const std::size_t letters = std::max({link.when.size(), link.from_port.size() + link.to_port.size(), 5uz});
            if (!is_first || link != Link{.from = link.from, .to = link.to})
                gap->second = std::max(gap->second, 60 + 10 * std::ceil(0.8 * std::min<double>(letters, 16)));
        }
        for (const Block& block : model.blocks)
            widths_.push_back((is_chip(block) ? chip_size : card_size(block.kind)).width +
                              std::max(gaps[block.name], plain_gap));
    }

    /// That which can be shown largest. A further band must be worth the link that runs back to it.
    Arrangement best(Size view) const {
        constexpr double ample_zoom = 0.75;
        const auto merit = [&](const Arrangement& one) {
            return std::min({view.width / one.size.width, view.height / one.size.height, ample_zoom}) *
                   std::pow(static_cast<double>(one.bands), -0.15);
        };
        std::size_t columns = 0;
        for (const Run& run : runs_)
            columns += run.columns.size();
        Arrangement best = folded(columns);
        for (std::size_t per_band = 2; per_band < columns; per_band += 1 + per_band / 16)
            if (Arrangement other = folded(per_band); merit(other) > merit(best))
                best = std::move(other);
        // Where the height sets the zoom, the width that is left over lets links fan out.
        constexpr double most_added = 160;
        const double spare = best.size.height * view.width / view.height - best.size.width;
        const double added = std::clamp(spare / static_cast<double>(best.per_band), 0.0, most_added);
        return best.size.height > view.height / ample_zoom
                   ? folded(best.per_band, grid_step * std::floor(added / grid_step))
                   : best;
    }

private:
    std::vector<std::vector<Blocks>> bands_of(std::size_t per_band) const {
        std::vector<std::vector<Blocks>> bands(1);
        const auto begin_band = [&] { bands.resize(bands.size() + (bands.back().empty() ? 0 : 1)); };
        for (const Run& run : runs_) {
            if (bands.back().size() + run.columns.size() > per_band)
                begin_band();
            for (const Blocks& column : run.columns) {
                if (bands.back().size() == per_band)
                    begin_band();
                bands.back().push_back(column);
            }
            // A frame over several bands is as wide as they are.
            if (run.is_framed && run.columns.size() > per_band)
                begin_band();
        }
        std::erase(bands, std::vector<Blocks>());
        return bands;
    }

    /// Each block takes the row of its uppermost feeder in the band, or the next that is free. Returns the rows used.
    std::size_t choose_rows(std::vector<Blocks>& band, std::unordered_map<std::size_t, std::size_t>& rows) const {
        std::size_t used = 0;
        for (Blocks& column : band) {
            const auto wanted = [&](std::size_t block) {
                std::size_t row = SIZE_MAX;
                for (const std::size_t feeder : forward_.before[block])
                    row = rows.contains(feeder) ? std::min(row, rows[feeder]) : row;
                return row;
            };
            std::ranges::stable_sort(column, {}, [&](std::size_t n) {
                return std::tuple(wanted(n), forward_.before[n].empty(), -static_cast<double>(forward_.onward[n]));
            });
            for (std::size_t free = 0, left = column.size(); const std::size_t block : column) {
                // It rather moves up than makes the band taller.
                const std::size_t lowest = std::max(used, column.size()) - left--;
                const std::size_t row = std::max(free, wanted(block) == SIZE_MAX ? 0 : std::min(wanted(block), lowest));
                free = (rows[block] = row) + 1;
                used = std::max(used, free);
            }
        }
        return used;
    }

    Arrangement folded(std::size_t per_band, double added_gap = 0) const {
        std::vector<std::vector<Blocks>> bands = bands_of(per_band);
        std::vector<double> lefts(per_band + 1);
        for (const std::vector<Blocks>& band : bands)
            for (std::size_t column = 0; column < band.size(); ++column)
                for (const std::size_t block : band[column])
                    lefts[column + 1] = std::max(lefts[column + 1], widths_[block] + added_gap);
        std::partial_sum(lefts.begin(), lefts.end(), lefts.begin());

        Arrangement arrangement{std::vector<Position>(widths_.size()), {lefts.back(), 0}, bands.size(), per_band};
        double& top = arrangement.size.height;
        for (std::vector<Blocks>& band : bands) {
            std::unordered_map<std::size_t, std::size_t> rows;
            const std::size_t used = choose_rows(band, rows);
            for (std::size_t column = 0; column < band.size(); ++column)
                for (const std::size_t block : band[column])
                    arrangement.positions[block] = {lefts[column], top + row_pitch * static_cast<double>(rows[block])};
            top += row_pitch * static_cast<double>(used) + band_gap_;
        }
        return arrangement;
    }

    const Forward& forward_;
    std::vector<Run> runs_;
    double band_gap_;
    /// With the gap after it, in which the captions of its links stand.
    std::vector<double> widths_;
};

/// Blocks fill a close grid, by how far along its route an entity usually is when it gets there.
std::vector<Position> in_order_of_routes(const Model& model, Size view) {
    std::unordered_map<std::string_view, std::pair<double, double>> progress;
    const Catalogue catalogue(model);
    for (const EntityType& type : catalogue.types()) {
        for (const auto& [n, step] : std::views::enumerate(type.route)) {
            for_each_alternative(step, [&](const auto& one) {
                progress[one.at].first += static_cast<double>(n + 1) / static_cast<double>(type.route.size());
                ++progress[one.at].second;
            });
        }
    }
    auto order = std::ranges::to<Blocks>(std::views::iota(0uz, model.blocks.size()));
    std::ranges::stable_sort(order, {}, [&](std::size_t block) {
        const auto [sum, visits] = progress[model.blocks[block].name];
        return visits > 0 ? sum / visits : model.blocks[block].kind == BlockKind::sink ? 2 : 0;
    });
    const Size card = card_size(BlockKind::machine_group), pitch{card.width + 20, card.height + 30};
    const auto rows = static_cast<std::size_t>(std::ceil(
        std::sqrt(static_cast<double>(order.size()) * view.height / view.width * pitch.width / pitch.height)));
    std::vector<Position> positions(order.size());
    for (const auto& [column, blocks] : order | std::views::chunk(rows) | std::views::enumerate)
        for (const auto& [row, block] : std::views::enumerate(blocks))
            positions[block] = {pitch.width * static_cast<double>(column), pitch.height * static_cast<double>(row)};
    return positions;
}

bool is_joined_by_many_routes(const Model& model, const Flows& flows) {
    const std::size_t legs = flows.size() - std::min(flows.size(), model.links.size());
    return legs > std::max(most_legs_followed, 2 * model.blocks.size()) &&
           4 * model.links.size() < model.blocks.size() &&
           std::ranges::all_of(model.labels, [](const Label& label) { return label.around.empty(); });
}

} // namespace

void tidy(Model& model, Size view) {
    model.layout.clear();
    if (model.blocks.empty())
        return;
    Flows flows = flows_of(model);
    // A stock stands like a supply before the blocks that take from it. To follow its puts too would string all stages
    // of a pull system into one long line.
    for (const auto& [block, stock, role] : stock_ties(model))
        if (role == StockTie::Role::takes)
            flows.emplace(stock, block);
    std::vector<Position> positions;
    if (is_joined_by_many_routes(model, flows)) {
        positions = in_order_of_routes(model, view);
    } else {
        const Forward forward(model.blocks.size(), flows);
        positions = Folder(model, forward, runs_of(model, flows, forward)).best(view).positions;
    }
    for (std::size_t n = 0; n < positions.size(); ++n)
        model.layout[model.blocks[n].name] = positions[n];

    constexpr double note_pitch = 320;
    Position next{0, std::ranges::max(positions, {}, &Position::y).y + row_pitch + band_gap};
    for (Label& label : model.labels)
        if (label.around.empty())
            label.at = std::exchange(next, {next.x + note_pitch, next.y});
}

} // namespace takt
