#pragma once

#include "engine/library/agenda.hpp"
#include "engine/library/process.hpp"
#include "engine/library/waits.hpp"

// The workings of processes. Programs use processes.hpp.
namespace takt::processes {

/// A process by its place in the scheduler's table.
using Index = std::uint32_t;
inline constexpr Index nobody = -1;

/// Processes that wait in turn for units. A plain queue is a line with no units, which they leave only when they are
/// activated or time out.
class Line : public library::Waits {
public:
    Line(const Line&) = delete;
    Line& operator=(const Line&) = delete;

protected:
    Line(std::shared_ptr<Scheduler> scheduler, int capacity);
    /// Those still waiting stay suspended.
    ~Line();

    friend class Scheduler;

    const std::shared_ptr<Scheduler> scheduler_;
    const int capacity_;
    Level in_use_;
    Index first_ = nobody;
    Index last_ = nobody;
};

/// Owns the processes and resumes them from one loop, so the stack never grows with the depth of sub-processes.
class Scheduler {
public:
    using Frame = Process::Frame;
    enum class State : std::uint8_t { finished, running, due, waiting };

    struct Control {
        /// The innermost sub-process.
        Frame frame;
        /// Tells this process from earlier ones in the same place.
        std::uint64_t serial = 0;
        Line* line = nullptr;
        Tick entered = 0;
        std::uint64_t timeout_serial = 0;
        std::uint32_t timeout_slot = 0;
        /// Its neighbours in the line. Ready processes and free places are chained by `next`.
        Index previous = nobody;
        Index next = nobody;
        int units = 0;
        State state = State::finished;
        bool timed_out = false;
    };

    Index start(Process process, double delay);
    /// Runs up to `end`, and then destroys the processes that are left.
    void run(Process first, double end);
    void stop() { stopped_ = true; }
    /// Destroys every process. Their destructors may still release and activate, to no effect.
    void close();
    void activate(Index process, std::uint64_t serial);

    // These act on the running process.
    /// False if it is the next to run anyway, and so need not be suspended.
    [[gnu::always_inline]] bool hold(double delay) {
        const Tick time = agenda.clock->after(delay, "The hold");
        if (first_ready_ == nobody && !stopped_ && time <= agenda.last_instant() && !agenda.has_event_until(time)) {
            agenda.clock->now = time;
            return false;
        }
        make_due(running, time);
        return true;
    }
    /// False if it got its units without waiting.
    bool enter(Line& line, int units, double patience);
    void call(Frame callee);
    /// Throws what the latest sub-process threw, if anything.
    void pass_on_failure() {
        if (failure)
            std::rethrow_exception(std::exchange(failure, nullptr));
    }

    void release(Line& line, int units) {
        if (closed_)
            return;
        if (units < 0 || units > line.in_use_.value())
            library::refuse("A release of", units, "is not of units that are in use");
        line.in_use_.add(-units, agenda.clock->now);
        if (line.first_ != nobody)
            serve(line);
    }

    library::Agenda<Index> agenda;
    std::vector<Control> table;
    Index running = nobody;
    std::exception_ptr failure;

private:
    [[gnu::always_inline]] void make_due(Index process, Tick time) {
        table[process].state = State::due;
        if (time > agenda.clock->now) {
            agenda.add(time, process);
            return;
        }
        table[process].next = nobody;
        (first_ready_ == nobody ? first_ready_ : table[last_ready_].next) = process;
        last_ready_ = process;
    }
    Index take_ready() { return std::exchange(first_ready_, table[first_ready_].next); }
    void resume(Index process);
    void leave_line(Index process);
    void wake(Index process);
    void serve(Line& line);

    /// Those that became due at this very instant skip the event set, and run after the events that it has for now.
    Index first_ready_ = nobody;
    Index last_ready_ = nobody;
    Index free_ = nobody;
    std::uint64_t serial_ = 0;
    bool begun_ = false;
    bool stopped_ = false;
    bool closed_ = false;
};

class [[nodiscard("co_await it")]] Holding {
public:
    explicit Holding(double delay) : delay_(delay) {}

    bool await_ready() const { return false; }
    [[gnu::always_inline]] bool await_suspend(Process::Frame frame) const {
        return frame.promise().scheduler->hold(delay_);
    }
    void await_resume() const {}

private:
    double delay_;
};

/// Gives false if the patience ran out.
class [[nodiscard("co_await it")]] Waiting {
public:
    Waiting(Line& line, int units, double patience) : line_(&line), units_(units), patience_(patience) {}

    bool await_ready() const { return false; }
    bool await_suspend(Process::Frame frame) {
        scheduler_ = frame.promise().scheduler;
        return scheduler_->enter(*line_, units_, patience_);
    }
    bool await_resume() const { return !scheduler_->table[scheduler_->running].timed_out; }

private:
    Line* line_;
    int units_;
    double patience_;
    Scheduler* scheduler_ = nullptr;
};

class Calling {
public:
    explicit Calling(Process& callee) : callee_(&callee) {}

    bool await_ready() const { return false; }
    void await_suspend(Process::Frame frame) {
        scheduler_ = frame.promise().scheduler;
        scheduler_->call(callee_->release());
    }
    void await_resume() const { scheduler_->pass_on_failure(); }

private:
    Process* callee_;
    Scheduler* scheduler_ = nullptr;
};

/// Runs a sub-process to its end.
inline Calling operator co_await(Process&& callee) {
    return Calling(callee);
}

} // namespace takt::processes
