#pragma once

#include "engine/library/waits.hpp"

#include <deque>

namespace takt::library {

/// Jobs of any type, first come first served, with the statistics of their waits.
template <class Job>
class JobQueue : public Waits {
public:
    /// For a simulation of either style.
    template <class Simulation>
    explicit JobQueue(const Simulation& simulation) : Waits(simulation.clock()) {}

    void push(Job job) {
        jobs_.emplace_back(std::move(job), now());
        note_entry();
    }

    Job& front() {
        if (jobs_.empty())
            throw Misuse("The queue is empty.");
        return jobs_.front().first;
    }

    Job pop() {
        Job job = std::move(front());
        note_exit(jobs_.front().second);
        jobs_.pop_front();
        return job;
    }

private:
    std::deque<std::pair<Job, Tick>> jobs_;
};

} // namespace takt::library
