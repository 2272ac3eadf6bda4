#pragma once

namespace takt {

/// On the canvas, the top left corner of something. On the floor, its middle, in metres from the picture's top left.
struct Position {
    double x = 0;
    double y = 0;

    Position operator+(Position other) const { return {x + other.x, y + other.y}; }
    Position operator-(Position other) const { return {x - other.x, y - other.y}; }
    Position operator*(double factor) const { return {x * factor, y * factor}; }
    bool operator==(const Position&) const = default;
};

} // namespace takt
