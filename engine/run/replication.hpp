#pragma once

#include "engine/leap/leap.hpp"

namespace takt::inline core {

/// Takes a run from its beginning through its warm-up to its end.
class Replication {
public:
    void restart(const Plan& plan, std::int64_t number);
    /// As Simulation's.
    bool run_until(Tick time, std::int64_t effort);
    bool rush_until(Tick time, std::int64_t effort);
    Tick next_instant();
    bool finished() const { return finished_; }

    Run run;

private:
    bool advance(Tick time, std::int64_t events);
    void go_on(Tick limit, std::int64_t events);
    void look_for_deadlock();
    void go_back_to(Tick time);
    void begin();
    bool is_over();
    void finish();

    Leaper leaper_;
    std::int64_t number_ = 0;
    bool begun_ = false;
    bool finished_ = false;
    bool warming_up_ = false;
    /// Until then, the run is known to go on although only schedules and failures are pending.
    Tick lives_until_ = 0;
    std::int64_t next_deadlock_check_ = 0;
    /// What the last check took.
    std::int64_t deadlock_work_ = 0;
};

} // namespace takt::inline core
