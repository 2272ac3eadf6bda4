#pragma once

#include "engine/run/simulation.hpp"

#include <atomic>
#include <functional>

namespace takt {

/// What one thread of a Crew runs replications with.
class Worker {
public:
    /// The worker's simulation of this plan, at the start of a replication. It lasts until the task ends.
    virtual Simulation& start(const SharedPlan& plan, std::int64_t replication) = 0;

    /// Runs the started simulation up to `time`, in slices. Between them it calls `between`, waits while another
    /// thread's run is taking much memory, and leaves the task by an exception if the result is no longer wanted.
    virtual void advance(Tick time, const std::function<void()>& between = {}) = 0;

protected:
    ~Worker() = default;
};

/// Spreads numbered tasks over threads and hands their figures back in order, so that no result depends on the
/// number of threads. `cancel`, `progress` and `stage` may be called from any thread, and `cancel` from a signal.
class Crew {
public:
    /// Replaces the figures with those of one task. It is called on many threads at once.
    using Task = std::function<void(Worker&, std::int64_t number, Figures&)>;
    /// Is called for one task at a time, and returns whether more are wanted.
    using Take = std::function<bool(std::int64_t number, const Figures&)>;

    /// 0 stands for a thread for each core that the process may use.
    explicit Crew(int threads = 0) { set_threads(threads); }
    virtual ~Crew() = default;

    /// Does tasks 0 to `count` - 1, and returns false if that was cancelled.
    /// What a task throws is thrown from here once all tasks before it have been taken.
    virtual bool run(std::int64_t count, const Task& task, const Take& take);

    /// Of several processes that share a study, only one leads: it does task 0, prints and writes the files.
    virtual bool leads() const { return true; }
    /// Calls `read` in the leader alone, and gives its text to all.
    virtual std::string from_leader(const std::function<std::string()>& read) { return read(); }

    void set_threads(int threads);
    int threads() const { return threads_; }

    /// Ends the present `run` and all later ones.
    void cancel() { cancelled_ = true; }
    bool cancelled() const { return cancelled_; }

    /// Names the work that follows, by a string literal, and says how many tasks it is likely to take.
    void begin_stage(const char* stage, std::int64_t tasks);
    void expect(std::int64_t tasks) { expected_ = tasks; }
    std::int64_t expected() const { return expected_; }
    const char* stage() const { return stage_; }
    /// Of the stage, from 0 to 1; or, within a Part, of the whole study.
    double progress() const;

    /// While this lasts, the stages make up the stretch of a longer study between two shares of it.
    class Part {
    public:
        Part(Crew& crew, double from, double to);
        Part(const Part&) = delete;
        ~Part();

    private:
        Crew& crew_;
    };

protected:
    void set_done(double tasks) { done_.store(tasks, std::memory_order_relaxed); }
    /// `run` within this process, which reports its progress as if `done` tasks had gone before.
    bool run_here(std::int64_t count, const Task& task, const Take& take, std::int64_t done);

private:
    struct Stint;
    class Job;
    class Hand;

    int threads_ = 1;
    std::atomic<bool> cancelled_ = false;
    std::atomic<const char*> stage_ = "";
    std::atomic<std::int64_t> expected_ = 1;
    std::atomic<double> done_ = 0;
    std::atomic<double> part_from_ = 0;
    std::atomic<double> part_to_ = 1;
};

} // namespace takt
