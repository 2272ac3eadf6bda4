#pragma once

#include "engine/plan/cost_plan.hpp"
#include "engine/stats/level.hpp"

namespace takt::inline core {

/// Money that is spent in lumps, and at a rate along a `measure`: the ticks since the warm-up, or those of all servers.
class Spending {
public:
    double total(TickSum measure) const {
        return sum_ + rate_ * (static_cast<double>(measure - mark_) / static_cast<double>(ticks_per_unit));
    }

    void add(double lump) { sum_ += lump; }

    void set_rate(double rate, TickSum measure) {
        if (rate == rate_)
            return;
        sum_ = total(measure);
        mark_ = measure;
        rate_ = rate;
    }
    /// For a rate that is the sum of those of many things, whose number changes too. With none it is exactly 0.
    void add_rate(double change, std::int64_t things, TickSum measure) {
        things_ += things;
        set_rate(things_ == 0 ? 0 : rate_ + change, measure);
    }

    /// The measure starts from 0 again.
    void clear() { sum_ = 0, mark_ = 0; }

private:
    TickSum mark_ = 0;
    double sum_ = 0;
    double rate_ = 0;
    std::int64_t things_ = 0;
};

/// What one payer has spent.
class Account {
public:
    Spending& operator[](Cause cause) { return by_cause_[std::to_underlying(cause)]; }
    const Spending& operator[](Cause cause) const { return by_cause_[std::to_underlying(cause)]; }

    void clear() { std::ranges::for_each(by_cause_, &Spending::clear); }

private:
    std::array<Spending, causes.size()> by_cause_;
};

} // namespace takt::inline core
