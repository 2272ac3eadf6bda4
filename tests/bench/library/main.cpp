// bench-library [--against COMMAND | --million]
//
// Times ten million services of M/M/1 at a load of 0.9 in each style of the library. COMMAND, which should simulate as
// many, is timed before each run. --million only checks the memory of a million suspended processes.
#include "tests/bench/timing.hpp"

#include <fmt/format.h>
#include <takt/events.hpp>
#include <takt/processes.hpp>

namespace {

using namespace takt;
using namespace takt::bench;
using library::Arrivals;
using library::Random;
using processes::Process;

constexpr double services = 1e7;
constexpr double load = 0.9;

double by_events() {
    enum class Event { arrival, departure };
    events::Simulation<Event> simulation(services / load);
    events::Queue<int> line(simulation);
    Arrivals arrivals(1 / load);
    Random work;
    bool busy = false;
    simulation.schedule(arrivals.next_gap(), Event::arrival);
    simulation.run([&](Event event) {
        if (event == Event::arrival) {
            simulation.schedule(arrivals.next_gap(), Event::arrival);
            line.push(0);
        } else {
            busy = false;
        }
        if (!busy && !line.empty()) {
            line.pop();
            busy = true;
            simulation.schedule(work.exponential(1), Event::departure);
        }
    });
    return line.waits().mean;
}

Process customer(processes::Resource& desk, Random& work) {
    co_await desk.acquire();
    co_await processes::hold(work.exponential(1));
    desk.release();
}

Process door(processes::Simulation& simulation, processes::Resource& desk) {
    Arrivals arrivals(1 / load);
    Random work;
    while (true) {
        co_await processes::hold(arrivals.next_gap());
        simulation.start(customer(desk, work));
    }
}

double by_a_process_for_each_customer() {
    processes::Simulation simulation;
    processes::Resource desk(simulation);
    simulation.simulate(door(simulation, desk), services / load);
    return desk.waits().mean;
}

Process source(processes::JobQueue<int>& line, processes::Queue& idle) {
    Arrivals arrivals(1 / load);
    while (true) {
        co_await processes::hold(arrivals.next_gap());
        line.push(0);
        if (!idle.empty())
            activate(idle.front());
    }
}

Process server(processes::JobQueue<int>& line, processes::Queue& idle) {
    Random work;
    while (true) {
        if (line.empty())
            co_await wait(idle);
        line.pop();
        co_await processes::hold(work.exponential(1));
    }
}

double by_a_source_and_a_server() {
    processes::Simulation simulation;
    processes::JobQueue<int> line(simulation);
    processes::Queue idle(simulation);
    simulation.start(server(line, idle));
    simulation.simulate(source(line, idle), services / load);
    return line.waits().mean;
}

void time_style(const char* name, double (*simulate)(), const std::string& other) {
    std::vector<double> speeds;
    std::vector<double> ratios;
    double wait = 0;
    for (int round = 0; round < 5; ++round) {
        const double theirs = other.empty() ? 0 : cost_of(other).cpu_seconds;
        const double ours = cpu_seconds([&] { wait = simulate(); });
        speeds.push_back(services / ours / 1e6);
        ratios.push_back(theirs / ours);
    }
    fmt::print("{:<34}{:6.1f} million services/s, mean wait {:.2f}{}\n", name, median(speeds), wait,
               other.empty() ? "" : fmt::format(", {:.2f} times the other", median(ratios)));
}

Process dozer(processes::Queue& queue, double patience) {
    co_await wait(queue, patience);
}

bool suspend_a_million() {
    constexpr std::size_t count = 1'000'000;
    processes::Simulation simulation;
    processes::Queue queue(simulation);
    for (std::size_t n = 1; n < count; ++n)
        simulation.start(dozer(queue, 2 + static_cast<double>(n)));
    simulation.simulate(dozer(queue, 2), 1);
    rusage used{};
    getrusage(RUSAGE_SELF, &used);
    const long megabytes = used.ru_maxrss / 1024;
    fmt::print("{} processes waiting with a time-out: {} MB\n", queue.size(), megabytes);
    return queue.size() == count && megabytes < 300;
}

} // namespace

int main(int argc, char** argv) try {
    const std::string option = argc > 1 ? argv[1] : "";
    if (option != "--million") {
        if (argc > 1 && (option != "--against" || argc != 3))
            throw std::runtime_error("usage: bench-library [--against COMMAND | --million]");
        const std::string other = argc > 2 ? argv[2] : "";
        time_style("events", by_events, other);
        time_style("processes: source and server", by_a_source_and_a_server, other);
        time_style("processes: one for each customer", by_a_process_for_each_customer, other);
    }
    return suspend_a_million() ? 0 : 1;
} catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 2;
}
