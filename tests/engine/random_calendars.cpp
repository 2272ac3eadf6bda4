#include "tests/engine/random_calendars.hpp"

#include <random>

namespace takt::test {

Model with_calendar(Model model, std::uint64_t seed) {
    std::mt19937_64 random(seed);
    const auto one_in = [&](unsigned n) { return random() % n == 0; };
    model.run.start = one_in(2) ? "2027-03-01" : "2027-03-07";
    model.schedules.push_back({.name = "Hours",
                               .week = {{"Sun 23:00-00:35", "1"}, {"00:50-23:30", "1"}, {"Mon-Fri 01:30-01:45", "0"}},
                               .closed = {"2027-03-02"}});
    for (const Entry& resource : model.resources)
        if (one_in(3))
            model.resource_fields.set(resource.name, Table{{"shift", "Hours"}});
    for (Block& block : model.blocks) {
        if (block.kind != BlockKind::facility && block.kind != BlockKind::machine_group)
            continue;
        if (one_in(2))
            block.fields.set("shift", "Hours");
        if (!block.fields.contains("failures.repair") && one_in(3)) {
            block.fields.set("failures.at", one_in(2) ? "0:35" : "Sun,Mon 1:20");
            block.fields.set("failures.repair", 12);
            block.fields.set("failures.planned", one_in(2) ? "true" : "");
        }
    }
    return model;
}

} // namespace takt::test
