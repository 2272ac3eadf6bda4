#pragma once

#include "engine/state/entities.hpp"
#include "engine/state/index_set.hpp"
#include "engine/stats/level.hpp"

namespace takt::inline core {

/// What an entity brings to a server.
struct Work {
    Tick whole = 0;
    Tick left = 0;
};

struct Server {
    /// `blocked` holds an entity whose work is done; `halted`, one whose work a failure has stopped.
    /// `down` is only ever a value of `counted`.
    enum State : std::uint8_t { work, blocked, setup, down, halted, idle };

    bool is_running() const { return state == setup || state == work; }

    Index entity = none;
    Index number = 0;
    State state = idle;
    /// What it counts as in the statistics.
    State counted = idle;
    bool is_down = false;
    Index last_type = none;
    /// When the present setup, spell of work or failure began.
    Tick began = 0;
    Work job;
    /// Of working time.
    Tick to_failure = never;
    Tick seated = 0;
    Work changeover;
    /// The type of a setup that has begun.
    Index setting_up = none;
};

/// Server time, by what it went on.
struct ServerTimes {
    TickSum work = 0, blocked = 0, setup = 0, down = 0, waiting = 0, duty = 0, overtime = 0;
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
    std::int64_t running() const { return count(Server::setup) + count(Server::work); }
    /// Those that do not count as idle.
    std::int64_t taken() const {
        return running() + count(Server::blocked) + count(Server::halted) + count(Server::down);
    }
    /// Negative if more are taken than are on duty.
    std::int64_t spare() const { return duty() - taken(); }
    std::int64_t occupied() const { return taken() - empty_and_down_; }
    /// The most entities that they can hold at present.
    std::int64_t places() const { return duty() - empty_and_down_; }
    std::int64_t on_duty_and_up() const { return duty() - down_on_duty_; }

    /// Of those that are empty and not down; `none` if there is none that high.
    Index lowest_free_from(Index number) const { return free_.lowest_from(number); }

    Server& add();
    void set_duty(std::int64_t duty, Tick now);
    void set_down(Server& server, bool is_down, Tick now);

    void seat(Server& server, const Entity& entity) {
        assert(server.entity == none && !server.is_down);
        server.entity = entity.index;
        free_.set(server.number, false);
    }

    /// For a server that is not down, and counts as `from`.
    void shift(Server& server, Server::State from, Server::State to, Tick now) {
        assert(!server.is_down && server.counted == from);
        if (from != Server::idle)
            counted_[from].add(-1, now);
        if (to != Server::idle)
            counted_[to].add(1, now);
        server.state = server.counted = to;
    }

    void vacate(Server& server, Server::State from, Tick now) {
        if (server.is_down) [[unlikely]]
            return vacate_while_down(server, now);
        server.entity = none;
        free_.set(server.number, true);
        shift(server, from, Server::idle, now);
    }

    /// Shares that cannot be added up server by server, as of the end of an instant. So many entities wait for units.
    /// False if these are all 0, which they stay until the number on duty or down changes, or units are lacking.
    bool review(std::int64_t waiting, Tick now);

    /// Allows for work that began and ended without a `shift`.
    void add_work(Tick time) { counted_[Server::work].add_area(time); }
    ServerTimes times(Tick now) const;
    void clear_statistics(Tick now);
    std::size_t bytes() const { return bytes_of(all_); }

private:
    void vacate_while_down(Server& server, Tick now);
    /// `change` alters the server, or whether it is on duty.
    void recount(Server& server, bool was_on_duty, Tick now, const auto& change);

    std::vector<Server> all_;
    std::array<Level, Server::idle> counted_;
    IndexSet free_;
    Level duty_;
    /// Of those on duty.
    std::int64_t empty_and_down_ = 0;
    std::int64_t down_on_duty_ = 0;
    bool is_overdrawn_ = false;
    /// Running above the number on duty; down and blocked where no duty time is left for that; idle for lack of units.
    Level overtime_, down_off_duty_, blocked_off_duty_, waiting_;
};

} // namespace takt::inline core
