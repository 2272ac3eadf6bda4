#pragma once

#include "engine/state/waitlist.hpp"
#include "engine/stats/level.hpp"

namespace takt::inline core {

/// The units of one resource, or of all the members of a team.
class Resource {
public:
    struct Counts {
        std::int64_t on_duty, in_use, resting, overtime;
    };

    /// Negative in overtime.
    std::int64_t free() const { return available_ - in_use_.value(); }
    const Level& on_duty() const { return on_duty_; }
    const Level& in_use() const { return in_use_; }
    /// Of those on duty.
    const Level& resting() const { return resting_; }
    const Level& overtime() const { return overtime_; }
    Counts counts() const { return {on_duty_.value(), in_use_.value(), resting_.value(), overtime_.value()}; }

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

    void set_on_duty(std::int64_t count, std::int64_t resting, Tick now) {
        on_duty_.set(count, now);
        resting_.set(resting, now);
        available_ = count - resting;
        count_overtime(now);
    }

    /// Of a team. One member's overtime takes nothing from the others.
    void follow_member(const Counts& before, const Counts& after, Tick now) {
        on_duty_.add(after.on_duty - before.on_duty, now);
        in_use_.add(after.in_use - before.in_use, now);
        resting_.add(after.resting - before.resting, now);
        overtime_.add(after.overtime - before.overtime, now);
        available_ = on_duty_.value() - resting_.value() + overtime_.value();
    }

    void count_claim(Tick wait) {
        ++claims_;
        waited_ += static_cast<std::uint64_t>(wait);
    }
    std::int64_t claims() const { return claims_; }
    TickSum waited() const { return waited_; }

    void clear_statistics(Tick now) {
        for (Level* level : {&on_duty_, &in_use_, &resting_, &overtime_})
            level->clear(now);
        waited_ = claims_ = 0;
    }

private:
    void count_overtime(Tick now) { overtime_.set(std::max<std::int64_t>(-free(), 0), now); }

    std::int64_t available_ = 0;
    std::int64_t claims_ = 0;
    TickSum waited_ = 0;
    Level in_use_;
    Level overtime_;
    Level on_duty_;
    Level resting_;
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
