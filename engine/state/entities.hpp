#pragma once

#include "engine/plan/plan.hpp"
#include "engine/state/trace.hpp"

#include <cassert>
#include <utility>

namespace takt::inline core {

template <class Element>
std::size_t bytes_of(const std::vector<Element>& elements) {
    return elements.size() * sizeof(Element);
}

struct Entity {
    /// The id of one that an on-demand generator has ready but has not yet created. It is last among equals.
    static constexpr std::int64_t draft = std::numeric_limits<std::int64_t>::max();

    bool is_draft() const { return id == draft; }
    bool is_batch() const { return batch != none; }
    bool is_ready() const { return lane != none; }

    std::int64_t id = 0;
    Tick born = 0;
    /// When it entered its block, and when its present wait began, if it waits.
    Tick entered = 0;
    Tick since = 0;
    /// Of the present step of its route, until a block spends it.
    Tick step_time = no_time;
    double priority = 0;
    /// In a lane, entities go by the lowest rank, then the earliest `since`, then the lowest `order`.
    double rank = 0;
    std::int64_t order = 0;

    /// Its own place in the pool.
    Index index = none;
    /// `none` while that place is free.
    Index node = none;
    /// The link that it is bound to, if any; without links, the node among the alternatives of its next step.
    Index link = none;
    /// Of its node's ready set; `none` unless it waits there to leave.
    Index lane = none;
    /// Its neighbours in a lane's list; or `in_heap`, and its position there.
    Index previous = none;
    Index next = none;
    Index server = none;
    /// If it carries a batch, which.
    Index batch = none;
    Index type = 0;
    /// The next step of its route, in Plan::steps.
    Index step = 0;
    /// The stamp of the timer that it waits for, or 0. A timer with another stamp has been cancelled.
    std::uint32_t timer = 0;
    /// It has begun a step of its route, and not yet done that step's work.
    bool is_in_step = false;
    /// The `next` and `when` that lead to `step` have been applied.
    bool is_settled = false;
    bool holds_units = false;
};

/// The pool in which a run's entities live. What must outlast a move names them by index, so that a run can be copied.
class Entities {
public:
    explicit Entities(const Slots& slots) : layout_(slots) {}

    Entity& operator[](Index e) { return assert(e < all_.size()), all_[e]; }
    const Entity& operator[](Index e) const { return assert(e < all_.size()), all_[e]; }

    /// A blank one. References to others may not outlast this call. Throws std::length_error past the limit.
    Entity& add() {
        if (first_free_ == none) [[unlikely]]
            grow();
        const Index e = first_free_;
        Entity& entity = all_[e];
        first_free_ = entity.next;
        entity = {.index = e};
        for (double& value : slots_of(entity))
            value = unset;
        return entity;
    }

    /// The same in all but that it holds nothing and carries nobody.
    Entity& add_like(Index e);

    void remove(Entity& entity) {
        assert(entity.node != none && !entity.is_ready() && entity.timer == 0);
        entity.node = none;
        entity.next = std::exchange(first_free_, entity.index);
    }

    const Slots& layout() const { return layout_; }
    double& slot(const Entity& entity, Index n) { return slots_[std::size_t{entity.index} * layout_.count + n]; }
    double slot(const Entity& entity, Index n) const { return slots_[std::size_t{entity.index} * layout_.count + n]; }

    /// The slot holds it bit for bit. No row has the bits of `unset`.
    FileRow file_row_of(const Entity& entity) const {
        return layout_.file_row == none || is_unset(slot(entity, layout_.file_row))
                   ? FileRow()
                   : std::bit_cast<FileRow>(slot(entity, layout_.file_row));
    }

    /// What it had waited when it was created, until a queue has counted that.
    Tick earlier_wait_of(const Entity& entity) const {
        return layout_.earlier_wait == none || is_unset(slot(entity, layout_.earlier_wait))
                   ? 0
                   : std::bit_cast<Tick>(slot(entity, layout_.earlier_wait));
    }

    /// All places, the free ones too.
    std::span<const Entity> places() const { return all_; }
    /// With many entities, waiting for their memory takes most of the time unless it is asked for early.
    bool is_beyond_cache() const { return is_large_; }
    void prefetch(Index e) const {
        __builtin_prefetch(&all_[e].id);
        __builtin_prefetch(&all_[e].order);
        __builtin_prefetch(&all_[e].timer);
    }

    std::size_t bytes() const { return bytes_of(all_) + bytes_of(slots_); }

private:
    std::span<double> slots_of(const Entity& entity) {
        return {slots_.data() + std::size_t{entity.index} * layout_.count, layout_.count};
    }
    void grow();

    std::vector<Entity> all_;
    Index first_free_ = none;
    bool is_large_ = false;
    Slots layout_;
    std::vector<double> slots_;
};

} // namespace takt::inline core
