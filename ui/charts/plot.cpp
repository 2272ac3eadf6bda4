#include "ui/charts/plot.hpp"

#include "ui/dialogs/image_file.hpp"
#include "ui/style/text.hpp"
#include "ui/style/theme.hpp"

#include <QApplication>
#include <QChart>
#include <QGraphicsLayout>
#include <QLineSeries>
#include <QMenu>
#include <QScatterSeries>
#include <QScrollBar>
#include <QToolTip>
#include <QValueAxis>
#include <QWheelEvent>

#include <cmath>

namespace takt::ui {

// Qt Charts draws the lines and points. Its own axes and legend read text as HTML, cut labels short and shift the
// plot while it grows, so PlotLayout paints those.
Plot::Plot(QWidget* parent)
    : QGraphicsView(parent), chart_(new QChart), x_axis_(new QValueAxis), y_axis_(new QValueAxis),
      rows_(new QScrollBar(Qt::Vertical, this)) {
    setScene(new QGraphicsScene(this));
    scene()->setItemIndexMethod(QGraphicsScene::NoIndex);
    scene()->addItem(chart_);
    setFrameShape(NoFrame);
    setInteractive(false);
    setRenderHint(QPainter::Antialiasing);
    setViewportUpdateMode(FullViewportUpdate);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setAlignment(Qt::AlignLeft | Qt::AlignTop);
    setAccessibleName("Chart");
    viewport()->setMouseTracking(true);

    chart_->setBackgroundVisible(false);
    chart_->legend()->hide();
    chart_->layout()->setContentsMargins(0, 0, 0, 0);
    chart_->setMargins({});
    chart_->addAxis(x_axis_, Qt::AlignBottom);
    chart_->addAxis(y_axis_, Qt::AlignLeft);
    x_axis_->hide();
    y_axis_->hide();

    rows_->setAccessibleName("Rows");
    connect(rows_, &QScrollBar::valueChanged, this, &Plot::arrange);
    connect(&Theme::instance(), &Theme::changed, this, &Plot::arrange);
    arrange();
}

Plot::~Plot() = default;

void Plot::set(PlotContent content) {
    content_ = std::move(content);
    has_own_color_.clear();
    for (const PlotSeries& series : content_.series)
        has_own_color_.push_back(series.color.isValid());
    arrange();
}

void Plot::arrange() {
    for (std::size_t n = 0; n < content_.series.size(); ++n)
        if (!has_own_color_[n])
            content_.series[n].color = series_color(static_cast<int>(n));
    layout_.emplace(content_, hidden_, size(), zoom_.value_or(x_range_of(content_)), rows_->value());
    const QRect area = scale().area.toRect();
    rows_->setGeometry(area.right() + 6, area.top(), 10, area.height());
    rows_->setVisible(layout_->spare_rows() > 0);
    rows_->setPageStep(static_cast<int>(scale().y.size()));
    rows_->setMaximum(layout_->spare_rows());
    setSceneRect(rect());

    arrange_series();
    viewport()->update();
}

void Plot::arrange_series() {
    std::vector<const PlotSeries*> shown;
    for (const PlotSeries& series : content_.series)
        if (series.style != PlotSeries::Style::histogram && !hidden_.contains(series.name))
            shown.push_back(&series);
    const auto same_kind = [](const PlotSeries* wanted, QAbstractSeries* drawn) {
        return (wanted->style == PlotSeries::Style::points) == (drawn->type() == QAbstractSeries::SeriesTypeScatter);
    };
    if (!std::ranges::equal(shown, chart_->series(), same_kind)) {
        chart_->removeAllSeries();
        for (const PlotSeries* series : shown) {
            QXYSeries* drawn = nullptr;
            if (series->style == PlotSeries::Style::points)
                drawn = new QScatterSeries;
            else
                drawn = new QLineSeries;
            chart_->addSeries(drawn);
            drawn->attachAxis(x_axis_);
            drawn->attachAxis(y_axis_);
        }
    }

    std::vector<QList<QPointF>> outlines;
    qsizetype corners = 0;
    for (const PlotSeries* series : shown)
        corners += outlines.emplace_back(outline_of(*series, scale())).size();
    chart_->setGeometry(rect());
    // Qt Charts cuts off at the edge of its area, where a point or a line may well lie.
    constexpr double overhang = 5;
    const double beyond = overhang / scale().area.height() * scale().y.size();
    chart_->setPlotArea(scale().area.adjusted(0, -overhang, 0, overhang));
    x_axis_->setRange(scale().x.min, scale().x.max);
    y_axis_->setRange(scale().y.min - beyond, scale().y.max + beyond);
    const QList<QAbstractSeries*> all = chart_->series();
    for (std::size_t n = 0; n < shown.size(); ++n) {
        auto* drawn = static_cast<QXYSeries*>(all[n]);
        if (auto* dots = qobject_cast<QScatterSeries*>(drawn)) {
            dots->setMarkerSize(outlines[n].size() > 60 ? 4 : 8);
            dots->setPen(QPen(shown[n]->color, 0.5));
            dots->setBrush(shown[n]->color);
        } else {
            // Hairlines are drawn many times faster, and keep a dense chart legible.
            QPen pen(shown[n]->color, corners > 1500 ? 1 : 1.7, shown[n]->dashed ? Qt::DashLine : Qt::SolidLine);
            pen.setCosmetic(corners > 1500);
            drawn->setPen(pen);
        }
        drawn->replace(outlines[n]);
    }
}

void Plot::drawBackground(QPainter* painter, const QRectF& /*exposed*/) {
    layout_->paint_under(*painter);
}

void Plot::drawForeground(QPainter* painter, const QRectF& /*exposed*/) {
    layout_->paint_over(*painter);
}

void Plot::resizeEvent(QResizeEvent* event) {
    QGraphicsView::resizeEvent(event);
    arrange();
}

void Plot::showEvent(QShowEvent* event) {
    QGraphicsView::showEvent(event);
    arrange();
}

void Plot::zoom_to(std::optional<Range> zoom) {
    if (zoom == zoom_)
        return;
    zoom_ = zoom;
    arrange();
    Q_EMIT zoomed();
}

void Plot::move_to(Range range) {
    if (content_.presented)
        return;
    const Range all = x_range_of(content_);
    const Range reach = content_.reach
                            ? Range{std::min(all.min, content_.reach->first), std::max(all.max, content_.reach->second)}
                            : all;
    const double size = std::clamp(range.size(), reach.size() * 1e-9, reach.size());
    const double min = std::max(reach.min, std::min(range.min, reach.max - size));
    zoom_to(size == reach.size() && reach == all ? std::nullopt : std::optional(Range{min, min + size}));
}

void Plot::zoom_by(double factor, double about) {
    const Range shown = scale().x;
    if (!layout_->is_empty())
        move_to({about - (about - shown.min) * factor, about + (shown.max - about) * factor});
}

void Plot::wheelEvent(QWheelEvent* event) {
    const QRectF& area = scale().area;
    if (!content_.presented && event->position().x() > area.left() && event->position().x() < area.right())
        zoom_by(std::pow(1.25, event->angleDelta().y() / -120.0), scale().x_value(event->position().x()));
    else if (layout_->spare_rows() > 0)
        rows_->setValue(rows_->value() - event->angleDelta().y() / 40);
    else
        event->ignore();
}

void Plot::mousePressEvent(QMouseEvent* event) {
    pressed_at_ = event->position();
    pressed_range_ = scale().x;
    dragged_ = false;
}

void Plot::mouseMoveEvent(QMouseEvent* event) {
    if (event->buttons() & Qt::LeftButton) {
        dragged_ |= std::abs(event->position().x() - pressed_at_.x()) > QApplication::startDragDistance();
        const double by = scale().x_value(pressed_at_.x()) - scale().x_value(event->position().x());
        if (dragged_)
            move_to({pressed_range_.min + by, pressed_range_.max + by});
        return;
    }
    const PlotLayout::LegendEntry* entry = layout_->legend_entry_at(event->position());
    viewport()->setCursor(entry && entry->toggles ? Qt::PointingHandCursor : Qt::ArrowCursor);
    QToolTip::showText(event->globalPosition().toPoint(),
                       plain_tooltip(entry ? entry->key.name : layout_->describe(event->position())), viewport());
}

void Plot::mouseReleaseEvent(QMouseEvent* event) {
    if (dragged_ || event->button() != Qt::LeftButton)
        return;
    if (const auto* entry = layout_->legend_entry_at(event->position()); entry && entry->toggles) {
        if (!hidden_.remove(entry->key.name))
            hidden_.insert(entry->key.name);
        arrange();
    } else if (const auto bar = layout_->bar_at(event->position())) {
        Q_EMIT bar_clicked(*bar);
    }
}

void Plot::mouseDoubleClickEvent(QMouseEvent* event) {
    if (scale().area.contains(event->position()))
        zoom_to({});
    mousePressEvent(event);
}

void Plot::keyPressEvent(QKeyEvent* event) {
    const Range shown = scale().x;
    const double tenth = shown.size() / 10;
    switch (event->key()) {
    case Qt::Key_Plus: zoom_by(0.8, shown.min + 5 * tenth); break;
    case Qt::Key_Minus: zoom_by(1.25, shown.min + 5 * tenth); break;
    case Qt::Key_Left: move_to({shown.min - tenth, shown.max - tenth}); break;
    case Qt::Key_Right: move_to({shown.min + tenth, shown.max + tenth}); break;
    case Qt::Key_Home: zoom_to({}); break;
    case Qt::Key_Up: rows_->triggerAction(QScrollBar::SliderSingleStepSub); break;
    case Qt::Key_Down: rows_->triggerAction(QScrollBar::SliderSingleStepAdd); break;
    default: event->ignore();
    }
}

void Plot::contextMenuEvent(QContextMenuEvent* event) {
    auto* menu = new QMenu(this);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    menu->addAction("Reset zoom", this, [this] { zoom_to({}); })->setEnabled(zoom_.has_value());
    menu->addAction("Export chart…", this, &Plot::ask_to_export)->setEnabled(!layout_->is_empty());
    menu->popup(event->globalPos());
}

void Plot::paint(QPainter& painter) {
    chart_->layout()->activate();
    layout_->paint_under(painter);
    scene()->render(&painter, rect(), rect());
    layout_->paint_over(painter);
}

void Plot::export_image(const QString& path) {
    write_image(path, size(), [this](QPainter& painter, double) { paint(painter); });
}

void Plot::ask_to_export() {
    ask_to_write_image(this, "the chart", "chart", [this](const QString& path) { export_image(path); });
}

} // namespace takt::ui
