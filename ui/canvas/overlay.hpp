#pragma once

#include "engine/state/views.hpp"
#include "ui/canvas/diagram.hpp"
#include "ui/style/theme.hpp"

class QPainter;

#include <optional>

namespace takt::ui {

/// Something that changes often, painted over the diagram. The diagram under it is kept as a picture, so
/// `Canvas::update()` costs one copy of that picture and the overlays.
class Overlay {
public:
    virtual ~Overlay() = default;

    /// The painter is in the diagram's coordinates, of which `visible` is on the screen. `zoom` is 1 at 100 %.
    virtual void paint(QPainter& painter, const Diagram& diagram, const QRectF& visible, double zoom) = 0;
    /// True if the overlay takes a left click there, which the canvas then ignores.
    virtual bool click(QPointF /*point*/) { return false; }
    /// Plain text.
    virtual QString tooltip(QPointF /*point*/) const { return {}; }
};

/// What a card shows of the results. All texts are plain.
struct Annotation {
    struct Share {
        double share;
        Role color;
    };

    QString footer;
    /// From the left; what is short of 1 stays empty.
    std::vector<Share> bar;
    /// In a red pill on the card's top edge, such as "Bottleneck".
    QString badge;
    QString tooltip;
    /// Of a stock, while nothing runs: its mean level against its highest.
    std::optional<StockView> gauge;
    /// The one figure that is left when the view is zoomed out. If empty, the footer's first.
    QString brief;
    /// For a card whose body is empty while nothing runs.
    QString body;
    /// Whether the badge is a remark, and no alarm.
    bool is_mild = false;
    /// The counts from which the widths of links follow.
    std::optional<double> entered;
    std::optional<double> left;
};

/// By the name of the block.
using Annotations = QHash<QString, Annotation>;

} // namespace takt::ui
