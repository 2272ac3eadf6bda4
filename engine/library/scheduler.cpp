#include "engine/library/scheduler.hpp"

#include <functional>

namespace takt::processes {

using library::Misuse;

void Process::promise_type::unhandled_exception() const {
    scheduler->failure = std::current_exception();
}

Line::Line(std::shared_ptr<Scheduler> scheduler, int capacity)
    : Waits(scheduler->agenda.clock), scheduler_(std::move(scheduler)), capacity_(capacity) {
    if (capacity < 0)
        library::refuse("The capacity", capacity, "is negative");
}

Line::~Line() {
    for (Index process = first_; process != nobody; process = scheduler_->table[process].next)
        scheduler_->table[process].line = nullptr;
}

Index Scheduler::start(Process process, double delay) {
    if (closed_)
        throw Misuse("The simulation is over, so no process can start.");
    const Tick time = delay == 0 ? agenda.clock->now : agenda.clock->after(delay, "The delay");
    if (free_ == nobody) {
        table.emplace_back();
        free_ = static_cast<Index>(table.size() - 1);
    }
    const Frame frame = process.release();
    frame.promise().scheduler = this;
    const Index index = std::exchange(free_, table[free_].next);
    table[index].frame = frame;
    table[index].serial = ++serial_;
    make_due(index, time);
    return index;
}

[[gnu::flatten]] void Scheduler::run(Process first, double end) {
    if (begun_)
        throw Misuse("A simulation runs once. Make a new one for another run.");
    agenda.set_end(end);
    start(std::move(first), 0);
    begun_ = true;
    while (!stopped_ && !failure) {
        if (first_ready_ != nobody && !agenda.has_event_now()) {
            resume(take_ready());
            continue;
        }
        const std::optional<Index> process = agenda.take();
        if (!process)
            break;
        if (Control& control = table[*process]; control.state == State::waiting) [[unlikely]] {
            Line* const line = control.line;
            control.timed_out = true;
            leave_line(*process);
            if (line)
                serve(*line); // Those behind may need fewer units.
        }
        resume(*process);
    }
    close();
    pass_on_failure();
}

inline void Scheduler::resume(Index process) {
    running = process;
    table[process].state = State::running;
    for (Frame frame = table[process].frame; frame; frame = table[process].frame) {
        frame.resume();
        if (frame.done()) {
            table[process].frame = frame.promise().caller;
            frame.destroy();
        } else if (table[process].frame == frame) {
            running = nobody;
            return;
        }
    }
    table[process].state = State::finished;
    table[process].next = std::exchange(free_, process);
    running = nobody;
}

void Scheduler::call(Frame callee) {
    callee.promise().scheduler = this;
    callee.promise().caller = std::exchange(table[running].frame, callee);
}

void Scheduler::close() {
    closed_ = true;
    // The youngest go first, as local variables do, since a process may refer to those of the one that started it.
    std::vector<Index> alive;
    for (Index process = 0; process < table.size(); ++process)
        if (table[process].frame)
            alive.push_back(process);
    std::ranges::sort(alive, std::greater(), [this](Index process) { return table[process].serial; });
    for (const Index process : alive) {
        table[process].state = State::finished;
        while (const Frame frame = table[process].frame) {
            table[process].frame = frame.promise().caller;
            frame.destroy();
        }
    }
}

void Scheduler::activate(Index process, std::uint64_t serial) {
    const Control& control = table[process];
    if (closed_)
        return;
    if (control.serial != serial || control.state == State::finished)
        throw Misuse("The process to activate has finished.");
    if (control.state == State::running)
        throw Misuse("The process to activate is running.");
    if (control.state == State::due)
        throw Misuse("The process to activate is not waiting: it holds, or is about to go on.");
    if (control.line && control.line->capacity_ > 0)
        throw Misuse("The process to activate waits for a resource. Release that instead.");
    wake(process);
}

bool Scheduler::enter(Line& line, int units, double patience) {
    if (line.scheduler_.get() != this)
        throw Misuse("The queue or resource belongs to another simulation.");
    const Tick now = agenda.clock->now;
    const Tick deadline = patience > latest_time ? never : agenda.clock->after(patience, "The time-out");
    Control& control = table[running];
    control.timed_out = false;
    if (line.first_ == nobody && line.in_use_.value() + units <= line.capacity_) {
        line.in_use_.add(units, now);
        line.note_no_wait();
        return false;
    }
    control.state = State::waiting;
    control.line = &line;
    control.entered = now;
    control.units = units;
    control.next = nobody;
    control.previous = std::exchange(line.last_, running);
    (control.previous == nobody ? line.first_ : table[control.previous].next) = running;
    line.note_entry();
    // A time-out of 0 must not overtake those that were ready before it.
    while (deadline == now && first_ready_ != nobody)
        agenda.add(now, take_ready());
    const library::Handle timeout = deadline < never ? agenda.add(deadline, running) : library::Handle();
    control.timeout_serial = timeout.serial;
    control.timeout_slot = timeout.slot;
    return true;
}

void Scheduler::serve(Line& line) {
    while (line.first_ != nobody && line.in_use_.value() + table[line.first_].units <= line.capacity_) {
        line.in_use_.add(table[line.first_].units, agenda.clock->now);
        wake(line.first_);
    }
}

inline void Scheduler::wake(Index process) {
    leave_line(process);
    if (const Control& control = table[process]; control.timeout_serial != 0)
        agenda.cancel({.serial = control.timeout_serial, .slot = control.timeout_slot});
    make_due(process, agenda.clock->now);
}

inline void Scheduler::leave_line(Index process) {
    Control& control = table[process];
    if (Line* const line = std::exchange(control.line, nullptr)) {
        (control.previous == nobody ? line->first_ : table[control.previous].next) = control.next;
        (control.next == nobody ? line->last_ : table[control.next].previous) = control.previous;
        line->note_exit(control.entered);
    }
}

} // namespace takt::processes
