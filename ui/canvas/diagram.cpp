#include "ui/canvas/diagram.hpp"

#include "engine/edit/layout.hpp"
#include "engine/model/kinds.hpp"
#include "ui/canvas/captions.hpp"
#include "ui/style/text.hpp"
#include "ui/style/theme.hpp"

#include <QFontMetricsF>
#include <QPainterPathStroker>

#include <algorithm>
#include <cmath>

namespace takt::ui {
namespace {

constexpr double square_side = 512;
/// How far a wire keeps from the cards that it goes round.
constexpr double clearance = 22;
/// How far above and below its ends a wire looks for a way.
constexpr double channel_reach = 300;
/// Keeps the arithmetic of drawing in range, whatever a file says.
constexpr double farthest_position = 1e7;

QPointF point_of(Position at) {
    return {std::clamp(at.x, -farthest_position, farthest_position),
            std::clamp(at.y, -farthest_position, farthest_position)};
}

std::int64_t square_of(double coordinate) {
    return static_cast<std::int64_t>(std::floor(coordinate / square_side));
}

std::int64_t square_key(std::int64_t column, std::int64_t row) {
    return column * (1 << 24) + row;
}

QPainterPath rounded_path(std::initializer_list<QPointF> corners) {
    const QPointF* points = corners.begin();
    QPainterPath path(points[0]);
    for (std::size_t n = 1; n + 1 < corners.size(); ++n) {
        const QLineF in(points[n], points[n - 1]);
        const QLineF out(points[n], points[n + 1]);
        const double radius = std::min({18.0, in.length() * (n == 1 ? 0.7 : 0.5), out.length() / 2});
        if (radius > 0) {
            path.lineTo(in.pointAt(radius / in.length()));
            path.quadTo(points[n], out.pointAt(radius / out.length()));
        }
    }
    path.lineTo(*std::rbegin(corners));
    return path;
}

} // namespace

QPointF Wire::caption_centre() const {
    return path.pointAtPercent(0.5) - QPointF(0, path.length() < 100 ? 22 : 0);
}

QPainterPath curve_between(QPointF start, QPointF end) {
    const QPointF pull(std::max(std::abs(end.x() - start.x()) / 2, std::min(40.0, std::abs(end.y() - start.y()))), 0);
    QPainterPath path(start);
    if (start.y() == end.y())
        path.lineTo(end);
    else
        path.cubicTo(start + pull, end - pull, end);
    return path;
}

Diagram::Diagram(const Model& model, const Diagram& earlier) {
    cards_.reserve(model.blocks.size());
    numbers_.reserve(std::ssize(model.blocks));
    for (const Block& block : model.blocks) {
        const auto at = model.layout.find(block.name);
        const Size size = card_size(block.kind);
        const QRectF rect(at == model.layout.end() ? QPointF() : point_of(at->second), QSizeF(size.width, size.height));
        cards_.push_back({qt(block.name), block.kind, rect, summary_of(model, block), servers_of(model, block)});
        numbers_.insert(cards_.back().name, static_cast<int>(cards_.size()) - 1);
    }

    wires_.reserve(model.links.size());
    std::vector<double> weights(cards_.size());
    for (const Link& link : model.links) {
        const Wire& wire = wires_.emplace_back(
            Wire{card_named(qt(link.from)), card_named(qt(link.to)), link.picks_last ? LinkRole::overflow : link.on});
        if (wire.from >= 0)
            weights[wire.from] += weight_of(link);
    }
    std::vector<const Link*> latest(cards_.size());
    for (std::size_t n = 0; n < wires_.size(); ++n) {
        if (const int from = wires_[n].from; from >= 0) {
            wires_[n].caption = caption_of(model.links[n], model.blocks[from], weights[from], latest[from]);
            if (wires_[n].role == LinkRole::ordinary)
                latest[from] = &model.links[n];
        }
    }

    const QFontMetricsF metrics(font(TextStyle::body));
    for (const Label& label : model.labels) {
        const QSizeF text = metrics.boundingRect(QRectF(0, 0, 280, 0), Qt::TextWordWrap, qt(label.text)).size();
        const QSizeF size = text.expandedTo({40, metrics.height()}) + QSizeF(2 * Note::padding + 1, 2 * Note::padding);
        notes_.push_back({qt(label.text), {point_of(label.at), size}});
    }
    const auto cards_named = [this](const std::vector<std::string>& blocks) {
        std::vector<int> found;
        for (const std::string& block : blocks)
            if (const int card = card_named(qt(block)); card >= 0)
                found.push_back(card);
        return found;
    };
    for (const Record& record : model.records)
        records_.push_back({qt(record.name), cards_named(record.from), cards_named(record.at)});
    ties_ = stock_ties(model);
    find_hops(model);
    keep_paths(earlier);
    arrange();
}

void Diagram::keep_paths(const Diagram& earlier) {
    constexpr double sideways = 3 * clearance, upwards = channel_reach + clearance;
    QRectF changed;
    for (std::size_t n = 0; n < std::max(cards_.size(), earlier.cards_.size()); ++n) {
        const QRectF now = n < cards_.size() ? cards_[n].rect : QRectF();
        const QRectF before = n < earlier.cards_.size() ? earlier.cards_[n].rect : QRectF();
        if (now != before)
            changed |= now | before;
    }
    for (std::size_t n = 0; n < std::min(wires_.size(), earlier.wires_.size()); ++n) {
        Wire& wire = wires_[n];
        if (wire.from < 0 || wire.to < 0 || wire.from != earlier.wires_[n].from || wire.to != earlier.wires_[n].to)
            continue;
        if (!(cards_[wire.from].rect | cards_[wire.to].rect)
                 .adjusted(-sideways, -upwards, sideways, upwards)
                 .intersects(changed))
            wire.path = earlier.wires_[n].path;
    }
}

void Diagram::find_hops(const Model& model) {
    constexpr std::size_t most_hops = 40;
    if (model.routes_from.empty() &&
        std::ranges::all_of(model.types, [](const EntityType& type) { return type.route.empty(); }))
        return;
    std::set<int> linked;
    for (const Wire& wire : wires_)
        if (wire.role == LinkRole::ordinary)
            linked.insert(wire.from);
    for (const auto& [from, to] : flows_of(model))
        if (!linked.contains(static_cast<int>(from)))
            hops_.push_back({static_cast<int>(from), static_cast<int>(to)});
    if (hops_.size() > most_hops)
        hops_.clear();
}

void Diagram::arrange() {
    squares_.clear();
    bounds_ = {};
    for (int n = 0; n < std::ssize(cards_); ++n) {
        squares_[square_key(square_of(cards_[n].rect.left()), square_of(cards_[n].rect.top()))].push_back(n);
        bounds_ |= cards_[n].rect;
    }
    for (std::vector<Wire>* list : {&wires_, &hops_})
        for (Wire& wire : *list) {
            if (wire.from >= 0 && wire.to >= 0 && wire.path.isEmpty())
                wire.path = path_between(wire.from, wire.to);
            const double overhang = wire.caption.isEmpty() || wire.path.isEmpty() ? 0 : 16;
            bounds_ |= wire.path.controlPointRect().adjusted(0, -overhang, 0, overhang);
        }
    for (const Note& note : notes_)
        bounds_ |= note.rect;
    place_record_marks(records_, *this);
    for (const RecordMark& record : records_)
        bounds_ |= record.tag;
}

std::vector<int> Diagram::cards_in(const QRectF& area) const {
    std::vector<int> found;
    const auto consider = [&](const std::vector<int>& square) {
        for (const int card : square)
            if (cards_[card].rect.intersects(area))
                found.push_back(card);
    };
    const Size largest = card_size(BlockKind::machine_group);
    const std::int64_t left = square_of(area.left() - largest.width), right = square_of(area.right());
    const std::int64_t top = square_of(area.top() - largest.height), bottom = square_of(area.bottom());
    if ((right - left + 1) * (bottom - top + 1) > std::ssize(squares_)) {
        for (const auto& [key, square] : squares_)
            consider(square);
    } else {
        for (std::int64_t column = left; column <= right; ++column)
            for (std::int64_t row = top; row <= bottom; ++row)
                if (const auto square = squares_.find(square_key(column, row)); square != squares_.end())
                    consider(square->second);
    }
    std::ranges::sort(found);
    return found;
}

int Diagram::card_at(QPointF point, double margin) const {
    margin = std::max(margin, 0.01);
    const std::vector<int> found = cards_in({point - QPointF(margin, margin), QSizeF(2 * margin, 2 * margin)});
    return found.empty() ? -1 : found.back();
}

int Diagram::wire_at(QPointF point, double reach) const {
    const QMarginsF margins(reach, reach, reach, reach);
    const QFontMetricsF metrics(font(TextStyle::small));
    for (int n = static_cast<int>(wires_.size()) - 1; n >= 0; --n) {
        const Wire& wire = wires_[n];
        if (wire.caption.isEmpty() || wire.path.isEmpty() ||
            !wire.path.controlPointRect().adjusted(-90, -40, 90, 20).contains(point))
            continue;
        const QPointF off = point - wire.caption_centre();
        if (std::abs(off.x()) < std::min(metrics.horizontalAdvance(wire.caption.left(200)), 180.0) / 2 + reach &&
            std::abs(off.y()) < 8 + reach / 2)
            return n;
    }
    QPainterPathStroker stroker;
    stroker.setWidth(2 * reach);
    for (int n = static_cast<int>(wires_.size()) - 1; n >= 0; --n)
        if ((wires_[n].path.controlPointRect() + margins).contains(point) &&
            stroker.createStroke(wires_[n].path).contains(point))
            return n;
    return -1;
}

int Diagram::record_at(QPointF point) const {
    const auto found = std::ranges::find_if(records_, [&](const RecordMark& mark) { return mark.tag.contains(point); });
    return found == records_.end() ? -1 : static_cast<int>(found - records_.begin());
}

int Diagram::note_at(QPointF point) const {
    for (int n = static_cast<int>(notes_.size()) - 1; n >= 0; --n)
        if (notes_[n].rect.contains(point))
            return n;
    return -1;
}

/// The height, as near `wanted` as may be, at which a wire can cross from `out` to `in`, which it reaches by going
/// straight up or down. It touches as few cards as it can.
double Diagram::free_channel(QPointF out, QPointF in, double wanted) const {
    constexpr double half = clearance * 0.5;
    const auto around = [](QPointF a, QPointF b) {
        return QRectF(a, b).normalized().adjusted(-half, -half, half, half);
    };
    const std::vector<int> near = cards_in(around(out, in).adjusted(0, -channel_reach, 0, channel_reach));
    const auto cards_touched = [&](double y) {
        const QRectF legs[] = {around(out, {out.x(), y}), around({out.x(), y}, {in.x(), y}), around({in.x(), y}, in)};
        return std::ranges::count_if(near, [&](int card) {
            return std::ranges::any_of(legs, [&](const QRectF& leg) { return leg.intersects(cards_[card].rect); });
        });
    };
    if (cards_touched(wanted) == 0)
        return wanted;
    std::set<double> heights;
    for (const int card : near)
        heights.insert({cards_[card].rect.top() - clearance, cards_[card].rect.bottom() + clearance});
    return std::ranges::min(heights, {}, [&](double y) {
        return std::tuple(cards_touched(y),
                          std::round(std::abs(y - out.y()) + std::abs(y - in.y())) + (y < wanted ? 60 : 0),
                          std::abs(y - wanted));
    });
}

QPainterPath Diagram::path_between(int from, int to) const {
    const QPointF start = cards_[from].output();
    const QPointF end = cards_[to].input();
    const bool forwards = end.x() >= start.x() + grid_step;
    if (forwards) {
        QPainterPath direct = curve_between(start, end);
        const auto is_crossed = [&](int card) {
            return card != from && card != to && direct.intersects(cards_[card].rect);
        };
        // No card fits between neighbours.
        if (end.x() - start.x() < 150 ||
            std::ranges::none_of(cards_in(QRectF(start, end).normalized().adjusted(0, -1, 0, 1)), is_crossed))
            return direct;
    }
    const auto [upper, lower] = std::minmax({cards_[from].rect, cards_[to].rect},
                                            [](const QRectF& a, const QRectF& b) { return a.top() < b.top(); });
    const double gap = lower.top() - upper.bottom();
    const double out = start.x() + clearance + 4;
    const double in = end.x() - clearance - 4;
    const double wanted = forwards              ? std::max(start.y(), end.y())
                          : gap > 2 * clearance ? lower.top() - std::min(gap / 2, 40.0)
                                                : upper.bottom() + clearance;
    // Wires to different cards keep a little apart where they share a channel.
    const double y = free_channel({out, start.y()}, {in, end.y()}, wanted) + (forwards ? 0 : (to % 3 - 1) * 7);
    return rounded_path({start, {out, start.y()}, {out, y}, {in, y}, {in, end.y()}, end});
}

void Diagram::shift(const Selection& selection, QPointF by) {
    std::vector<bool> moved(cards_.size());
    for (const std::string& block : selection.blocks) {
        if (const int card = card_named(qt(block)); card >= 0) {
            cards_[card].rect.translate(by);
            moved[card] = true;
        }
    }
    for (const int label : selection.labels)
        notes_[label].rect.translate(by);
    for (std::vector<Wire>* list : {&wires_, &hops_})
        for (Wire& wire : *list)
            if (wire.from >= 0 && wire.to >= 0 && (moved[wire.from] || moved[wire.to]))
                wire.path = {};
    arrange();
}

} // namespace takt::ui
