#pragma once

#include "engine/plan/compile.hpp"
#include "engine/state/views.hpp"
#include "engine/stats/sample.hpp"

#include <optional>

namespace takt {

/// One replication of a model. It is a value: a copy goes on exactly as the original would, which makes it a
/// checkpoint. Neither watching it nor the size of the steps by which it is advanced changes a result.
///
/// Advancing throws RunFault. The run can then still be looked at, and counts as finished. A deadlock may be found some
/// events late; the run then goes back to the instant at which it formed.
class Simulation {
public:
    /// Replications are numbered from 0. Nothing has happened yet, not even at time 0.
    explicit Simulation(SharedPlan plan, std::int64_t replication = 0);
    Simulation(const Simulation& other);
    Simulation(Simulation&& other) noexcept;
    Simulation& operator=(const Simulation& other);
    Simulation& operator=(Simulation&& other) noexcept;
    ~Simulation();

    /// Begins another replication. This reuses the memory, so it is much cheaper than a new Simulation.
    void restart(std::int64_t replication);

    /// Does everything up to and including `time` and sets the clock to it, unless the run ends earlier.
    /// It returns early, between two instants, after roughly `effort` events; the result is then false.
    bool run_until(Tick time, std::int64_t effort = std::numeric_limits<std::int64_t>::max());
    /// The same for a run of which only the figures are wanted, and none after a fault. It need not go back to a
    /// deadlock, or give entities the attributes that nothing reads.
    bool rush_until(Tick time, std::int64_t effort);
    void run_to_end() { run_until(never); }
    /// Does the next instant at which anything is due, or ends the run.
    void step();

    const SharedPlan& plan() const;
    Tick now() const;
    bool finished() const;
    /// The time that `step` would go to.
    Tick next_instant() const;
    /// A measure of the work done so far: about the number of timed events.
    std::int64_t events() const;
    /// Roughly the memory that a copy takes.
    std::size_t bytes() const;

    /// The figures so far, for the rows of the outline.
    Figures report() const;
    /// The unfinished count only in the figures that they make worse.
    void report(Figures& into, Unfinished unfinished = Unfinished::left_out) const;
    /// The waits, flow times or recorded values from which a row is worked out; none for any other row.
    SignedTally durations(std::size_t row, Unfinished unfinished = Unfinished::left_out) const;
    /// The present value behind a row that is an average over time; NaN for any other row.
    double level(std::size_t row) const;
    /// Starts the statistics afresh from now, as the end of the warm-up does.
    void clear_statistics();

    /// Tells the units of all resources apart, which changes no result. Only before the run has begun.
    void number_units();
    /// The first few of each resource whose units are told apart.
    std::vector<UnitView> units(std::size_t most) const;

    /// While tracing is on, events gather until they are taken. A traced run is several times slower.
    void set_tracing(bool on);
    std::vector<TraceEvent> take_trace();
    /// For each queue and machine group, in the model's order.
    std::vector<QueueLength> take_lengths();

    /// With at most so many tokens and servers for each block.
    Snapshot snapshot(std::size_t tokens = 32, std::size_t servers = 32) const;
    /// Nothing if no entity with this id is in the model.
    std::optional<EntityView> inspect(std::int64_t id) const;
    /// The earliest first.
    std::vector<PendingEvent> pending(std::size_t most) const;
    /// The non-empty bins of a queue's or machine group's ended waits. Each is under 2 % wide.
    std::vector<WaitBin> waits(int block) const;

private:
    friend class Watch;
    struct Parts;
    std::unique_ptr<Parts> parts_;
};

/// What the column `order` of its file calls an entity; empty if there is none.
std::string_view order_name(const Outline& outline, FileRow origin);

/// An expression over the state of a run, such as the condition of a breakpoint.
class Watch {
public:
    /// Throws InputError, also if the expression reads an entity or draws.
    Watch(const Plan& plan, std::string_view expression);
    double value(const Simulation& simulation) const;

private:
    struct Code;
    std::shared_ptr<const Code> code_;
};

} // namespace takt
