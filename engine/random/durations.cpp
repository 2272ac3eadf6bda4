#include "engine/random/durations.hpp"

namespace takt {

void Durations::draw(const Distribution& distribution, Stream& stream) {
    std::array<double, at_a_time> values;
    distribution.draw_many(stream, values);
    // As `to_ticks`, but with no branch, so that the compiler does two at a time.
    for (double& value : values) {
        const double ticks = value * ticks_per_unit + 0.5;
        value = ticks > 1 ? ticks : 1;
    }
    for (double& value : values)
        value = value < static_cast<double>(never) ? value : static_cast<double>(never);
#pragma GCC unroll 8
    for (std::size_t n = 0; n < at_a_time; ++n)
        drawn_[n] = static_cast<Tick>(values[n]);
    used_ = 0;
}

} // namespace takt
