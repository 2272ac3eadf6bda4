#include "engine/random/durations.hpp"

#include <algorithm>

namespace takt {

[[gnu::flatten]] void Durations::draw(const Distribution& distribution, Stream& stream) {
    const auto fill = [this](auto draw_ticks) {
        for (Tick& duration : drawn_)
            duration = static_cast<Tick>(std::min(std::max(draw_ticks() + 0.5, 1.0), static_cast<double>(never)));
    };
    const std::span<const double> arguments = distribution.arguments;
    const auto scaled = [&](Family family, std::array<double, 2> in_ticks) {
        // With the family known to the compiler and the stream in registers, the loop does nothing but draw.
        Stream own = stream;
        fill([&] { return Distribution{family, in_ticks}.draw(own); });
        stream = own;
    };
    if (distribution.family == Family::exponential)
        scaled(Family::exponential, {arguments[0] * ticks_per_unit});
    else if (distribution.family == Family::uniform)
        scaled(Family::uniform, {arguments[0] * ticks_per_unit, arguments[1] * ticks_per_unit});
    else if (distribution.family == Family::erlang && arguments[1] == 2)
        scaled(Family::erlang, {arguments[0] * ticks_per_unit, 2});
    else
        fill([&] { return distribution.draw(stream) * ticks_per_unit; });
    used_ = 0;
}

} // namespace takt
