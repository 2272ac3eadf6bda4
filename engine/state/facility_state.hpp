#pragma once

#include "engine/state/index_set.hpp"
#include "engine/state/lane.hpp"
#include "engine/stats/level.hpp"

#include <utility>

namespace takt::inline core {

struct Server {
    /// `done` holds an entity that cannot leave; `halted`, one whose work a failure has stopped.
    /// `down` is only ever a value of `counted`.
    enum State : std::uint8_t { idle, setup, work, done, halted, down };

    Index entity = none;
    State state = idle;
    /// What it counts as in the facility's statistics.
    State counted = idle;
    bool is_down = false;
    Index last_type = none;
    /// The type of a setup that has begun.
    Index setting_up = none;
    /// When the present stint began, and when the entity was seated.
    Tick began = 0;
    Tick seated = 0;
    Tick whole_work = 0;
    Tick work_left = 0;
    Tick whole_setup = 0;
    Tick setup_left = 0;
    /// Of working time.
    Tick to_failure = never;

    bool is_running() const { return state == setup || state == work; }
};

/// Server time, by what it went on.
struct ServerTimes {
    TickSum work = 0, blocked = 0, duty = 0, overtime = 0, setup = 0, down = 0, waiting = 0;
};

/// What an entity brings to a server.
struct Work {
    Tick whole = 0;
    Tick left = 0;
};

struct FacilityState {
    struct Totals {
        std::int64_t completed = 0, preempted = 0, failures = 0;
        TickSum service = 0;
        ServerTimes times;
    };

    std::int64_t running() const { return count[Server::setup] + count[Server::work]; }
    /// Negative if more are taken than are on duty.
    std::int64_t spare() const { return duty - taken; }

    /// Gives out the time since the last call. It must be called before anything changes.
    void account(Tick now) {
        if (now != accounted)
            add_time(totals.times, now - std::exchange(accounted, now));
    }

    void count_completed(Index server) {
        ++totals.completed;
        totals.service += servers[server].whole_work;
    }

    ServerTimes times(Tick now) const {
        ServerTimes all = totals.times;
        add_time(all, now - accounted);
        return all;
    }

    std::int64_t duty = 0;
    /// By Server::counted.
    std::array<std::int64_t, 6> count{};
    /// Those that do not count as idle, and those that have an entity.
    std::int64_t taken = 0;
    std::int64_t occupied = 0;
    /// Entities that would start here but for a resource.
    std::int64_t lacking = 0;
    Tick accounted = 0;

    std::vector<Server> servers;
    IndexSet free;
    /// Entities in setup or at work, the first to give way first. It is kept only if any may have to.
    Lane interruptible;
    /// Those that wait to go on, the best claim first: on a server that has been repaired, and without a server.
    Lane halted;
    Lane displaced;
    Totals totals;

private:
    void add_time(ServerTimes& times, Tick span) const {
        times.work += TickSum{count[Server::work]} * span;
        if (taken == count[Server::work] && taken <= duty && lacking == 0)
            times.duty += TickSum{duty} * span;
        else
            add_other_time(times, span);
    }

    [[gnu::noinline]] void add_other_time(ServerTimes& times, Tick span) const {
        const std::int64_t present = std::max(duty, running());
        const std::int64_t down = std::min(count[Server::down], present - running());
        const std::int64_t blocked = std::min(count[Server::done], present - running() - down);
        times.blocked += TickSum{blocked} * span;
        times.duty += TickSum{present} * span;
        times.overtime += TickSum{present - duty} * span;
        times.setup += TickSum{count[Server::setup]} * span;
        times.down += TickSum{down} * span;
        times.waiting += TickSum{std::min(lacking, present - running() - down - blocked)} * span;
    }
};

} // namespace takt::inline core
