#include "engine/state/timers.hpp"

namespace takt::inline core {

void Timers::set_deadline(Entity& entity, Tick time) {
    assert(entity.timer == 0);
    if (time >= never)
        return;
    deadlines_.emplace_back(time, Timer::deadline, entity.index, entity.timer = new_stamp());
    sweep_from_ = std::ssize(deadlines_) > 2 * most_unsorted ? 0 : std::min(sweep_from_, time);
}

void Timers::set_in_background(Timer::Kind kind, Index subject, Tick time, std::uint32_t detail) {
    if (time >= never)
        return;
    due_.push({time, kind, subject, detail});
    ++in_background_;
}

bool Timers::drop_if_cancelled(const Timer& timer, const Entities& entities) {
    const bool is_dropped = is_cancelled(timer, entities);
    cancelled_ -= is_dropped ? 1 : 0;
    assert(cancelled_ >= 0);
    return is_dropped;
}

std::vector<Timer> Timers::pending(const Entities& entities) const {
    std::vector<Timer> all = deadlines_;
    due_.for_each([&](const Timer& timer) { all.push_back(timer); });
    std::erase_if(all, [&](const Timer& timer) { return is_cancelled(timer, entities); });
    return all;
}

Tick Timers::time_of(const Entity& entity) const {
    Tick time = never;
    const auto look_at = [&](const Timer& timer) {
        if (timer.is_of_entity() && timer.subject() == entity.index && timer.stamp == entity.timer)
            time = timer.time;
    };
    if (entity.timer != 0) {
        std::ranges::for_each(deadlines_, look_at);
        due_.for_each(look_at);
    }
    return time;
}

/// Leaves the next timer that will ring on top of the set, and returns its time.
Tick Timers::sweep(const Entities& entities) {
    most_cancelled_ = 2 * most_unsorted + std::ssize(due_) / 2;
    if (cancelled_ > most_cancelled_) {
        const auto has_been_cancelled = [&](const Timer& timer) { return is_cancelled(timer, entities); };
        due_.remove_if(has_been_cancelled);
        std::erase_if(deadlines_, has_been_cancelled);
        cancelled_ = 0;
    }
    while (!due_.empty() && drop_if_cancelled(due_.top(), entities))
        due_.pop();
    if (due_.empty() || due_.top().time >= sweep_from_)
        sort_in_deadlines(entities);
    return due_.empty() ? never : due_.top().time;
}

void Timers::sort_in_deadlines(const Entities& entities) {
    cancelled_ -= static_cast<std::int64_t>(
        std::erase_if(deadlines_, [&](const Timer& timer) { return entities[timer.subject()].timer != timer.stamp; }));
    const Tick soon = due_.empty() || std::ssize(deadlines_) > most_unsorted ? never : due_.top().time;
    sweep_from_ = never;
    std::erase_if(deadlines_, [&](const Timer& timer) {
        if (timer.time <= soon)
            due_.push_soon(timer);
        else
            sweep_from_ = std::min(sweep_from_, timer.time);
        return timer.time <= soon;
    });
}

} // namespace takt::inline core
