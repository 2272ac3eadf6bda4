// At a plain station an entity starts when it has arrived and a server is free (Kiefer and Wolfowitz's recursion), so
// its departure is known as it enters. A stay that lies wholly within the leap is only added up. One that reaches over
// either end is begun or ended by the blocks' own code, with the clock set to its time: their sums are linear in the
// times, so the order does not matter to them.
#include "engine/leap/leap.hpp"

#include "engine/blocks/blocks.hpp"
#include "engine/leap/calendar.hpp"
#include "engine/model/limits.hpp"

namespace takt::inline core {

class Leaper::Leap {
public:
    [[gnu::flatten]] bool leap(Run& run, Tick limit) {
        run_ = &run;
        const double pace = *run.plan->plain_pace;
        // Each stop costs something at both ends of a leap, so more of them need a longer one.
        const double events = std::clamp(64.0 * static_cast<double>(run.nodes.size()), 4096.0, 262144.0);
        begin_ = run.next_time() - 1;
        end_ = std::min(limit, begin_ + 1 + static_cast<Tick>(std::min(events / pace, longest_leap)));
        if (!draw_arrivals())
            return false;
        calendar_.open(begin_, end_, pace * static_cast<double>(end_ - begin_));
        open_stops();
        end_timers();
        for (Stop& stop : stops_)
            if (stop.kind == BlockKind::queue)
                serve_backlog(stop);
        create_entities();
        calendar_.drain([&](const Departure& one) { arrive(route(stops_[one.stop], one.entity), one.entity, one.time); },
                        [&](std::span<Departure> tied) { depart_together(tied); });
        run.now = end_;
        for (const Stop& stop : stops_)
            add_up(stop);
        return true;
    }

private:
    using Departure = Calendar::Departure;

    /// A generator, a delay, a sink, or a queue with its facility.
    struct Stop {
        BlockKind kind = BlockKind::sink;
        bool picks_link = false;
        Index node = 0;
        Index exit = 0;
        /// `none` to follow the route.
        Index next = none;
        const Formula* time = nullptr;
        /// Each server's `key`, in fours.
        std::span<Tick> servers;
        /// Those that waited at the beginning count as arrivals.
        std::size_t arrivals = 0;
        std::size_t longest_queue = 0;
        std::vector<Tick> starts;
        /// Whole stays in the queue, and whole stays at the exit.
        std::int64_t waits = 0;
        std::int64_t stays = 0;
        TickSum waited = 0;
        TickSum stayed = 0;
    };

    struct Arrival {
        Tick time;
        Index generator;

        auto operator<=>(const Arrival&) const = default;
    };

    static constexpr int server_bits = std::bit_width(most_plain_servers - 1);
    static constexpr double longest_leap = 0x1p54;

    /// A time and a server in one number, so that the least is the earliest, and of those the lowest.
    Tick key(Tick time, Tick server) const { return (time - begin_) << server_bits | server; }
    Tick time_of(Tick key) const { return begin_ + (key >> server_bits); }
    static Index server_of(Tick key) { return static_cast<Index>(key % (1 << server_bits)); }

    std::int64_t group_of(Index generator) const { return to_count(run_->plan->generators[generator].group.value()); }

    /// Lists the arrivals, and ends the leap before any that could end the run or the supply.
    bool draw_arrivals() {
        Run& run = *run_;
        std::int64_t room = limits::entities;
        for (const std::int64_t quota : run.sink_quotas)
            room = std::min(room, quota - 1);
        room -= run.alive;
        bool lives_on = run.end < never;
        due_.clear();
        for (Index g = 0; g < run.generators.size(); ++g) {
            const GeneratorState& state = run.generators[g];
            end_ = std::min(end_, state.bell_timer == 0 ? never : state.stop - 1);
            if (state.arrival_timer == 0)
                continue;
            lives_on = true;
            room -= std::min(group_of(g), limits::entities + 1);
            due_.push_back({state.next_arrival, g});
            if (const Formula& interval = run.plan->generators[g].interval;
                state.left_to_make <= group_of(g) || (interval.is_constant() && to_ticks(interval.value()) == 0))
                end_ = std::min(end_, state.next_arrival - 1);
        }
        if (room < 0 || !lives_on || end_ <= begin_)
            return false;

        arrivals_.clear();
        std::ranges::make_heap(due_, std::greater());
        while (!due_.empty() && due_[0].time <= end_) {
            std::ranges::pop_heap(due_, std::greater());
            auto& [time, g] = due_.back();
            const Formula& interval = run.plan->generators[g].interval;
            const std::int64_t group = group_of(g);
            GeneratorState& state = run.generators[g];
            const Tick others = due_.size() > 1 ? due_[0].time : never;
            do {
                arrivals_.push_back({time, g});
                const Tick next = time + read_duration(run, interval);
                if ((room -= group) < 0 || next >= never)
                    end_ = time;
                if ((state.left_to_make -= group) <= group)
                    end_ = std::min(end_, next - 1);
                time = next;
            } while (time <= end_ && time < others);
            std::ranges::push_heap(due_, std::greater());
        }
        for (const auto [time, g] : due_) {
            if (time != run.generators[g].next_arrival) {
                run.cancel(run.generators[g].arrival_timer);
                plan_arrival(run, g, time);
            }
        }
        run.events += std::ssize(arrivals_);
        return true;
    }

    void open_stops() {
        const Run& run = *run_;
        const Plan& plan = *run.plan;
        std::size_t keys = 0;
        for (const FacilityState& facility : run.facilities)
            keys += facility.servers.size() + 3;
        keys_.assign(keys, std::numeric_limits<Tick>::max());
        std::span<Tick> unused = keys_;
        stops_.resize(plan.nodes.size());
        for (Index n = 0; n < stops_.size(); ++n) {
            const NodePlan& node = plan.nodes[n];
            Stop& stop = stops_[n];
            stop.starts.clear();
            stop = {.kind = node.kind, .node = n, .exit = node.kind == BlockKind::queue ? node.only_way : n, .starts = std::move(stop.starts)};
            const NodePlan& exit = plan.nodes[stop.exit];
            stop.picks_link = exit.routing == Routing::random && !exit.links.empty();
            stop.next = exit.links.empty() ? none : exit.links[0].to;
            if (node.kind == BlockKind::delay)
                stop.time = &plan.delays[node.part];
            if (node.kind != BlockKind::queue)
                continue;
            stop.time = &plan.facilities[exit.part].time;
            stop.arrivals = stop.longest_queue = static_cast<std::size_t>(run.nodes[n].ready.size());
            const std::vector<Server>& servers = run.facilities[exit.part].servers;
            stop.servers = unused.first((servers.size() + 3) / 4 * 4);
            unused = unused.subspan(stop.servers.size());
            for (Index s = 0; s < servers.size(); ++s)
                stop.servers[s] = key(servers[s].entity == none ? begin_ : std::min(servers[s].began + servers[s].work_left, end_ + 1), s);
        }
    }

    /// Takes out of their blocks those whose work or delay began before the leap and ends in it.
    void end_timers() {
        Run& run = *run_;
        while (run.next_time() <= end_) {
            const Timer timer = run.pop_timer();
            const Index e = timer.subject();
            Entity& entity = run.entities[e];
            const NodePlan& node = run.plan->nodes[entity.node];
            run.now = timer.time;
            entity.timer = 0;
            ++run.events;
            if (node.kind == BlockKind::facility)
                run.facilities[node.part].count_completed(entity.server);
            leave(run, entity.node, e, false);
            depart(stops_[entity.node], e, timer.time);
        }
    }

    void serve_backlog(Stop& stop) {
        const ReadySet& ready = run_->nodes[stop.node].ready;
        for (Tick turn = 0; ready.size() > 0 && time_of(turn = first_turn(stop, begin_)) <= end_;) {
            const Index e = ready.lanes()[0].head(run_->entities);
            run_->now = time_of(turn);
            leave(*run_, stop.node, e, false);
            serve(stop, e, turn);
        }
    }

    void create_entities() {
        Run& run = *run_;
        const bool in_order = run.plan->arrivals_meet_nobody;
        for (const auto [time, generator] : arrivals_) {
            Stop& stop = stops_[run.plan->generators[generator].node];
            for (auto left = static_cast<std::int64_t>(run.plan->generators[generator].group.value() + 0.5); left > 0; --left) {
                const Index e = draft_entity(run, generator);
                run.now = time;
                bring_to_life(run, e);
                ++stop.stays;
                if (in_order)
                    arrive(route(stop, e), e, time);
                else
                    calendar_.add(time, e, stop.node);
            }
        }
    }

    /// Links are drawn in the order in which the stays began; then the lowest id enters first.
    void depart_together(std::span<Departure> tied) {
        for (Departure& one : tied)
            one.next = route(stops_[one.stop], one.entity);
        if (tied.size() > 1)
            std::ranges::sort(tied, {}, [&](const Departure& one) { return run_->entities[one.entity].id; });
        for (const Departure& one : tied)
            arrive(one.next, one.entity, one.time);
    }

    Index route(const Stop& from, Index e) {
        if (from.picks_link) {
            bind_link(*run_, from.exit, e);
            return run_->plan->nodes[from.exit].links[run_->entities[e].link].to;
        }
        return from.next != none ? from.next : take_step(*run_, e);
    }

    void arrive(Index n, Index e, Tick time) {
        if (n == none || stops_[n].kind == BlockKind::sink)
            return exit_model(n, e, time);
        Stop& stop = stops_[n];
        if (stop.kind == BlockKind::delay)
            return delay(stop, e, time);
        // The queue is longer than ever if the one who is that many places ahead has not started.
        const std::size_t ahead = stop.arrivals++ - stop.longest_queue;
        const Tick turn = first_turn(stop, time);
        const Tick start = time_of(turn);
        if (start > end_) [[unlikely]] {
            stop.longest_queue += ahead >= stop.starts.size() || stop.starts[ahead] > time ? 1 : 0;
            return leave_waiting(n, e, time);
        }
        ++stop.waits;
        stop.waited += static_cast<std::uint64_t>(start - time);
        record_wait(*run_, n, e, start - time, false);
        serve(stop, e, turn);
        stop.longest_queue += stop.starts[ahead] > time ? 1 : 0;
    }

    /// The key of the start of an entity that is at the head of the queue from `time`.
    Tick first_turn(const Stop& stop, Tick time) const {
        Tick best = std::numeric_limits<Tick>::max();
        const Tick earliest = key(time, 0);
        for (std::size_t four = 0; four < stop.servers.size(); four += 4)
            for (std::size_t s = four; s < four + 4; ++s)
                best = std::min(best, std::max(stop.servers[s], earliest + static_cast<Tick>(s)));
        return best;
    }

    void serve(Stop& stop, Index e, Tick turn) {
        const Tick start = time_of(turn);
        const Tick work = take_time(*run_, stop.exit, *stop.time, e);
        stop.starts.push_back(start);
        stop.servers[server_of(turn)] = key(std::min(start + work, end_ + 1), server_of(turn));
        if (start + work > end_) [[unlikely]]
            leave_working(stop.exit, e, turn, work);
        else
            pass(stop, e, start, work);
    }

    void delay(Stop& stop, Index e, Tick time) {
        const Tick length = take_time(*run_, stop.node, *stop.time, e);
        if (time + length <= end_)
            return pass(stop, e, time, length);
        run_->now = time;
        admit(*run_, stop.node, e);
        run_->entities[e].timer = run_->set_timer(time + length, Timer::delay_ends, e);
    }

    void pass(Stop& stop, Index e, Tick start, Tick length) {
        ++stop.stays;
        stop.stayed += static_cast<std::uint64_t>(length);
        depart(stop, e, start + length);
    }

    void depart(const Stop& from, Index e, Tick time) {
        const Index next = from.next != none ? from.next : run_->plan->steps[run_->entities[e].step].node;
        // The order in which entities leave the model changes nothing.
        if (!from.picks_link && (next == none || stops_[next].kind == BlockKind::sink))
            exit_model(next, e, time);
        else
            calendar_.add(time, e, from.node);
    }

    void exit_model(Index sink, Index e, Tick time) {
        run_->now = time;
        if (sink != none)
            ++run_->nodes[sink].entered;
        finish(*run_, sink != none ? sink : run_->plan->generators[0].node, e);
    }

    [[gnu::noinline]] void leave_waiting(Index n, Index e, Tick time) {
        run_->now = time;
        admit(*run_, n, e);
        enter_queue(*run_, n, e);
        line_up(*run_, n, std::exchange(run_->newcomer, none));
    }

    [[gnu::noinline]] void leave_working(Index n, Index e, Tick turn, Tick work) {
        run_->now = time_of(turn);
        admit(*run_, n, e);
        seat(*run_, run_->plan->nodes[n].part, {e, work, work}, server_of(turn));
    }

    void add_up(const Stop& stop) {
        Run& run = *run_;
        NodeState& exit = run.nodes[stop.exit];
        exit.entered += stop.stays;
        exit.left += stop.stays;
        exit.stays += stop.stays;
        exit.time_spent += stop.stayed;
        exit.inside.add_passing(stop.stayed, 0);
        run.events += stop.kind == BlockKind::generator ? 0 : stop.stays;
        if (stop.kind != BlockKind::queue)
            return;
        NodeState& queue = run.nodes[stop.node];
        queue.entered += stop.waits;
        queue.left += stop.waits;
        queue.inside.add_passing(stop.waited, static_cast<std::int64_t>(stop.longest_queue));
        FacilityState::Totals& totals = run.facilities[run.plan->nodes[stop.exit].part].totals;
        totals.completed += stop.stays;
        totals.service += stop.stayed;
        totals.times.work += stop.stayed;
    }

    Run* run_ = nullptr;
    /// The leap covers the time after `begin_`, up to and including `end_`.
    Tick begin_ = 0;
    Tick end_ = 0;
    /// By node.
    std::vector<Stop> stops_;
    std::vector<Tick> keys_;
    /// A heap of each generator's next arrival.
    std::vector<Arrival> due_;
    std::vector<Arrival> arrivals_;
    Calendar calendar_;
};

Leaper::Leaper() = default;
Leaper::Leaper(const Leaper&) {}
Leaper::~Leaper() = default;

bool Leaper::leap(Run& run, Tick limit) {
    if (!leap_)
        leap_ = std::make_unique<Leap>();
    try {
        return leap_->leap(run, limit);
    } catch (...) {
        leap_.reset(); // its calendar is not empty
        throw;
    }
}

} // namespace takt::inline core
