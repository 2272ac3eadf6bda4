#pragma once

#include "ui/floor/floor_stage.hpp"
#include "ui/playback/details.hpp"

namespace takt::ui {

/// Nothing if the entity is not on that belt.
std::optional<double> share_ridden(const Snapshot& snapshot, int block, std::int64_t entity);

/// Where the followed unit, or else the followed entity, has been up to the snapshot: a line for each way that it took,
/// in metres, the oldest first.
std::vector<QPolygonF> trail_of(const Details& details, const Snapshot& snapshot, FloorStage& stage);

/// Lines along the same path lie side by side, and the old ones fade.
void paint_trail(QPainter& painter, const std::vector<QPolygonF>& trail, const QTransform& view);

} // namespace takt::ui
