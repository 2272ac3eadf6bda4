#include "ui/canvas/painting.hpp"

#include "engine/model/kinds.hpp"
#include "ui/canvas/caption_places.hpp"
#include "ui/canvas/flow_shares.hpp"
#include "ui/canvas/readouts.hpp"
#include "ui/canvas/stock_painting.hpp"
#include "ui/playback/frame.hpp"
#include "ui/style/icons.hpp"
#include "ui/style/text.hpp"

#include <QCache>
#include <QPainter>
#include <QRegularExpression>
#include <QTextLayout>

#include <map>

namespace takt::ui {
namespace {

constexpr double card_radius = 10;
constexpr double port_radius = 5;
/// Below these zooms a card loses its summary, then all but its name and one figure, and then those too.
constexpr double summary_zoom = 0.55;
constexpr double detail_zoom = 0.5;
constexpr double caption_zoom = 0.42;
constexpr double name_zoom = 0.17;

QColor problem_color(const Problem& problem) {
    return color(problem.severity == Problem::Severity::error ? Role::danger : Role::warning);
}

/// One line of text, valid until the next call. Shaping is much of the cost of a card, so recent lines are kept.
const QTextLayout& shaped(const QString& words, const QFont& style) {
    using Key = std::pair<QString, QFont>;
    static auto* const recent =
        new QCache<Key, QTextLayout>(4000); // Never freed: fonts must not outlive the application.
    const Key key(words, style);
    if (const QTextLayout* known = recent->object(key))
        return *known;
    auto* layout = new QTextLayout(QString(words).replace('\n', ' '), style);
    layout->setCacheEnabled(true);
    layout->beginLayout();
    layout->createLine().setNumColumns(static_cast<int>(words.size()));
    layout->endLayout();
    recent->insert(key, layout);
    return *layout;
}

class DiagramPainter {
public:
    DiagramPainter(QPainter& painter, const Diagram& diagram, const Marks& marks, double zoom)
        : painter_(painter), diagram_(diagram), marks_(marks), zoom_(zoom) {
        large_.setPixelSize(qRound(std::min(11 / zoom, 46.0)));
        distant_.setPixelSize(qRound(std::min(10.5 / zoom, 42.0)));
        grown_.setPixelSize(qRound(small_.pixelSize() * growth_));
        // Zoomed out, the name grows to stay legible, and then takes the summary's place.
        strong_.setPixelSize(qRound(strong_.pixelSize() * std::clamp(0.75 / zoom, 1.0, 1.5)));
    }

    void paint(const QRectF& visible) {
        const QRectF near = visible.adjusted(-90, -30, 90, 30);
        painter_.setRenderHint(QPainter::Antialiasing, zoom_ >= name_zoom);
        std::vector<int> wires;
        for (int n = 0; n < std::ssize(diagram_.wires()); ++n)
            if (const QPainterPath& path = diagram_.wires()[n].path;
                !path.isEmpty() && path.controlPointRect().adjusted(0, -1, 0, 1).intersects(near))
                wires.push_back(n);
        for (int n = 0; n < std::ssize(diagram_.notes()); ++n)
            if (!diagram_.notes()[n].around.empty() && diagram_.notes()[n].rect.intersects(near))
                frame(diagram_.notes()[n], marks_.selection.labels.contains(n));
        for (const int n : wires)
            wire(n);
        route();
        paint_stock_ties(painter_, diagram_, near, zoom_);
        for (int n = 0; n < std::ssize(diagram_.records()); ++n)
            record_bracket(diagram_.records()[n], marks_.selection.records.contains(n));
        for (int n = 0; n < std::ssize(diagram_.records()); ++n)
            record_tag(diagram_.records()[n], marks_.selection.records.contains(n));
        for (int n = 0; n < std::ssize(diagram_.notes()); ++n)
            if (diagram_.notes()[n].around.empty() && diagram_.notes()[n].rect.intersects(near))
                note(diagram_.notes()[n], marks_.selection.labels.contains(n));
        for (const int n : diagram_.cards_in(near))
            card(diagram_.cards()[n]);
        if (zoom_ >= caption_zoom) {
            for (const int n : wires)
                caption(diagram_.wires()[n]);
            route_numbers();
        }
    }

private:
    bool text_if_it_fits(const QRectF& area, const QString& words, const QFont& style, const QColor& ink) {
        const QString start = words.left(200);
        const QTextLayout& layout = shaped(start, style);
        const QTextLine line = layout.lineAt(0);
        if (line.naturalTextWidth() > area.width())
            return false;
        painter_.setPen(ink);
        layout.draw(&painter_, {area.left(), area.center().y() - line.height() / 2});
        return true;
    }

    void text(const QRectF& area, const QString& words, const QFont& style, const QColor& ink) {
        if (!text_if_it_fits(area, words, style, ink))
            text_if_it_fits(area.adjusted(0, 0, 2, 0),
                            QFontMetricsF(style).elidedText(words.left(200), Qt::ElideRight, area.width()), style, ink);
    }

    /// In a smaller font, if that spares it being cut.
    void name(const QRectF& area, const QString& words, QFont style, double smallest, Role ink = Role::text) {
        if (text_if_it_fits(area, words, style, color(ink)))
            return;
        const double share = area.width() / QFontMetricsF(style).horizontalAdvance(words.left(200));
        style.setPixelSize(
            std::min(style.pixelSize(), static_cast<int>(std::max(smallest, style.pixelSize() * share))));
        // Names that begin alike often differ in a number at their end.
        text(area, QFontMetricsF(style).elidedText(words.left(200), Qt::ElideMiddle, area.width()), style, color(ink));
    }

    void name(const QRectF& area, const QString& words) { name(area, words, strong_, small_.pixelSize()); }

    void footer(const Card& card, const QString& words, const QColor& ink) {
        figures_line(card.footer().adjusted(0, 0, 8, 0), words, ink);
    }

    /// Where it is too long, its later parts go, and then its interval.
    void figures_line(const QRectF& area, QString words, const QColor& ink) {
        static const QRegularExpression last_part(" · [^·]*$");
        static const QRegularExpression interval(R"( ± [\d.]+)");

        while (!text_if_it_fits(area, words, grown_, ink)) {
            const qsizetype length = words.size();
            if (words.remove(words.contains(last_part) ? last_part : interval).size() == length)
                return text(area, words, grown_, ink);
        }
    }

    void pill(QPointF centre, const QString& words, const QColor& ink, const QColor& fill, const QColor& edge) {
        painter_.save();
        painter_.translate(centre);
        painter_.scale(pill_growth_, pill_growth_);
        paint_pill(painter_, {}, words, ink, fill, edge);
        painter_.restore();
    }

    void box(const QRectF& area, double radius, const QColor& fill, const QPen& edge = Qt::NoPen) {
        painter_.setPen(edge);
        painter_.setBrush(fill);
        painter_.drawRoundedRect(area, radius, radius);
    }

    void frame(const Note& frame, bool selected) {
        QColor fill = color(Role::line);
        fill.setAlpha(28);
        box(frame.rect, 14, fill,
            QPen(color(selected ? Role::accent : Role::border), (selected ? 2 : 1) / std::min(1.0, zoom_)));
        QFont style = strong_;
        style.setPixelSize(qRound(std::clamp(11 / zoom_, 13.0, 26.0)));
        if (zoom_ >= name_zoom)
            text(frame.text_area().adjusted(16, 4, -12, 0), frame.text, style, color(Role::muted));
    }

    /// By the square root, so that a thin stream still shows beside a broad one.
    double flow_width(std::size_t number, double usual) const {
        return flows_.empty() ? usual : (1 + 2.6 * std::sqrt(flows_[number])) * std::clamp(0.7 / zoom_, 1.0, 1.8);
    }

    void note(const Note& note, bool selected) {
        box(note.rect, 6, wash(color(Role::warning)), selected ? QPen(color(Role::accent), 2) : QPen(Qt::NoPen));
        painter_.setFont(font(TextStyle::body));
        painter_.setPen(color(Role::text));
        if (zoom_ >= name_zoom)
            painter_.drawText(note.rect.adjusted(Note::padding, Note::padding, -Note::padding, 0), Qt::TextWordWrap,
                              note.text);
    }

    void record_bracket(const RecordMark& record, bool selected) {
        QColor ink = color(Role::accent);
        ink.setAlpha(selected ? 255 : 130);
        painter_.strokePath(record.bracket, QPen(ink, std::max(selected ? 2 : 1.2, 1 / zoom_)));
        painter_.fillPath(record.heads, ink);
    }

    void record_tag(const RecordMark& record, bool selected) {
        if (record.tag.isEmpty() || zoom_ < name_zoom)
            return;
        const auto problem = marks_.block_problems.find(record.name);
        const bool faulty = problem != marks_.block_problems.end();
        box(record.tag, 8, wash(color(Role::accent)),
            selected ? QPen(color(Role::accent), 2)
            : faulty ? QPen(problem_color(*problem))
                     : QPen(Qt::NoPen));
        const QRectF line(record.tag.left() + 12, record.tag.top() + 4, record.tag.width() - 20, 20);
        name(line, record.name);
        if (faulty)
            return figures_line(line.translated(0, 19), sentence(problem->message), problem_color(*problem));
        painter_.setOpacity(marks_.stale ? 0.35 : 1);
        figures_line(line.translated(0, 19), marks_.annotations.value(record.name).footer, color(Role::text));
        painter_.setOpacity(1);
    }

    void wire(int number) {
        const Wire& wire = diagram_.wires()[number];
        QPen pen(color(Role::line), flow_width(number, 1.6),
                 wire.role == LinkRole::ordinary ? Qt::SolidLine : Qt::DashLine);
        if (const auto problem = marks_.link_problems.find(number); problem != marks_.link_problems.end())
            pen.setColor(problem_color(*problem));
        if (marks_.selection.links.contains(number))
            pen = QPen(color(Role::accent), std::max(2.4, pen.widthF()), pen.style());
        pen.setWidthF(std::max(pen.widthF(), 0.9 / zoom_));
        if (zoom_ >= name_zoom)
            return paint_arrow(painter_, wire.path, pen);
        painter_.strokePath(wire.path, QPen(pen.color(), 0));
    }

    void caption(const Wire& wire) {
        if (wire.caption_room.isNull())
            return;
        painter_.setPen(QPen(color(Role::line), 1, Qt::DotLine));
        painter_.drawLine(wire.caption_anchor, wire.caption_centre());
        pill(wire.caption_centre(), wire.shown_caption, color(Role::muted), color(Role::surface), color(Role::border));
    }

    void route() {
        QColor faint = color(Role::line);
        faint.setAlpha(150);
        for (std::size_t number = diagram_.wires().size(); const Wire& hop : diagram_.hops())
            paint_arrow(painter_, hop.path, QPen(faint, std::max(flow_width(number++, 1.2), 0.9 / zoom_)));
        const QColor ink = series_color(marks_.route.type_number);
        for (const RouteMarks::Arrow& arrow : marks_.route.arrows)
            paint_arrow(painter_, arrow.path,
                        QPen(ink, std::max(2.4, 1.5 / zoom_),
                             arrow.sort == RouteLeg::Sort::onward ? Qt::SolidLine
                             : arrow.sort == RouteLeg::Sort::skip ? Qt::DotLine
                                                                  : Qt::DashLine));
        const double ring = std::max(4.0, 3 / zoom_);
        for (const int card : marks_.route.focused)
            box(diagram_.cards()[card].rect.adjusted(-ring, -ring, ring, ring), card_radius + ring,
                color(Role::accent));
    }

    void route_numbers() {
        const QColor ink = series_color(marks_.route.type_number);
        for (const auto& [card, steps] : marks_.route.visits)
            pill(diagram_.cards()[card].rect.bottomLeft() + QPointF(70, 10 * growth_ - 2), steps,
                 color(Role::on_accent), ink, ink);
    }

    void card(const Card& card) {
        const bool selected =
            !marks_.selection.blocks.empty() && marks_.selection.blocks.contains(card.name.toStdString());
        const auto problem = marks_.block_problems.find(card.name);
        const bool faulty = problem != marks_.block_problems.end();
        const QColor edge = selected ? color(Role::accent) : faulty ? problem_color(*problem) : color(Role::border);
        if (zoom_ < name_zoom)
            return painter_.fillRect(card.rect, selected || faulty ? edge : kind_color(card.kind).lighter(135));
        const auto found = marks_.annotations.find(card.name);
        const Annotation* figures = found == marks_.annotations.end() ? nullptr : &*found;
        const bool is_alarming = figures && !figures->badge.isEmpty() && !figures->is_mild;
        const QColor mark = selected || faulty ? edge : is_alarming ? color(Role::danger) : QColor();
        if (card.is_chip)
            return chip(card, figures, mark);
        for (const double behind : {14, 7})
            if (card.is_stack)
                box(card.rect.adjusted(behind, behind, -behind, behind), card_radius, color(Role::surface),
                    QPen(color(Role::border), 1 / std::min(1.0, zoom_)));
        if (zoom_ < detail_zoom)
            return distant_card(card, figures, mark);
        box(card.rect.adjusted(0, card.rect.height() - 2 * card_radius, 0, 1.5), card_radius, QColor(20, 30, 50, 18));
        box(card.rect.adjusted(0.5, 0.5, -0.5, -0.5), card_radius, color(Role::surface),
            QPen(edge, (selected ? 2 : 1) / std::min(1.0, zoom_)));
        paint_kind_icon(painter_, {card.rect.topLeft() + QPointF(10, 10), QSizeF(26, 26)}, card.kind, card.icon);
        const QRectF heading(card.rect.left() + 44, card.rect.top() + 7, card.rect.width() - 52, 18);
        const bool has_summary = zoom_ >= summary_zoom;
        name(heading.adjusted(0, 0, 0, has_summary ? 0 : 14), card.name);
        if (has_summary)
            text(heading.translated(0, 16), card.summary, small_, color(Role::muted));
        if (!marks_.live)
            empty_body(card);
        if (!marks_.live && card.kind == BlockKind::stock)
            paint_mean_gauge(painter_, card, figures && !marks_.stale ? figures->gauge : std::nullopt);
        if (figures && !(faulty && marks_.stale))
            annotation(card, *figures);
        else if (faulty)
            footer(card, sentence(problem->message).section(". ", 0, 0), problem_color(*problem));
        if (describe(card.kind).has_input)
            port(card.input());
        if (describe(card.kind).has_output)
            port(card.output());
        if (faulty)
            pill(card.rect.topLeft() + QPointF(2, 0), "!", color(Role::on_accent), problem_color(*problem),
                 color(Role::canvas));
    }

    void chip(const Card& card, const Annotation* figures, const QColor& mark) {
        const bool is_near = zoom_ >= detail_zoom;
        const double radius = card.rect.height() / 2;
        box(card.rect, radius, is_near ? color(Role::surface) : wash(kind_color(card.kind)),
            QPen(mark.isValid() ? mark : color(Role::border), (mark.isValid() ? 2 : 1) / std::min(1.0, zoom_)));
        if (!is_near)
            return name(card.rect.adjusted(10, 0, -4, 0), card.name, large_, 8 / zoom_);
        paint_kind_icon(painter_, {card.rect.topLeft() + QPointF(12, 9), QSizeF(22, 22)}, card.kind, card.icon);
        // A seize holds nobody, but the wait for it belongs there.
        const bool has_wait = card.kind == BlockKind::seize && figures && !figures->brief.isEmpty();
        name(card.rect.adjusted(40, has_wait ? 2 : 0, -8, has_wait ? -18 : 0), card.name);
        if (has_wait)
            text(card.rect.adjusted(40, 20, -8, -3), figures->brief, small_,
                 color(marks_.stale ? Role::line : Role::muted));
        if (describe(card.kind).has_input)
            port(card.input());
        if (describe(card.kind).has_output)
            port(card.output());
    }

    /// A station is the more strongly coloured the more of its time is taken.
    QColor load_color(const Annotation* figures) const {
        if (!figures || marks_.stale || figures->bar.empty())
            return color(Role::surface);
        double load = 0;
        for (const Annotation::Share& part : figures->bar)
            load += part.color == Role::blocked || part.color == Role::halted ? 0 : part.share;
        return wash(color(load >= 0.9    ? Role::danger
                          : load >= 0.75 ? Role::warning
                                         : Role::good),
                    static_cast<float>(2 * load * load));
    }

    /// Its name, its bar and one figure, in plain rectangles since hundreds may be in view.
    void distant_card(const Card& card, const Annotation* figures, const QColor& mark) {
        const double edge = (mark.isValid() ? 2 : 1) / zoom_;
        painter_.setRenderHint(QPainter::Antialiasing, false);
        painter_.fillRect(card.rect.adjusted(-edge, -edge, edge, edge), mark.isValid() ? mark : color(Role::border));
        painter_.fillRect(card.rect, load_color(figures));
        painter_.fillRect(QRectF(card.rect.topLeft(), QSizeF(card.rect.width(), 2 / zoom_)), kind_color(card.kind));
        QRectF room = card.rect.adjusted(8, 2 / zoom_, -4, -3 / zoom_);
        if (figures && !marks_.stale)
            paint_share_bar(painter_, {card.rect.left(), room.bottom(), card.rect.width(), 3 / zoom_}, figures->bar);
        if (figures && figures->gauge && !marks_.stale && !marks_.live)
            painter_.fillRect(
                QRectF(card.rect.left(), room.bottom(), card.rect.width() * figures->gauge->fill(), 3 / zoom_),
                kind_color(card.kind));
        const double line = 1.2 * distant_.pixelSize();
        const double top_of_figure = room.bottom() - line - (zoom_ > 0.3 ? 2 / zoom_ : 0);
        if (figures && top_of_figure - room.top() >= large_.pixelSize() &&
            (!marks_.live || top_of_figure >= card.input().y() + 6)) {
            name({room.left(), top_of_figure, room.width(), line},
                 figures->brief.isEmpty() ? figures->footer.section(" · ", 0, 0) : figures->brief, distant_, 8 / zoom_,
                 marks_.stale ? Role::line : Role::muted);
            room.setBottom(top_of_figure);
        }
        if (marks_.live)
            room.setBottom(std::min(room.bottom(), card.body().top()));
        if (!text_if_it_fits(room, card.name, large_, color(Role::text))) {
            const QFontMetricsF metrics(large_);
            const qsizetype space =
                card.name.left(metrics.elidedText(card.name.left(200), Qt::ElideRight, room.width()).size())
                    .lastIndexOf(' ');
            if (space > 0 && room.height() > 1.6 * metrics.height()) {
                text(room.translated(0, -metrics.ascent() / 2), card.name.left(space), large_, color(Role::text));
                room.translate(0, metrics.ascent() / 2);
                text(room, card.name.mid(space + 1), large_, color(Role::text));
            } else {
                name(room, card.name, large_, 8.5 / zoom_);
            }
        }
        painter_.setRenderHint(QPainter::Antialiasing);
    }

    void port(QPointF centre) {
        painter_.setPen(QPen(color(Role::line), 1.5));
        painter_.setBrush(color(Role::surface));
        painter_.drawEllipse(centre, port_radius, port_radius);
    }

    void empty_body(const Card& card) {
        if (const QRectF lane = card.lane(); !lane.isNull())
            box(lane, lane.height() / 2, color(Role::lane));
        if (card.servers > Frame::most_servers)
            return box(card.crowd_bar(), 3, color(Role::lane));
        for (const QRectF& server : card.server_boxes(card.servers)) {
            const double scale = server.width() / Card::server_side;
            box(server.adjusted(scale, scale, -scale, -scale), 7 * scale, color(Role::lane),
                QPen(color(Role::border), std::max(1.0, 1.5 * scale)));
        }
    }

    void annotation(const Card& card, const Annotation& annotation) {
        painter_.setOpacity(marks_.stale ? 0.35 : 1);
        footer(card, annotation.footer, color(Role::muted));
        paint_share_bar(painter_, card.bar(), annotation.bar);
        if (!marks_.live && !annotation.body.isEmpty())
            text(card.body().adjusted(0, 0, 8, 0), annotation.body, grown_, color(Role::text));
        if (!annotation.badge.isEmpty()) {
            const QRectF room = card.badge_room();
            const QFontMetricsF metrics(font(TextStyle::caption));
            const QString words =
                metrics.elidedText(annotation.badge, Qt::ElideRight, room.width() / pill_growth_ - 20);
            const QColor fill = color(annotation.is_mild ? Role::warning : Role::danger);
            pill({room.right() - (metrics.horizontalAdvance(words) + 20) * pill_growth_ / 2, room.center().y()}, words,
                 color(Role::on_accent), fill, fill);
        }
        painter_.setOpacity(1);
    }

    QPainter& painter_;
    const Diagram& diagram_;
    const Marks& marks_;
    double zoom_;
    QFont small_ = font(TextStyle::small);
    QFont strong_ = font(TextStyle::strong);
    QFont large_ = font(TextStyle::strong);
    /// Figures and pills grow as the view zooms out, to stay legible.
    double growth_ = std::clamp(0.8 / zoom_, 1.0, 1.6);
    double pill_growth_ = std::min(growth_, most_pill_growth);
    QFont grown_ = font(TextStyle::small);
    QFont distant_ = font(TextStyle::small);
    std::vector<double> flows_ = zoom_ < name_zoom ? std::vector<double>() : flow_shares(diagram_, marks_.annotations);
};

} // namespace

void paint_diagram(QPainter& painter, const Diagram& diagram, const Marks& marks, const QRectF& visible, double zoom) {
    painter.save();
    DiagramPainter(painter, diagram, marks, zoom).paint(visible);
    painter.restore();
}

QRectF paint_pill(QPainter& painter, QPointF centre, const QString& text, const QColor& ink, const QColor& fill,
                  const QColor& edge) {
    constexpr double height = pill_height;
    QFont style = font(TextStyle::small);
    style.setWeight(ink == color(Role::on_accent) ? QFont::DemiBold : QFont::Normal);
    QRectF area(0, 0, std::max(height, QFontMetricsF(style).horizontalAdvance(text) + 14), height);
    area.moveCenter(centre);
    painter.setPen(edge);
    painter.setBrush(fill);
    painter.drawRoundedRect(area, height / 2, height / 2);
    painter.setFont(style);
    painter.setPen(ink);
    painter.drawText(area, Qt::AlignCenter | Qt::TextSingleLine, text);
    return area;
}

void paint_arrow(QPainter& painter, const QPainterPath& path, const QPen& pen) {
    // The head outgrows the line, and stays in sight when the view is zoomed out.
    const double length = std::clamp(std::max(5 + 2 * pen.widthF(), 6 / painter.worldTransform().m11()), 9.0, 20.0);
    const QPointF tip = path.currentPosition() - QPointF(port_radius - 1, 0);
    const QPointF head[] = {tip, tip + QPointF(-length, -length / 2), tip + QPointF(-length, length / 2)};
    QPainterPath shaft = path;
    if (const int last = shaft.elementCount() - 1; last > 0 && shaft.elementAt(last - 1).x < tip.x() - length / 2)
        shaft.setElementPositionAt(last, tip.x() - length / 2, tip.y());
    painter.strokePath(shaft, pen);
    painter.setPen(Qt::NoPen);
    painter.setBrush(pen.color());
    painter.drawConvexPolygon(head, 3);
}

} // namespace takt::ui
