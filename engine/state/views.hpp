#pragma once

#include "engine/state/trace.hpp"

#include <optional>
#include <string>
#include <vector>

// Plain values that show a run at one moment. Blocks, resources and types are numbered as in the plan's outline.
namespace takt {

/// Whether waits and flow times also count the entities that are still inside, by their time so far.
enum class Unfinished { left_out, counted };

struct Token {
    /// 0 if there is no entity.
    std::int64_t id = 0;
    int type = 0;
    /// Of a batch; 0 for a single entity.
    int members = 0;
    FileRow origin;

    bool operator==(const Token&) const = default;
};

inline Token token_in(const TraceEvent& event) {
    return {event.entity, event.type, event.members, event.origin};
}

struct ServerView {
    /// `halted`: it holds interrupted work, and waits for a resource or a place on duty, as it may also between two
    /// phases. `planned` is a planned stop.
    enum class State { idle, setup, working, blocked, halted, down, off_duty, loading, unloading, planned };

    State state = State::idle;
    /// On a machine that takes several at a time, the first, and their number in `members`.
    Token token;
    /// The span of the setup or work in hand, as if it were never interrupted.
    Tick began = 0;
    Tick ends = 0;

    bool operator==(const ServerView&) const = default;
};

/// All of a stock, or its part of one type.
struct StockView {
    /// 0 for all.
    int type = 0;
    double level = 0;
    double on_order = 0;
    double backlog = 0;
    /// What a gauge shows as full: the capacity, or else the most that it has held.
    double full = 0;
    std::optional<double> reorder_at = {};

    /// From 0 to 1.
    double fill() const { return level <= 0 ? 0 : level >= full ? 1 : level / full; }
    bool operator==(const StockView&) const = default;
};

struct BlockView {
    /// Since time 0; in a generator, the entities created.
    std::int64_t entered = 0;
    /// Entities in the block that are not on a server.
    std::int64_t waiting = 0;
    /// The first few of them; in a queue, the next to go comes first.
    std::vector<Token> tokens;
    /// The servers on duty, and those that hold an entity.
    std::int64_t on_duty = 0;
    std::int64_t occupied = 0;
    /// The first few servers.
    std::vector<ServerView> servers;
    /// Of a stock: all of it, and then its first few types, as many as servers are asked for.
    std::vector<StockView> stock = {};
    /// Of a seize: the entities that wait for its units in the blocks before it.
    std::int64_t outside = 0;
    /// In a transport, the first few of its units, or else of those who walk. A unit on its way to fetch is in `setup`,
    /// and one on a break is `planned`.
    std::vector<ServerView> carriers;

    bool operator==(const BlockView&) const = default;
};

struct ResourceView {
    std::int64_t units = 0;
    std::int64_t in_use = 0;

    bool operator==(const ResourceView&) const = default;
};

/// One unit of a resource whose units are told apart.
struct UnitView {
    /// `repairing` is in use without an entity.
    enum class State { idle, in_use, repairing, resting, off_duty };

    int resource = 0;
    int number = 0;
    State state = State::idle;
    /// Whom it was taken for, and where; -1 if it is not in use.
    Token token;
    int block = -1;

    bool operator==(const UnitView&) const = default;
};

/// An entity on a conveyor, so many metres from its start.
struct RiderView {
    Token token;
    double position = 0;

    bool operator==(const RiderView&) const = default;
};

struct BeltView {
    enum class State { running, blocked, down, off_duty };

    int block = 0;
    State state = State::running;
    /// In metres.
    double length = 0;
    double item = 0;
    std::int64_t places = 0;
    /// The foremost first.
    std::vector<RiderView> riders;

    bool operator==(const BeltView&) const = default;
};

/// A unit of a resource that moves, or an entity that walks.
struct TravellerView {
    /// `stopped` is a break or charging, with the way there.
    enum class State { idle, in_use, stopped, off_duty };

    /// Its present one, or else its last: it then stands at `to`.
    Journey journey;
    State state = State::in_use;
    /// What it carries, or the entity that walks.
    Token load;

    bool operator==(const TravellerView&) const = default;
};

struct Snapshot {
    Tick now = 0;
    std::int64_t alive = 0;
    std::vector<BlockView> blocks;
    std::vector<ResourceView> resources;
    std::vector<double> variables;
    /// These three are left empty if no tokens are asked for.
    std::vector<BeltView> belts;
    std::vector<TravellerView> travellers;
    std::vector<Traffic> traffic;

    bool operator==(const Snapshot&) const = default;
};

/// Of a queue or machine group.
struct QueueLength {
    int block = 0;
    std::int64_t now = 0;
    /// The greatest settled length since the lengths were last taken.
    std::int64_t peak = 0;
};

struct EntityView {
    Token token;
    int block = 0;
    Tick born = 0;
    /// Priority, attributes, held resources and the rest of its route, as names and texts.
    std::vector<std::pair<std::string, std::string>> facts;
    /// What it is doing or why it waits, as a sentence.
    std::string status;
};

struct PendingEvent {
    Tick time = 0;
    /// -1 for a schedule's change.
    int block = -1;
    Token token;
    /// Such as "work ends".
    std::string what;
};

/// `count` waits lay between `from` and `to`. Zero waits have a bin of their own, from 0 to 0.
struct WaitBin {
    Tick from = 0;
    Tick to = 0;
    std::int64_t count = 0;
};

} // namespace takt
