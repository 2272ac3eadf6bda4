#pragma once

#include "engine/blocks/generator/generator.hpp"
#include "engine/leap/plain.hpp"
#include "engine/leap/scratch.hpp"

namespace takt::inline core {

/// The times at which the generators of a plain model create entities during one leap.
class LeapSupply {
public:
    /// Draws them up to `limit`, or to before any that could end the run or a generator's supply, and returns that
    /// time. If it is before the run's next timer, nothing has changed.
    Tick draw(Run& run, const PlainModel& plain, Tick limit);

    /// Calls `visit(generator, times)` so that the entities come in the order of their ids.
    template <class Visit>
    void for_each(Visit visit) const {
        for (std::size_t first = 0; const auto [generator, end] : spells_)
            visit(*generator, std::span(times_).first(end).subspan(std::exchange(first, end)));
    }

private:
    struct Due {
        Tick time;
        Index generator;

        auto operator<=>(const Due&) const = default;
    };

    /// The entities that one generator creates in a row.
    struct Spell {
        Generator* generator;
        std::size_t end;
    };

    bool list_generators(const Run& run, const PlainModel& plain);
    void draw_spell(Run& run, Due& due, Tick next_of_others);

    Tick limit_ = 0;
    /// For so many more entities, beside one arrival at each generator.
    std::int64_t room_ = 0;
    /// A heap of each generator's next arrival.
    std::vector<Due> due_;
    std::vector<Spell> spells_;
    Scratch<Tick> times_;
};

} // namespace takt::inline core
