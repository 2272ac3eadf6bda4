#include "ui/canvas/diagram.hpp"

#include "engine/edit/layout.hpp"
#include "engine/model/kinds.hpp"
#include "ui/canvas/caption_places.hpp"
#include "ui/canvas/captions.hpp"
#include "ui/canvas/router.hpp"
#include "ui/style/text.hpp"
#include "ui/style/theme.hpp"

#include <QFontMetricsF>
#include <QPainterPathStroker>

#include <algorithm>
#include <cmath>

namespace takt::ui {
namespace {

constexpr double square_side = 512;
/// Round the cards of a frame, with its name at the top.
constexpr QMarginsF frame_margins(20, 50, 20, 20);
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

Card card_of(const Model& model, const Block& block) {
    const auto at = model.layout.find(block.name);
    const bool is_small = is_chip(block);
    const Size size = is_small ? chip_size : card_size(block.kind);
    const QPointF corner = at == model.layout.end() ? QPointF() : point_of(at->second);
    return {.name = qt(block.name),
            .kind = block.kind,
            .rect = {corner + QPointF(0, is_small ? Card::chip_drop : 0), QSizeF(size.width, size.height)},
            .summary = summary_of(model, block),
            .servers = servers_of(model, block),
            .icon = icon_of(block),
            .is_chip = is_small,
            .is_stack = block.kind == BlockKind::component && block.fields.contains("copies")};
}

} // namespace

QRectF Note::text_area() const {
    return around.empty() ? rect : QRectF(rect.topLeft(), QSizeF(rect.width(), 30));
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
        cards_.push_back(card_of(model, block));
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
            // Several lines have many such links between them, whose captions would hide the blocks.
            if (const int to = wires_[n].to; to >= 0 && model.links[n].picks_last && has_queue(model.blocks[to].kind))
                wires_[n].caption.clear();
            if (const int to = wires_[n].to; to >= 0 && !model.components.empty())
                wires_[n].caption =
                    with_ports(wires_[n].caption, model, model.links[n], model.blocks[from], model.blocks[to]);
            if (wires_[n].role == LinkRole::ordinary)
                latest[from] = &model.links[n];
        }
    }

    const QFontMetricsF metrics(font(TextStyle::body));
    for (const Label& label : model.labels) {
        const QSizeF text = metrics.boundingRect(QRectF(0, 0, 280, 0), Qt::TextWordWrap, qt(label.text)).size();
        const QSizeF size = text.expandedTo({40, metrics.height()}) + QSizeF(2 * Note::padding + 1, 2 * Note::padding);
        notes_.push_back({qt(label.text), {point_of(label.at), size}});
        for (const std::string& block : label.around)
            if (const int card = card_named(qt(block)); card >= 0)
                notes_.back().around.push_back(card);
    }
    const auto cards_named = [this](const std::vector<std::string>& blocks) {
        std::vector<int> found;
        for (const std::string& block : blocks)
            // One inside a component is drawn at that.
            if (const int card =
                    card_named(qt(numbers_.contains(qt(block)) ? block : block.substr(0, block.find('/'))));
                card >= 0)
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
    constexpr double sideways = 8 * Router::clearance, upwards = Router::reach + Router::clearance;
    QRectF changed;
    for (std::size_t n = 0; n < std::max(cards_.size(), earlier.cards_.size()); ++n) {
        const QRectF now = n < cards_.size() ? cards_[n].rect : QRectF();
        const QRectF before = n < earlier.cards_.size() ? earlier.cards_[n].rect : QRectF();
        if (now != before)
            changed |= now | before;
    }
    const bool has_same_notes = std::ranges::equal(notes_, earlier.notes_, [](const Note& now, const Note& before) {
        return now.around == before.around && (!now.around.empty() || now.rect == before.rect);
    });
    // Where a wire goes round depends on all the others that do.
    const bool keeps_detours =
        changed.isNull() && std::ranges::equal(wires_, earlier.wires_, [](const Wire& now, const Wire& before) {
            return now.from == before.from && now.to == before.to;
        });
    for (std::size_t n = 0; n < std::min(wires_.size(), earlier.wires_.size()); ++n) {
        Wire& wire = wires_[n];
        if (wire.from < 0 || wire.to < 0 || wire.from != earlier.wires_[n].from || wire.to != earlier.wires_[n].to)
            continue;
        if ((cards_[wire.from].rect | cards_[wire.to].rect)
                .adjusted(-sideways, -upwards, sideways, upwards)
                .intersects(changed))
            continue;
        const Wire& old = earlier.wires_[n];
        if (old.corners.size() > 2 && !keeps_detours)
            continue;
        std::tie(wire.path, wire.corners) = std::tie(old.path, old.corners);
        if (has_same_notes && wire.caption == old.caption)
            std::tie(wire.shown_caption, wire.caption_room, wire.caption_anchor) =
                std::tie(old.shown_caption, old.caption_room, old.caption_anchor);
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
    for (Note& note : notes_) {
        QRectF inside;
        for (const int card : note.around)
            inside |= cards_[card].rect;
        note.rect = note.around.empty() ? note.rect : inside + frame_margins;
    }
    find_paths();
    place_captions(wires_, *this);
    for (const std::vector<Wire>* list : {&wires_, &hops_})
        for (const Wire& wire : *list)
            bounds_ |= wire.path.controlPointRect() | wire.caption_room;
    for (const Note& note : notes_)
        bounds_ |= note.rect;
    place_record_marks(records_, *this);
    for (const RecordMark& record : records_)
        bounds_ |= record.tag;
}

void Diagram::find_paths() {
    Router router(*this);
    // Links come first, so that no route changes their ways.
    for (std::vector<Wire>* list : {&wires_, &hops_}) {
        std::vector<Wire*> blocked;
        for (Wire& wire : *list)
            if (wire.from >= 0 && wire.to >= 0 && wire.path.isEmpty() && !router.lead_directly(wire))
                blocked.push_back(&wire);
        if (blocked.empty() && hops_.empty())
            return;
        for (const Wire& wire : *list)
            router.note(wire);
        // The short ones take the inner tracks, so that the long ones need not cross them.
        std::ranges::stable_sort(blocked, {}, [this](const Wire* wire) {
            return (cards_[wire->from].output() - cards_[wire->to].input()).manhattanLength();
        });
        for (Wire* wire : blocked) {
            router.lead_round(*wire);
            router.note(*wire);
        }
    }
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
    for (int n = 0; n < std::ssize(wires_); ++n)
        if (wires_[n].caption_room.contains(point))
            return n;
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
        if (notes_[n].text_area().contains(point))
            return n;
    return -1;
}

QPainterPath Diagram::path_between(int from, int to) const {
    for (const std::vector<Wire>* list : {&wires_, &hops_})
        for (const Wire& wire : *list)
            if (wire.from == from && wire.to == to)
                return wire.path;
    Wire wire{from, to};
    if (const Router router(*this); !router.lead_directly(wire))
        router.lead_round(wire);
    return wire.path;
}

void Diagram::shift(const Selection& selection, QPointF by) {
    std::vector<bool> moved(cards_.size());
    for (const std::string& block : selection.blocks)
        if (const int card = card_named(qt(block)); card >= 0)
            moved[card] = true;
    for (const int label : selection.labels) {
        notes_[label].rect.translate(by);
        for (const int card : notes_[label].around)
            moved[card] = true;
    }
    for (std::size_t card = 0; card < cards_.size(); ++card)
        cards_[card].rect.translate(moved[card] ? by : QPointF());
    for (std::vector<Wire>* list : {&wires_, &hops_})
        for (Wire& wire : *list)
            if (wire.from >= 0 && wire.to >= 0 && (moved[wire.from] || moved[wire.to]))
                wire = {wire.from, wire.to, wire.role, wire.caption};
    arrange();
}

} // namespace takt::ui
