#include "engine/study/formulas.hpp"

#include <algorithm>

namespace takt {
namespace {

/// Of a birth and death process on 0 to `most`, where `births(n)` is the arrival rate in state n times the mean work.
template <class Births>
SteadyState birth_and_death(std::int64_t servers, std::int64_t most, Births births) {
    // The states are added one by one and normalised each time, so that nothing overflows.
    SteadyState state{.lost = 1};
    for (std::int64_t n = 1; n <= most; ++n) {
        const auto working = static_cast<double>(std::min(n, servers));
        const double weight = state.lost * births(n - 1) / working;
        state = {(state.waiting + weight * (static_cast<double>(n) - working)) / (1 + weight),
                 (state.working + weight * working) / (1 + weight), weight / (1 + weight)};
    }
    return state;
}

} // namespace

double erlang_b(std::int64_t servers, double load) {
    return limited_queue(servers, 0, load).lost;
}

double erlang_c(std::int64_t servers, double load) {
    const double lost = erlang_b(servers, load);
    return lost / (1 - load / static_cast<double>(servers) * (1 - lost));
}

SteadyState unlimited_queue(std::int64_t servers, double load) {
    return {erlang_c(servers, load) * load / (static_cast<double>(servers) - load), load};
}

SteadyState single_server(double rate, double mean, double mean_square) {
    return {rate * rate * mean_square / (2 * (1 - rate * mean)), rate * mean};
}

SteadyState limited_queue(std::int64_t servers, std::int64_t places, double load) {
    return birth_and_death(servers, servers + places, [&](std::int64_t) { return load; });
}

SteadyState machine_repair(std::int64_t machines, std::int64_t repairers, double ratio) {
    SteadyState state = birth_and_death(
        repairers, machines, [&](std::int64_t down) { return static_cast<double>(machines - down) * ratio; });
    state.lost = 0;
    return state;
}

} // namespace takt
