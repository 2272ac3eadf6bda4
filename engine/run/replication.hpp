#pragma once

#include "engine/leap/leap.hpp"
#include "engine/waits/deadlock.hpp"

namespace takt::inline core {

/// Takes a run from its beginning through its warm-up to its end.
class Replication {
public:
    Replication(const Plan& plan, std::int64_t number);

    void restart(std::int64_t number);
    /// As Run's, and for each restart too.
    void number_units();
    /// As Simulation's, but that a deadlock leaves the run where it was found.
    bool run_until(Tick time, std::int64_t effort);
    bool rush_until(Tick time, std::int64_t effort);
    Tick next_instant();
    bool finished() const { return progress_.finished; }

    /// The same replication from its start, which clears its statistics when this one did and finds no deadlock.
    Replication again() const;
    /// Takes the place of one that has run on past a deadlock.
    void take_over_from(Replication& later);

    Run run;

private:
    struct Progress {
        std::int64_t number = 0;
        bool begun = false;
        bool finished = false;
        bool warming_up = false;
        /// When a caller cleared the statistics of the run that this one repeats.
        Tick to_be_cleared = never;
        /// Until then, the run is known to go on although only schedules and failures are pending.
        Tick lives_until = 0;
        std::int64_t next_deadlock_check = unlimited;
        /// What the last check took.
        std::int64_t deadlock_work = 0;
    };

    bool guarded_advance(Tick time, std::int64_t effort, bool is_inspected);
    bool advance(Tick time, std::int64_t events, bool is_inspected);
    void go_on(Tick limit, std::int64_t events, bool is_inspected);
    void look_for_deadlock();
    bool is_over();
    void finish();

    std::shared_ptr<const Run> fresh_;
    Leaper leaper_;
    Progress progress_;
};

} // namespace takt::inline core
