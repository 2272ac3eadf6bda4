#pragma once

#include "engine/blocks/facility/servers.hpp"
#include "engine/blocks/kind.hpp"

#include <map>

namespace takt::inline core {

/// `key` and `label` are those of the number of servers.
FieldList working_fields(std::string_view key, std::string_view label);
const FigureList& facility_figures();

struct FacilityPlan final : NodePlan {
    /// In the order of the field's choices.
    enum class Preempt : std::uint8_t { no, resume, restart };

    void compile(Fields& fields) override;
    void wire(const Plan& plan) override;
    std::unique_ptr<Node> make_node(const Plan&) const override;

    /// Its servers are fixed, and nothing takes their time but the work.
    bool only_works() const { return servers.is_constant() && claims.empty() && !has_setup && !between && !preempts; }

    Formula servers;
    /// The most that it can ever have.
    std::int64_t most = unlimited;
    bool has_setup = false;
    Formula setup;
    std::map<std::pair<Index, Index>, Formula> setup_table;
    Formula between, repair;
    bool fails_by_calendar = false;
    Claims repair_claims;
    Preempt preempt = Preempt::no;
    /// The least priority that pre-empts.
    double preempt_from = -std::numeric_limits<double>::infinity();

private:
    void compile_setup(Fields& fields);
    void compile_failures(Fields& fields);
};

/// Servers that take entities through setup and work. An entity whose work is interrupted stays inside: `halted` on a
/// server that has failed, or else `displaced` from its server.
class Facility final : public NodeOf<Facility, FacilityPlan> {
public:
    explicit Facility(const FacilityPlan& own);

    // facility.cpp: taking an entity through its work

    bool accepts(Run& run, Entity& entity, Index) override;
    void enter(Run& run, Entity& entity, Index) override;
    void on_timer(Run& run, Entity& entity) override;

    void leave(Run& run, Entity& entity) {
        inside.add_untimed(-1);
        Server& server = servers[std::exchange(entity.server, none)];
        run.note(TraceEvent::Kind::freed, index, &entity, server.number);
        servers.vacate(server, Server::blocked, run.now);
        if (server.is_down || has_other_moves || counts_waiting) [[unlikely]]
            announce_change(run);
    }

    /// Puts an entity that has been admitted on a free server, and starts its setup or work.
    void seat(Run& run, Entity& entity, Server& server, Work job);

    /// The server's work has been done to its end.
    void complete(Server& server, Tick now) {
        servers.shift(server, Server::work, Server::blocked, now);
        ++completed;
        service += static_cast<std::uint64_t>(server.job.whole);
    }

    // shifts.cpp

    void begin(Run& run) override { adjust(run); }
    bool follow(Run& run) override;
    void adjust(Run& run) override;
    void review(Run& run) override;
    std::int64_t working_servers() const override { return servers.on_duty_and_up(); }

    // failures.cpp

    void on_own_timer(Run& run, const Timer& timer) override;
    bool start_repair(Run& run, Index server) override;

    // interruptions.cpp

    const Lane* interruptible_work() const override { return &interruptible_; }
    void interrupt(Run& run, Entity& entity, bool is_preempted) override;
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
    std::size_t further_bytes() const override { return servers.bytes() + displaced_jobs_.size() * 8 * sizeof(Work); }

private:
    /// The detail of a stoppage timer is twice the server's number, plus this.
    enum Stop : Index { fails, is_repaired };

    bool can_start(const Run& run) const;
    Server& best_free_server(Index type);
    void prepare_setup(Run& run, const Entity& entity, Server& server);
    void go_on(Run& run, Entity& entity, Server& server);
    void start_work(Run& run, Entity& entity, Server& server);
    void end_work(Run& run, Entity& entity, Server& server);
    void end_work_with_failure(Run& run, Entity& entity, Server& server);
    void start_using(Run& run, Entity& entity, const Server& server);
    void stop_using(Run& run, Entity& entity);
    /// To be called after any change to the servers, but for an entity's entering or leaving in the usual way.
    void announce_change(Run& run);

    void fail(Run& run, Server& server);
    void end_repair(Run& run, Server& server);
    void renew(Run& run, Server& server);
    bool awaits_repair(const Run& run, const Server& server) const;

    void halt(Run& run, Entity& entity, Server& server);
    void wait_to_resume(Run& run, Lane& lane, Entity& entity);
    std::int64_t spare_for(const Entity& entity) const;
    bool choose_victims(const Run& run, const Entity& entity, FewIndices& victims) const;
    Server* make_room(Run& run, const Entity& entity);

    /// Its work uses units or can be interrupted, or it has setups.
    bool has_features_;
    Formula time_;

public:
    /// Since the warm-up.
    std::int64_t completed = 0;
    TickSum service = 0;
    Servers servers;
    std::int64_t preempted = 0;
    std::int64_t failures = 0;

private:
    /// Entities in setup or at work, the first to give way first. It is kept only if any may have to.
    Lane interruptible_;
    /// Those that wait to go on, the best claim first: on a server that has been repaired, and without a server.
    Lane halted_;
    Lane displaced_;
    /// By entity.
    std::map<Index, Work> displaced_jobs_;
};

} // namespace takt::inline core
