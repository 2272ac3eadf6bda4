#include "ui/floor/backdrop.hpp"

#include "ui/style/text.hpp"

#include <QFileInfo>
#include <QImageReader>
#include <QPainter>
#include <QSvgRenderer>

namespace takt::ui {

QString Backdrop::file_of(const Model& model) {
    if (model.floor.image.empty())
        return {};
    const QFileInfo file(qt((model.folder / model.floor.image).string()));
    // The picture of an example is part of Takt, wherever its model is saved.
    const QString bundled = ":/resources/examples/halls/" + file.fileName();
    return !file.exists() && QFileInfo(bundled).isFile() ? bundled : file.absoluteFilePath();
}

Backdrop::Backdrop(const QString& file) {
    constexpr int longest_side = 4096;
    const QFileInfo about(file);
    if (file.isEmpty())
        return;
    if (!about.isFile()) {
        fault_ = QString("The picture %1 is no longer in %2.").arg(about.fileName(), about.absolutePath());
        return;
    }
    if (about.suffix().compare("svg", Qt::CaseInsensitive) == 0) {
        drawing_ = std::make_shared<QSvgRenderer>(file);
        size_ = drawing_->isValid() ? drawing_->viewBoxF().size() : QSizeF();
    } else {
        QImageReader reader(file);
        reader.setDecideFormatFromContent(true);
        reader.setAutoTransform(true);
        if (const QSize size = reader.size(); std::max(size.width(), size.height()) > longest_side)
            reader.setScaledSize(size.scaled(longest_side, longest_side, Qt::KeepAspectRatio));
        raster_ = reader.read().convertToFormat(QImage::Format_ARGB32_Premultiplied);
        size_ = raster_.size();
    }
    if (size_.isEmpty())
        fault_ = about.fileName() + " cannot be read as a PNG, JPEG or SVG picture.";
}

QRectF Backdrop::area(const Floor& floor) const {
    const double width = floor.width > 0 ? floor.width : usual_width;
    return size_.isEmpty() ? QRectF() : QRectF(0, 0, width, width * size_.height() / size_.width());
}

void Backdrop::paint(QPainter& painter, const QRectF& target) const {
    if (size_.isEmpty())
        return;
    if (drawing_)
        return drawing_->render(&painter, target);
    const double pixels = painter.deviceTransform().mapRect(target).width();
    int width = raster_.width();
    while (width / 2.0 > std::max(pixels, 16.0))
        width /= 2;
    if (shrunk_.width() != width)
        shrunk_ = raster_.scaledToWidth(width, Qt::SmoothTransformation);
    painter.setRenderHint(QPainter::SmoothPixmapTransform);
    painter.drawImage(target, shrunk_);
}

} // namespace takt::ui
