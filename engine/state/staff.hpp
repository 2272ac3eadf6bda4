#pragma once

#include "engine/state/entities.hpp"
#include "engine/state/index_set.hpp"

#include <map>

// Who has which units, in a run that does more than count them.
namespace takt::inline core {

/// Whom units are given to, and at which node.
struct Taker {
    enum Use : std::uint8_t { work, seized, repair };

    Use use = work;
    Index node = none;
    /// An entity; for a repair, a server.
    Index holder = none;
};

/// Units that were given out: one of a resource that is numbered, or any number of another.
struct Grant : Units {
    Index unit = none;
    /// The resource or team that was asked for.
    Index claimed = none;
};
using Grants = std::vector<Grant>;

/// One unit of a resource that is numbered.
struct Unit {
    enum State : std::uint8_t { idle, in_use, resting };

    State state = idle;
    /// The last to take it.
    Taker taker;
    /// When it was taken, or its break began.
    Tick since = 0;
    /// Of the plan's breaks, the last that began, and a bit for each that has fallen due but not begun.
    Index rest = none;
    std::uint32_t due = 0;
    /// By break: the time in use or the uses that are left, or for one at set times, when it was last due.
    std::vector<std::int64_t> clocks;
};

struct Roster {
    bool is_numbered = false;
    /// All that have ever been on duty.
    std::vector<Unit> units;
    /// The units that are idle, on duty or not. Of a team, the positions of the members that have one free.
    IndexSet idle;
};

/// An entity that stands still, because a seize has taken units from it.
struct Loan {
    Index entity;
    /// The seize that will give them back.
    Index lender;
    Tick began;
    Grants lost;
    bool was_ready = false;
    /// The entity's own, and the time of its timer.
    Tick since = 0;
    Tick due = never;
    /// The seize at which it had them, to which those that move go back.
    Index seized_at = none;
};

class Staff {
public:
    explicit Staff(const Plan& plan);

    Roster& operator[](Index resource) { return rosters_[resource]; }
    const Roster& operator[](Index resource) const { return rosters_[resource]; }

    /// In the order in which they were given. The reference may not outlast a call for another taker.
    Grants& grants(const Taker& taker);
    std::span<const Grant> held_by(Index entity, Taker::Use use) const {
        return entity < by_entity_.size() ? by_entity_[entity][use] : std::span<const Grant>();
    }

    /// Null unless the entity stands still.
    const Loan* loan_of(const Entity& entity) const {
        const auto found = std::ranges::find(loans, entity.index, &Loan::entity);
        return found == loans.end() ? nullptr : &*found;
    }

    std::size_t bytes() const;

    std::vector<Loan> loans;
    /// Resources and units whose break may be able to begin.
    std::vector<std::pair<Index, Index>> due_to_rest;

private:
    std::vector<Roster> rosters_;
    /// For work, and seized. Only as far as any has had units.
    std::vector<std::array<Grants, 2>> by_entity_;
    /// By node and server.
    std::map<std::pair<Index, Index>, Grants> by_repair_;
};

} // namespace takt::inline core
