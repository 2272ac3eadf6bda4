#pragma once

#include "engine/edit/layout.hpp"

#include <cmath>

namespace takt {

/// Adds blocks of one kind in columns from `corner` on. Routes draw no links, so a compact grid shows them best.
/// Returns the corner for the next column.
inline Position add_in_grid(Model& model, const std::vector<Block>& blocks, std::size_t rows, Position corner) {
    Position next = corner;
    for (std::size_t n = 0; n < blocks.size(); ++n) {
        const Size card = card_size(blocks[n].kind);
        const std::size_t column = n / rows;
        const Position at{corner.x + static_cast<double>(column) * (card.width + 60),
                          corner.y + static_cast<double>(n % rows) * (card.height + 40)};
        model.blocks.push_back(blocks[n]);
        model.layout[blocks[n].name] = at;
        next.x = at.x + card.width + 100;
    }
    return next;
}

/// So many rows make a grid of this many blocks about as wide as a screen is.
inline std::size_t grid_rows(std::size_t blocks) {
    return std::max<std::size_t>(1, std::lround(std::sqrt(0.7 * static_cast<double>(blocks))));
}

} // namespace takt
