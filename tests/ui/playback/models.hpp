#pragma once

#include "engine/io/model_file.hpp"
#include "engine/run/simulation.hpp"

#include <algorithm>
#include <cmath>

// Models for the tests of watching.
namespace takt::test {

inline Model example(const std::string& name) {
    return load_model(TAKT_SOURCE_DIR "/resources/examples/" + name + ".takt");
}

/// Five clients come at 2, 4, ... 10 and each takes 5. So work starts at 2, 7, 12, 17 and 22, the waits are 0, 3, 6, 9
/// and 12, and the queue is longest at 10, with 3.
inline Model five_clients() {
    return {.run = {.end = "30"},
            .blocks = {{"Clients", BlockKind::generator, {{"interval", 2}, {"count", 5}}},
                       {"Chairs", BlockKind::queue},
                       {"Barber", BlockKind::facility, {{"time", 5}}},
                       {"Out", BlockKind::sink}},
            .links = {{"Clients", "Chairs"}, {"Chairs", "Barber"}, {"Barber", "Out"}},
            .layout = {{"Clients", {0, 0}}, {"Chairs", {240, 0}}, {"Barber", {480, 0}}, {"Out", {720, 0}}}};
}

/// A single server at a load of 0.9, with about two events a time unit.
inline Model single_server(const std::string& end) {
    Model model = five_clients();
    model.run.end = end;
    model.blocks[0].fields = {{"interval", "exponential(1)"}};
    model.blocks[2].fields = {{"time", "exponential(0.9)"}};
    return model;
}

/// The third client's time, at 12, is negative.
inline Model faulty() {
    Model model = five_clients();
    model.blocks[2].fields = {{"time", "if(id == 3, 2 - id, 5)"}};
    return model;
}

/// To the last bit, empty figures too.
inline bool same_figures(const Figures& first, const Figures& second) {
    return std::ranges::equal(first, second,
                              [](double a, double b) { return a == b || (std::isnan(a) && std::isnan(b)); });
}

inline Figures unwatched_figures(const SharedPlan& plan) {
    Simulation simulation(plan);
    simulation.run_to_end();
    return simulation.report();
}

} // namespace takt::test
