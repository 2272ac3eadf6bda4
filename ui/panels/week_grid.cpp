#include "ui/panels/week_grid.hpp"

#include "engine/study/wording.hpp"
#include "ui/style/text.hpp"
#include "ui/style/theme.hpp"

#include <QMouseEvent>
#include <QPainter>

namespace takt::ui {
namespace {

constexpr int grid_day = 86'400;
constexpr int grid_snap = 1'800;
constexpr int hour_height = 10;
constexpr int grid_left = 36;
constexpr int grid_top = 20;
constexpr int grid_bottom = grid_top + 24 * hour_height;

double height_at(int seconds) {
    return grid_top + seconds / 3600.0 * hour_height;
}

/// Below the grid lies the next day.
int snapped_seconds(QPoint point) {
    return grid_snap * qRound((point.y() - grid_top) * 3600.0 / hour_height / grid_snap);
}

} // namespace

WeekGrid::WeekGrid() {
    setFixedHeight(grid_bottom + 24);
    setMouseTracking(true);
    setAccessibleName("The week");
}

void WeekGrid::set_shifts(std::vector<Shift> shifts) {
    shifts_ = std::move(shifts);
    drag_.reset();
    setAccessibleDescription(caption(shifts_));
    update();
}

QPoint WeekGrid::point_at(int day, int seconds) const {
    return rect_of({0, day, seconds, seconds}).center().toPoint();
}

std::vector<WeekGrid::Shift> WeekGrid::shown_shifts() const {
    std::vector<Shift> shifts = shifts_;
    if (drag_ && drag_->has_moved) {
        shifts.resize(std::max<std::size_t>(shifts.size(), drag_->number + 1));
        shifts[drag_->number] = drag_->shift;
    }
    return shifts;
}

std::vector<WeekGrid::Piece> WeekGrid::pieces_of(const std::vector<Shift>& shifts) {
    std::vector<WeekSpan> spans(shifts.size());
    std::ranges::transform(shifts, spans.begin(), &Shift::span);
    const std::vector<SpanChange> changes = lay_out_spans(spans, 0, 7);
    std::vector<Piece> pieces;
    for (std::size_t n = 0; n < changes.size(); ++n) {
        const auto from = static_cast<int>(changes[n].at);
        const int to = n + 1 < changes.size() ? static_cast<int>(changes[n + 1].at) : 7 * grid_day;
        for (int day = from / grid_day; changes[n].span >= 0 && day * grid_day < to; ++day)
            pieces.push_back(
                {changes[n].span, day, std::max(from - day * grid_day, 0), std::min(to - day * grid_day, grid_day)});
    }
    return pieces;
}

QRectF WeekGrid::rect_of(const Piece& piece) const {
    const auto edge = [&](int day) { return std::round(grid_left + (width() - grid_left) * day / 7.0); };
    return {QPointF(edge(piece.day) + 1, height_at(piece.from)), QPointF(edge(piece.day + 1) - 1, height_at(piece.to))};
}

int WeekGrid::day_at(QPoint point) const {
    return std::clamp((point.x() - grid_left) * 7 / (width() - grid_left), 0, 6);
}

int WeekGrid::shift_at(QPoint point) const {
    for (const Piece& piece : pieces_of(shifts_))
        if (rect_of(piece).adjusted(-1, 0, 1, 0).contains(point))
            return piece.shift;
    return -1;
}

WeekGrid::Drag WeekGrid::drag_from(QPoint point) const {
    constexpr double reach = 3;
    std::optional<Drag> edge;
    double nearest = reach;
    for (const Piece& piece : pieces_of(shifts_)) {
        const Shift& shift = shifts_[piece.shift];
        for (const auto& [grip, own, shown] :
             {std::tuple(Drag::Grip::start, shift.span.from, piece.from),
              std::tuple(Drag::Grip::end, (shift.span.to - 1) % grid_day + 1, piece.to)}) {
            const double distance = std::abs(height_at(shown) - point.y());
            if (piece.day == day_at(point) && own == shown && distance <= nearest) {
                nearest = distance;
                edge = {piece.shift, grip, shift, point};
            }
        }
    }
    if (edge)
        return *edge;
    const int under = shift_at(point);
    const auto last_shift = std::find_if_not(shifts_.rbegin(), shifts_.rend(), std::mem_fn(&Shift::is_break));
    const QString value = under >= 0 && !shifts_[under].is_break() ? "0"
                          : last_shift == shifts_.rend()           ? "1"
                                                                   : last_shift->value;
    return {static_cast<int>(shifts_.size()), Drag::Grip::whole, {{}, value}, point};
}

void WeekGrid::drag_to(QPoint point) {
    if (!drag_)
        return;
    drag_->has_moved |= (point - drag_->from).manhattanLength() > 3;
    if (!drag_->has_moved)
        return;
    WeekSpan& span = drag_->shift.span;
    const int here = snapped_seconds(point);
    if (drag_->grip == Drag::Grip::start) {
        span.from = std::max({std::min(here, std::min(span.to, grid_day) - grid_snap), span.to - grid_day, 0});
    } else if (drag_->grip == Drag::Grip::end) {
        const int night = shifts_[drag_->number].span.to > grid_day ? grid_day : 0;
        span.to = std::clamp(here + night, span.from + grid_snap, span.from + grid_day);
    } else {
        const int there = std::clamp(snapped_seconds(drag_->from), 0, grid_day);
        span.from = std::clamp(std::min(here, there), 0, grid_day - grid_snap);
        span.to = std::clamp(std::max(here, there), span.from + grid_snap, span.from + grid_day);
        span.days.reset();
        for (int day = std::min(day_at(point), day_at(drag_->from));
             day <= std::max(day_at(point), day_at(drag_->from)); ++day)
            span.days.set(day);
    }
    update();
}

void WeekGrid::mousePressEvent(QMouseEvent* event) {
    drag_ = event->button() == Qt::LeftButton ? std::optional(drag_from(event->pos())) : std::nullopt;
    update();
}

void WeekGrid::mouseMoveEvent(QMouseEvent* event) {
    if (drag_)
        return drag_to(event->pos());
    setCursor(drag_from(event->pos()).grip == Drag::Grip::whole ? Qt::CrossCursor : Qt::SizeVerCursor);
}

void WeekGrid::mouseReleaseEvent(QMouseEvent* event) {
    drag_to(event->pos());
    const std::optional<Drag> done = std::exchange(drag_, std::nullopt);
    if (done && done->has_moved)
        Q_EMIT drawn(done->number, done->shift);
    else if (const int number = shift_at(event->pos()); done && number >= 0)
        Q_EMIT chosen(number);
    update();
}

QString WeekGrid::caption(const std::vector<Shift>& shifts) const {
    if (drag_ && drag_->has_moved)
        return (drag_->shift.is_break() ? "Break: " : "") + qt(span_text(drag_->shift.span));
    int seconds = 0;
    for (const Piece& piece : pieces_of(shifts))
        seconds += shifts[piece.shift].is_break() ? 0 : piece.to - piece.from;
    return seconds == 0 ? "Drag to draw a shift."
                        : qt(with_digits(seconds / 3600.0, 4)) + " h a week. Drag to add a shift or a break.";
}

void WeekGrid::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    painter.setFont(ui::font(TextStyle::small));
    painter.setPen(color(Role::muted));
    for (int day = 0; day < 7; ++day) {
        const QRectF column = rect_of({0, day, 0, grid_day});
        painter.fillRect(column, color(Role::lane));
        painter.drawText(QRectF(column.left() - 2, 0, column.width() + 4, grid_top - 3),
                         Qt::AlignHCenter | Qt::AlignBottom, qt(weekday_names[day]));
    }
    for (int hour = 0; hour <= 24; hour += 6) {
        const double y = height_at(3600 * hour);
        painter.fillRect(QRectF(grid_left, y, width() - grid_left, 1), color(Role::border));
        painter.drawText(QRectF(0, y - 8, grid_left - 3, 16), Qt::AlignRight | Qt::AlignVCenter | Qt::TextDontClip,
                         QString("%1:00").arg(hour));
    }
    const std::vector<Shift> shifts = shown_shifts();
    painter.drawText(QRectF(0, grid_bottom + 8, width(), 16), Qt::AlignVCenter, caption(shifts));

    double most = 0;
    for (const Shift& shift : shifts)
        most = std::max(most, shift.value.toDouble());
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setFont(ui::font(TextStyle::caption));
    for (const Piece& piece : pieces_of(shifts)) {
        const Shift& shift = shifts[piece.shift];
        if (shift.is_break())
            continue;
        // The greater its number, the stronger its colour.
        const double strength = shift.value.toDouble() > 0 ? shift.value.toDouble() / most : 1;
        QColor shade = color(Role::accent);
        shade.setAlphaF(static_cast<float>(0.4 + 0.5 * strength));
        const QRectF rect = rect_of(piece);
        painter.setPen(Qt::NoPen);
        painter.setBrush(shade);
        painter.drawRoundedRect(rect, 2.5, 2.5);
        painter.setPen(color(Role::on_accent));
        if (rect.height() >= 14 && (shift.value != "1" || most > 1))
            painter.drawText(rect, Qt::AlignCenter,
                             painter.fontMetrics().elidedText(shift.value, Qt::ElideRight, qRound(rect.width())));
    }
}

} // namespace takt::ui
