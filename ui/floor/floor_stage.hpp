#pragma once

#include "engine/plan/compile.hpp"
#include "ui/floor/scene.hpp"
#include "ui/watching/stage.hpp"

#include <span>

namespace takt::ui {

/// One picture of a run on the floor. It remembers where it put what, in pixels. All that moves follows from the
/// snapshot's time alone.
class FloorStage {
public:
    struct PlacedTraveller {
        TravellerView traveller;
        QPointF centre;
        double reach = 0;
    };

    /// For a run of this plan on this scene, which must both outlast its use. `floor` is as the scene's.
    void set(const FloorScene& scene, const Floor& floor, const Outline& outline);
    void paint(QPainter& painter, const Snapshot& snapshot, const QTransform& view, const QRectF& screen);
    void forget_colors() { sprites_.clear(); }
    void clear();

    const std::vector<Stage::PlacedToken>& tokens() const { return tokens_; }
    const std::vector<PlacedTraveller>& travellers() const { return travellers_; }
    /// Each is null if there is none.
    const Stage::PlacedToken* token_at(QPointF pixel) const;
    const PlacedTraveller* traveller_at(QPointF pixel) const;
    const Track& track_of(const Journey& journey);
    /// By the number of a block in the outline.
    const Site* site_of(int block) const { return sites_[block]; }
    const Belt* belt_of(int block) const { return belts_[block]; }

private:
    struct Station {
        const Site* site;
        int block;
        std::vector<int> guests;
    };
    struct Label {
        QRectF rect;
        int alignment;
        QString text;
    };

    void tint(QPainter& painter, const Station& station, const BlockView& view) const;
    void place_station(const Station& station, const Snapshot& snapshot);
    void place_servers(const QRectF& room, const BlockView& view);
    void place_crowd(const QRectF& room, const std::vector<Token>& tokens, std::int64_t count);
    void place_stock(QRectF room, std::span<const StockView> stock);
    void place_belt(const BeltView& belt);
    void place_travellers(const Snapshot& snapshot);
    void place_unit(const TravellerView& unit, const Track::Pose& pose, bool is_named);
    void place_token(const Token& token, QPointF centre, double diameter);

    const FloorScene* scene_ = nullptr;
    const Outline* outline_ = nullptr;
    std::vector<Station> stations_;
    std::vector<const Site*> sites_;
    std::vector<const Belt*> belts_;
    /// By resource.
    std::vector<Footprint> bodies_;
    std::map<std::pair<int, int>, Track> tracks_;

    Sprites sprites_;
    QTransform view_;
    QRectF screen_;
    std::vector<Stage::PlacedToken> tokens_;
    std::vector<PlacedTraveller> travellers_;
    std::vector<Label> labels_;
};

/// A unit of a resource is drawn as a person if this is as deep as it is wide, and else as a vehicle.
Footprint body_of(const Model& model, const Floor& floor, const std::string& resource);
inline constexpr Footprint body_of_a_person{0.8, 0.8};
inline constexpr Footprint body_of_a_vehicle{1.8, 1.1};
inline bool is_person(const Footprint& body) {
    return body.width == body.depth;
}

/// From 0 to 1.
double share_done(const Journey& journey, Tick now);
/// Such as "AGV 2".
QString unit_name(const Journey& journey, const Outline& outline);

} // namespace takt::ui
