#include "engine/study/crew.hpp"

#include <sched.h>
#include <sys/resource.h>

#include <algorithm>
#include <array>
#include <chrono>
#include <condition_variable>
#include <map>
#include <mutex>
#include <thread>
#include <utility>

namespace takt {
namespace {

/// Leaves a task whose result is no longer wanted.
struct Abandoned {};

constexpr std::int64_t events_per_slice = 1 << 14;
constexpr std::size_t longest_stint = 256;
constexpr auto short_stint = std::chrono::microseconds(500);
/// The memory that all threads' runs may take together, beside the one run that is allowed to be large.
constexpr std::size_t shared_bytes = 384 << 20;

/// Held by the one run that is allowed to be large, of all crews in the process.
std::mutex large_run;

/// Those of the affinity mask, by which a batch system or `taskset` gives a job its part of the machine.
int allowed_cores() {
    // One set holds 1,024 cores, and a mask that is too small is refused.
    std::array<cpu_set_t, 16> mask{};
    sched_getaffinity(0, sizeof mask, mask.data());
    return CPU_COUNT_S(sizeof mask, mask.data());
}

/// Under a cap on the address space, the threads' stacks and heaps get an eighth of it, and the runs the rest.
int usable_cores() {
    constexpr rlim_t reserved_by_a_thread = 72 << 20;
    rlimit cap{};
    getrlimit(RLIMIT_AS, &cap);
    const rlim_t cores = std::min<rlim_t>(allowed_cores(), cap.rlim_cur / 8 / reserved_by_a_thread);
    return std::max(1, static_cast<int>(cores));
}

} // namespace

/// Consecutive tasks that one thread does in a row, so that short tasks seldom meet at the lock.
struct Crew::Stint {
    std::int64_t first = 0;
    std::size_t done = 0;
    std::vector<Figures> figures;
    /// Of the task after those that are done.
    std::exception_ptr failure;
};

/// What the threads of one `run` share.
class Crew::Job {
public:
    Job(Crew& crew, std::int64_t count, const Take& take, std::int64_t done_before)
        : threads(std::min<std::int64_t>(crew.threads_, count)), crew_(crew), take_(take), done_before_(done_before),
          wanted_(count) {}

    const std::int64_t threads;

    bool wants(std::int64_t number) const { return number < wanted_ && !crew_.cancelled(); }

    /// Gives the stint at most `size` tasks. False if none is left.
    bool claim(Stint& stint, std::size_t size) {
        std::unique_lock lock(mutex_);
        // Results that wait for a slow task before them must not pile up.
        room_.wait(lock, [&] { return std::ssize(early_) < 4 * threads || !wants(claimed_); });
        if (!wants(claimed_))
            return false;
        stint.first = claimed_;
        stint.done = 0;
        stint.figures.resize(std::clamp<std::size_t>((wanted_ - claimed_) / (4 * threads), 1, size));
        claimed_ += std::ssize(stint.figures);
        return true;
    }

    /// Leaves a spent stint in its place, whose memory can be used again.
    void hand_in(Stint& stint) {
        const std::lock_guard lock(mutex_);
        if (stint.failure)
            want_only(stint.first + static_cast<std::int64_t>(stint.done) + 1);
        const std::int64_t first = stint.first;
        early_[first] = std::exchange(stint, {});
        while (!early_.empty() && early_.begin()->first == taken_) {
            spent_.push_back(std::move(early_.extract(early_.begin()).mapped()));
            take(spent_.back());
        }
        if (!spent_.empty()) {
            stint.figures = std::move(spent_.back().figures);
            spent_.pop_back();
        }
        show_progress(taken_, 0);
        room_.notify_all();
    }

    void show_progress(std::int64_t number, double share) {
        if (number == taken_)
            crew_.set_done(static_cast<double>(done_before_ + number) + share);
    }

    bool outcome() const {
        if (failure_)
            std::rethrow_exception(failure_);
        return taken_ >= wanted_;
    }

private:
    void want_only(std::int64_t count) { wanted_ = std::min<std::int64_t>(wanted_, count); }

    void take(const Stint& stint) {
        std::int64_t number = stint.first;
        try {
            for (std::size_t n = 0; n < stint.done && number < wanted_; ++n, ++number)
                if (!take_(number, stint.figures[n]))
                    want_only(number + 1);
            if (stint.failure && number < wanted_)
                std::rethrow_exception(stint.failure);
        } catch (...) {
            failure_ = std::current_exception();
            want_only(0);
        }
        taken_ = number;
    }

    Crew& crew_;
    const Take& take_;
    const std::int64_t done_before_;
    std::atomic<std::int64_t> wanted_;
    std::atomic<std::int64_t> taken_ = 0;

    std::mutex mutex_;
    std::condition_variable room_;
    std::int64_t claimed_ = 0;
    std::map<std::int64_t, Stint> early_;
    std::vector<Stint> spent_;
    std::exception_ptr failure_;
};

/// One thread of a job.
class Crew::Hand final : public Worker {
public:
    explicit Hand(Job& job) : job_(job), allowance_(shared_bytes / job.threads) {}

    void work(const Task& task) {
        Stint stint;
        for (std::size_t size = 1; job_.claim(stint, size); job_.hand_in(stint)) {
            const auto began = std::chrono::steady_clock::now();
            try {
                for (; stint.done < stint.figures.size(); ++stint.done) {
                    number_ = stint.first + static_cast<std::int64_t>(stint.done);
                    if (!job_.wants(number_))
                        break;
                    task(*this, number_, stint.figures[stint.done]);
                    end_task();
                }
            } catch (const Abandoned&) {
                end_task();
            } catch (...) {
                stint.failure = std::current_exception();
                end_task();
            }
            const bool quick = std::chrono::steady_clock::now() - began < short_stint;
            size = std::clamp<std::size_t>(quick ? 2 * size : size / 2, 1, longest_stint);
        }
    }

    Simulation& start(const SharedPlan& plan, std::int64_t replication) override {
        if (simulation_ && simulation_->plan() != plan) {
            // Scenarios take turns, so their simulations are kept, but only while they are small.
            std::size_t& counted = kept_sizes_[simulation_->plan().get()];
            kept_bytes_ -= counted;
            kept_bytes_ += counted = simulation_->bytes();
            if (kept_bytes_ > allowance_ / 8)
                drop_simulations();
        }
        const auto [kept, is_new] = simulations_.try_emplace(plan.get(), plan, replication);
        simulation_ = &kept->second;
        if (!is_new)
            simulation_->restart(replication);
        return *simulation_;
    }

    void advance(Tick time, const std::function<void()>& between) override {
        for (bool there = false; !there;) {
            there = simulation_->rush_until(time, events_per_slice);
            if (between)
                between();
            if (!job_.wants(number_))
                throw Abandoned();
            if (!simulation_->finished())
                pause();
        }
    }

private:
    void pause() {
        const Tick end = outline(*simulation_->plan()).end;
        job_.show_progress(number_, static_cast<double>(simulation_->now()) / static_cast<double>(end));
        while (!large_ && simulation_->bytes() > allowance_ && !large_.try_lock()) {
            std::this_thread::sleep_for(std::chrono::milliseconds(5));
            if (!job_.wants(number_))
                throw Abandoned();
        }
    }

    void end_task() {
        if (large_) {
            drop_simulations();
            large_.unlock();
        }
    }

    void drop_simulations() {
        simulation_ = nullptr;
        simulations_.clear();
        kept_sizes_.clear();
        kept_bytes_ = 0;
    }

    Job& job_;
    const std::size_t allowance_;
    std::int64_t number_ = 0;
    std::unique_lock<std::mutex> large_{large_run, std::defer_lock};
    std::map<const Plan*, Simulation> simulations_;
    std::map<const Plan*, std::size_t> kept_sizes_;
    std::size_t kept_bytes_ = 0;
    Simulation* simulation_ = nullptr;
};

bool Crew::run(std::int64_t count, const Task& task, const Take& take) {
    return run_here(count, task, take, 0);
}

bool Crew::run_here(std::int64_t count, const Task& task, const Take& take, std::int64_t done) {
    if (count == 0)
        return !cancelled();
    Job job(*this, count, take, done);
    {
        const auto work = [&] { Hand(job).work(task); };
        std::vector<std::jthread> others;
        for (std::int64_t n = 1; n < job.threads; ++n) {
            try {
                others.emplace_back(work);
            } catch (const std::system_error&) {
                break; // The system allows no more threads, so those that there are do all the work.
            }
        }
        work();
    }
    return job.outcome();
}

void Crew::set_threads(int threads) {
    threads_ = threads > 0 ? threads : usable_cores();
}

void Crew::begin_stage(const char* stage, std::int64_t tasks) {
    stage_ = stage;
    set_done(0);
    expect(tasks);
}

double Crew::progress() const {
    const double of_stage = std::min(1.0, done_ / std::max(1.0, static_cast<double>(expected_)));
    return part_from_ + (part_to_ - part_from_) * of_stage;
}

Crew::Part::Part(Crew& crew, double from, double to) : crew_(crew) {
    crew.set_done(0);
    crew.part_from_ = from;
    crew.part_to_ = to;
}

// The progress stays where the part ended, until another stage begins.
Crew::Part::~Part() {
    crew_.set_done(crew_.progress() * static_cast<double>(crew_.expected()));
    crew_.part_from_ = 0;
    crew_.part_to_ = 1;
}

} // namespace takt
