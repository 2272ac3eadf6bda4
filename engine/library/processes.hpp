#pragma once

#include "engine/library/job_queue.hpp"
#include "engine/library/random.hpp"
#include "engine/library/scheduler.hpp"

/// Simulation by processes: coroutines that hold, wait and activate each other.
namespace takt::processes {

using library::Arrivals;
using library::JobQueue;
using library::Misuse;
using library::Random;

inline constexpr double forever = std::numeric_limits<double>::infinity();

/// Names a process that has been started. It may be kept for any length of time.
class Id {
public:
    Id() = default;
    Id(const std::shared_ptr<Scheduler>& scheduler, Index index)
        : scheduler_(scheduler), serial_(scheduler->table[index].serial), index_(index) {}

    bool is_waiting() const { return state() == Scheduler::State::waiting; }
    bool has_finished() const { return state() == Scheduler::State::finished; }

private:
    friend void activate(const Id& process);

    Scheduler::State state() const {
        const bool same = scheduler_ && scheduler_->table[index_].serial == serial_;
        return same ? scheduler_->table[index_].state : Scheduler::State::finished;
    }

    std::shared_ptr<Scheduler> scheduler_;
    std::uint64_t serial_ = 0;
    Index index_ = nobody;
};

/// One run. Whatever is due at one instant happens in the order in which it became due.
class Simulation {
public:
    Simulation() = default;
    Simulation(const Simulation&) = delete;
    Simulation& operator=(const Simulation&) = delete;
    ~Simulation() { scheduler_->close(); }

    /// Runs from a first process until `end`, `stop`, or nothing more can happen, and then destroys the processes that
    /// are left. An exception that a process does not catch ends the run and comes out here.
    void simulate(Process start, double end = forever) { scheduler_->run(std::move(start), end); }
    /// The caller goes on until it holds or waits.
    Id start(Process process, double delay = 0) { return {scheduler_, scheduler_->start(std::move(process), delay)}; }
    void stop() { scheduler_->stop(); }

    double now() const { return to_units(scheduler_->agenda.clock->now); }
    std::shared_ptr<const library::Clock> clock() const { return scheduler_->agenda.clock; }
    Id current() const {
        if (scheduler_->running == nobody)
            throw Misuse("No process is running.");
        return {scheduler_, scheduler_->running};
    }

private:
    friend class Queue;
    friend class Resource;

    std::shared_ptr<Scheduler> scheduler_ = std::make_shared<Scheduler>();
};

/// Processes that wait to be activated, with the statistics of their waits.
class Queue : public Line {
public:
    explicit Queue(const Simulation& simulation) : Line(simulation.scheduler_, 0) {}

    /// The one that has waited longest.
    Id front() const {
        if (empty())
            throw Misuse("The queue is empty.");
        return {scheduler_, first_};
    }
};

/// Units that processes get in the order in which they ask, with the statistics of their waits.
class Resource : public Line {
public:
    explicit Resource(const Simulation& simulation, int units = 1) : Line(simulation.scheduler_, units) {}

    /// To be awaited.
    Waiting acquire(int units = 1) { return acquire_within(forever, units); }
    /// The same, but gives false and no units once `timeout` has passed.
    Waiting acquire_within(double timeout, int units = 1) {
        if (units < 1 || units > capacity_)
            library::refuse("A request for", units, "is not between 1 and the resource's units");
        return {*this, units, timeout};
    }
    void release(int units = 1) { scheduler_->release(*this, units); }

    int in_use() const { return static_cast<int>(in_use_.value()); }
    double utilization() const { return ratio(in_use_.area(now()), TickSum{capacity_} * (now() - since())); }
    void clear_statistics() {
        Waits::clear_statistics();
        in_use_.clear(now());
    }
};

/// To be awaited: suspends the process for a time.
inline Holding hold(double time) {
    return Holding(time);
}

/// To be awaited: suspends the process in a queue. Gives true when it is activated, false when `timeout` has passed.
inline Waiting wait(Queue& queue, double timeout = forever) {
    return {queue, 1, timeout};
}

/// Takes a waiting process out of its queue. It goes on at this instant, after the caller holds or waits.
inline void activate(const Id& process) {
    if (!process.scheduler_)
        throw Misuse("The id names no process.");
    process.scheduler_->activate(process.index_, process.serial_);
}

} // namespace takt::processes
