#include "ui/canvas/caption_places.hpp"

#include "ui/canvas/rect_index.hpp"
#include "ui/style/theme.hpp"

#include <QFontMetricsF>

#include <algorithm>
#include <array>
#include <span>

namespace takt::ui {
namespace {

class CaptionPlacer {
public:
    explicit CaptionPlacer(const Diagram& diagram) : diagram_(diagram) {
        for (const Note& note : diagram.notes())
            take(note.text_area());
        for (const Wire& wire : diagram.wires())
            for (qsizetype n = 0; n + 1 < wire.corners.size(); ++n)
                lines_.add(QRectF(wire.corners[n], wire.corners[n + 1]).normalized().adjusted(-2, -2, 2, 2), &wire);
    }

    void take(const QRectF& room) { taken_.add(room, true); }

    /// On the wire before beside it, and whole before shortened. Between cards that stand close, it goes below or above
    /// them.
    void place(Wire& wire) {
        constexpr std::array near{0.0, -0.8 * room_height, 0.8 * room_height};
        constexpr std::array far{78.0, 90.0, -96.0};
        for (const bool may_share : {false, true})
            for (const double widest : {180.0, 110.0, 70.0})
                if (place(wire, widest, near, may_share))
                    return;
        if (!place(wire, 180, far, true))
            place(wire, 44, near, true);
    }

private:
    static constexpr double room_height = pill_height * most_pill_growth;

    /// On a line that several wires share, nobody could tell whose caption it is.
    bool place(Wire& wire, double widest, std::span<const double> offsets, bool may_share) {
        const QString words = metrics_.elidedText(wire.caption.left(200), Qt::ElideRight, widest);
        QRectF room(0, 0, (metrics_.horizontalAdvance(words) + 14) * most_pill_growth, room_height);
        for (const double offset : offsets) {
            for (const double along : {0.5, 0.4, 0.6, 0.3, 0.7, 0.2, 0.8, 0.1, 0.9, 0.85, 0.95}) {
                wire.caption_anchor = wire.path.pointAtPercent(along);
                room.moveCenter(wire.caption_anchor + QPointF(0, offset));
                const auto is_other = [&](const Wire* other) {
                    return other != &wire && (other->from == wire.from || other->to == wire.to);
                };
                if ((may_share || !lines_.any_in({wire.caption_anchor, QSizeF(1, 1)}, is_other)) && is_free(room)) {
                    wire.shown_caption = words;
                    take(wire.caption_room = room);
                    return true;
                }
            }
        }
        return false;
    }

    bool is_free(const QRectF& room) const {
        const auto is_covered = [&](int number) {
            constexpr double arrowhead = 15;
            const Card& card = diagram_.cards()[number];
            return room.intersects(card.rect.adjusted(-2, -2, 2, 2)) || room.intersects(card.badge_room()) ||
                   room.intersects({card.input() - QPointF(arrowhead, 5), QSizeF(arrowhead, 10)});
        };
        return !taken_.any_in(room, std::identity()) &&
               std::ranges::none_of(diagram_.cards_in(room.adjusted(-20, -20, 20, 30)), is_covered);
    }

    const Diagram& diagram_;
    QFontMetricsF metrics_{font(TextStyle::small)};
    RectIndex<bool> taken_;
    RectIndex<const Wire*> lines_;
};

} // namespace

void place_captions(std::vector<Wire>& wires, const Diagram& diagram) {
    const auto needs_place = [](const Wire& wire) {
        return !wire.caption.isEmpty() && !wire.path.isEmpty() && wire.caption_room.isNull();
    };
    if (std::ranges::none_of(wires, needs_place))
        return;
    CaptionPlacer placer(diagram);
    for (const Wire& wire : wires)
        if (!wire.caption_room.isNull())
            placer.take(wire.caption_room);
    for (Wire& wire : wires)
        if (needs_place(wire))
            placer.place(wire);
}

} // namespace takt::ui
