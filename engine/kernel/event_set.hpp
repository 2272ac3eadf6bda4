#pragma once

#include "engine/kernel/time.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <vector>

namespace takt {

/// Pending events, earliest first, and those of one time in the order in which they were added.
/// `Event` is a small value with a member `time`, which is not negative.
///
/// The nearest events lie in a short sorted array, which for most models is all there is. When that gets long, events
/// wait unsorted in a radix wheel: by the highest base-64 digit in which their time differs from `base_`. The first
/// bucket is spread out or sorted when its turn comes, so the cost of an event hardly depends on how many there are.
template <class Event>
class EventSet {
public:
    bool empty() const { return head_ == tail_ && far_size_ == 0; }
    std::size_t size() const { return tail_ - head_ + far_size_; }

    void push(Event event) {
        if (event.time >= horizon_ || near_.begin() + tail_ == near_.end()) [[unlikely]]
            return push_with_no_room_near(event);
        if (insert_near(event) > longest_shift) [[unlikely]]
            spill();
    }

    /// The same, but quicker for one that is among the first of many.
    void push_soon(Event event) {
        if (head_ == 1 || tail_ - head_ < 8 || event.time >= near_[(head_ + tail_) / 2].time)
            return push(event);
        Event* place = &near_[--head_];
        for (; place[1].time <= event.time; ++place)
            *place = place[1];
        *place = event;
    }

    /// The set must not be empty.
    const Event& top() {
        if (head_ == tail_)
            refill();
        return near_[head_];
    }

    Event pop() {
        top();
        return pop_sorted();
    }

    // The same two, for when the next event is known to be sorted in. It is after a call of `top`.

    bool has_sorted() const { return head_ != tail_; }
    const Event& top_sorted() const { return near_[head_]; }
    Event pop_sorted() {
        const Event event = near_[head_];
        near_[head_++].time = 0;
        return event;
    }

    /// Straight after a `pop`: whether another event has the same time.
    bool has_more_at(Tick time) const { return head_ != tail_ && near_[head_].time == time; }

    /// An event that comes soon, or null; for prefetching.
    const Event* upcoming(std::size_t ahead) const { return head_ + ahead < tail_ ? &near_[head_ + ahead] : nullptr; }

    /// Events of one time are visited in their order; otherwise there is none.
    template <class Visit>
    void for_each(Visit visit) const {
        std::for_each(near_.begin() + head_, near_.begin() + tail_, visit);
        for (const auto& bucket : buckets_)
            std::ranges::for_each(bucket, visit);
    }

    /// Cancelled events are best left in place and swept out now and then: this takes time for every event.
    template <class Predicate>
    void remove_if(Predicate unwanted) {
        tail_ = static_cast<std::size_t>(std::remove_if(near_.begin() + head_, near_.begin() + tail_, unwanted) -
                                         near_.begin());
        for (int level = 0; level < levels; ++level) {
            for (std::uint64_t left = occupied_[level]; left != 0; left &= left - 1) {
                std::vector<Event>& bucket = buckets_[level * digits + std::countr_zero(left)];
                far_size_ -= std::erase_if(bucket, unwanted);
                occupied_[level] ^= bucket.empty() ? left & -left : 0;
            }
        }
        if (far_size_ == 0)
            horizon_ = beyond;
    }

    void clear() {
        if (far_size_ > 0)
            std::ranges::for_each(buckets_, &std::vector<Event>::clear);
        occupied_ = {};
        head_ = tail_ = 1;
        far_size_ = 0;
        horizon_ = beyond;
    }

private:
    static constexpr int digit_bits = 6;
    static constexpr int digits = 1 << digit_bits;
    static constexpr int levels = 11;
    static constexpr std::size_t longest_shift = 40;
    static constexpr std::size_t largest_sorted_bucket = 20;
    static constexpr std::size_t largest_kept_bucket = 256;
    static constexpr Tick beyond = std::numeric_limits<Tick>::max();

    /// Returns the number of events that it had to pass.
    std::size_t insert_near(const Event& event) {
        Event* const last = near_.data() + tail_++;
        Event* place = last;
        for (; place[-1].time > event.time; --place)
            *place = place[-1];
        *place = event;
        return static_cast<std::size_t>(last - place);
    }

    [[gnu::noinline]] void push_with_no_room_near(Event event) {
        if (event.time >= horizon_)
            return push_far(event);
        make_room();
        insert_near(event);
    }

    [[gnu::noinline]] void make_room() {
        if (head_ > 1)
            std::copy(near_.begin() + head_, near_.begin() + tail_, near_.begin() + 1);
        tail_ -= head_ - 1;
        head_ = 1;
        near_.resize(std::max({near_.size(), 2 * tail_, std::size_t{256}}));
    }

    void push_far(const Event& event) {
        const int level = (std::bit_width(static_cast<std::uint64_t>(event.time ^ base_) | 1) - 1) / digit_bits;
        const auto digit = static_cast<int>(event.time >> (level * digit_bits)) & (digits - 1);
        buckets_[level * digits + digit].push_back(event);
        occupied_[level] |= std::uint64_t{1} << digit;
        ++far_size_;
    }

    /// Moves the sorted array into the wheel.
    [[gnu::noinline]] void spill() {
        const Tick earliest = near_[head_].time;
        std::vector<Event> events(near_.begin() + head_, near_.begin() + tail_);
        if (far_size_ == 0 || earliest < base_) {
            for (const auto& bucket : buckets_)
                events.insert(events.end(), bucket.begin(), bucket.end());
            clear();
            base_ = earliest;
        }
        buckets_.resize(std::size_t{levels} * digits);
        head_ = tail_ = 1;
        horizon_ = base_;
        for (const Event& event : events)
            push_far(event);
    }

    [[gnu::noinline]] void refill() {
        head_ = tail_ = 1;
        while (tail_ == head_) {
            int level = 0;
            while (occupied_[level] == 0)
                ++level;
            const int digit = std::countr_zero(occupied_[level]);
            occupied_[level] &= occupied_[level] - 1;
            std::vector<Event>& bucket = buckets_[level * digits + digit];
            const Tick last_offset = (Tick{1} << (level * digit_bits)) - 1;
            base_ = bucket.front().time & ~last_offset;
            far_size_ -= bucket.size();
            if (level == 0 || bucket.size() <= largest_sorted_bucket) {
                near_.resize(std::max(near_.size(), bucket.size() + 1));
                for (const Event& event : bucket)
                    insert_near(event);
                horizon_ = far_size_ == 0 ? beyond : base_ + last_offset + 1;
            } else {
                for (const Event& event : bucket)
                    push_far(event);
            }
            // Each bucket has its turn at being large, so together they would keep many times the memory needed.
            if (bucket.capacity() > largest_kept_bucket)
                bucket = std::vector<Event>();
            bucket.clear();
        }
    }

    /// The first, and the one before `head_`, have the time 0 and so end any search.
    std::vector<Event> near_{Event()};
    std::size_t head_ = 1;
    std::size_t tail_ = 1;
    /// Earlier events are in `near_`, all others in the wheel.
    Tick horizon_ = beyond;
    Tick base_ = 0;
    std::size_t far_size_ = 0;
    std::vector<std::vector<Event>> buckets_;
    std::array<std::uint64_t, levels> occupied_{};
};

} // namespace takt
