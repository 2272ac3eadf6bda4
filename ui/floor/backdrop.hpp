#pragma once

#include "engine/model/model.hpp"

#include <QImage>

#include <memory>

class QPainter;
class QSvgRenderer;

namespace takt::ui {

/// The picture of a hall: a PNG, JPEG or SVG file. A copy is cheap.
class Backdrop {
public:
    /// Of a picture whose scale has not been set.
    static constexpr double usual_width = 60;

    Backdrop() = default;
    /// It is empty, and has a `fault`, if the file cannot be read.
    explicit Backdrop(const QString& file);
    explicit Backdrop(const Model& model) : Backdrop(file_of(model)) {}
    /// Empty if the model has no picture.
    static QString file_of(const Model& model);

    /// A sentence.
    const QString& fault() const { return fault_; }
    /// In metres. Null if it is empty.
    QRectF area(const Floor& floor) const;
    void paint(QPainter& painter, const QRectF& target) const;

private:
    QSizeF size_;
    QImage raster_;
    std::shared_ptr<QSvgRenderer> drawing_;
    QString fault_;
    /// The raster as last shrunk. A painter would drop its thin lines.
    mutable QImage shrunk_;
};

} // namespace takt::ui
