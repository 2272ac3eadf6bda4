#pragma once

#include "engine/plan/plan.hpp"
#include "engine/state/journeys.hpp"
#include "engine/stats/level.hpp"

#include <boost/container/flat_map.hpp>

#include <array>

namespace takt::inline core {

/// What a unit travels for: to where it is needed, with a load, or to the place of a break, on duty or off.
enum class Errand : std::uint8_t { call, load, rest, off_duty };
inline constexpr std::array errands{Errand::call, Errand::load, Errand::rest, Errand::off_duty};

/// Where the units of one resource are, and the account of their travels. No timer marks the end of a journey.
class Fleet {
public:
    struct Mover {
        /// One that is given back on its way goes on to the end of it, and only there begins its next journey.
        const Journey& journey_at(Tick now) const { return now < last.departs ? before : last; }

        Journey last, before;
        Errand errand = Errand::call;
        /// The entity that it carries.
        Index load = none;
    };

    Fleet(Index resource, int home) : resource_(static_cast<int>(resource)), home_(home) {}

    /// Where it is, or is bound for. -1 for one without a home that has not been used.
    int place_of(Index unit) const { return unit < movers_.size() ? movers_[unit].last.to : home_; }
    Tick arrival_of(Index unit) const { return unit < movers_.size() ? movers_[unit].last.arrives : 0; }
    Mover operator[](Index unit) const;

    const Journey& send(Index unit, int to, Tick duration, Errand errand, Tick now);
    void set_load(Index unit, Index entity) { mover(unit).load = entity; }

    /// Since the warm-up.
    TickSum time_on(Errand errand, Tick now) const { return begun_[std::to_underlying(errand)] - ahead(errand, now); }
    void clear_statistics(Tick now);
    std::size_t bytes() const { return sizeof(Fleet) + movers_.size() * sizeof(Mover); }

private:
    Mover& mover(Index unit);
    TickSum ahead(Errand errand, Tick now) const;

    int resource_;
    int home_;
    /// Those beyond these are at home.
    std::vector<Mover> movers_;
    /// By errand, the whole time of the journeys that have begun.
    std::array<TickSum, errands.size()> begun_{};
};

/// All that moves on the floor, but for the belts. It is empty in a model in which nothing does.
struct Movers {
    explicit Movers(const Plan& plan);

    void clear_statistics(Tick now);
    std::size_t bytes() const;

    /// By resource.
    std::vector<Fleet> fleets;
    /// By node, the entities in transports that are bound for it.
    std::vector<std::int64_t> coming;
    /// The journeys since the warm-up, by their places.
    boost::container::flat_map<std::pair<int, int>, std::int64_t> traffic;
};

} // namespace takt::inline core
