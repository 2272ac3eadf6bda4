#pragma once

#include <QSizeF>
#include <QString>

#include <functional>

class QPainter;
class QWidget;

namespace takt::ui {

/// Writes SVG or PNG, by the name's ending. `paint` fills `size`, and is told how far a PNG is enlarged.
/// Throws InputError for another ending, and OutputError.
void write_image(const QString& path, QSizeF size, const std::function<void(QPainter&, double scale)>& paint);

/// Asks for the name of an image of `what`, such as "the chart", and tells the user if `write` fails.
/// Returns the name if it is written.
QString ask_to_write_image(QWidget* parent, const QString& what, const QString& suggestion,
                           const std::function<void(const QString& path)>& write);

} // namespace takt::ui
