#pragma once

#include "engine/state/run.hpp"

namespace takt::inline core {

/// One thing that the stuck entities of a node wait for.
struct Wait {
    enum Kind { place, units, parts };

    Index node;
    Kind kind;
    /// The node that they would enter, unless they wait for more parts or members.
    Index to = none;
    Index resource = none;
    /// The nodes whose stuck entities hold the units, or might be the parts.
    std::span<const Index> holders;

    std::span<const Index> held_up_by() const { return kind == place ? std::span(&to, 1) : holders; }
};

/// Throws a Deadlock that follows the loops among the waits. Those who merely wait behind one are left out.
[[noreturn]] void report_deadlock(const Run& run, const std::vector<Wait>& waits, Tick formed);

} // namespace takt::inline core
