#pragma once

#include "engine/model/model.hpp"
#include "ui/style/theme.hpp"

#include <QIcon>

namespace takt::ui {

/// resources/icons/NAME.svg in a colour of the theme, which it follows.
QIcon icon(const QString& name, Role role = Role::text);
/// The kind's sign on its coloured tile.
QIcon kind_icon(BlockKind kind);

/// The same as vectors.
void paint_icon(QPainter& painter, const QRectF& area, const QString& name, const QColor& color);
void paint_kind_icon(QPainter& painter, const QRectF& area, BlockKind kind, const QString& chosen = {});

} // namespace takt::ui
