#pragma once

#include "engine/state/waitlist.hpp"
#include "engine/stats/level.hpp"

namespace takt::inline core {

/// The units of one resource.
class Resource {
public:
    /// Negative in overtime.
    std::int64_t free() const { return on_duty_.value() - in_use_.value(); }
    const Level& on_duty() const { return on_duty_; }
    const Level& in_use() const { return in_use_; }
    const Level& overtime() const { return overtime_; }

    void take(std::int64_t count, Tick now) {
        assert(count <= free());
        in_use_.add(count, now);
    }

    void give_back(std::int64_t count, Tick now) {
        assert(count <= in_use_.value());
        in_use_.add(-count, now);
        if (overtime_.value() > 0) [[unlikely]]
            count_overtime(now);
    }

    void set_on_duty(std::int64_t count, Tick now) {
        on_duty_.set(count, now);
        count_overtime(now);
    }

    void clear_statistics(Tick now) {
        for (Level* level : {&on_duty_, &in_use_, &overtime_})
            level->clear(now);
    }

private:
    void count_overtime(Tick now) { overtime_.set(std::max<std::int64_t>(-free(), 0), now); }

    Level on_duty_;
    Level in_use_;
    Level overtime_;
};

/// The units that entities have seized.
class Holdings {
public:
    /// By ascending resource.
    std::span<const Units> of(const Entity& entity) const {
        return entity.holds_units ? by_entity_[entity.index] : std::span<const Units>();
    }
    std::int64_t count(const Entity& entity, Index resource) const;
    /// A negative count takes away.
    void add(Entity& entity, Units units);
    void hand_over(Entity& from, Entity& to);

    std::size_t bytes() const { return bytes_of(by_entity_); }

private:
    /// Only as far as any has had units.
    std::vector<std::vector<Units>> by_entity_;
};

/// A server that is down, and whose repair has not begun.
struct Breakdown {
    Index node;
    Index server;

    bool operator==(const Breakdown&) const = default;
};

} // namespace takt::inline core
