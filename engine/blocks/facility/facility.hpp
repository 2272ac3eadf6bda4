#pragma once

#include "engine/blocks/facility/servers.hpp"

#include <unordered_map>

namespace takt::inline core {

/// Servers that take entities through their phases. An entity that cannot go on with them stays inside: `halted` on its
/// server, or else `displaced` from it.
///
/// A server may take a load of several entities. The first stands for all, and the others are its riders.
class Facility final : public NodeOf<Facility, FacilityPlan> {
public:
    /// An entity that enters by this port rides with the next that enters by port 0.
    static constexpr Index rider_port = 1;

    explicit Facility(const FacilityPlan& own);

    // facility.cpp: taking an entity, working and letting it go

    bool accepts(Run& run, Entity& entity, Index) override;
    bool may_accept_any() const override { return plan->preempts || servers.spare() > 0 || !ready.empty(); }
    void enter(Run& run, Entity& entity, Index port) override;
    void on_timer(Run& run, Entity& entity) override;

    bool takes_plain_path(const Run& run) const { return is_plain && is_steady_ && !run.tracing; }

    [[gnu::always_inline]] void leave(Run& run, Entity& entity, Path path = Path::general,
                                      Server::State from = Server::blocked) {
        inside.add_untimed(-1);
        Server& server = servers[std::exchange(entity.server, none)];
        if (path == Path::plain)
            return servers.vacate(server, from, run.now);
        if (server.is_stopped() || takes_loads_) [[unlikely]]
            return leave_stopped_or_shared(run, entity, server);
        run.note(TraceEvent::Kind::freed, index, &entity, server.number);
        servers.vacate(server, from, run.now);
        note_change(run);
    }

    /// Puts an entity that has been admitted on a free server, and starts its work. The plan must have one phase.
    [[gnu::always_inline]] void start_simple_work(Run& run, Entity& entity, Server& server, Tick work,
                                                  Path path = Path::general) {
        entity.server = server.number;
        servers.seat(server, entity);
        server.phases[Phase::work] = {work, work};
        servers.shift(server, Server::idle, Server::work, run.now);
        if (path == Path::general)
            run.note(TraceEvent::Kind::work_started, index, &entity, server.number);
        work_on(run, entity, server);
    }

    /// The server's entity has done its last phase, which counted as `from`.
    void complete(Server& server, Server::State from, Tick now) {
        servers.shift(server, from, Server::blocked, now);
        count_work(server);
    }

    // phases.cpp: setups, loading and unloading, and the units that they use

    bool has_server_set_up_for(Run& run, const Entity& entity) const override;
    const Claims& units_in_use_by(const Entity& entity) const override;

    // shifts.cpp

    void begin(Run& run) override { adjust(run); }
    bool follow(Run& run) override;
    void adjust(Run& run) override;
    void review(Run& run) override;
    std::int64_t working_servers() const override { return servers.on_duty_and_up(); }
    std::pair<TickSum, TickSum> duty_time(const Run& run) const override {
        const ServerTimes times = servers.times(run.now);
        return {times.duty - times.overtime, times.overtime};
    }

    // stops.cpp

    void on_own_timer(Run& run, const Timer& timer) override;
    bool start_repair(Run& run, Index server) override;

    // interruptions.cpp

    const Lane* interruptible_work() const override { return &interruptible_; }
    void interrupt(Run& run, Entity& entity, bool is_preempted) override;
    Tick stand_still(Run& run, Entity& entity) override;
    void go_on(Run& run, Entity&, Tick, Tick) override { announce_change(run); }
    Move other_move(Run& run) override;
    void make_other_move(Run& run, const Move& move) override;

    // waits.cpp: what it says of itself

    Needs needs_to_enter(const Run& run, const Entity& entity, Index) const override;
    Wait waits_for(const Run& run, const Entity& entity) const override;
    void for_each_held(const Run& run, const std::function<void(const Entity&)>& visit) const override;
    Occupants occupants_for(const Run& run, const Entity& entity) const override;
    std::vector<Stoppage> stoppages(const Run& run) const override;
    std::string why_full(const Run& run) const override;
    std::string why_not_gone(Run&, const Entity&, const std::string& reasons) override;
    std::string_view timer_text(const Run& run, const Timer& timer) const override;
    void show(const Run& run, BlockView& view, std::size_t most_servers) const override;
    double read(Index member) const override;
    Range range_of(Index member, bool may_enter, bool may_leave) const override;
    bool may_stir(const Run&) const override {
        return anything_waits() || servers.occupied() > servers.count(Server::blocked);
    }

    void clear_own_statistics(Tick now) override;
    std::size_t further_bytes() const override;

private:
    /// What an entity brings to a server. It has no setup, which is the server's own.
    struct Job {
        std::array<Work, Phase::count> phases;
        std::vector<Index> riders;
    };

    /// The clocks of one server's stops, as they stood when its two countdowns had these values.
    struct StopClocks {
        Tick to_failure = never;
        std::int64_t pieces_left = unlimited;
        /// By stop: the working time or pieces that are left, or for one at set times, when it was last due.
        std::vector<std::int64_t> values;
    };

    void count_work(const Server& server) {
        ++completed;
        service += static_cast<std::uint64_t>(server.phases[Phase::work].whole);
    }

    /// The work lasts until it is done, or a stop falls due.
    [[gnu::always_inline]] void work_on(Run& run, Entity& entity, Server& server) {
        server.began = run.now;
        if (const Tick spell = std::min(server.phases[Phase::work].left, server.to_failure); spell > 0) [[likely]]
            run.timers.set(entity, run.now + spell);
        else
            end_spell(run, entity);
    }

    /// An entity has left, or a phase has ended.
    void note_change(Run& run) {
        if (has_other_moves) [[unlikely]]
            run.agenda.wake(*this);
        if (counts_waiting) [[unlikely]]
            run.agenda.review(*this);
    }

    [[gnu::noinline]] void enter_with_features(Run& run, Entity& entity, Index port);
    [[gnu::noinline]] bool accepts_or_enlists(Run& run, Entity& entity);
    [[gnu::noinline]] void end_spell(Run& run, Entity& entity);
    [[gnu::noinline]] void stop_using_and_finish_plainly(Run& run, Entity& entity, Server& server);
    void finish_plainly(Run& run, Entity& entity, Server& server);
    [[gnu::noinline]] void block(Run& run, Entity& entity, Server& server);
    /// To be called after a change to anything that `is_steady_` tells of.
    void review_steadiness() {
        is_steady_ = has_one_phase_ && !has_other_moves && !counts_waiting && servers.stopped() == 0;
    }
    void finish(Run& run, Entity& entity, Server& server, Server::State from);
    [[gnu::noinline]] void finish_with_stop_or_riders(Run& run, Entity& entity, Server& server);
    [[gnu::noinline]] void leave_stopped_or_shared(Run& run, Entity& entity, Server& server);
    void note_on(Run& run, TraceEvent::Kind kind, const Entity& entity, const Server& server);
    /// To be called after any change to the servers, but for an entity's entering or leaving in the usual way.
    void announce_change(Run& run);

    double setup_wanted_by(Run& run, const Entity& entity) const;
    bool needs_setup(const Server& server, double wanted) const;
    Index best_free_server(double wanted) const;
    const Formula& setup_time(const Server& server, double wanted) const;
    Phase::Kind first_phase(Run& run, const Entity& entity) const;
    const Claims& units_to_begin(Run& run, const Entity& entity) const;
    [[gnu::noinline]] void seat(Run& run, Entity& entity, Server* vacated, Job job);
    [[gnu::noinline]] void seat(Run& run, Entity& entity, Server& server, double wanted, Job job);
    void begin_using(Run& run, Entity& entity, Server& server);
    Phase::Kind next_phase(const Server& server, std::size_t from) const;
    void start_phase(Run& run, Entity& entity, Server& server);
    [[gnu::noinline]] bool await_units(Run& run, Entity& entity, Server& server);
    [[gnu::noinline]] void run_phase(Run& run, Entity& entity, Server& server);
    [[gnu::noinline]] void end_phase(Run& run, Entity& entity, Server& server);
    void wait_for_phase(Run& run, Entity& entity, Server& server);
    void stop_using(Run& run, Entity& entity, const Server& server, Phase::Kind next);

    void add_server(Run& run);
    void wind_clocks(Server& server);
    void restart_clock(Run& run, Server& server, Index stop, bool is_first);
    [[gnu::noinline]] void reach_due_stop(Run& run, Entity& entity, Server& server);
    void begin_due_stop(Run& run, Server& server);
    void begin_stop(Run& run, Server& server, Index stop);
    void end_stop(Run& run, Server& server);
    bool awaits_repair(const Run& run, const Server& server) const;

    void halt(Run& run, Entity& entity, Server& server, bool keeps_units = false);
    void wait_to_resume(Run& run, Lane& lane, Entity& entity);
    std::int64_t spare_for(const Entity& entity) const;
    bool outranks_some_work(const Run& run, const Entity& entity) const {
        return !interruptible_.empty() && run.entities[interruptible_.head(run.entities)].priority < entity.priority;
    }
    Index loser_of_server(const Run& run, const Entity& entity) const;
    bool choose_victims(Run& run, const Entity& entity, FewIndices& victims) const;
    [[gnu::noinline]] Server* make_room(Run& run, const Entity& entity);
    bool can_go_on(Run& run, const Entity& halted);
    const Entity& first_of_load(const Run& run, const Entity& entity) const;

    bool has_simple_work_;
    bool takes_loads_;
    /// It has one phase, no server is stopped, no work waits to go on, and no entities are counted as waiting.
    bool is_steady_;
    /// The work is simple, and nothing else happens as an entity enters.
    bool enters_plainly_;
    bool has_one_phase_;
    Formula time_;
    /// Since when some server has stood idle for lack of units.
    Tick short_of_units_since_ = never;

public:
    /// Since the warm-up.
    std::int64_t completed = 0;
    TickSum service = 0;
    Servers servers;
    std::int64_t preempted = 0;
    std::int64_t failures = 0;

private:
    /// Entities in a phase, the first to give way first. It is kept only if any may have to.
    Lane interruptible_;
    /// Those that wait to go on, the best claim first: on a server that is not stopped, and without a server.
    Lane halted_;
    Lane displaced_;
    /// By entity.
    std::unordered_map<Index, Job> displaced_jobs_;
    /// By server, if it has stops, or takes loads. The rider that is to leave first stands last.
    std::vector<StopClocks> clocks_;
    std::vector<std::vector<Index>> riders_;
    /// Those that have entered ahead of the first of their load.
    std::vector<Index> boarding_;
};

} // namespace takt::inline core
