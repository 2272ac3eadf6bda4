#pragma once

#include <cstdint>

// Steady states of single stations. A `load` is the arrival rate times the mean work time, in erlangs.
namespace takt {

struct SteadyState {
    /// The mean numbers waiting and in service.
    double waiting = 0;
    double working = 0;
    /// The share of arrivals that are turned away.
    double lost = 0;
};

/// The share of arrivals that find all servers busy, when they are lost and when they wait.
double erlang_b(std::int64_t servers, double load);
double erlang_c(std::int64_t servers, double load);

/// M/M/c. The load must be below the number of servers.
SteadyState unlimited_queue(std::int64_t servers, double load);

/// M/G/1, by Pollaczek and Khinchine. `mean_square` is that of the work time.
SteadyState single_server(double rate, double mean, double mean_square);

/// M/M/c/K. With no waiting places it is Erlang's loss system, which holds for any distribution of the work time.
SteadyState limited_queue(std::int64_t servers, std::int64_t places, double load);

/// Machines that run for any distribution of time and need an exponential repair; `ratio` is repair over running.
SteadyState machine_repair(std::int64_t machines, std::int64_t repairers, double ratio);

} // namespace takt
