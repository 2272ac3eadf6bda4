#pragma once

#include "engine/state/views.hpp"
#include "ui/canvas/diagram.hpp"

#include <span>

class QPainter;

namespace takt::ui {

/// A gauge in the body of a stock's card, or a small one for each type, and its level. `views` are as in a BlockView.
void paint_stock_gauge(QPainter& painter, const Card& card, std::span<const StockView> views);
/// For when nothing runs. Without a `mean` it is empty.
void paint_mean_gauge(QPainter& painter, const Card& card, const std::optional<StockView>& mean);

/// Dotted arrows the way the material goes, and dashed ones from a stock to the generator that makes its orders.
void paint_stock_ties(QPainter& painter, const Diagram& diagram, const QRectF& visible, double zoom);

} // namespace takt::ui
