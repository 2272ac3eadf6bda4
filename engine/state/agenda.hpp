#pragma once

#include "engine/state/index_set.hpp"
#include "engine/state/node.hpp"
#include "engine/state/waitlist.hpp"

namespace takt::inline core {

/// What is left to do in the present instant. It is empty between instants.
///
/// A node that could make a move is awake, or parked, or listed on a waitlist that is open. So when an entity becomes
/// ready, the agenda can tell at one look whether any other move could go before its own.
class Agenda {
public:
    explicit Agenda(const Plan& plan);

    /// Whether a move of this class is sure to be the next.
    bool allows(MoveClass move_class) const { return move_class < earliest_; }
    /// Allows no move until the next is looked for. It is for whoever has more to do after offering an entity.
    void hold() { earliest_ = MoveClass::none_yet; }
    /// The same, and it takes a search to find the next.
    void call_for_search() {
        hold();
        needs_search_ = true;
    }

    [[gnu::always_inline]] void wake(Node& node) {
        if (node.anything_waits())
            wake_before_waiting(node);
    }
    /// For a node in which an entity is about to wait.
    [[gnu::always_inline]] void wake_before_waiting(Node& node) {
        if (node.is_awake)
            return;
        node.is_awake = true;
        node.next_awake = std::exchange(first_awake_, &node);
        earliest_ = std::min(earliest_, node.earliest_class);
    }

    /// Now and then it calls for a search, which unwinds the stack and watches for a loop that takes no time.
    void count_move() {
        if (--moves_to_search_ == 0) [[unlikely]] {
            moves_to_search_ = between_searches;
            counted_moves_ += between_searches;
            call_for_search();
        }
    }
    std::int64_t moves() const { return counted_moves_ + between_searches - moves_to_search_; }

    bool needs_search() const { return needs_search_ || (first_awake_ && first_awake_->next_awake); }
    /// Empties the list of those that are awake, which they form by `next_awake`. Each stays marked as awake.
    Node* take_awake() {
        earliest_ = MoveClass::impossible;
        needs_search_ = false;
        return std::exchange(first_awake_, nullptr);
    }
    /// Says that moves from this class on may be found by a search.
    void expect(MoveClass move_class) {
        earliest_ = std::min(earliest_, move_class);
        needs_search_ = true;
    }

    /// The waitlist's units are free, as far as is known.
    void open(Index waitlist, MoveClass earliest) {
        if (open_waitlists.empty() || !std::ranges::contains(open_waitlists, waitlist))
            open_waitlists.push_back(waitlist);
        expect(earliest);
    }

    void outdate(Index follower) {
        outdated_followers.set(follower, true);
        has_outdated = true;
        call_for_search();
    }

    /// The node is to be reviewed at the end of the instant.
    void review(Node& node) {
        if (!std::exchange(node.is_under_review, true))
            to_review.push_back(node.index);
    }

    /// The stock may order once nothing else can move.
    void note_low_stock(Node& stock) {
        low_stocks.set(stock.index, true);
        review(stock);
    }

    std::size_t bytes() const { return parked.bytes(); }

private:
    static constexpr std::int32_t between_searches = 256;

    Node* first_awake_ = nullptr;
    /// No move that is waiting to be found is of an earlier class.
    MoveClass earliest_ = MoveClass::impossible;
    bool needs_search_ = false;
    std::int32_t moves_to_search_ = between_searches;
    std::int64_t counted_moves_ = 0;

public:
    // For the search, and the end of the instant.

    bool has_outdated = false;
    bool repairs_may_start = false;
    std::vector<Index> to_review;
    std::vector<Index> open_waitlists;
    /// Where many nodes can move at once, most wait here until their turn comes near.
    Waitlist parked;
    /// Of the plan's followers: those to be read again, and those that have changed and are yet to be adjusted to.
    IndexSet outdated_followers;
    IndexSet changed_followers;
    /// Of nodes.
    IndexSet low_stocks;
};

inline Agenda::Agenda(const Plan& plan) : parked(plan.size()) {
    outdated_followers.resize(plan.followers.size());
    changed_followers.resize(plan.followers.size());
    low_stocks.resize(plan.size());
}

} // namespace takt::inline core
