#include "ui/canvas/gestures.hpp"

#include "engine/edit/structure.hpp"
#include "engine/model/kinds.hpp"
#include "ui/canvas/canvas.hpp"
#include "ui/style/text.hpp"

#include <QPainter>

namespace takt::ui {
namespace {

/// In pixels on the screen.
constexpr double port_reach = 11;
constexpr double wire_reach = 6;

class Pan : public Gesture {
public:
    Pan(Canvas& canvas, QPointF held, bool opens_menu) : canvas_(canvas), held_(held), opens_menu_(opens_menu) {}

    void move(QPointF point) override { canvas_.pan_by((point - held_) * canvas_.zoom()); }

    void finish(QPointF point, bool dragged) override {
        if (opens_menu_ && !dragged)
            canvas_.open_context_menu(point);
    }

private:
    Canvas& canvas_;
    QPointF held_;
    bool opens_menu_;
};

class Band : public Gesture {
public:
    Band(Canvas& canvas, QPointF start) : canvas_(canvas), kept_(canvas.document().selection()), area_(start, start) {}

    void move(QPointF point) override { area_.setBottomRight(point); }

    void finish(QPointF, bool) override {
        const Diagram& diagram = canvas_.diagram();
        for (const int card : diagram.cards_in(area_.normalized()))
            kept_.blocks.insert(diagram.cards()[card].name.toStdString());
        for (int note = 0; note < std::ssize(diagram.notes()); ++note)
            if (diagram.notes()[note].text_area().intersects(area_.normalized()))
                kept_.labels.insert(note);
        canvas_.document().select(kept_);
    }

    void paint(QPainter& painter) const override {
        QColor fill = color(Role::accent);
        fill.setAlpha(24);
        painter.setPen(QPen(color(Role::accent), 0));
        painter.setBrush(fill);
        painter.drawRect(area_.normalized());
    }

private:
    Canvas& canvas_;
    Selection kept_;
    QRectF area_;
};

/// Moves the selection. A single block without links can be dropped on a link.
class Move : public Gesture {
public:
    Move(Canvas& canvas, QPointF start, Selection pressed)
        : canvas_(canvas), start_(start), pressed_(std::move(pressed)), moved_(canvas.document().selection()) {
        const Diagram& diagram = canvas.diagram();
        const int card = diagram.card_at(start);
        corner_ =
            card >= 0 ? diagram.cards()[card].rect.topLeft() : diagram.notes()[diagram.note_at(start)].rect.topLeft();
        const auto touches = [card](const Wire& wire) { return wire.from == card || wire.to == card; };
        if (card >= 0 && moved_.size() == 1 && std::ranges::none_of(diagram.wires(), touches))
            loose_card_ = card;
    }

    void move(QPointF point) override {
        const Position corner = snapped(corner_ + point - start_);
        const QPointF offset = QPointF(corner.x, corner.y) - corner_;
        if (offset != offset_)
            canvas_.shift_ahead(moved_, offset - offset_);
        offset_ = offset;
        if (loose_card_ >= 0)
            wire_ = insertion_wire(canvas_, canvas_.diagram().cards()[loose_card_].kind, point);
    }

    void finish(QPointF, bool dragged) override {
        Document& document = canvas_.document();
        if (!dragged)
            return document.select(pressed_);
        document.edit(wire_ < 0 ? "Move" : "Insert", [&](Model& model) {
            takt::move(model, moved_, {offset_.x(), offset_.y()});
            if (wire_ >= 0)
                insert_on_link(model, wire_, *moved_.blocks.begin());
        });
    }

    void paint(QPainter& painter) const override { paint_insertion(painter, canvas_.diagram(), wire_); }

private:
    Canvas& canvas_;
    QPointF start_;
    Selection pressed_;
    Selection moved_;
    QPointF corner_;
    QPointF offset_;
    int loose_card_ = -1;
    int wire_ = -1;
};

class Connect : public Gesture {
public:
    Connect(Canvas& canvas, int from) : canvas_(canvas), from_(from), point_(canvas.diagram().cards()[from].output()) {}

    void move(QPointF point) override {
        point_ = point;
        target_ = canvas_.diagram().card_at(point, port_reach);
        // A link to itself takes a drag that has been away.
        has_left_ = has_left_ || target_ != from_;
        if (!has_left_)
            target_ = -1;
    }

    void finish(QPointF point, bool dragged) override {
        if (!dragged)
            canvas_.offer_blocks(canvas_.placement_after(from_));
        else if (target_ < 0 && has_left_)
            canvas_.offer_blocks({.at = point - QPointF(0, 60), .after = block(from_).name});
        else if (target_ >= 0 && refusal(target_).empty())
            add_link(canvas_.document(), std::string(block(from_).name), std::string(block(target_).name));
        else if (target_ >= 0)
            Q_EMIT canvas_.refused(qt(refusal(target_)));
    }

    void paint(QPainter& painter) const override {
        constexpr std::size_t most_lit = 300;
        const Diagram& diagram = canvas_.diagram();
        const std::vector<int> visible = diagram.cards_in(canvas_.visible_area());
        painter.setBrush(wash(color(Role::good)));
        painter.setPen(QPen(color(Role::good), 2));
        for (const int card : visible)
            if (visible.size() <= most_lit && card != from_ && refusal(card).empty())
                painter.drawEllipse(diagram.cards()[card].input(), 8, 8);

        const QString refused = target_ < 0 ? QString() : qt(refusal(target_));
        const QColor ink = color(!refused.isEmpty() ? Role::danger : target_ >= 0 ? Role::good : Role::accent);
        if (target_ >= 0) {
            painter.setPen(QPen(ink, 2));
            painter.setBrush(Qt::NoBrush);
            painter.drawRoundedRect(diagram.cards()[target_].rect, 10, 10);
        }
        const bool lands = target_ >= 0 && refused.isEmpty();
        paint_arrow(painter,
                    lands ? diagram.path_between(from_, target_)
                          : curve_between(diagram.cards()[from_].output(), point_),
                    QPen(ink, 2));
        if (!refused.isEmpty())
            paint_pill(painter, point_ + QPointF(0, 32), refused, color(Role::on_accent), ink, ink);
    }

private:
    const Block& block(int card) const { return canvas_.document().model().blocks[card]; }
    std::string refusal(int card) const { return link_refusal(canvas_.document().model(), block(from_), block(card)); }

    Canvas& canvas_;
    int from_;
    QPointF point_;
    int target_ = -1;
    bool has_left_ = false;
};

template <typename Set>
void toggle_each(Set& set, const Set& items) {
    for (const auto& item : items)
        if (set.erase(item) == 0)
            set.insert(item);
}

} // namespace

std::unique_ptr<Gesture> begin_gesture(Canvas& canvas, QPointF point, Qt::MouseButton button,
                                       Qt::KeyboardModifiers keys) {
    if (button != Qt::LeftButton)
        return std::make_unique<Pan>(canvas, point, button == Qt::RightButton);
    if (const int from = output_at(canvas, point); from >= 0)
        return std::make_unique<Connect>(canvas, from);

    Selection hit = thing_at(canvas, point);
    Selection selection = canvas.document().selection();
    const bool adds = keys.testAnyFlags(Qt::ShiftModifier | Qt::ControlModifier);
    if (adds) {
        toggle_each(selection.blocks, hit.blocks);
        toggle_each(selection.links, hit.links);
        toggle_each(selection.labels, hit.labels);
        toggle_each(selection.records, hit.records);
    } else if (hit.empty() || !hit.links.empty() || !hit.records.empty() || !selection.includes(hit)) {
        selection = hit;
    }
    canvas.document().select(selection);
    if (hit.empty())
        return std::make_unique<Band>(canvas, point);
    return adds || !hit.links.empty() || !hit.records.empty() ? nullptr
                                                              : std::make_unique<Move>(canvas, point, std::move(hit));
}

Selection thing_at(const Canvas& canvas, QPointF point) {
    const Diagram& diagram = canvas.diagram();
    if (const int card = diagram.card_at(point); card >= 0)
        return {.blocks = {diagram.cards()[card].name.toStdString()}};
    if (const int note = diagram.note_at(point); note >= 0)
        return {.labels = {note}};
    if (const int record = diagram.record_at(point); record >= 0)
        return {.records = {record}};
    if (const int wire = diagram.wire_at(point, wire_reach / canvas.zoom()); wire >= 0)
        return {.links = {wire}};
    return {};
}

int output_at(const Canvas& canvas, QPointF point) {
    const double reach = std::min(port_reach / canvas.zoom(), 24.0);
    for (const int number : canvas.diagram().cards_in({point - QPointF(reach, reach), QSizeF(2 * reach, 2 * reach)})) {
        const Card& card = canvas.diagram().cards()[number];
        if (describe(card.kind).has_output && QLineF(card.output(), point).length() <= reach)
            return number;
    }
    return -1;
}

int insertion_wire(const Canvas& canvas, BlockKind kind, QPointF point) {
    return is_insertable(kind) ? canvas.diagram().wire_at(point, 24) : -1;
}

void paint_insertion(QPainter& painter, const Diagram& diagram, int wire) {
    if (wire >= 0)
        paint_arrow(painter, diagram.wires()[wire].path, QPen(color(Role::good), 3.5));
}

} // namespace takt::ui
