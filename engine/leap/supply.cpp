#include "engine/leap/supply.hpp"

#include "engine/blocks/blocks.hpp"
#include "engine/model/limits.hpp"

namespace takt::inline core {

Tick LeapSupply::draw(Run& run, Tick limit) {
    limit_ = limit;
    if (!list_generators(run) || limit_ < run.next_time())
        return run.now;
    spells_.clear();
    times_.clear();
    std::ranges::make_heap(due_, std::greater());
    while (!due_.empty() && due_[0].time <= limit_) {
        std::ranges::pop_heap(due_, std::greater());
        draw_spell(run, due_.back(), due_.size() > 1 ? due_[0].time : never);
        std::ranges::push_heap(due_, std::greater());
    }
    for (const auto [time, generator] : due_) {
        if (time != run.generators[generator].next_arrival) {
            run.cancel(run.generators[generator].arrival_timer);
            plan_arrival(run, generator, time);
        }
    }
    return limit_;
}

/// False if the run could end, or meet the limit of entities, at any moment.
bool LeapSupply::list_generators(const Run& run) {
    room_ = limits::entities;
    for (const std::int64_t quota : run.sink_quotas)
        room_ = std::min(room_, quota - 1);
    room_ -= run.alive;
    due_.clear();
    for (Index generator = 0; generator < run.generators.size(); ++generator) {
        const GeneratorPlan& plan = run.plan->generators[generator];
        const GeneratorState& state = run.generators[generator];
        if (state.bell_timer != 0)
            limit_ = std::min(limit_, state.stop - 1);
        if (state.arrival_timer == 0)
            continue;
        due_.push_back({state.next_arrival, generator});
        const std::int64_t group = to_count(plan.group.value());
        room_ -= std::min(group, limits::entities + 1);
        if (state.left_to_make <= group || (plan.interval.is_constant() && to_ticks(plan.interval.value()) == 0))
            limit_ = std::min(limit_, state.next_arrival - 1);
    }
    return room_ >= 0 && (run.end < never || !due_.empty());
}

[[gnu::noinline, gnu::flatten]] void LeapSupply::draw_spell(Run& run, Due& due, Tick next_of_others) {
    const GeneratorPlan& plan = run.plan->generators[due.generator];
    std::int64_t& left_to_make = run.generators[due.generator].left_to_make;
    const std::int64_t group = to_count(plan.group.value());
    const std::int64_t most = std::min(std::max<std::int64_t>(room_, 0) / group + 1, (left_to_make - 1) / group);
    const Tick last = std::min(limit_, next_of_others - 1);
    Durations* const durations = plan.interval.is_constant() ? nullptr : &run.durations[plan.interval.stream];
    std::int64_t arrivals = 0;
    Tick latest = 0;
    Tick next = due.time;
    do {
        latest = next;
        times_.push_back(latest);
        if (group > 1) [[unlikely]]
            for (std::int64_t n = 1; n < group; ++n)
                times_.push_back(latest);
        next += durations && durations->has_next() ? durations->next() : read_duration(run, plan.interval);
    } while (++arrivals < most && next <= last);
    due.time = next;
    spells_.push_back({due.generator, times_.size()});
    run.events += arrivals;
    room_ -= arrivals * group;
    left_to_make -= arrivals * group;
    if (room_ < 0 || next >= never)
        limit_ = latest;
    if (left_to_make <= group)
        limit_ = std::min(limit_, next - 1);
}

} // namespace takt::inline core
