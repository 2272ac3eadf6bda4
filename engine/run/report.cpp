#include "engine/run/report.hpp"

#include "engine/expression/syntax.hpp"
#include "engine/state/reading.hpp"

namespace takt::inline core {
namespace {

double as_figure(std::int64_t count) {
    return static_cast<double>(count);
}

/// Some rows of the run's observations, for one type or for all.
struct Selection {
    Index first_row = none;
    Index rows = 1;
    Index type = 0;

    template <class Visit>
    void for_each(const Run& run, Visit visit) const {
        const std::size_t types = run.plan->reported_types;
        for (std::size_t n = first_row * types + type; n < (first_row + rows) * types; n += type == 0 ? 1 : types)
            visit(run.observations[n]);
    }

    bool operator==(const Selection&) const = default;
};

class Reporter final : public Context {
public:
    /// `with_unfinished` reports on the same run with its unfinished stays ended, or is null.
    Reporter(const Run& run, const Figures& figures, Reporter* with_unfinished = nullptr)
        : run_(run), plan_(*run.plan), figures_(figures), span_(run.now - run.measured_from),
          with_unfinished_(with_unfinished) {}

    double figure(const Cell& cell) {
        const double own = figure_as_it_stands(cell);
        const Statistic& statistic = statistics()[static_cast<std::size_t>(cell.figure)];
        if (!with_unfinished_ || cell.subject == Cell::Subject::measure || statistic.quantity == Quantity::count ||
            statistic.quantity == Quantity::rate)
            return own;
        return (statistic.better < 0 ? fmax : fmin)(own, with_unfinished_->figure(cell));
    }

private:
    double figure_as_it_stands(const Cell& cell) {
        switch (cell.subject) {
        case Cell::Subject::block: return of_block(cell);
        case Cell::Subject::resource: return of_resource(cell.figure, run_.resources[cell.index]);
        case Cell::Subject::variable: return of_variable(cell.figure, run_.variables[cell.index]);
        case Cell::Subject::model: return of_model(cell);
        default: return measure(plan_.measures[cell.index]);
        }
    }

    double of_block(const Cell& cell) {
        const NodePlan& node = plan_.nodes[cell.index];
        const NodeState& state = run_.nodes[cell.index];
        const Index exit = plan_.exits[cell.index];
        const bool is_group = exit != cell.index;
        if (node.kind == BlockKind::sink)
            return of_durations(cell.figure, {run_.sink_row(node.part), 1, cell.type});
        switch (cell.figure) {
        case Figure::created:
        case Figure::entered: return as_figure(state.entered - state.entered_in_warmup);
        case Figure::left:
            return as_figure(is_group ? run_.nodes[exit].left + run_.queues[node.part].timed_out : state.left);
        case Figure::remaining:
            return as_figure(state.inside.value() + (is_group ? run_.nodes[exit].inside.value() : 0));
        case Figure::length_mean: return ratio(state.inside.area(run_.now), span_);
        case Figure::length_max: return as_figure(state.inside.maximum());
        case Figure::time_mean: return ratio(state.time_spent, TickSum{state.stays} * ticks_per_unit);
        case Figure::timed_out: return as_figure(run_.queues[node.part].timed_out);
        case Figure::oldest_wait: return oldest_wait(state.ready);
        default:
            return cell.figure <= Figure::within_target
                       ? of_durations(cell.figure, {node.part, 1, cell.type})
                       : of_facility(cell.figure, run_.facilities[plan_.nodes[exit].part]);
        }
    }

    double oldest_wait(const ReadySet& ready) const {
        Tick earliest = run_.now;
        ready.for_each(run_.entities, [&](Index e) { earliest = std::min(earliest, run_.entities[e].since); });
        return ready.size() == 0 ? no_figure : to_units(run_.now - earliest);
    }

    /// Neighbouring rows ask for the same selection, so the last one is kept.
    void select(const Selection& selection) {
        if (std::exchange(selected_, selection) == selection)
            return;
        const Tally* only = nullptr;
        Tally merged;
        int sources = 0;
        within_target_ = 0;
        selection.for_each(run_, [&](const Observations& seen) {
            within_target_ += seen.within_target;
            if (seen.durations.count() == 0)
                return;
            if (++sources == 2)
                merged = *only;
            if (sources >= 2)
                merged.add(seen.durations);
            only = &seen.durations;
        });
        if (sources != 1 || only != spread_of_)
            spread_ = (sources == 1 ? *only : merged).spread();
        spread_of_ = sources == 1 ? only : nullptr;
    }

    double of_durations(Figure figure, const Selection& selection) {
        select(selection);
        switch (figure) {
        case Figure::entered: return as_figure(spread_.count);
        case Figure::throughput: return ratio(TickSum{spread_.count} * ticks_per_unit, span_);
        case Figure::no_wait: return as_figure(spread_.zeros);
        case Figure::wait_mean_nonzero: return spread_.mean_nonzero;
        case Figure::within_target:
            return has_target(selection.first_row) ? ratio(within_target_, spread_.count) : no_figure;
        case Figure::wait_mean:
        case Figure::flow_time_mean: return spread_.mean;
        case Figure::wait_p50:
        case Figure::flow_time_p50: return spread_.p50;
        case Figure::wait_p90:
        case Figure::flow_time_p90: return spread_.p90;
        case Figure::wait_p95:
        case Figure::flow_time_p95: return spread_.p95;
        default: return spread_.max;
        }
    }

    bool has_target(Index row) const {
        return bool(row < plan_.queues.size() ? plan_.queues[row].target
                                              : plan_.sinks[row - plan_.queues.size()].target);
    }

    double of_facility(Figure figure, const FacilityState& facility) const {
        const FacilityState::Totals& totals = facility.totals;
        const ServerTimes times = facility.times(run_.now);
        switch (figure) {
        case Figure::completed: return as_figure(totals.completed);
        case Figure::service_mean: return ratio(totals.service, TickSum{totals.completed} * ticks_per_unit);
        case Figure::preempted: return as_figure(totals.preempted);
        case Figure::failures: return as_figure(totals.failures);
        case Figure::overtime: return ratio(times.overtime, ticks_per_unit);
        case Figure::duty_time: return ratio(times.duty, ticks_per_unit);
        case Figure::utilization: return ratio(times.work, times.duty);
        case Figure::setup_share: return ratio(times.setup, times.duty);
        case Figure::down_share: return ratio(times.down, times.duty);
        case Figure::blocked_share: return ratio(times.blocked, times.duty);
        case Figure::waiting_share: return ratio(times.waiting, times.duty);
        case Figure::occupancy: return ratio(times.work + times.setup + times.blocked, times.duty);
        default: return ratio(times.duty - times.work - times.setup - times.down - times.blocked, times.duty);
        }
    }

    double of_resource(Figure figure, const ResourceState& resource) const {
        if (figure == Figure::overtime)
            return ratio(resource.overtime.area(run_.now), ticks_per_unit);
        return ratio(resource.in_use.area(run_.now),
                     figure == Figure::utilization ? resource.on_duty.area(run_.now) + resource.overtime.area(run_.now)
                                                   : span_);
    }

    double of_variable(Figure figure, const VariableState& variable) const {
        if (figure != Figure::mean)
            return figure == Figure::final ? variable.value : variable.value - variable.at_warmup;
        const double area =
            variable.area +
            (run_.now > variable.changed ? variable.value * static_cast<double>(run_.now - variable.changed) : 0);
        return span_ == 0 ? no_figure : area / static_cast<double>(span_);
    }

    double of_model(const Cell& cell) {
        switch (cell.figure) {
        case Figure::created: return as_figure(run_.census.created);
        case Figure::copies: return as_figure(run_.census.copies);
        case Figure::finished: return as_figure(run_.census.finished);
        case Figure::merged: return as_figure(run_.census.merged);
        case Figure::remaining: return as_figure(run_.alive);
        case Figure::wip_mean: return ratio(run_.families.area(run_.now), span_);
        case Figure::end_time: return to_units(run_.now);
        default:
            return of_durations(cell.figure, {run_.sink_row(0), static_cast<Index>(plan_.sinks.size() + 1), cell.type});
        }
    }

    /// A measure of an empty figure, or one that divides by zero, is empty too.
    double measure(const Formula& formula) {
        try {
            return evaluate_number(plan_.origins[formula.origin].term, *this);
        } catch (const ExpressionError&) {
            return no_figure;
        }
    }

    double read(Reading reading) override {
        const double value = reading.source == Source::figure
                                 ? figure(plan_.cells[reading.index])
                                 : figures_[figures_.size() - plan_.measures.size() + reading.index];
        if (std::isnan(value))
            throw ExpressionError("it reads an empty figure");
        return value;
    }

    Stream& stream() override { std::terminate(); }
    Index& turn(Index) override { std::terminate(); }

    const Run& run_;
    const Plan& plan_;
    const Figures& figures_;
    Tick span_;
    Reporter* with_unfinished_;
    Selection selected_;
    const Tally* spread_of_ = nullptr;
    TimeSpread spread_;
    std::int64_t within_target_ = 0;
};

/// Those still inside are counted at every sink, since it is not known where they will leave.
Run with_stays_ended(Run run, bool at_sinks) {
    const Plan& plan = *run.plan;
    const auto target_of = [&](const Formula& target, Index e) {
        return target.is_constant() ? read_duration(run, target, e) : no_time;
    };
    for (Index e = 0; e < run.entities.size(); ++e) {
        const Entity& entity = run.entities[e];
        if (entity.node == none || entity.id == Entity::draft)
            continue;
        if (const NodePlan& node = plan.nodes[entity.node]; node.kind == BlockKind::queue)
            run.observed(node.part, entity.type)
                .add(run.now - entity.since, target_of(plan.queues[node.part].target, e));
        for (Index sink = 0; entity.batch == none && sink < (at_sinks ? plan.sinks.size() : 0); ++sink)
            run.observed(run.sink_row(sink), entity.type)
                .add(run.now - entity.born, target_of(plan.sinks[sink].target, e));
        if (entity.batch == none && !at_sinks)
            run.observed(run.sink_row(plan.sinks.size()), entity.type).add(run.now - entity.born, no_time);
    }
    return run;
}

} // namespace

Tally durations_of(const Run& run, std::size_t row, Unfinished unfinished) {
    const Plan& plan = *run.plan;
    const Cell& cell = plan.cells[row];
    const bool is_whole = cell.subject == Cell::Subject::model;
    if (unfinished == Unfinished::counted)
        return durations_of(with_stays_ended(run, !is_whole), row, Unfinished::left_out);
    const std::string& key = plan.outline.rows[row].statistic;
    Tally all;
    if (cell.subject == Cell::Subject::measure || !(key.starts_with("wait_") || key.starts_with("flow_time_")))
        return all;
    const Selection selection = is_whole
                                    ? Selection{run.sink_row(0), static_cast<Index>(plan.sinks.size() + 1), cell.type}
                                : plan.nodes[cell.index].kind == BlockKind::sink
                                    ? Selection{run.sink_row(plan.nodes[cell.index].part), 1, cell.type}
                                    : Selection{plan.nodes[cell.index].part, 1, cell.type};
    selection.for_each(run, [&](const Observations& seen) { all.add(seen.durations); });
    return all;
}

double level_of(const Run& run, std::size_t row) {
    switch (const Cell& cell = run.plan->cells[row]; cell.subject) {
    case Cell::Subject::block: return as_figure(run.nodes[cell.index].inside.value());
    case Cell::Subject::resource: return as_figure(run.resources[cell.index].in_use.value());
    case Cell::Subject::variable: return run.variables[cell.index].value;
    default: return as_figure(run.families.value());
    }
}

void write_report(const Run& run, Figures& figures, Unfinished unfinished) {
    figures.resize(run.plan->outline.rows.size());
    std::optional<Run> ended;
    std::optional<Reporter> with_unfinished;
    if (unfinished == Unfinished::counted)
        with_unfinished.emplace(ended.emplace(with_stays_ended(run, true)), figures);
    Reporter reporter(run, figures, with_unfinished ? &*with_unfinished : nullptr);
    for (std::size_t row = 0; row < figures.size(); ++row)
        figures[row] = reporter.figure(run.plan->cells[row]);
}

Tally waits_of(const Run& run, Index queue) {
    Tally all;
    Selection{queue}.for_each(run, [&](const Observations& seen) { all.add(seen.durations); });
    return all;
}

} // namespace takt::inline core
