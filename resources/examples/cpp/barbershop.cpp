// The barbershop, as blocks: the model that the window would draw. Times are minutes.
#include <takt/models.hpp>

#include <iostream>

int main() try {
    using enum takt::BlockKind;
    takt::Model shop{.run = {.end = "480", .replications = 1000}};
    takt::add_chain(shop, {{"Clients", generator, {{"interval", "18 ± 6"}}},
                           {"Chairs", queue},
                           {"Barber", facility, {{"time", "16 ± 4"}}},
                           {"Out", sink}});
    const takt::Results results = takt::run_model(shop);
    std::cout << "Mean wait: " << results("Chairs", "wait_mean") << " min\n";
    std::cout << "Barber's utilization: " << results("Barber", "utilization") << '\n';
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
