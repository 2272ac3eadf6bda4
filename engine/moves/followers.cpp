#include "engine/moves/followers.hpp"

#include "engine/moves/accounts.hpp"
#include "engine/moves/units.hpp"

namespace takt::inline core {

void advance_schedule(Run& run, Index schedule) {
    const SchedulePlan& plan = run.plan->schedules[schedule];
    SchedulePosition& position = run.schedules[schedule];
    position.value = read_number(run, plan.changes[position.next].value);
    if (++position.next == plan.changes.size()) {
        position.next = plan.first_repeated;
        position.period_start = std::min(position.period_start + plan.repeat, never);
    }
    run.timers.set_in_background(Timer::schedule, schedule, position.period_start + plan.changes[position.next].at);
    run.tell(plan.listeners);
}

void read_followers(Run& run) {
    Agenda& agenda = run.agenda;
    agenda.outdated_followers.for_each([&](Index n) {
        agenda.outdated_followers.set(n, false);
        const Follower& follower = run.plan->followers[n];
        if (follower.payer != none)
            follow_rates(run, follower.payer);
        else if (follower.node == none ? follow_units(run, follower.resource) : run.nodes[follower.node].follow(run))
            agenda.changed_followers.set(n, true);
    });
}

void adjust_to_followers(Run& run) {
    FewIndices resources;
    run.agenda.changed_followers.for_each([&](Index n) {
        run.agenda.changed_followers.set(n, false);
        if (const Follower& follower = run.plan->followers[n]; follower.node == none)
            resources.push_back(follower.resource);
        else
            run.nodes[follower.node].adjust(run);
    });
    pause_work_off_duty(run, resources);
}

} // namespace takt::inline core
