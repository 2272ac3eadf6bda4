#pragma once

#include "ui/canvas/painting.hpp"
#include "ui/canvas/readouts.hpp"
#include "ui/floor/backdrop.hpp"
#include "ui/floor/scene.hpp"
#include "ui/floor/traffic.hpp"

// The floor is painted in pixels, so that texts and lines keep their size. `view` maps metres to them.
namespace takt::ui {

/// What is drawn on a floor besides the model itself.
struct FloorMarks : Marks {
    LegCounts traffic;
    /// The messages of the model's problems and of its run's fault, which may tell of a way that is missing.
    std::string complaints;
    bool shows_paths = true;
    /// They are only of use to draw on.
    bool shows_points = false;
};

/// All that there is to see, in metres.
QRectF whole_floor(const FloorScene& scene, const QRectF& picture);

/// `picture` is the backdrop's area in metres. Without one there is a grid.
void paint_ground(QPainter& painter, const Backdrop& backdrop, const QRectF& picture, const QTransform& view,
                  const QRectF& screen);
void paint_floor(QPainter& painter, const FloorScene& scene, const FloorMarks& marks, const QTransform& view,
                 const QRectF& screen);
/// At the bottom left, with the key to the traffic.
void paint_scale_bar(QPainter& painter, const FloorMarks& marks, double pixels_a_metre, const QRectF& screen);

/// In pixels.
double drawn_belt_width(double pixels_a_metre);
/// Within a station: the room above its bar.
QRectF station_room(const Site& site, const QTransform& view);
void paint_outline(QPainter& painter, const Site& site, const QTransform& view);
/// What cuts the place off, if the user should know. Otherwise empty.
QString cutoff_text(const Site& site, const FloorMarks& marks);

} // namespace takt::ui
