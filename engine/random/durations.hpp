#pragma once

#include "engine/kernel/time.hpp"
#include "engine/random/distribution.hpp"

namespace takt {

/// Durations from one distribution and one stream. They are drawn many at a time, which takes half as long.
///
/// Each lasts at least a tick, so such work never ends in the instant at which it began.
class Durations {
public:
    bool has_next() const { return used_ < at_a_time; }
    Tick next() { return drawn_[used_++]; }
    void draw(const Distribution& distribution, Stream& stream);

    void forget() { used_ = at_a_time; }

private:
    static constexpr std::size_t at_a_time = 32;

    std::size_t used_ = at_a_time;
    std::array<Tick, at_a_time> drawn_{};
};

} // namespace takt
