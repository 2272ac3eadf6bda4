#pragma once

#include "ui/playback/breakpoints.hpp"
#include "ui/playback/frame.hpp"

#include <atomic>
#include <chrono>
#include <condition_variable>
#include <functional>
#include <mutex>
#include <thread>

namespace takt::ui {

/// Plays a run on a thread of its own. Orders go in and return at once; frames come out through a short queue.
/// While that is full, a playing run waits and a racing one goes on unseen.
class Player {
public:
    static constexpr std::size_t queue_capacity = 3;

    /// `announce` is called on the player's thread when the queue ceases to be empty.
    Player(SharedPlan plan, std::function<void()> announce, std::vector<std::string> charted = {});
    ~Player();

    void play();
    /// In ticks a second. With `never` it plays flat out.
    void set_speed(double speed);
    void run_to_end();
    void pause();
    void step();
    void step_back();
    /// A playing run plays on from there.
    void seek(Tick time);
    void set_interest(Interest interest);
    void set_breakpoints(std::vector<Breakpoint> breakpoints);

    /// The oldest first.
    std::vector<Frame> take_frames();
    std::int64_t orders_given() const { return orders_given_; }
    /// Whether `frame` reflects every order so far, and has got to where it was sent.
    bool is_current(const Frame& frame) const { return frame.orders == orders_given_ && !frame.seeking; }

private:
    using Clock = std::chrono::steady_clock;
    using Order = std::function<void()>;

    void give(Order order);
    void work(const SharedPlan& plan, const std::vector<std::string>& charted);
    /// Sleeps until there is something to do. False when the player is closing.
    bool take_orders();
    void come_to_rest();
    double present_speed();
    void move_on();
    void advance(Tick target, bool traced);
    /// Makes `stretch` take a few milliseconds, whatever the model and the machine.
    template <class Work>
    void timed(Work stretch);
    bool in_time() const;
    void publish();
    bool flat_out() const;

    // Of the owner's thread.
    std::int64_t orders_given_ = 0;

    // Shared.
    std::mutex mutex_;
    std::condition_variable wake_;
    std::vector<Order> orders_;
    std::vector<Frame> frames_;
    bool closing_ = false;
    std::atomic<bool> called_ = false;
    std::function<void()> announce_;

    // Of the player's thread.
    std::optional<Recording> recording_;
    /// Gathers what the next frame will tell.
    Frame next_;
    bool changed_ = true;
    std::optional<Tick> sought_;
    double speed_ = ticks_per_unit;
    /// What a slow speed has earned beyond whole ticks.
    double spare_ticks_ = 0;
    Tick end_of_lull_ = never;
    std::int64_t effort_ = 20'000;
    Interest interest_;
    std::vector<Breakpoint> breakpoints_;
    Clock::time_point moved_;
    Clock::time_point frame_due_;
    Clock::time_point details_due_;

    std::thread thread_;
};

} // namespace takt::ui
