// The number of servers on duty, and the shares of their time that depend on it.
#include "engine/blocks/facility/facility.hpp"
#include "engine/model/limits.hpp"

#include <fmt/format.h>

namespace takt::inline core {

bool Facility::follow(Run& run) {
    const std::int64_t duty = read_count(run, own_plan().servers);
    if (duty > limits::servers)
        refuse_value(run, own_plan().servers, nullptr,
                     fmt::format("a block can have at most {} servers", limits::servers));
    if (duty == servers.duty())
        return false;
    servers.set_duty(duty, run.now);
    announce_change(run);
    return true;
}

void Facility::adjust(Run& run) {
    // A new server needs no setup, so one who was refused the units for a setup may now start.
    if (servers.size() < servers.duty())
        announce_room(run);
    while (servers.size() < servers.duty())
        add_server(run);
    while (plan->pauses && servers.running() > servers.duty())
        interrupt(run, run.entities[interruptible_.head(run.entities)], false);
}

/// Once an instant has settled, whoever could have a server that is idle lacks units.
void Facility::review(Run& run) {
    const bool may_lack = (plan->uses_units || run.plan->has_loans) && servers.running() < servers.duty();
    const std::int64_t waiting =
        !may_lack ? 0 : halted_.size() + (plan->uses_units ? displaced_.size() + count_waiting_for(run, *this) : 0);
    counts_waiting = servers.review(waiting, run.now);
    short_of_units_since_ = servers.any_lacks_units() ? std::min(short_of_units_since_, run.now) : never;
    review_steadiness();
}

} // namespace takt::inline core
