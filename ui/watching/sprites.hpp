#pragma once

#include "engine/state/views.hpp"

#include <QPixmap>
#include <QTransform>

#include <functional>
#include <unordered_map>

namespace takt::ui {

/// Paints tokens, lanes and servers from pictures that are kept at the screen's resolution. Copying one is dozens of
/// times faster than drawing its shape.
class Sprites {
public:
    /// Until `end`, the painter is the sprites' own. Positions are in the coordinates that it has now.
    void begin(QPainter& painter);
    void end();
    void clear() { pictures_.clear(); }

    /// A dot in its type's colour, or for a batch a square with its count.
    void token(const Token& token, QPointF centre, double diameter);
    void lane(const QRectF& rect);
    void server(ServerView::State state, const QRectF& rect);
    /// Any other picture. `draw` paints it from the origin, and is called once for each variant and size.
    void shape(std::uint32_t variant, const QRectF& rect, const std::function<void(QPainter&)>& draw);
    void fill(const QRectF& rect, const QColor& shade);

private:
    enum class Shape : std::uint8_t { token, lane, server, other };

    template <class Draw>
    void stamp(Shape shape, std::uint32_t variant, const QRectF& rect, Draw draw);

    QPainter* painter_ = nullptr;
    QTransform transform_;
    double pixel_ratio_ = 1;
    std::unordered_map<std::uint64_t, QPixmap> pictures_;
};

} // namespace takt::ui
