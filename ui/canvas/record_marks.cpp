#include "ui/canvas/record_marks.hpp"

#include "ui/canvas/diagram.hpp"

#include <algorithm>

namespace takt::ui {
namespace {

constexpr QSizeF tag_size(250, 46);
constexpr double tag_gap = 14;
/// More would hide the model.
constexpr std::size_t most_marks = 24;

/// Where a leg meets its card. A record that ends at a card and one that begins there keep apart.
double leg_at(const Card& card, bool is_start) {
    return card.rect.center().x() + (is_start ? 1 : -1) * std::min(20.0, card.rect.width() / 4);
}

/// The nearest place for the strip, going up or down by `step`, at which it touches nothing.
QRectF free_strip(QRectF strip, double step, const Diagram& diagram, const std::vector<QRectF>& taken) {
    constexpr int most_steps = 200;
    const auto is_in_the_way = [&](const QRectF& other) { return other.intersects(strip); };
    for (int n = 0; n < most_steps && (!diagram.cards_in(strip).empty() || std::ranges::any_of(taken, is_in_the_way));
         ++n)
        strip.translate(0, step);
    return strip;
}

/// Notes, and the parts of wires that go round the cards, with their captions.
std::vector<QRectF> obstacles_in(const Diagram& diagram) {
    std::vector<QRectF> found;
    for (const Note& note : diagram.notes())
        found.push_back(note.rect);
    for (const Wire& wire : diagram.wires())
        if (!wire.path.isEmpty())
            found.push_back(wire.path.controlPointRect().adjusted(0, -1, 0, 1));
    return found;
}

void place(RecordMark& mark, const Diagram& diagram, std::vector<QRectF>& taken) {
    QRectF cards;
    std::vector<double> legs;
    for (const std::vector<int>* end : {&mark.from, &mark.at}) {
        for (const int card : *end) {
            cards |= diagram.cards()[card].rect;
            legs.push_back(leg_at(diagram.cards()[card], end == &mark.from));
        }
    }
    const auto [left, right] = std::ranges::minmax(legs);
    QRectF strip(0, 0, std::max(right - left, tag_size.width()) + tag_gap, tag_size.height() + tag_gap);
    strip.moveCenter({(left + right) / 2, cards.bottom() + strip.height() / 2 + tag_gap});
    const QRectF below = free_strip(strip, 10, diagram, taken);
    strip.moveBottom(cards.top() - tag_gap);
    const QRectF above = free_strip(strip, -10, diagram, taken);
    const bool is_below = below.top() - cards.bottom() <= cards.top() - above.bottom() + 1;
    const QPointF centre = taken.emplace_back(is_below ? below : above).center();

    mark.tag = {{}, tag_size};
    mark.tag.moveCenter(centre);
    mark.bracket.moveTo(left, centre.y());
    mark.bracket.lineTo(right, centre.y());
    for (const std::vector<int>* end : {&mark.from, &mark.at}) {
        for (const int number : *end) {
            const Card& card = diagram.cards()[number];
            const QPointF tip(leg_at(card, end == &mark.from), is_below ? card.rect.bottom() : card.rect.top());
            mark.bracket.moveTo(tip.x(), centre.y());
            mark.bracket.lineTo(tip);
            if (const double back = is_below ? 9 : -9; end == &mark.at)
                mark.heads.addPolygon(QPolygonF{tip, tip + QPointF(-4.5, back), tip + QPointF(4.5, back)});
        }
    }
}

} // namespace

void place_record_marks(std::vector<RecordMark>& marks, const Diagram& diagram) {
    if (marks.empty())
        return;
    std::vector<QRectF> taken = obstacles_in(diagram);
    for (std::size_t n = 0; RecordMark& mark : marks) {
        mark.tag = {};
        mark.bracket = mark.heads = QPainterPath();
        if (!mark.at.empty() && n++ < most_marks)
            place(mark, diagram, taken);
    }
}

} // namespace takt::ui
