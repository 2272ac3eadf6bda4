#include "ui/playback/player.hpp"

#include <cmath>
#include <utility>

namespace takt::ui {

namespace {

using namespace std::chrono_literals;
using Motion = Frame::Motion;

constexpr auto frame_period = 16ms;
/// A racing run has nothing to animate, and leaves the processor to the engine.
constexpr auto racing_frame_period = 50ms;
constexpr auto details_period = 100ms;
/// With more events in a frame than this, nobody could follow the tokens.
constexpr double most_traced_events = 600;

} // namespace

Player::Player(SharedPlan plan, std::function<void()> announce, std::vector<std::string> charted)
    : announce_(std::move(announce)),
      thread_([this, plan = std::move(plan), charted = std::move(charted)] { work(plan, charted); }) {}

Player::~Player() {
    {
        const std::lock_guard lock(mutex_);
        closing_ = true;
        called_ = true;
    }
    wake_.notify_one();
    thread_.join();
}

void Player::give(Order order) {
    ++orders_given_;
    {
        const std::lock_guard lock(mutex_);
        orders_.push_back(std::move(order));
        called_ = true;
    }
    wake_.notify_one();
}

void Player::play() {
    give([this] {
        next_.motion = Motion::playing;
        moved_ = Clock::now();
    });
}

void Player::set_speed(double speed) {
    give([this, speed] { speed_ = speed; });
}

void Player::run_to_end() {
    give([this] { next_.motion = Motion::racing; });
}

void Player::pause() {
    give([this] { come_to_rest(); });
}

void Player::step() {
    give([this] {
        come_to_rest();
        const Moment& present = recording_->present();
        const Tick instant = present.simulation.next_instant();
        do
            std::ranges::copy(recording_->advance(instant, effort_, true), std::back_inserter(next_.happenings));
        while (present.time < instant && !present.over());
    });
}

void Player::step_back() {
    give([this] {
        come_to_rest();
        sought_ = recording_->previous_instant();
        come_to_rest();
    });
}

void Player::come_to_rest() {
    next_.motion = Motion::paused;
    if (!sought_)
        return;
    // A jump under way is finished, unless it goes far into the unknown.
    const Clock::time_point deadline = Clock::now() + frame_period;
    const bool is_known = *sought_ <= recording_->furthest();
    while (!recording_->approach(*sought_, effort_) && (is_known || Clock::now() < deadline)) {
    }
    sought_.reset();
    next_.continues = false;
}

void Player::seek(Tick time) {
    give([this, time] { sought_ = time; });
}

void Player::set_interest(Interest interest) {
    give([this, interest = std::move(interest)] {
        interest_ = interest;
        details_due_ = {};
    });
}

void Player::set_breakpoints(std::vector<Breakpoint> breakpoints) {
    give([this, breakpoints = std::move(breakpoints)] { breakpoints_ = breakpoints; });
}

std::vector<Frame> Player::take_frames() {
    const std::lock_guard lock(mutex_);
    wake_.notify_one();
    return std::exchange(frames_, {});
}

void Player::work(const SharedPlan& plan, const std::vector<std::string>& charted) {
    try {
        recording_.emplace(plan, Checkpoints::Limits{}, charted);
        while (take_orders()) {
            move_on();
            publish();
        }
    } catch (const std::bad_alloc&) {
        recording_.reset();
        {
            const std::lock_guard lock(mutex_);
            frames_.push_back({.over = true, .fault = RunFault("There is not enough memory to watch this run.", {})});
        }
        announce_();
    }
}

bool Player::flat_out() const {
    return next_.motion == Motion::racing || (next_.motion == Motion::playing && speed_ >= static_cast<double>(never));
}

bool Player::take_orders() {
    std::unique_lock lock(mutex_);
    const auto called = [&] { return closing_ || !orders_.empty(); };
    if (!sought_ && !flat_out()) {
        const bool playing = next_.motion == Motion::playing;
        if (playing)
            wake_.wait_until(lock, frame_due_, called);
        wake_.wait(lock, [&] { return called() || ((playing || changed_) && frames_.size() < queue_capacity); });
    }
    if (closing_)
        return false;
    const std::vector<Order> orders = std::exchange(orders_, {});
    called_ = false;
    lock.unlock();
    for (const Order& order : orders) {
        order();
        ++next_.orders;
        changed_ = true;
    }
    return true;
}

bool Player::in_time() const {
    return !called_ && Clock::now() < frame_due_;
}

template <class Work>
void Player::timed(Work stretch) {
    const Simulation& simulation = recording_->present().simulation;
    const std::int64_t events = simulation.events();
    const Clock::time_point began = Clock::now();
    stretch();
    const auto took = Clock::now() - began;
    if (took > 12ms)
        effort_ = std::max<std::int64_t>(effort_ / 2, 1000);
    else if (took < 4ms && simulation.events() - events >= effort_)
        effort_ = std::min<std::int64_t>(effort_ * 2, 1 << 20);
}

double Player::present_speed() {
    // A night or a weekend would otherwise be minutes of a still picture. Only its last second is played as it is.
    const Simulation& simulation = recording_->present().simulation;
    const auto quiet = static_cast<double>(simulation.next_instant() - simulation.now());
    if (quiet > std::max(3 * speed_, Pace::lull * static_cast<double>(next_.pace.event_gap)))
        end_of_lull_ = simulation.next_instant();
    return simulation.next_instant() == end_of_lull_ && quiet > speed_ ? 5 * quiet : speed_;
}

void Player::move_on() {
    const Clock::time_point now = Clock::now();
    // A window that was held up does not make the clock leap.
    const std::chrono::duration<double> passed = std::min<Clock::duration>(now - moved_, 100ms);
    moved_ = now;
    frame_due_ = now + (sought_ || flat_out() ? racing_frame_period : frame_period);
    if (sought_) {
        do
            timed([&] { sought_ = recording_->approach(*sought_, effort_) ? std::nullopt : sought_; });
        while (sought_ && in_time());
        next_.continues = false;
        changed_ = true;
    } else if (flat_out()) {
        advance(never, false);
    } else if (next_.motion == Motion::playing) {
        double ticks = 0;
        spare_ticks_ = std::modf(spare_ticks_ + present_speed() * passed.count(), &ticks);
        const double events = speed_ * std::chrono::duration<double>(frame_period).count() / next_.pace.event_gap;
        advance(std::max<Tick>(recording_->present().time, 0) +
                    static_cast<Tick>(std::min(ticks, static_cast<double>(never) / 2)),
                events < most_traced_events);
    }
    if (recording_->present().over() && !sought_)
        next_.motion = Motion::paused;
}

void Player::advance(Tick target, bool traced) {
    const Moment& present = recording_->present();
    do {
        timed([&] {
            const Stretch stretch = advance_to_breakpoint(*recording_, target, effort_, traced, breakpoints_);
            traced = traced && next_.happenings.size() + stretch.events.size() <= Journal::capacity;
            if (traced)
                std::ranges::copy(stretch.events, std::back_inserter(next_.happenings));
            next_.hit = stretch.hit;
        });
    } while (!next_.hit && present.time < target && !present.over() && in_time());
    if (next_.hit)
        next_.motion = Motion::paused;
    next_.continues &= traced;
    changed_ = true;
}

void Player::publish() {
    {
        const std::lock_guard lock(mutex_);
        if (!changed_ || frames_.size() >= queue_capacity)
            return;
    }
    const Moment& present = recording_->present();
    Frame frame = std::exchange(next_, {.motion = next_.motion, .orders = next_.orders, .continues = true});
    changed_ = false;
    if (!frame.continues)
        frame.happenings.clear();
    frame.seeking = sought_.has_value();
    frame.over = present.over();
    frame.fault = present.fault;
    frame.time = present.time;
    frame.furthest = recording_->furthest();
    frame.end = recording_->end();
    frame.events = present.simulation.events();
    frame.pace = next_.pace = recording_->pace();
    frame.snapshot = present.simulation.snapshot(Frame::most_tokens, Frame::most_servers);

    const Clock::time_point began = Clock::now();
    if ((frame.motion == Motion::paused && !sought_) || began >= details_due_) {
        frame.details = details_of(*recording_, interest_);
        // However dear they are, details get no more than a tenth of the time.
        details_due_ =
            began + std::max<Clock::duration>(details_period * (flat_out() ? 2 : 1), (Clock::now() - began) * 10);
    }

    std::unique_lock lock(mutex_);
    frames_.push_back(std::move(frame));
    const bool first = frames_.size() == 1;
    lock.unlock();
    if (first)
        announce_();
}

} // namespace takt::ui
