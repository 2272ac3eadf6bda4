#pragma once

#include <QRectF>

#include <cmath>
#include <cstdint>
#include <unordered_map>
#include <vector>

namespace takt::ui {

/// Small or thin rectangles, each with an item, by the squares of a coarse grid that they reach into.
template <class Item>
class RectIndex {
public:
    void add(const QRectF& rect, Item item) {
        for_each_square(rect, [&](std::int64_t square) { squares_[square].emplace_back(rect, item); });
    }

    /// Whether one that `counts` meets the area.
    bool any_in(const QRectF& area, const auto& counts) const {
        bool found = false;
        for_each_square(area, [&](std::int64_t key) {
            if (const auto square = squares_.find(key); square != squares_.end())
                for (const auto& [rect, item] : square->second)
                    found = found || (rect.intersects(area) && counts(item));
        });
        return found;
    }

private:
    static void for_each_square(const QRectF& rect, const auto& visit) {
        const auto square_of = [](double at) { return static_cast<std::int64_t>(std::floor(at / 512)); };
        for (std::int64_t column = square_of(rect.left()); column <= square_of(rect.right()); ++column)
            for (std::int64_t row = square_of(rect.top()); row <= square_of(rect.bottom()); ++row)
                visit(column * (1 << 24) + row);
    }

    std::unordered_map<std::int64_t, std::vector<std::pair<QRectF, Item>>> squares_;
};

} // namespace takt::ui
