#pragma once

#include "engine/edit/selection.hpp"
#include "engine/model/stocks.hpp"
#include "ui/canvas/card.hpp"
#include "ui/canvas/record_marks.hpp"

#include <QHash>
#include <QPainterPath>
#include <QPolygonF>

#include <unordered_map>

namespace takt::ui {

struct Wire {
    /// Indices of cards; -1 if the link names no block.
    int from = -1;
    int to = -1;
    LinkRole role = LinkRole::ordinary;
    /// Such as "92 %" or the link's condition.
    QString caption;
    /// From the output of one card to the input of the other.
    QPainterPath path;
    /// Of its straight parts. A curve has none.
    QPolygonF corners;
    /// As much of the caption as there is room for, and that room. It is null if there is none.
    QString shown_caption;
    QRectF caption_room;
    /// The point of the path that the caption belongs to.
    QPointF caption_anchor;

    QPointF caption_centre() const { return caption_room.center(); }
};

/// A smooth curve that leaves `start` and reaches `end` heading right.
QPainterPath curve_between(QPointF start, QPointF end);

struct Note {
    static constexpr double padding = 9;

    QString text;
    QRectF rect;
    /// The cards in it, if it is a frame.
    std::vector<int> around;

    /// What can be taken hold of: of a frame, only its name.
    QRectF text_area() const;
};

/// Where everything in a model is drawn. Cards, wires, notes and records are numbered as in the model.
class Diagram {
public:
    Diagram() = default;
    explicit Diagram(const Model& model) : Diagram(model, Diagram()) {}
    /// The same, sooner: wires near which nothing has moved keep their paths.
    Diagram(const Model& model, const Diagram& earlier);

    const std::vector<Card>& cards() const { return cards_; }
    const std::vector<Wire>& wires() const { return wires_; }
    /// The steps of the types' routes that no link shows. None if they are too many to tell apart.
    const std::vector<Wire>& hops() const { return hops_; }
    const std::vector<StockTie>& ties() const { return ties_; }
    const std::vector<Note>& notes() const { return notes_; }
    const std::vector<RecordMark>& records() const { return records_; }
    QRectF bounds() const { return bounds_; }

    /// Each is -1 if there is none.
    int card_named(const QString& name) const { return numbers_.value(name, -1); }
    int card_at(QPointF point, double margin = 0) const;
    /// A caption counts as part of its wire, and lies above all others.
    int wire_at(QPointF point, double reach) const;
    int note_at(QPointF point) const;
    int record_at(QPointF point) const;
    /// In rising order.
    std::vector<int> cards_in(const QRectF& area) const;

    /// The way from one card to another: that of their link if they have one, and else that of a route's hop.
    /// It is worked out on each call.
    QPainterPath path_between(int from, int to) const;

    /// Moves things as a drag goes on, ahead of the model. Only their own wires follow.
    void shift(const Selection& selection, QPointF by);

private:
    void find_hops(const Model& model);
    void keep_paths(const Diagram& earlier);
    /// Finds the paths that are empty.
    void arrange();
    void find_paths();

    std::vector<Card> cards_;
    std::vector<Wire> wires_;
    std::vector<Wire> hops_;
    std::vector<StockTie> ties_;
    std::vector<Note> notes_;
    std::vector<RecordMark> records_;
    QHash<QString, int> numbers_;
    /// The cards by the square of a coarse grid that holds their top left corner.
    std::unordered_map<std::int64_t, std::vector<int>> squares_;
    QRectF bounds_;
};

} // namespace takt::ui
