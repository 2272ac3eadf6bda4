#include "ui/canvas/image.hpp"

#include "engine/io/files.hpp"
#include "ui/style/theme.hpp"

#include <QBuffer>
#include <QImage>
#include <QPainter>
#include <QSvgGenerator>

#include <cmath>

namespace takt::ui {

void export_image(const Diagram& diagram, const Annotations& annotations, const QString& path) {
    constexpr double most_pixels = 50e6;
    constexpr double longest_side = 16000;
    const QRectF area = diagram.bounds().adjusted(-30, -30, 30, 30);
    const auto paint = [&](QPaintDevice& device, double scale) {
        QPainter painter(&device);
        painter.scale(scale, scale);
        painter.translate(-area.topLeft());
        painter.fillRect(area.adjusted(0, 0, 1 / scale, 1 / scale), color(Role::canvas));
        paint_diagram(painter, diagram, {.annotations = annotations}, area, scale);
    };

    QBuffer bytes;
    if (path.endsWith(".svg", Qt::CaseInsensitive)) {
        QSvgGenerator svg;
        svg.setOutputDevice(&bytes);
        svg.setSize(area.size().toSize());
        svg.setViewBox(QRectF({}, area.size()));
        svg.setDescription("A model drawn by Takt");
        paint(svg, 1);
    } else if (path.endsWith(".png", Qt::CaseInsensitive)) {
        const double scale = std::min({2.0, std::sqrt(most_pixels / (area.width() * area.height())),
                                       longest_side / std::max(area.width(), area.height())});
        QImage image((area.size() * scale).toSize().expandedTo({1, 1}), QImage::Format_RGB32);
        paint(image, scale);
        image.save(&bytes, "PNG");
    } else {
        throw InputError(path.toStdString() + ": an image's name must end in .png or .svg.");
    }
    write_file(path.toStdString(), {bytes.data().constData(), static_cast<std::size_t>(bytes.size())});
}

} // namespace takt::ui
