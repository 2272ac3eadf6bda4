// Machine repair, by events. Machines run, break, and queue for one of the repairers. Times are hours.
#include <takt/events.hpp>

#include <cstdio>

using namespace takt::events;

constexpr int machines = 10;
constexpr int repairers = 2;
constexpr double mean_run = 40;
constexpr double mean_repair = 8;

struct Event {
    enum { breakdown, repaired } kind;
    int machine;
};

int main() try {
    Simulation<Event> simulation(2'000'000);
    Queue<int> broken(simulation);
    Random running("running");
    Random repairing("repairing");
    int idle_repairers = repairers;

    for (int machine = 0; machine < machines; ++machine)
        simulation.schedule(running.exponential(mean_run), {Event::breakdown, machine});

    simulation.run([&](const Event& event) {
        if (event.kind == Event::breakdown) {
            broken.push(event.machine);
        } else {
            ++idle_repairers;
            simulation.schedule(running.exponential(mean_run), {Event::breakdown, event.machine});
        }
        if (idle_repairers > 0 && !broken.empty()) {
            --idle_repairers;
            simulation.schedule(repairing.exponential(mean_repair), {Event::repaired, broken.pop()});
        }
    });

    std::printf("Mean wait for a repairer: %.3f h\n", broken.waits().mean);
    std::printf("Machines waiting on average: %.3f\n", broken.length_mean());
} catch (const Misuse& error) {
    std::puts(error.what());
    return 1;
}
