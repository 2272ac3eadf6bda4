#include "ui/canvas/image.hpp"

#include "ui/dialogs/image_file.hpp"
#include "ui/style/theme.hpp"

#include <QPainter>

namespace takt::ui {

void export_image(const Diagram& diagram, const Annotations& annotations, const QString& path) {
    const QRectF area = diagram.bounds().adjusted(-30, -30, 30, 30);
    write_image(path, area.size(), [&](QPainter& painter, double scale) {
        painter.translate(-area.topLeft());
        painter.fillRect(area.adjusted(-1 / scale, -1 / scale, 1 / scale, 1 / scale), color(Role::canvas));
        paint_diagram(painter, diagram, {.annotations = annotations}, area, scale);
    });
}

} // namespace takt::ui
