#pragma once

#include "engine/model/model.hpp"

#include <QRectF>
#include <QString>

namespace takt::ui {

/// A block as it stands on the canvas. All geometry is in the diagram's coordinates, which are pixels at 100 %.
struct Card {
    static constexpr double server_side = 32;
    /// How far below its position a chip is drawn.
    static constexpr double chip_drop = 40;

    QString name;
    BlockKind kind = BlockKind::delay;
    QRectF rect;
    /// The line under the name, such as "3 machines".
    QString summary;
    /// How many servers to draw while nothing runs.
    int servers = 0;
    /// The one that the user has chosen, if any.
    QString icon;
    bool is_chip = false;
    /// It stands for several copies.
    bool is_stack = false;

    /// The servers of a transport are its vehicles. It has none if entities walk.
    bool has_lane_and_servers() const {
        return kind == BlockKind::machine_group || (kind == BlockKind::transport && servers > 0);
    }
    /// The block's position. A chip stands lower than that.
    QPointF corner() const;
    QPointF input() const;
    QPointF output() const;
    /// The room for tokens, servers and counters, between the heading and the bar.
    QRectF body() const;
    /// Where entities wait, 22 high, the next to go at the right. There is room for a count to its right, or in a
    /// machine group below it. Null for a facility, generator or sink.
    QRectF lane() const;
    /// The more there are, the smaller they are.
    std::vector<QRectF> server_boxes(std::size_t count) const;
    /// Stands for servers that are too many to draw.
    QRectF crowd_bar() const;
    QRectF bar() const;
    QRectF footer() const;
    /// On its top edge.
    QRectF badge_room() const;
};

} // namespace takt::ui
