#pragma once

#include "engine/kernel/event_set.hpp"
#include "engine/state/entities.hpp"

namespace takt::inline core {

struct Timer {
    enum Kind : std::uint8_t {
        // Of an entity, which has one at most:
        activity, ///< its work or delay ends
        deadline, ///< it has waited long enough. Most are cancelled
        // In the background: these are never cancelled, and alone do not keep a run going.
        schedule, ///< a schedule takes its next value
        stoppage, ///< one of a node's servers stops or comes back
        rest,     ///< a break of one of a resource's units falls due or ends
        // Of a node, which has one of each at most:
        arrival,
        supply_change, ///< it starts or stops creating
    };

    Timer() = default;
    Timer(Tick time, Kind kind, Index subject, std::uint32_t stamp)
        : time(time), stamp(stamp), packed_(subject << 4 | kind) {}

    Kind kind() const { return static_cast<Kind>(packed_ & 15); }
    /// An entity, schedule, resource or node.
    Index subject() const { return packed_ >> 4; }
    bool is_of_entity() const { return kind() <= deadline; }
    bool is_background() const { return kind() > deadline && kind() < arrival; }

    Tick time;
    /// Tells it from a cancelled one. In the background, it is whatever its owner needs to know.
    std::uint32_t stamp;

private:
    std::uint32_t packed_;
};

/// All that is due in a run. A timer that is cancelled stays in place, and is skipped or swept out later.
class Timers {
public:
    explicit Timers(Index nodes) : node_stamps_(2 * std::size_t{nodes}) {}

    // A time that never comes sets no timer.

    void set(Entity& entity, Tick time) {
        assert(entity.timer == 0);
        if (time < never) [[likely]]
            due_.push({time, Timer::activity, entity.index, entity.timer = new_stamp()});
    }
    void set_deadline(Entity& entity, Tick time);
    /// In place of the node's last of this kind.
    void set_for_node(Timer::Kind kind, Index node, Tick time) {
        cancel_for_node(kind, node);
        if (time < never)
            due_.push_soon({time, kind, node, node_stamps_[place_of(kind, node)] = new_stamp()});
    }
    void set_in_background(Timer::Kind kind, Index subject, Tick time, std::uint32_t detail = 0);

    void cancel(Entity& entity) { cancel(entity.timer); }
    void cancel_for_node(Timer::Kind kind, Index node) { cancel(node_stamps_[place_of(kind, node)]); }
    bool is_set_for_node(Timer::Kind kind, Index node) const { return node_stamps_[place_of(kind, node)] != 0; }

    /// `never` if there is none.
    Tick next_time(const Entities& entities) {
        if (!due_.has_sorted() || due_.top_sorted().time >= sweep_from_ ||
            (cancelled_ > 0 && is_cancelled(due_.top_sorted(), entities))) [[unlikely]]
            return sweep(entities);
        return due_.top_sorted().time;
    }

    /// Straight after `next_time` or `has_more_at`.
    Timer pop() { return due_.pop_sorted(); }
    /// Straight after a `pop`.
    bool has_more_at(Tick time) const { return due_.has_more_at(time); }
    /// Each timer that has been popped must be either dropped as cancelled, or marked as having rung.
    bool drop_if_cancelled(const Timer& timer, const Entities& entities);
    static void mark_rung(Entity& entity) { entity.timer = 0; }
    void mark_rung(const Timer& timer) {
        if (timer.is_background())
            --in_background_;
        else
            node_stamps_[place_of(timer.kind(), timer.subject())] = 0;
    }

    bool any_in_background() const { return in_background_ > 0; }
    bool only_background_is_left() const {
        return std::ssize(due_) + std::ssize(deadlines_) == cancelled_ + in_background_;
    }

    /// One that comes soon, or null; for prefetching.
    const Timer* upcoming(std::size_t ahead) const { return due_.upcoming(ahead); }
    /// Those that will ring, in no particular order.
    std::vector<Timer> pending(const Entities& entities) const;
    /// `never` if it has no timer. This looks through all.
    Tick time_of(const Entity& entity) const;
    std::size_t bytes() const { return (due_.size() + deadlines_.size()) * sizeof(Timer) + bytes_of(node_stamps_); }

private:
    static constexpr std::int64_t most_unsorted = 128;

    static std::size_t place_of(Timer::Kind kind, Index node) {
        return 2 * std::size_t{node} + (kind - Timer::arrival);
    }
    /// Odd, and so never 0.
    std::uint32_t new_stamp() { return last_stamp_ += 2; }
    void cancel(std::uint32_t& stamp) {
        if (std::exchange(stamp, 0) != 0 && ++cancelled_ > most_cancelled_) [[unlikely]]
            sweep_from_ = 0;
    }

    bool is_cancelled(const Timer& timer, const Entities& entities) const {
        if (timer.is_of_entity())
            return entities[timer.subject()].timer != timer.stamp;
        return !timer.is_background() && node_stamps_[place_of(timer.kind(), timer.subject())] != timer.stamp;
    }
    Tick sweep(const Entities& entities);
    void sort_in_deadlines(const Entities& entities);

    EventSet<Timer> due_;
    /// No later than the first of `deadlines_`, and 0 when it is time to tidy up.
    Tick sweep_from_ = never;
    std::int64_t cancelled_ = 0;
    std::int64_t most_cancelled_ = 2 * most_unsorted;
    std::int64_t in_background_ = 0;
    std::uint32_t last_stamp_ = 1;
    /// They wait here unsorted until one may be next, or they are many.
    std::vector<Timer> deadlines_;
    std::vector<std::uint32_t> node_stamps_;
};

} // namespace takt::inline core
