#pragma once

#include "engine/kernel/time.hpp"

#include <algorithm>
#include <stdexcept>
#include <string_view>

namespace takt::library {

/// The program asked for something that makes no sense, such as an event in the past. Nothing was changed.
class Misuse : public std::logic_error {
public:
    using std::logic_error::logic_error;
};

/// Throws a Misuse: "`what` `value` `why`."
[[noreturn]] void refuse(std::string_view what, double value, std::string_view why);

/// Turns a program's times, which are plain numbers in a unit of its choice, into the kernel's ticks.
struct Clock {
    Tick now = 0;

    Tick after(double delay, std::string_view what) const {
        if (!(delay >= 0)) [[unlikely]]
            refuse(what, delay, "is not 0 or more");
        return std::min(now + to_ticks(delay), never);
    }

    Tick at(double time, std::string_view what) const {
        if (!(time >= 0) || (time < to_units(now) && to_ticks(time) < now)) [[unlikely]]
            refuse(what, time, "lies in the past");
        return std::max(now, to_ticks(time));
    }
};

} // namespace takt::library
