#pragma once

#include "engine/kernel/time.hpp"

#include <algorithm>
#include <vector>

namespace takt {

/// A set of times, such as those at which somebody is busy.
class Stretches {
public:
    /// In the order of their beginnings.
    void add(Tick from, Tick to) {
        if (!all_.empty() && from <= all_.back().to)
            all_.back().to = std::max(all_.back().to, to);
        else if (from < to)
            all_.push_back({from, to, covered_until(never)});
    }

    /// How much of this time they cover.
    Tick within(Tick from, Tick to) const { return from < to ? covered_until(to) - covered_until(from) : 0; }

    Stretches operator&(const Stretches& other) const {
        Stretches both;
        for (const Stretch& own : all_)
            for (auto at = std::ranges::upper_bound(other.all_, own.from, {}, &Stretch::to);
                 at != other.all_.end() && at->from < own.to; ++at)
                both.add(std::max(own.from, at->from), std::min(own.to, at->to));
        return both;
    }

    Stretches operator|(const Stretches& other) const {
        std::vector<Stretch> merged(all_.size() + other.all_.size());
        std::ranges::merge(all_, other.all_, merged.begin(), {}, &Stretch::from, &Stretch::from);
        Stretches either;
        for (const Stretch& stretch : merged)
            either.add(stretch.from, stretch.to);
        return either;
    }

private:
    struct Stretch {
        Tick from = 0;
        Tick to = 0;
        /// The length of the earlier ones.
        Tick before = 0;
    };

    Tick covered_until(Tick time) const {
        const auto after = !all_.empty() && all_.back().from <= time
                               ? all_.end()
                               : std::ranges::upper_bound(all_, time, {}, &Stretch::from);
        return after == all_.begin() ? 0 : after[-1].before + std::min(time, after[-1].to) - after[-1].from;
    }

    std::vector<Stretch> all_;
};

} // namespace takt
