#pragma once

#include "engine/blocks/delay/delay.hpp"
#include "engine/blocks/facility/facility.hpp"
#include "engine/blocks/queue/queue.hpp"
#include "engine/blocks/sink/sink.hpp"
#include "engine/leap/plain.hpp"
#include "engine/leap/travellers.hpp"

namespace takt::inline core {

/// When work starts and on which server, in one number: the least is the earliest, and of those the lowest server.
class Turn {
public:
    static constexpr int server_bits = std::bit_width(most_plain_servers - 1);

    /// Later than any other.
    Turn() = default;
    Turn(Tick time, std::size_t server) : bits_(time << server_bits | static_cast<Tick>(server)) {}

    Tick time() const { return bits_ >> server_bits; }
    Index server() const { return static_cast<Index>(bits_ & ((1 << server_bits) - 1)); }

    /// Of an entity that is at the head of the queue from `time`. `servers` says when each is free.
    /// A `Width` above 0 is their number, so that the loop is unrolled; otherwise they are padded.
    template <std::size_t Width>
    static Turn first(const std::vector<Turn>& servers, Tick time) {
        const Tick earliest = Turn(time, 0).bits_;
        const auto of = [&](std::size_t s) { return std::max(servers[s].bits_, earliest + static_cast<Tick>(s)); };
        Turn best;
        for (std::size_t s = 0; s < (Width > 0 ? Width : 4); ++s)
            best.bits_ = s == 0 ? of(s) : std::min(best.bits_, of(s));
        for (std::size_t s = 4; Width == 0 && s < servers.size(); s += 2)
            best.bits_ = std::min(best.bits_, std::min(of(s), of(s + 1)));
        return best;
    }

private:
    Tick bits_ = std::numeric_limits<Tick>::max();
};

/// What a leap keeps for a node: a generator, a delay, a sink, or a queue together with its facility.
struct alignas(256) Stop {
    struct Coming {
        Tick time;
        Index leg;
    };

    struct Visit {
        Tick arrival;
        /// After the end of the leap if it is still waiting then.
        Tick start;
        Index type;
    };

    /// Lays it out for a leap, with its servers as they are at the beginning.
    void open(Run& run, Index n, Tick begin, Tick length);
    /// Adds the whole stays to the run's statistics. The clock must be at the end of the leap.
    void add_up(Run& run, const Travellers& travellers, Tick length) const;

    BlockKind kind = BlockKind::sink;
    bool picks_link = false;
    /// It is a sink, to which the order of arrivals is nothing, or a station on a line.
    bool needs_no_calendar = false;
    Index node = 0;
    /// The node that entities leave it from.
    Index exit = 0;
    /// `none` to follow the route.
    Index next = none;
    const Formula* own_time = nullptr;
    /// Null unless its own time is drawn.
    Durations* durations = nullptr;
    /// When each is free, padded to an even number of four or more.
    std::vector<Turn> servers;

    /// If it needs no calendar.
    Scratch<Coming> coming;
    /// In the order of the queue. The first `backlog` were waiting when the leap began.
    Scratch<Visit> visits;
    std::size_t backlog = 0;
    /// Those that wait all through the leap. They stand after the backlog, but have no visit.
    std::int64_t stranded = 0;
    /// Whole stays at the exit. A facility's cannot overflow the short sum.
    std::int64_t stays = 0;
    Tick worked = 0;
    TickSum delayed = 0;
};

} // namespace takt::inline core
