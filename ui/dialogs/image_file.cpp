#include "ui/dialogs/image_file.hpp"

#include "engine/io/files.hpp"
#include "engine/model/problem.hpp"
#include "ui/dialogs/dialogs.hpp"

#include <QBuffer>
#include <QImage>
#include <QPainter>
#include <QSvgGenerator>

#include <cmath>

namespace takt::ui {

void write_image(const QString& path, QSizeF size, const std::function<void(QPainter&, double)>& paint) {
    constexpr double most_pixels = 50e6;
    constexpr double longest_side = 16000;
    const auto paint_on = [&](QPaintDevice& device, double scale) {
        QPainter painter(&device);
        painter.setRenderHint(QPainter::Antialiasing);
        painter.scale(scale, scale);
        paint(painter, scale);
    };

    QBuffer bytes;
    if (path.endsWith(".svg", Qt::CaseInsensitive)) {
        QSvgGenerator svg;
        svg.setOutputDevice(&bytes);
        svg.setSize(size.toSize());
        svg.setViewBox(QRectF({}, size));
        svg.setDescription("Drawn by Takt");
        paint_on(svg, 1);
    } else if (path.endsWith(".png", Qt::CaseInsensitive)) {
        const double scale = std::min({2.0, std::sqrt(most_pixels / (size.width() * size.height())),
                                       longest_side / std::max(size.width(), size.height())});
        QImage image((size * scale).toSize().expandedTo({1, 1}), QImage::Format_RGB32);
        paint_on(image, scale);
        image.save(&bytes, "PNG");
    } else {
        throw InputError(path.toStdString() + ": an image's name must end in .png or .svg.");
    }
    write_file(path.toStdString(), {bytes.data().constData(), static_cast<std::size_t>(bytes.size())});
}

QString ask_to_write_image(QWidget* parent, const QString& what, const QString& suggestion,
                           const std::function<void(const QString&)>& write) {
    QString path =
        ask_where_to_save(parent, "Export " + what, suggestion, {"PNG image (*.png)", "SVG drawing (*.svg)"});
    try {
        if (!path.isEmpty())
            write(path);
        return path;
    } catch (const std::runtime_error& error) {
        show_error(parent, "The image was not exported.", error.what());
        return {};
    }
}

} // namespace takt::ui
