#pragma once

#include "engine/waits/stuck.hpp"

namespace takt::inline core {

/// One thing that keeps a stuck waiter from one of its ways on.
struct Holdup {
    const Waiter* waiter;
    const Need* need;
};

/// Throws a Deadlock that follows the loops among the holdups. Those who merely wait behind one are left out.
[[noreturn]] void report_deadlock(const Run& run, const std::vector<Waiter>& stuck, const std::vector<Holdup>& holdups,
                                  Tick formed);

} // namespace takt::inline core
