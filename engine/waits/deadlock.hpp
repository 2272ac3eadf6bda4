#pragma once

#include "engine/state/run.hpp"

namespace takt::inline core {

class Deadlock : public RunFault {
public:
    Deadlock(const std::string& message, std::vector<std::string> blocks, Tick formed)
        : RunFault(message, std::move(blocks)), formed(formed) {}

    /// The instant that closed the circle. The message does not depend on how much later it was found.
    Tick formed;
};

/// Throws Deadlock if entities wait for what only they themselves could give. Returns a measure of the work that it
/// took.
std::int64_t check_for_deadlock(Run& run);

} // namespace takt::inline core
