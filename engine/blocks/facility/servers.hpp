#pragma once

#include "engine/blocks/facility/plan.hpp"
#include "engine/state/index_set.hpp"

namespace takt::inline core {

/// The time of one phase.
struct Work {
    Tick whole = 0;
    Tick left = 0;
};

struct Server {
    /// `blocked` holds an entity that has done all its phases; `halted`, one that cannot go on with them.
    /// `awaiting` has the units of its phase, which are on their way. It takes duty time as if it ran.
    /// `down` and `planned` are only ever values of `counted`.
    enum State : std::uint8_t { work, blocked, setup, handling, down, planned, halted, awaiting, idle };

    static constexpr State state_in(Phase::Kind phase) {
        return std::array{setup, handling, work, handling, work}[phase];
    }

    bool is_running() const { return state == work || state == setup || state == handling || state == awaiting; }
    bool is_stopped() const { return stop != none; }

    Index entity = none;
    Index number = 0;
    /// Of the plan's stops, the one that it is in, and a bit for each that has fallen due but not begun.
    Index stop = none;
    std::uint32_t due = 0;
    State state = idle;
    /// What it counts as in the statistics.
    State counted = idle;
    /// The one that it is in, or waits to begin.
    Phase::Kind phase = Phase::work;
    /// While it waits between two phases: the one before, some of whose units it may have kept.
    Phase::Kind waits_after = Phase::none;
    bool is_stop_planned = false;
    /// When the present phase or stop began, or went on.
    Tick began = 0;
    /// The working time, and the pieces of work, until the next stop that counts these falls due.
    Tick to_failure = never;
    std::int64_t pieces_left = unlimited;
    std::array<Work, Phase::count> phases;

    Tick seated = 0;
    Index last_type = none;
    /// Values of `setup_by`, or types: what it is set up for, what the entity needs, and that of a setup that has
    /// begun.
    double set_up_for = unset;
    double wanted = unset;
    double setting_up = unset;
};

/// Server time, by what it went on.
struct ServerTimes {
    TickSum work = 0, blocked = 0, setup = 0, handling = 0, down = 0, planned = 0, waiting = 0, duty = 0, overtime = 0;
};

/// The servers of a facility, and the account of their time. The first `duty()` are on duty.
class Servers {
public:
    explicit Servers(std::int64_t duty) { duty_.add(duty, 0); }

    Server& operator[](Index number) { return assert(number < all_.size()), all_[number]; }
    const Server& operator[](Index number) const { return assert(number < all_.size()), all_[number]; }
    /// All that have ever been on duty.
    std::int64_t size() const { return std::ssize(all_); }

    std::int64_t duty() const { return duty_.value(); }
    std::int64_t count(Server::State state) const { return counted_[state].value(); }
    std::int64_t running() const {
        return count(Server::work) + count(Server::setup) + count(Server::handling) + count(Server::awaiting);
    }
    std::int64_t unavailable() const { return count(Server::down) + count(Server::planned); }
    /// Those that do not count as idle.
    std::int64_t taken() const { return running() + unavailable() + count(Server::blocked) + count(Server::halted); }
    /// Negative if more are taken than are on duty.
    std::int64_t spare() const { return duty() - taken(); }
    std::int64_t occupied() const { return taken() - empty_and_stopped_; }
    /// How many could have an entity at present.
    std::int64_t places() const { return duty() - empty_and_stopped_; }
    std::int64_t on_duty_and_up() const { return duty() - stopped_on_duty_; }
    /// On duty or not.
    std::int64_t stopped() const { return stopped_; }

    /// Of those that are empty and not stopped; `none` if there is none that high.
    Index lowest_free() const { return free_.lowest(); }
    Index lowest_free_from(Index number) const { return free_.lowest_from(number); }

    Server& add();
    void set_duty(std::int64_t duty, Tick now);
    /// With `none`, its stop ends.
    void set_stop(Server& server, Index stop, bool is_planned, Tick now);

    void seat(Server& server, const Entity& entity) {
        assert(server.entity == none && !server.is_stopped());
        server.entity = entity.index;
        free_.set(server.number, false);
    }

    /// For a server that is not stopped, and counts as `from`.
    [[gnu::always_inline]] void shift(Server& server, Server::State from, Server::State to, Tick now) {
        assert(!server.is_stopped() && server.counted == from);
        if (from != Server::idle)
            counted_[from].add(-1, now);
        if (to != Server::idle)
            counted_[to].add(1, now);
        server.state = server.counted = to;
    }

    /// For one that is not stopped.
    [[gnu::always_inline]] void vacate(Server& server, Server::State from, Tick now) {
        server.entity = none;
        free_.set(server.number, true);
        shift(server, from, Server::idle, now);
    }
    void vacate_while_stopped(Server& server, Tick now);

    /// Shares that cannot be added up server by server, as of the end of an instant. So many entities wait for units.
    /// False if these are all 0, which they stay until the number on duty or stopped changes, or units are lacking.
    bool review(std::int64_t waiting, Tick now);
    bool any_lacks_units() const { return waiting_.value() > 0; }

    /// Allows for work that began and ended without a `shift`.
    void add_work(Tick time) { counted_[Server::work].add_area(time); }
    ServerTimes times(Tick now) const;
    void clear_statistics(Tick now);
    std::size_t bytes() const { return bytes_of(all_); }

private:
    /// `change` alters the server, or whether it is on duty.
    void recount(Server& server, bool was_on_duty, Tick now, const auto& change);

    /// The states that take duty time when the running servers have left some, in this order.
    static constexpr std::array standing{Server::down, Server::planned, Server::blocked};

    std::vector<Server> all_;
    IndexSet free_;
    std::array<Level, Server::idle> counted_;
    Level duty_;
    /// Of those on duty.
    std::int64_t empty_and_stopped_ = 0;
    std::int64_t stopped_on_duty_ = 0;
    std::int64_t stopped_ = 0;
    bool is_overdrawn_ = false;
    /// Running above the number on duty, and idle for lack of units.
    Level overtime_, waiting_;
    /// For each of `standing`, those for which no duty time is left.
    std::array<Level, standing.size()> off_duty_;
};

} // namespace takt::inline core
