#include "engine/run/simulation.hpp"

#include "engine/blocks/conveyor/conveyor.hpp"
#include "engine/blocks/queue/queue.hpp"
#include "engine/run/replication.hpp"
#include "engine/run/report.hpp"
#include "engine/run/snapshot.hpp"
#include "engine/waits/explain.hpp"

namespace takt {

struct Simulation::Parts {
    /// A run that is repeated, unseen, up to the deadlock that the present one has passed.
    struct Return {
        Replication replication;
        Deadlock deadlock;
    };

    bool run_until(Tick time, std::int64_t effort) {
        try {
            if (!going_back)
                return present.run_until(time, effort);
        } catch (const Deadlock& deadlock) {
            going_back.emplace(deadlock.formed < present.run.now ? present.again() : present, deadlock);
        }
        Replication& earlier = going_back->replication;
        if (!earlier.run_until(going_back->deadlock.formed, effort))
            return false;
        earlier.take_over_from(present);
        present = earlier;
        take_lengths(); // whoever watches has been told of the peaks so far
        throw Deadlock(std::exchange(going_back, std::nullopt)->deadlock);
    }

    std::vector<QueueLength> take_lengths() {
        std::vector<QueueLength> lengths;
        for (const auto& node : present.run.nodes) {
            const auto take = [&](Peak& peak) {
                const std::int64_t length = node->inside.value();
                lengths.push_back({static_cast<int>(node->plan->block), length, peak.take(length, present.run.now)});
            };
            if (node->plan->kind == BlockKind::queue)
                take(static_cast<Queue&>(*node).peak);
            else if (node->plan->kind == BlockKind::conveyor)
                take(static_cast<Conveyor&>(*node).peak);
        }
        return lengths;
    }

    SharedPlan plan;
    Replication present;
    std::optional<Return> going_back;
};

Simulation::Simulation(SharedPlan plan, std::int64_t replication) {
    if (!plan)
        throw InputError("a model with errors cannot be run");
    Replication first(*plan, replication);
    parts_ = std::make_unique<Parts>(std::move(plan), std::move(first));
}

Simulation::Simulation(const Simulation& other) : parts_(std::make_unique<Parts>(*other.parts_)) {
    parts_->present.run.trace = std::vector<TraceEvent>();
}

Simulation::Simulation(Simulation&& other) noexcept = default;
Simulation& Simulation::operator=(const Simulation& other) {
    return *this = Simulation(other);
}
Simulation& Simulation::operator=(Simulation&& other) noexcept = default;
Simulation::~Simulation() = default;

void Simulation::restart(std::int64_t replication) {
    parts_->going_back.reset();
    parts_->present.restart(replication);
}
bool Simulation::run_until(Tick time, std::int64_t effort) {
    return parts_->run_until(time, effort);
}

bool Simulation::rush_until(Tick time, std::int64_t effort) {
    return parts_->present.rush_until(time, effort);
}

void Simulation::step() {
    run_until(next_instant());
}
const SharedPlan& Simulation::plan() const {
    return parts_->plan;
}
Tick Simulation::now() const {
    return parts_->present.run.now;
}
bool Simulation::finished() const {
    return parts_->present.finished() && !parts_->going_back;
}
Tick Simulation::next_instant() const {
    return parts_->present.next_instant();
}
std::int64_t Simulation::events() const {
    return parts_->present.run.events;
}
std::size_t Simulation::bytes() const {
    return parts_->present.run.bytes();
}

Figures Simulation::report() const {
    Figures figures;
    report(figures);
    return figures;
}

void Simulation::report(Figures& into, Unfinished unfinished) const {
    write_report(parts_->present.run, into, unfinished);
}
SignedTally Simulation::durations(std::size_t row, Unfinished unfinished) const {
    return Reporter(parts_->present.run, unfinished).durations(plan()->cells.at(row));
}
double Simulation::level(std::size_t row) const {
    return Reporter(parts_->present.run, Unfinished::left_out).level(plan()->cells.at(row));
}
void Simulation::clear_statistics() {
    parts_->present.run.clear_statistics();
}
void Simulation::number_units() {
    parts_->present.number_units();
}
std::vector<UnitView> Simulation::units(std::size_t most) const {
    return units_in(parts_->present.run, most);
}
void Simulation::set_tracing(bool on) {
    parts_->present.run.tracing = on;
}
std::vector<TraceEvent> Simulation::take_trace() {
    return std::exchange(parts_->present.run.trace, {});
}

std::vector<QueueLength> Simulation::take_lengths() {
    return parts_->take_lengths();
}

Snapshot Simulation::snapshot(std::size_t tokens, std::size_t servers) const {
    return snapshot_of(parts_->present.run, tokens, servers);
}
std::optional<EntityView> Simulation::inspect(std::int64_t id) const {
    return explain(parts_->present.run, id);
}
std::vector<PendingEvent> Simulation::pending(std::size_t most) const {
    return pending_in(parts_->present.run, most);
}

std::vector<WaitBin> Simulation::waits(int block) const {
    std::vector<WaitBin> bins;
    Observations all;
    if (const Node& node = parts_->present.run.nodes[plan()->blocks.at(block).entry]; node.plan->is_waiting_room)
        for (const Observations& seen : node.observations()->of(0))
            all.add(seen);
    for (const Tally::Bin& bin : all.durations.bins())
        bins.push_back({bin.from, bin.to, bin.count});
    return bins;
}

std::string_view order_name(const Outline& outline, FileRow origin) {
    return origin.file < 0 || !outline.files[origin.file]->orders ? ""
                                                                  : (*outline.files[origin.file]->orders)[origin.row];
}

struct Watch::Code {
    Term term;
};

Watch::Watch(const Plan& plan, std::string_view expression) {
    std::vector<Problem> none_since_it_compiled;
    Symbols names(plan.outline.model, none_since_it_compiled);
    try {
        Term term = bind(parse_expression(expression), names, plan.outline.model.unit, Wanted::number);
        if (const Usage usage = usage_of(term); usage.entity || usage.draws)
            throw ExpressionError("it can read the clock, blocks, resources, schedules and variables, but no entity, "
                                  "and it may not draw");
        code_ = std::make_shared<Code>(std::move(term));
    } catch (const ExpressionError& error) {
        throw InputError(error.what());
    }
}

double Watch::value(const Simulation& simulation) const {
    try {
        return read_term(simulation.parts_->present.run, code_->term);
    } catch (const ExpressionError&) {
        return 0; // a condition that cannot be worked out does not hold
    }
}

} // namespace takt
