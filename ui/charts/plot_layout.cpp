#include "ui/charts/plot_layout.hpp"

#include "ui/style/theme.hpp"

#include <QPainter>

#include <cmath>

namespace takt::ui {

namespace {

constexpr double plot_margin = 12;
constexpr double line_height = 18;
constexpr double wrapped_line_height = 13;
constexpr double least_row_height = 14;
constexpr double least_presented_row = 19;
constexpr double most_presented_row = 36;
constexpr double swatch_room = 18;

void write_text(QPainter& painter, const QRectF& rect, int alignment, const QString& text) {
    painter.drawText(rect, alignment | Qt::AlignVCenter | Qt::TextDontClip | Qt::TextSingleLine,
                     QFontMetricsF(painter.font()).elidedText(text, Qt::ElideRight, rect.width() + 1));
}

/// In two lines if it is too wide for one, parted at the space nearest to its middle.
void write_wrapped(QPainter& painter, const QRectF& first_line, const QString& text) {
    const qsizetype middle = text.size() / 2;
    const qsizetype before = text.lastIndexOf(' ', middle);
    const qsizetype after = text.indexOf(' ', middle);
    const qsizetype space = after < 0 || (before >= 0 && middle - before < after - middle) ? before : after;
    if (space < 0 || QFontMetricsF(painter.font()).horizontalAdvance(text) <= first_line.width())
        return write_text(painter, first_line, Qt::AlignHCenter, text);
    write_text(painter, first_line, Qt::AlignHCenter, text.left(space));
    write_text(painter, first_line.translated(0, wrapped_line_height), Qt::AlignHCenter, text.mid(space + 1));
}

void fill_patterned(QPainter& painter, const QRectF& rect, const QColor& shade, Qt::BrushStyle pattern) {
    if (pattern != Qt::SolidPattern)
        painter.fillRect(rect, wash(shade));
    painter.fillRect(rect, QBrush(shade, pattern));
}

/// The point whose value holds at `x`, or for lines and points the nearest. -1 if there is none.
qsizetype point_for(const PlotSeries& series, const Scale& scale, QPointF pointer) {
    const QList<QPointF>& points = series.points;
    if (series.style == PlotSeries::Style::steps || series.style == PlotSeries::Style::histogram) {
        const auto after = std::ranges::upper_bound(points, scale.x_value(pointer.x()), {}, &QPointF::x);
        return after == points.end() ? -1 : after - points.begin() - 1;
    }
    const auto distance = [&](QPointF point) {
        const QPointF offset = scale.at(point) - pointer;
        return std::abs(offset.x()) + std::abs(offset.y()) / 100;
    };
    const auto nearest = std::ranges::min_element(points, {}, distance);
    return nearest == points.end() || distance(*nearest) > 30 ? -1 : nearest - points.begin();
}

} // namespace

PlotLayout::PlotLayout(const PlotContent& content, const QSet<QString>& hidden, QSizeF size, Range x, int first_row)
    : content_(content), hidden_(hidden), size_(size),
      empty_(content.y.categories.empty() &&
             std::ranges::all_of(content.series, [](const PlotSeries& series) { return series.points.empty(); })) {
    const QFontMetricsF metrics(font(TextStyle::small));
    const bool rows = !content.y.categories.empty();
    for (const PlotSeries& series : content.series)
        if (!series.name.isEmpty())
            legend_.push_back({{series.name, series.color}, series.value, true});
    for (const PlotKey& key : content.keys)
        legend_.push_back({key});
    const double top = content.y.title.isEmpty() ? (rows ? 6 : plot_margin) : plot_margin + line_height;
    const bool may_wrap =
        std::ranges::any_of(content.x.categories, [](const QString& name) { return name.contains(' '); });
    const double x_axis_height =
        6 + line_height * (content.x.title.isEmpty() ? 1 : 2) + (may_wrap ? wrapped_line_height : 0);
    const double legend_height = content.presented ? place_legend_below(size.width()) : 0;
    double height = std::max(size.height() - top - x_axis_height - legend_height, 20.0);
    if (rows && content.presented)
        height = std::min(height, most_presented_row * content.y.categories.size());
    for (LegendEntry& entry : legend_)
        entry.rect.translate(0, top + height + x_axis_height);

    const double row_height = content.presented ? least_presented_row : least_row_height;
    const int most_y_labels = std::max<int>(2, height / (rows ? row_height : content.presented ? 32 : 22));
    PlotContent visible{.y = content.y};
    std::ranges::copy_if(content.series, std::back_inserter(visible.series),
                         [&](const PlotSeries& series) { return !hidden.contains(series.name); });
    Range y = y_range_of(visible, most_y_labels);
    if (rows) {
        spare_rows_ = std::max<int>(0, content.y.categories.size() - most_y_labels);
        first_row = std::min(first_row, spare_rows_);
        y = {y.min + first_row, y.max - spare_rows_ + first_row};
    }
    y_labels_ = labels_of(content.y, y, most_y_labels);
    double label_width = 20;
    for (const AxisLabel& label : y_labels_)
        label_width = std::max(label_width, metrics.horizontalAdvance(label.text));
    const double left = plot_margin + std::min(label_width, size.width() * (content.presented ? 0.42 : 0.25)) + 8;
    const double right = (content.presented ? size.width() : place_legend(size)) - 2 * plot_margin;
    scale_ = {{left, top, std::max(right - left, 20.0), height}, x, y, rows};

    double x_label_width = 40;
    for (const AxisLabel& label : labels_of(content.x, x, 10))
        x_label_width = std::max(x_label_width, metrics.horizontalAdvance(label.text));
    // A category may be cut short, but is left out only when there are very many.
    const double room =
        content.x.categories.empty() ? x_label_width + (content.presented ? 14 : 32) : std::min(x_label_width, 40.0);
    x_labels_ = labels_of(content.x, x, std::max<int>(2, scale_.area.width() / room));
}

/// Returns its left edge.
double PlotLayout::place_legend(QSizeF size) {
    if (legend_.empty())
        return size.width();

    const QFontMetricsF metrics(font(TextStyle::small));
    double width = 0;
    for (const LegendEntry& entry : legend_) {
        const double value = entry.value.isEmpty() ? 0 : std::max(34.0, 14 + metrics.horizontalAdvance(entry.value));
        width = std::max(width, swatch_room + metrics.horizontalAdvance(entry.key.name) + value);
    }
    width = std::min(width, size.width() / 4);
    const double pitch = std::clamp((size.height() - plot_margin) / legend_.size(), least_row_height, 22.0);
    const double left = size.width() - plot_margin - width;
    for (std::size_t n = 0; n < legend_.size(); ++n)
        legend_[n].rect = {left, plot_margin / 2 + n * pitch, width, pitch};
    return left;
}

/// In lines from a height of 0. Returns the height that they take.
double PlotLayout::place_legend_below(double width) {
    const QFontMetricsF metrics(font(TextStyle::small));
    QPointF next(plot_margin, 0);
    for (LegendEntry& entry : legend_) {
        const double needed = std::min(swatch_room + metrics.horizontalAdvance(entry.key.name) + 1, width / 2);
        if (next.x() + needed > width)
            next = {plot_margin, next.y() + line_height};
        entry.rect = {next, QSizeF(needed, line_height)};
        next.rx() += needed + 14;
    }
    return legend_.empty() ? 0 : next.y() + line_height + 2;
}

QRectF PlotLayout::rect_of(const PlotBar& bar) const {
    const double height = std::min(scale_.area.height() / scale_.y.size() - (content_.presented ? 5 : 3), 22.0);
    const double left = std::max(scale_.x_at(std::min(bar.from, bar.to)), scale_.area.left());
    const double right = std::min(scale_.x_at(std::max(bar.from, bar.to)), scale_.area.right());
    return {left, std::round(scale_.y_at(bar.row) - height / 2), right - left, std::round(height)};
}

void PlotLayout::paint_under(QPainter& painter) const {
    painter.fillRect(QRectF({}, size_), color(Role::surface));
    painter.setFont(font(empty_ ? TextStyle::body : TextStyle::small));
    painter.setPen(color(Role::muted));
    if (empty_) {
        painter.drawText(QRectF({}, size_).adjusted(plot_margin, 0, -plot_margin, 0),
                         Qt::AlignCenter | Qt::TextWordWrap, content_.placeholder);
        return;
    }
    for (const PlotBar& shade : content_.shades)
        painter.fillRect(QRectF(scale_.at({shade.from, shade.row - 0.5}), scale_.at({shade.to, shade.row + 0.5})) &
                             scale_.area,
                         shade.color);
    paint_axes(painter);
    paint_bars(painter);
    if (content_.presented)
        paint_row_marks(painter);
    for (const PlotSeries& series : content_.series) {
        if (hidden_.contains(series.name))
            continue;
        paint_band(painter, series);
        if (series.style == PlotSeries::Style::histogram)
            paint_histogram(painter, series);
    }
}

void PlotLayout::paint_over(QPainter& painter) const {
    if (empty_)
        return;
    painter.setFont(font(TextStyle::small));
    for (const PlotSeries& series : content_.series)
        if (!hidden_.contains(series.name))
            paint_errors(painter, series);
    paint_marker(painter);
    paint_legend(painter);
}

void PlotLayout::paint_axes(QPainter& painter) const {
    const QRectF& area = scale_.area;
    for (const AxisLabel& label : y_labels_) {
        const double y = std::round(scale_.y_at(label.at));
        if (!scale_.y_runs_down)
            painter.fillRect(QRectF(area.left(), y, area.width(), 1), color(Role::border));
        write_text(painter, {plot_margin, y - 9, area.left() - plot_margin - 8, 18}, Qt::AlignRight, label.text);
    }
    const double room = area.width() / std::max<double>(x_labels_.size(), 1) - 4;
    for (const AxisLabel& label : x_labels_) {
        const double x = std::round(scale_.x_at(label.at));
        if (scale_.y_runs_down)
            painter.fillRect(QRectF(x, area.top(), 1, area.height()), color(Role::border));
        const double width = content_.x.categories.empty() ? 200 : room;
        const double reach = x + QFontMetricsF(painter.font()).horizontalAdvance(label.text) / 2;
        if (content_.x.categories.empty() && reach > area.right() + 2 * plot_margin - 4 &&
            (legend_.empty() || content_.presented ? reach > size_.width()
                                                   : legend_.back().rect.bottom() > area.bottom() + 6))
            continue;
        // A long first label would stick out at the left.
        const double middle = content_.x.categories.empty() ? std::max(x, plot_margin + reach - x) : x;
        write_wrapped(painter, {middle - width / 2, area.bottom() + 3, width, line_height}, label.text);
    }
    write_text(painter,
               {area.left(), content_.presented ? area.bottom() + 2 + line_height : size_.height() - 4 - line_height,
                area.width(), line_height},
               Qt::AlignHCenter, content_.x.title);
    write_text(painter, {plot_margin, 4, area.right() - plot_margin, line_height}, Qt::AlignLeft, content_.y.title);
}

void PlotLayout::paint_bars(QPainter& painter) const {
    QFont small = font(TextStyle::caption);
    small.setWeight(QFont::Medium);
    painter.setFont(small);
    const QFontMetricsF metrics(small);
    for (const PlotBar& bar : content_.bars) {
        QRectF rect = rect_of(bar);
        if (rect.width() <= 0 || bar.row < scale_.y.min || bar.row > scale_.y.max)
            continue;
        // A hairline parts neighbours of one colour.
        if (rect.width() > 3)
            rect.setRight(rect.right() - 1);
        rect.setWidth(std::max(rect.width(), 1.0));
        fill_patterned(painter, rect, bar.color, bar.pattern);
        if (bar.label.isEmpty() || rect.width() <= 12)
            continue;
        const double room = metrics.horizontalAdvance(bar.label) + 4;
        if (room > rect.width())
            continue;
        const QColor ground = bar.pattern == Qt::SolidPattern ? bar.color : wash(bar.color);
        painter.fillRect(QRectF(rect.center().x() - room / 2, rect.top(), room, rect.height()), ground);
        const bool faint = std::abs(ground.lightness() - color(Role::surface).lightness()) < 50;
        painter.setPen(color(faint ? Role::muted : Role::on_accent));
        write_text(painter, rect, Qt::AlignHCenter, bar.label);
    }
}

/// The whiskers of the bars, and the notes of the rows on whichever side has more room.
void PlotLayout::paint_row_marks(QPainter& painter) const {
    const QRectF& area = scale_.area;
    const auto in_view = [&](qsizetype row) { return row > scale_.y.min && row < scale_.y.max; };
    const double start = content_.marker ? scale_.x_at(*content_.marker) : area.left();
    std::vector<Range> taken(content_.y.categories.size(), {start, start});
    painter.setPen(QPen(color(Role::text), 1));
    for (const PlotBar& bar : content_.bars) {
        const double y = std::round(scale_.y_at(bar.row));
        const QLineF whisker(scale_.x_at(bar.to - bar.error), y, scale_.x_at(bar.to + bar.error), y);
        taken[bar.row] = {std::min(taken[bar.row].min, whisker.x1()), std::max(taken[bar.row].max, whisker.x2())};
        if (whisker.length() < 3 || !in_view(bar.row))
            continue;
        painter.drawLine(whisker);
        for (const QPointF end : {whisker.p1(), whisker.p2()})
            painter.drawLine(end - QPointF(0, 3), end + QPointF(0, 3));
    }
    painter.setFont(font(TextStyle::small));
    painter.setPen(color(Role::muted));
    for (qsizetype row = 0; row < content_.row_notes.size(); ++row) {
        const double top = scale_.y_at(row) - line_height / 2;
        const QRectF before(area.left(), top, taken[row].min - 8 - area.left(), line_height);
        const QRectF after(taken[row].max + 8, top, size_.width() - taken[row].max - 8, line_height);
        if (in_view(row))
            before.width() > after.width() ? write_text(painter, before, Qt::AlignRight, content_.row_notes[row])
                                           : write_text(painter, after, Qt::AlignLeft, content_.row_notes[row]);
    }
}

void PlotLayout::paint_band(QPainter& painter, const PlotSeries& series) const {
    const qsizetype count = series.band.size();
    QPolygonF outline(2 * count);
    for (qsizetype n = 0; n < count; ++n) {
        outline[n] = scale_.at({series.points[n].x(), series.band[n].first});
        outline[2 * count - 1 - n] = scale_.at({series.points[n].x(), series.band[n].second});
    }
    QColor shade = series.color;
    shade.setAlphaF(0.2F);
    painter.save();
    painter.setClipRect(scale_.area, Qt::IntersectClip);
    painter.setPen(Qt::NoPen);
    painter.setBrush(shade);
    painter.drawPolygon(outline);
    painter.restore();
}

void PlotLayout::paint_histogram(QPainter& painter, const PlotSeries& series) const {
    QColor shade = series.color;
    // Bars stand back behind a curve.
    const auto is_bars = [](const PlotSeries& other) { return other.style == PlotSeries::Style::histogram; };
    shade.setAlphaF(std::ranges::all_of(content_.series, is_bars) ? 0.85F : 0.35F);
    for (qsizetype n = 0; n + 1 < series.points.size(); ++n) {
        QRectF bar(scale_.at(series.points[n]), scale_.at({series.points[n + 1].x(), 0}));
        if (bar.width() > 3)
            bar.setRight(bar.right() - 1);
        painter.fillRect(bar & scale_.area, shade);
    }
}

void PlotLayout::paint_errors(QPainter& painter, const PlotSeries& series) const {
    painter.save();
    painter.setClipRect(scale_.area.adjusted(-1, -1, 1, 1), Qt::IntersectClip);
    painter.setPen(QPen(series.color, 1.5));
    for (qsizetype n = 0; n < std::min(series.points.size(), series.errors.size()); ++n) {
        const QPointF error(0, series.errors[n]);
        if (!std::isfinite(error.y() + series.points[n].y()) || error.y() <= 0)
            continue;
        const QLineF whisker(scale_.at(series.points[n] - error), scale_.at(series.points[n] + error));
        painter.drawLine(whisker);
        for (const QPointF end : {whisker.p1(), whisker.p2()})
            painter.drawLine(end - QPointF(4, 0), end + QPointF(4, 0));
    }
    painter.restore();
}

void PlotLayout::paint_marker(QPainter& painter) const {
    if (!content_.marker || *content_.marker < scale_.x.min || *content_.marker > scale_.x.max)
        return;
    const QRectF& area = scale_.area;
    const double x = scale_.x_at(*content_.marker);
    painter.setPen(
        QPen(color(Role::muted), 1, content_.presented && scale_.y_runs_down ? Qt::SolidLine : Qt::DashLine));
    painter.drawLine(QPointF(x, area.top() - 4), QPointF(x, area.bottom()));
    const bool on_right = x < area.center().x();
    painter.setPen(color(Role::text));
    write_text(painter, {on_right ? x + 6 : x - 6 - area.width() / 2, area.top(), area.width() / 2, line_height},
               on_right ? Qt::AlignLeft : Qt::AlignRight, content_.marker_label);
}

void PlotLayout::paint_legend(QPainter& painter) const {
    QFont strong = font(TextStyle::small);
    strong.setWeight(QFont::DemiBold);
    for (const LegendEntry& entry : legend_) {
        const bool off = entry.toggles && hidden_.contains(entry.key.name);
        const QRectF swatch(entry.rect.left(), std::round(entry.rect.center().y()) - 5, 11, 11);
        painter.setPen(off || entry.key.pattern != Qt::SolidPattern ? QPen(entry.key.color) : QPen(Qt::NoPen));
        painter.setBrush(off ? QBrush() : QBrush(entry.key.color, entry.key.pattern));
        painter.drawRoundedRect(swatch, 3, 3);
        painter.setPen(color(off ? Role::line : Role::text));
        painter.setFont(strong);
        write_text(painter, entry.rect, Qt::AlignRight, entry.value);
        const double value = entry.value.isEmpty() ? 0 : QFontMetricsF(strong).horizontalAdvance(entry.value) + 6;
        painter.setFont(font(TextStyle::small));
        write_text(painter, entry.rect.adjusted(swatch_room, 0, -value, 0), Qt::AlignLeft, entry.key.name);
    }
}

const PlotLayout::LegendEntry* PlotLayout::legend_entry_at(QPointF point) const {
    const auto found = std::ranges::find_if(legend_, [&](const auto& entry) { return entry.rect.contains(point); });
    return found == legend_.end() ? nullptr : &*found;
}

std::optional<std::size_t> PlotLayout::bar_at(QPointF point) const {
    for (std::size_t n = 0; n < content_.bars.size() && scale_.area.contains(point); ++n)
        if (const QRectF rect = rect_of(content_.bars[n]); rect.width() > 0 && rect.contains(point))
            return n;
    return std::nullopt;
}

QString PlotLayout::describe(QPointF point) const {
    if (const auto bar = bar_at(point); bar && content_.describe_bar)
        return content_.describe_bar(*bar);
    if (empty_ || !scale_.area.contains(point))
        return {};
    QStringList lines;
    for (const PlotSeries& series : content_.series) {
        const qsizetype n = hidden_.contains(series.name) ? -1 : point_for(series, scale_, point);
        if (n < 0)
            continue;
        if (lines.empty()) {
            const bool steps = series.style == PlotSeries::Style::steps;
            lines << value_text(content_.x, steps ? scale_.x_value(point.x()) : series.points[n].x());
            if (series.style == PlotSeries::Style::histogram)
                lines.back() += " to " + value_text(content_.x, series.points[n + 1].x());
        }
        lines << (series.name.isEmpty() ? "" : series.name + ": ") + value_text(content_.y, series.points[n].y());
        if (series.errors.value(n) > 0)
            lines.back() += " ± " + value_text(content_.y, series.errors[n]);
        if (n < series.band.size())
            lines.back() +=
                QString(" (%1 to %2)")
                    .arg(value_text(content_.y, series.band[n].first), value_text(content_.y, series.band[n].second));
    }
    return lines.join('\n');
}

} // namespace takt::ui
