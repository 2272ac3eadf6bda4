#pragma once

#include "engine/library/agenda.hpp"
#include "engine/library/job_queue.hpp"
#include "engine/library/random.hpp"

#include <functional>
#include <iostream>
#include <string>

/// Simulation by scheduling events.
namespace takt::events {

using library::Arrivals;
using library::Handle;
using library::Misuse;
using library::Random;
template <class Job>
using Queue = library::JobQueue<Job>;

/// A clock and the events to come. `Event` is the program's own data: any type that can be moved.
/// Events of one instant happen in the order in which they were scheduled.
template <class Event>
class Simulation {
public:
    /// Events at exactly `end` still happen.
    explicit Simulation(double end = std::numeric_limits<double>::infinity()) { agenda_.set_end(end); }
    Simulation(const Simulation&) = delete;
    Simulation& operator=(const Simulation&) = delete;

    double now() const { return to_units(agenda_.clock->now); }
    std::shared_ptr<const library::Clock> clock() const { return agenda_.clock; }
    std::size_t pending() const { return agenda_.size(); }

    Handle schedule(double delay, Event event) {
        return agenda_.add(agenda_.clock->after(delay, "The delay"), std::move(event));
    }
    Handle schedule_at(double time, Event event) {
        return agenda_.add(agenda_.clock->at(time, "The time"), std::move(event));
    }
    /// False, with nothing done, if the event has already happened or been cancelled.
    bool cancel(const Handle& event) { return agenda_.cancel(event); }

    /// Advances the clock to the next event. If there is none up to the end, the clock goes to the end.
    std::optional<Event> next() {
        std::optional<Event> event = agenda_.take();
        if (show_ && event) [[unlikely]]
            if (!show_(*event))
                show_ = nullptr;
        return event;
    }

    /// The main loop: gives each event to `handle`, until there is none or `stop` is called.
    template <class Handler>
    void run(Handler&& handle) {
        for (stopped_ = false; !stopped_;) {
            std::optional<Event> event = next();
            if (!event)
                return;
            handle(*event);
        }
    }
    void stop() { stopped_ = true; }

    /// From now on, shows each event with the clock and the pending events, and waits for a line of input.
    /// The line `c`, or the end of the input, lets the simulation run on freely.
    void debug(std::function<std::string(const Event&)> describe, std::istream& in = std::cin,
               std::ostream& out = std::cerr) {
        show_ = [this, describe = std::move(describe), &in, &out](const Event& event) {
            out << "time " << now() << ": " << describe(event) << '\n';
            for (const auto& [time, later] : agenda_.pending())
                out << "  pending at " << to_units(time) << ": " << describe(*later) << '\n';
            out << "Enter to step, c to continue> " << std::flush;
            std::string answer;
            return std::getline(in, answer) && answer != "c";
        };
    }

private:
    library::Agenda<Event> agenda_;
    std::function<bool(const Event&)> show_;
    bool stopped_ = false;
};

} // namespace takt::events
