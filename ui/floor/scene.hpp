#pragma once

#include "engine/edit/selection.hpp"
#include "engine/floor/reach.hpp"
#include "engine/floor/ways.hpp"
#include "ui/floor/track.hpp"

#include <QLineF>
#include <QTransform>

namespace takt::ui {

/// A place as it is drawn. All geometry is in metres.
struct Site {
    enum class Sort : std::uint8_t {
        point,
        zone, ///< a point with a size, such as a charger
        station,
        belt_end,
    };

    std::string place;
    Sort sort = Sort::point;
    QPointF at;
    Footprint footprint;
    /// Where a vehicle or person stops for it: at its edge, though distances count to its middle.
    QPointF dock;
    /// Then those who wait stand above it, and its name below.
    bool is_served_from_above = false;
    /// Of a station or a belt's end.
    std::string block;
    BlockKind kind = BlockKind::delay;
    std::string icon;
    /// Other blocks whose entities are shown here, such as the queue that feeds it.
    std::vector<std::string> guests;
    std::optional<Cutoff> cutoff;

    bool has_area() const { return sort == Sort::zone || sort == Sort::station; }
    /// Before it is turned, about the origin.
    QRectF outline() const { return {-footprint.width / 2, -footprint.depth / 2, footprint.width, footprint.depth}; }
    QTransform placing() const { return QTransform::fromTranslate(at.x(), at.y()).rotate(footprint.turn); }
    /// Upright, around it and within it.
    QRectF box() const { return has_area() ? placing().mapRect(outline()) : QRectF(at, at); }
    QRectF inside() const;
    bool is_in(const Selection& selection) const {
        return selection.blocks.contains(block) || selection.points.contains(place);
    }
};

struct Belt {
    std::string block;
    Track track;
    /// Such as "22 m": as typed, or else as drawn.
    QString length;
};

struct Aisle {
    /// In the model's paths.
    int number = 0;
    int from = 0;
    int to = 0;
    bool one_way = false;
};

/// Where everything on a model's floor is drawn. Sites are numbered as the places of its `Ways`.
class FloorScene {
public:
    FloorScene() = default;
    explicit FloorScene(const Model& written);

    const std::vector<Site>& sites() const { return sites_; }
    const std::vector<Belt>& belts() const { return belts_; }
    const std::vector<Aisle>& aisles() const { return aisles_; }
    /// The blocks that could have a place and have none, without their fields.
    const std::vector<Block>& unplaced() const { return unplaced_; }
    QRectF bounds() const { return bounds_; }

    QLineF line_of(const Aisle& aisle) const { return {sites_[aisle.from].at, sites_[aisle.to].at}; }
    /// From dock to dock. It has no corners if one of the places is not drawn.
    Track track(const Ways& ways, int from, int to) const;

    /// Each is null if there is none. `reach` is how far off the point may be.
    const Site* site_named(std::string_view place) const;
    const Site* site_at(QPointF point, double reach) const;
    const Belt* belt_at(QPointF point, double reach) const;
    const Aisle* aisle_at(QPointF point, double reach) const;

private:
    void seat_blocks(const Model& model, const Ways& ways);
    void find_docks();

    std::vector<Site> sites_;
    std::vector<Belt> belts_;
    std::vector<Aisle> aisles_;
    std::vector<Block> unplaced_;
    QRectF bounds_;
};

inline constexpr double belt_width = 0.8;

/// Whether the floor has anything to show.
bool is_drawn(const Floor& floor);

} // namespace takt::ui
