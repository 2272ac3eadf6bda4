#include "engine/run/simulation.hpp"

#include "engine/plan/names.hpp"
#include "engine/run/looking.hpp"
#include "engine/run/replication.hpp"
#include "engine/run/report.hpp"
#include "engine/state/reading.hpp"

namespace takt {

struct Simulation::Parts : Replication {
    SharedPlan plan;
};

Simulation::Simulation(SharedPlan plan, std::int64_t replication) : parts_(std::make_unique<Parts>()) {
    if (!plan)
        throw InputError("a model with errors cannot be run");
    parts_->plan = std::move(plan);
    restart(replication);
}

Simulation::Simulation(const Simulation& other) : parts_(std::make_unique<Parts>(*other.parts_)) {
    parts_->run.trace = std::vector<TraceEvent>();
}

Simulation::Simulation(Simulation&& other) noexcept = default;
Simulation& Simulation::operator=(const Simulation& other) {
    return *this = Simulation(other);
}
Simulation& Simulation::operator=(Simulation&& other) noexcept = default;
Simulation::~Simulation() = default;

void Simulation::restart(std::int64_t replication) {
    parts_->restart(*parts_->plan, replication);
}
bool Simulation::run_until(Tick time, std::int64_t effort) {
    return parts_->run_until(time, effort);
}

bool Simulation::rush_until(Tick time, std::int64_t effort) {
    return parts_->rush_until(time, effort);
}

void Simulation::step() {
    run_until(next_instant());
}
const SharedPlan& Simulation::plan() const {
    return parts_->plan;
}
Tick Simulation::now() const {
    return parts_->run.now;
}
bool Simulation::finished() const {
    return parts_->finished();
}
Tick Simulation::next_instant() const {
    return parts_->next_instant();
}
std::int64_t Simulation::events() const {
    return parts_->run.events;
}
std::size_t Simulation::bytes() const {
    return parts_->run.bytes();
}

Figures Simulation::report() const {
    Figures figures;
    report(figures);
    return figures;
}

void Simulation::report(Figures& into, Unfinished unfinished) const {
    write_report(parts_->run, into, unfinished);
}
Tally Simulation::durations(std::size_t row, Unfinished unfinished) const {
    return durations_of(parts_->run, row, unfinished);
}
double Simulation::level(std::size_t row) const {
    return level_of(parts_->run, row);
}
void Simulation::clear_statistics() {
    parts_->run.clear_statistics();
}
void Simulation::set_tracing(bool on) {
    parts_->run.tracing = on;
}
std::vector<TraceEvent> Simulation::take_trace() {
    return std::exchange(parts_->run.trace, {});
}

std::vector<QueueLength> Simulation::take_lengths() {
    Run& run = parts_->run;
    std::vector<QueueLength> lengths;
    lengths.reserve(run.queues.size());
    for (const QueuePlan& queue : run.plan->queues) {
        Level& length = run.nodes[queue.node].inside;
        lengths.push_back({static_cast<int>(queue.node), length.value(), length.take_peak(run.now)});
    }
    return lengths;
}

Snapshot Simulation::snapshot(std::size_t tokens, std::size_t servers) const {
    return snapshot_of(parts_->run, tokens, servers);
}
std::optional<EntityView> Simulation::inspect(std::int64_t id) const {
    return explain(parts_->run, id);
}
std::vector<PendingEvent> Simulation::pending(std::size_t most) const {
    return pending_in(parts_->run, most);
}

std::vector<WaitBin> Simulation::waits(int block) const {
    std::vector<WaitBin> bins;
    if (const NodePlan& node = plan()->nodes.at(block); node.kind == BlockKind::queue)
        for (const Tally::Bin& bin : waits_of(parts_->run, node.part).bins())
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
    Names names(plan.outline.model, none_since_it_compiled);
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
        return read_term(simulation.parts_->run, code_->term, none);
    } catch (const ExpressionError&) {
        return 0; // a condition that cannot be worked out does not hold
    }
}

} // namespace takt
