#include "engine/leap/supply.hpp"

#include "engine/blocks/sink/sink.hpp"
#include "engine/model/limits.hpp"

namespace takt::inline core {

Tick LeapSupply::draw(Run& run, const PlainModel& plain, Tick limit) {
    limit_ = limit;
    if (!list_generators(run, plain) || limit_ < run.timers.next_time(run.entities))
        return run.now;
    spells_.clear();
    times_.clear();
    std::ranges::make_heap(due_, std::greater());
    while (!due_.empty() && due_[0].time <= limit_) {
        std::ranges::pop_heap(due_, std::greater());
        draw_spell(run, due_.back(), due_.size() > 1 ? due_[0].time : never);
        std::ranges::push_heap(due_, std::greater());
    }
    for (const auto [time, n] : due_)
        if (Generator& generator = node<Generator>(run, n); time != generator.next_arrival)
            generator.plan_arrival(run, time);
    return limit_;
}

/// False if the run could end, or meet the limit of entities, at any moment.
bool LeapSupply::list_generators(const Run& run, const PlainModel& plain) {
    room_ = limits::entities;
    for (const Index sink : run.plan->exits)
        room_ = std::min(room_, node<Sink>(run, sink).quota - 1);
    room_ -= run.population.alive();
    due_.clear();
    for (const Index n : plain.generators) {
        const Generator& state = node<Generator>(run, n);
        const GeneratorPlan& plan = state.own_plan();
        if (run.timers.is_set_for_node(Timer::supply_change, n))
            limit_ = std::min(limit_, state.stop - 1);
        if (!run.timers.is_set_for_node(Timer::arrival, n))
            continue;
        due_.push_back({state.next_arrival, n});
        const std::int64_t group = to_count(plan.group.value);
        room_ -= std::min(group, limits::entities + 1);
        if (state.left_to_make <= group || (plan.interval.is_constant() && plan.interval.ticks == 0))
            limit_ = std::min(limit_, state.next_arrival - 1);
    }
    return room_ >= 0 && (run.end < never || !due_.empty());
}

[[gnu::noinline, gnu::flatten]] void LeapSupply::draw_spell(Run& run, Due& due, Tick next_of_others) {
    Generator& generator = node<Generator>(run, due.generator);
    const GeneratorPlan& plan = generator.own_plan();
    std::int64_t& left_to_make = generator.left_to_make;
    const std::int64_t group = to_count(plan.group.value);
    const std::int64_t most = std::min(std::max<std::int64_t>(room_, 0) / group + 1, (left_to_make - 1) / group);
    const Tick last = std::min(limit_, next_of_others - 1);
    Durations* const durations = plan.interval.is_constant() ? nullptr : &run.draws.durations[plan.interval.stream];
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
    spells_.push_back({&generator, times_.size()});
    run.events += arrivals;
    room_ -= arrivals * group;
    left_to_make -= arrivals * group;
    if (room_ < 0 || next >= never)
        limit_ = latest;
    if (left_to_make <= group)
        limit_ = std::min(limit_, next - 1);
}

} // namespace takt::inline core
