#include "engine/edit/arrange.hpp"

#include "engine/edit/layout.hpp"

#include <algorithm>
#include <cmath>

namespace takt {
namespace {

constexpr double least_gap = 4 * grid_step;

/// A block as seen along a line.
struct Standing {
    double* along;
    double* across;
    double length;
};

std::vector<Standing> standing_along(Model& model, const Selection& selection, Line line) {
    std::vector<Standing> all;
    for (const Block& block : model.blocks) {
        if (!selection.blocks.contains(block.name))
            continue;
        Position& at = model.layout[block.name];
        const Size size = card_size(block.kind);
        all.push_back(line == Line::row ? Standing{&at.x, &at.y, is_chip(block) ? chip_size.width : size.width}
                                        : Standing{&at.y, &at.x, size.height});
    }
    std::ranges::stable_sort(all, {}, [](const Standing& one) { return *one.along; });
    return all;
}

} // namespace

void align(Model& model, const Selection& selection, Line line) {
    const std::vector<Standing> all = standing_along(model, selection, line);
    for (std::size_t n = 1; n < all.size(); ++n) {
        *all[n].across = *all[0].across;
        *all[n].along = std::max(*all[n].along, *all[n - 1].along + all[n - 1].length + least_gap);
    }
}

void space_evenly(Model& model, const Selection& selection, Line line) {
    const std::vector<Standing> all = standing_along(model, selection, line);
    if (all.size() < 3)
        return;
    double room = *all.back().along - *all.front().along;
    for (std::size_t n = 0; n + 1 < all.size(); ++n)
        room -= all[n].length;
    const double gap =
        std::max(least_gap, std::round(room / static_cast<double>(all.size() - 1) / grid_step) * grid_step);
    for (std::size_t n = 1; n < all.size(); ++n)
        *all[n].along = *all[n - 1].along + all[n - 1].length + gap;
}

int add_frame(Model& model, const Selection& selection) {
    const auto is_chosen = [&](const std::string& block) { return selection.blocks.contains(block); };
    leave_frames(model, is_chosen);
    model.labels.push_back({.text = "Frame", .around = {selection.blocks.begin(), selection.blocks.end()}});
    return static_cast<int>(model.labels.size()) - 1;
}

} // namespace takt
