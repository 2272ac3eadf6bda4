#include "ui/watching/gauges.hpp"

#include "ui/report/figures.hpp"
#include "ui/style/text.hpp"
#include "ui/style/theme.hpp"

#include <QPainter>

namespace takt::ui {

namespace {

/// Lays pills along the foot of the canvas, which a fitted model leaves free, and then in rows above.
class GaugeStack {
public:
    GaugeStack(QPainter& painter, QSize canvas, double top)
        : painter_(painter), canvas_(canvas), top_(top), right_(canvas.width() - margin),
          bottom_(canvas.height() - margin) {}

    bool has_room() const { return right_ > widest_pill || bottom_ - 2 * row_pitch > top_; }

    void types(const std::vector<std::string>& names) {
        constexpr double dot_room = 14;
        constexpr double gap = 12;
        double width = -gap;
        for (std::size_t type = 1; type < names.size() && width < canvas_.width(); ++type)
            width += dot_room + width_of(shortened(names[type])) + gap;
        if (names.size() < 3 || width > canvas_.width() * 0.6)
            return;
        QRectF rest = pill(width);
        for (std::size_t type = 1; type < names.size(); ++type) {
            const QString name = shortened(names[type]);
            painter_.setPen(Qt::NoPen);
            painter_.setBrush(series_color(static_cast<int>(type)));
            painter_.drawEllipse(QPointF(rest.left() + 4.5, rest.center().y()), 4.5, 4.5);
            write(rest.adjusted(dot_room, 0, 0, 0), name);
            rest.setLeft(rest.left() + dot_room + width_of(name) + gap);
        }
    }

    void resource(const std::string& name, ResourceView resource) {
        constexpr int most_pips = 12;
        constexpr double pitch = 9;
        const std::int64_t free = std::max<std::int64_t>(resource.units - resource.in_use, 0);
        const QString text =
            shortened(name) +
            (resource.units == 0 ? ": none on duty" : QString(": %1 of %2 free").arg(free).arg(resource.units));
        const int pips = resource.units <= most_pips ? static_cast<int>(resource.units) : 0;
        const QRectF inside = pill(width_of(text) + (pips > 0 ? pips * pitch + 4 : 0));
        write(inside, text);
        painter_.setPen(QPen(kind_color(BlockKind::seize), 1.2));
        for (int pip = 0; pip < pips; ++pip) {
            painter_.setBrush(pip < resource.in_use ? painter_.pen().brush() : QBrush());
            painter_.drawEllipse(QPointF(inside.right() + 6 - (pips - pip) * pitch, inside.center().y()), 3, 3);
        }
    }

    void variable(const std::string& name, const QString& value) {
        const QString text = shortened(name) + " = " + value;
        write(pill(width_of(text)), text);
    }

private:
    static constexpr double margin = 8;
    static constexpr double row_pitch = 28;
    static constexpr double widest_pill = 220;

    QString shortened(const std::string& name) const {
        return painter_.fontMetrics().elidedText(qt(name).simplified(), Qt::ElideRight, 140);
    }
    double width_of(const QString& text) const { return painter_.fontMetrics().horizontalAdvance(text); }

    /// Returns the room inside it.
    QRectF pill(double width) {
        constexpr double height = 24;
        constexpr double padding = 10;
        constexpr double gap = 4;
        if (right_ - width - 2 * padding < margin) {
            right_ = canvas_.width() - margin;
            bottom_ -= row_pitch;
        }
        const QRectF inside(right_ - 0.5 - padding - width, bottom_ - height + 0.5, width, height);
        painter_.setPen(color(Role::border));
        painter_.setBrush(color(Role::surface));
        painter_.drawRoundedRect(inside.adjusted(-padding, 0, padding, 0), height / 2, height / 2);
        right_ -= width + 2 * padding + gap;
        return inside;
    }

    void write(const QRectF& rect, const QString& text) {
        painter_.setPen(color(Role::text));
        painter_.drawText(rect, Qt::AlignVCenter | Qt::TextDontClip, text);
    }

    QPainter& painter_;
    QSize canvas_;
    double top_;
    double right_;
    double bottom_;
};

} // namespace

void paint_gauges(QPainter& painter, QSize canvas, double top, const Snapshot& snapshot, const Outline& outline,
                  const std::string& prefix) {
    const Model& model = outline.model;
    painter.save();
    painter.resetTransform();
    painter.setFont(font(TextStyle::small));
    GaugeStack stack(painter, canvas, top);
    const auto is_shown = [&](const std::string& name) {
        return !outline.with_components ||
               name.find('/', name.starts_with(prefix) ? prefix.size() : 0) == std::string::npos;
    };
    stack.types(outline.type_names);
    for (std::size_t n = 0; n < snapshot.resources.size() && stack.has_room(); ++n)
        if (is_shown(model.resources.entries[n].name))
            stack.resource(model.resources.entries[n].name, snapshot.resources[n]);
    for (std::size_t n = 0; n < snapshot.variables.size() && stack.has_room(); ++n)
        if (is_shown(model.variables.entries[n].name))
            stack.variable(model.variables.entries[n].name, figure_text({}, snapshot.variables[n], 0, model.unit));
    painter.restore();
}

} // namespace takt::ui
