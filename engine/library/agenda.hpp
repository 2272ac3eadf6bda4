#pragma once

#include "engine/kernel/event_set.hpp"
#include "engine/library/clock.hpp"

#include <memory>
#include <optional>

namespace takt::library {

/// Names an event, so that it can be cancelled. It may be kept for any length of time.
struct Handle {
    const Clock* clock = nullptr;
    std::uint64_t serial = 0;
    std::uint32_t slot = 0;
};

/// The kernel's event set with a clock, a time limit, data of any type and cancelling. Both styles stand on it.
template <class Data>
class Agenda {
public:
    /// Queues keep it for their statistics, also after the simulation is gone.
    const std::shared_ptr<Clock> clock = std::make_shared<Clock>();

    void set_end(double end) {
        if (end > latest_time && end != std::numeric_limits<double>::infinity())
            refuse("The end", end, "is beyond the clock's range of 4e9");
        end_ = clock->at(end, "The end");
    }

    [[gnu::always_inline]] Handle add(Tick time, Data data) {
        if (free_ == none)
            grow();
        const std::uint32_t index = free_;
        Slot& slot = slots_[index];
        slot.data.emplace(std::move(data));
        slot.serial = ++serial_;
        free_ = slot.next_free;
        due_.push({time, index});
        return {clock.get(), serial_, index};
    }

    /// False if the event has happened or was cancelled before.
    bool cancel(const Handle& event) {
        if (event.clock && event.clock != clock.get())
            throw Misuse("The event belongs to another simulation.");
        if (event.slot >= slots_.size() || slots_[event.slot].serial != event.serial || !slots_[event.slot].data)
            return false;
        slots_[event.slot].data.reset();
        if (++cancelled_ > 64 + due_.size() / 2)
            sweep();
        return true;
    }

    /// Sets the clock to the next event and gives its data. With none left in time, it sets the clock to the limit.
    std::optional<Data> take() {
        while (has_event_until(last_instant())) {
            const Due due = due_.pop();
            release(due.slot);
            if (std::optional<Data>& data = slots_[due.slot].data) {
                clock->now = due.time;
                std::optional<Data> taken(std::in_place, std::move(*data));
                data.reset();
                return taken;
            }
            --cancelled_;
        }
        clock->now = end_ < never ? end_ : clock->now;
        return std::nullopt;
    }

    bool has_event_until(Tick time) { return !due_.empty() && due_.top().time <= time; }
    /// The latest time at which an event happens.
    Tick last_instant() const { return std::min(end_, never - 1); }
    /// Drops cancelled events that are due now, and says whether another is.
    bool has_event_now() {
        for (; has_event_until(clock->now) && !slots_[due_.top().slot].data; --cancelled_)
            release(due_.pop().slot);
        return has_event_until(clock->now);
    }

    std::size_t size() const { return due_.size() - cancelled_; }

    /// In the order in which they will happen. The pointers last until the next change.
    std::vector<std::pair<Tick, const Data*>> pending() const {
        std::vector<std::pair<Tick, const Data*>> events;
        due_.for_each([&](const Due& due) {
            if (const std::optional<Data>& data = slots_[due.slot].data)
                events.emplace_back(due.time, &*data);
        });
        std::ranges::stable_sort(events, {}, [](const auto& event) { return event.first; });
        return events;
    }

private:
    static constexpr std::uint32_t none = -1;

    struct Due {
        Tick time;
        /// As wide as the time, so that both are stored at once and the event set can move them without a stall.
        std::uint64_t slot;
    };
    /// A cancelled event keeps its slot, without data, until it leaves the event set.
    struct Slot {
        std::uint64_t serial = 0;
        std::uint32_t next_free = none;
        std::optional<Data> data;
    };

    void release(std::uint32_t slot) {
        slots_[slot].next_free = free_;
        free_ = slot;
    }

    [[gnu::noinline]] void grow() {
        slots_.emplace_back();
        release(static_cast<std::uint32_t>(slots_.size() - 1));
    }

    [[gnu::noinline]] void sweep() {
        due_.remove_if([this](const Due& due) {
            if (!slots_[due.slot].data)
                release(due.slot);
            return !slots_[due.slot].data;
        });
        cancelled_ = 0;
    }

    EventSet<Due> due_;
    std::vector<Slot> slots_;
    std::uint32_t free_ = none;
    std::uint64_t serial_ = 0;
    std::size_t cancelled_ = 0;
    Tick end_ = never;
};

} // namespace takt::library
