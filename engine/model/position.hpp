#pragma once

namespace takt {

/// On the canvas, the top left corner of something. On the floor, its middle, in metres from the picture's top left.
struct Position {
    double x = 0;
    double y = 0;

    bool operator==(const Position&) const = default;
};

} // namespace takt
