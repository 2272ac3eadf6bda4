// A job shop, by processes. Each order walks from one group of machines to the next. Times are hours.
#include <takt/processes.hpp>

#include <cstdio>

using namespace takt::processes;

enum Group { saws, lathes, mills, drills, grinders };
constexpr std::array names{"Saws", "Lathes", "Mills", "Drills", "Grinders"};

struct Step {
    Group group;
    double mean_time;
};
using Route = std::vector<Step>;

struct Shop {
    Simulation simulation;
    std::array<Resource, 5> groups{Resource(simulation, 3), Resource(simulation, 2), Resource(simulation, 4),
                                   Resource(simulation, 3), Resource(simulation, 1)};
    std::array<Route, 3> routes{Route{{mills, 0.5}, {saws, 0.6}, {lathes, 0.85}, {grinders, 0.5}},
                                Route{{drills, 1.1}, {saws, 0.8}, {mills, 0.75}},
                                Route{{lathes, 1.2}, {grinders, 0.25}, {saws, 0.7}, {drills, 0.9}, {mills, 1}}};
    Random random;
};

Process order(Shop& shop, const Route& route) {
    for (const Step& step : route) {
        co_await shop.groups[step.group].acquire();
        co_await hold(shop.random.erlang(step.mean_time, 2));
        shop.groups[step.group].release();
    }
}

Process reporter(Shop& shop, double interval) {
    std::printf("Orders waiting\n%9s", "Hour");
    for (const char* name : names)
        std::printf("%9s", name);
    while (true) {
        std::printf("\n%9.0f", shop.simulation.now());
        for (const Resource& group : shop.groups)
            std::printf("%9zu", group.size());
        co_await hold(interval);
    }
}

Process sales(Shop& shop) {
    Arrivals arrivals(0.25);
    while (true) {
        co_await hold(arrivals.next_gap());
        shop.simulation.start(order(shop, shop.routes[shop.random.pick({30, 50, 20})]));
    }
}

int main() try {
    Shop shop;
    shop.simulation.start(reporter(shop, 10'000));
    shop.simulation.simulate(sales(shop), 100'000);
    std::puts("\n");
    for (std::size_t n = 0; n < names.size(); ++n)
        std::printf("%s: utilization %.3f, mean wait %.3f h\n", names[n], shop.groups[n].utilization(),
                    shop.groups[n].waits().mean);
} catch (const Misuse& error) {
    std::puts(error.what());
    return 1;
}
