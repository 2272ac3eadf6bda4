#include "engine/study/search/trials.hpp"

#include "engine/expression/syntax.hpp"
#include "engine/run/preview.hpp"
#include "engine/study/digest.hpp"
#include "engine/study/scenarios.hpp"
#include "engine/study/shifts.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <ranges>
#include <set>

namespace takt {
namespace {

/// Expressions can read parameters but not fields, so each varied setting has a parameter that stands in for it.
std::string stand_in(std::size_t range) {
    return fmt::format("varied setting {}", range + 1);
}

/// From right to left, so that a replacement leaves the places of those before it as they are.
void put_in_stand_ins(std::string& source, const Syntax& syntax, const std::vector<SearchRange>& ranges) {
    for (const Syntax& argument : syntax.arguments | std::views::reverse)
        put_in_stand_ins(source, argument, ranges);
    const std::string field = syntax.member.empty() ? "" : '.' + syntax.member;
    const auto named = std::ranges::find_if(ranges, [&](const SearchRange& range) {
        return range.name == syntax.word + field || range.name == fmt::format("[{}]{}", syntax.word, field);
    });
    if (syntax.form == Syntax::Form::name && syntax.type.empty() && named != ranges.end())
        source.replace(syntax.begin, syntax.end - syntax.begin, spelled(stand_in(named - ranges.begin())));
}

std::string with_stand_ins(std::string source, const Goal& goal) {
    put_in_stand_ins(source, parse_expression(source), goal.ranges);
    return source;
}

} // namespace

Estimate gap_between(const Candidate& one, const Candidate& other, std::size_t response) {
    const int stage = std::min(one.stage(), other.stage());
    return (one.stages[stage][response] - other.stages[stage][response]).estimate();
}

/// A candidate that is ready to run, and where its plan reports what the responses need.
struct Trials::Batch {
    Candidate* candidate;
    SharedPlan plan;
    std::vector<std::size_t> measures;
    std::vector<std::size_t> percentiles;

    void pack(const Simulation& simulation, Figures& figures) const {
        Figures report;
        simulation.report(report, Unfinished::counted);
        figures.clear();
        for (const std::size_t row : measures)
            figures.push_back(report[row]);
        for (const std::size_t row : percentiles)
            for (const Unfinished way : {Unfinished::left_out, Unfinished::counted})
                Pool::pack(simulation.durations(row, way), figures);
    }
};

Trials::Trials(Crew& crew, const Model& model, const Goal& goal) : crew_(crew), goal_(goal), model_(model) {
    if (goal.ranges.empty())
        throw InputError("a search needs something to vary");
    if (goal.objective.empty())
        throw InputError("a search needs something to minimize or maximize");
    std::set<std::string_view> names;
    for (const SearchRange& range : goal.ranges) {
        setting_value(model, range.name);
        refuse_to_drop_shifts(model, range.name, {});
        if (!names.insert(range.name).second)
            throw InputError(fmt::format(R"("{}" is varied twice)", range.name));
    }

    const auto add_response = [&](const std::string& name, const std::string& expression) {
        try {
            responses_.emplace_back(name, with_stand_ins(expression, goal), model, needs_);
        } catch (const ExpressionError& error) {
            throw InputError(fmt::format("{}: {}", name, error.what()));
        }
    };
    model_.studies = {};
    model_.scenarios = {};
    set_stand_ins(model_, Point(goal.ranges.size()));
    add_response("the objective", goal.objective);
    for (const std::string& text : goal.constraints) {
        for (const Constraint& constraint : parse_constraints(text)) {
            const std::string slack = with_stand_ins(constraint.slack, goal);
            if (preview(model_, slack, false).form == Preview::Form::constant) {
                immediate_.emplace_back(constraint).slack = slack;
                continue;
            }
            simulated_.push_back(constraint);
            add_response(fmt::format("left side of constraint {}", simulated_.size()), constraint.left);
            add_response(fmt::format("constraint {}", simulated_.size()), constraint.slack);
        }
    }
    for (const auto& [name, expression] : needs_.measures)
        model_.measures.set(name, expression);
}

void Trials::set_stand_ins(Model& model, const Point& point) const {
    for (std::size_t n = 0; n < point.size(); ++n)
        model.parameters.set(stand_in(n), goal_.ranges[n].value(point[n]));
}

Table Trials::settings(const Point& point) const {
    Table settings;
    for (std::size_t n = 0; n < point.size(); ++n)
        settings.set(goal_.ranges[n].name, goal_.ranges[n].value(point[n]));
    return settings;
}

double Trials::shortfall(const Point& point) const {
    if (immediate_.empty())
        return 0;
    Model known{.unit = model_.unit, .parameters = model_.parameters};
    for (const auto& [name, value] : settings(point))
        if (known.parameters.contains(name))
            known.parameters.set(name, value);
    set_stand_ins(known, point);
    double missing = 0;
    for (const Constraint& constraint : immediate_) {
        const Preview slack = preview(known, constraint.slack, false);
        if (slack.form != Preview::Form::constant)
            return std::numeric_limits<double>::infinity();
        if (!constraint.holds(slack.mean))
            missing += 1e-6 - slack.mean;
    }
    return missing;
}

std::optional<Trials::Batch> Trials::batch_for(Candidate& candidate) const {
    try {
        Model model = with_settings(model_, settings(candidate.point));
        set_stand_ins(model, candidate.point);
        const Compiled compiled = compile(model);
        // The user wrote an objective and constraints, and knows nothing of the measures that stand for them.
        for (const Problem& problem : compiled.problems)
            if (problem.place.part == Place::Part::measure && needs_.measures.contains(problem.place.name))
                throw InputError(problem.place.name + ": " + problem.message);
        Batch batch{&candidate, compiled.plan ? compiled.plan : compile_or_throw(model)};
        const std::vector<Row>& rows = outline(*batch.plan).rows;
        for (const Entry& measure : needs_.measures)
            batch.measures.push_back(find_row(rows, {"", "", measure.name}));
        for (const Row& percentile : needs_.percentiles)
            batch.percentiles.push_back(find_row(rows, percentile));
        return batch;
    } catch (const InputError& error) {
        candidate.failure = error.what();
        return std::nullopt;
    }
}

void Trials::take(Candidate& candidate, Packed figures) const {
    constexpr std::size_t usual_candidates = 500;
    candidate.measures.resize(needs_.measures.size());
    candidate.pools.resize(2 * needs_.percentiles.size());
    for (SectionedAverage& measure : candidate.measures)
        measure.add(take_front(figures, 1).front(), candidate.replications);
    for (Pool& pool : candidate.pools) {
        pool.add(figures, candidate.replications);
        pool.keep_within(bytes_for_each_pool(usual_candidates * candidate.pools.size()));
    }
    if (++candidate.replications < replications_at(candidate.stage() + 1))
        return;

    std::vector<Sectioned> measures(candidate.measures.size());
    std::ranges::transform(candidate.measures, measures.begin(), &SectionedAverage::figure);
    std::vector<Sectioned> percentiles;
    for (auto pool = candidate.pools.begin(); const Row& row : needs_.percentiles) {
        const auto of = [&](const Pool& values) {
            return values.percentile(values.distribution(), *percentile_share(row.statistic));
        };
        percentiles.push_back(worse_of(of(pool[1]), of(pool[0])));
        pool += 2;
    }
    std::vector<Sectioned>& stage = candidate.stages.emplace_back();
    for (const Response& response : responses_)
        stage.push_back(response.value(measures, percentiles));
}

bool Trials::extend(const std::vector<Order>& orders, std::int64_t first) {
    std::vector<Batch> batches;
    std::vector<std::pair<std::size_t, std::int64_t>> runs;
    for (const auto& [candidate, stage] : orders) {
        const bool needs_more = candidate->failure.empty() && candidate->stage() < stage;
        std::optional<Batch> batch = needs_more ? batch_for(*candidate) : std::nullopt;
        if (!batch)
            continue;
        for (std::int64_t n = candidate->replications; n < replications_at(stage); ++n)
            runs.emplace_back(batches.size(), first + n);
        draws_ |= outline(*batch->plan).draws;
        batches.push_back(std::move(*batch));
    }

    // A fault rules its point out, not the search. What is left of the work starts again after it.
    for (std::size_t taken = 0; taken < runs.size();) {
        const std::size_t start = taken;
        const auto task = [&](Worker& worker, std::int64_t number, Figures& figures) {
            const auto& [batch, replication] = runs[start + number];
            Simulation& simulation = worker.start(batches[batch].plan, replication);
            worker.advance(never);
            batches[batch].pack(simulation, figures);
        };
        const auto take_next = [&](std::int64_t, const Figures& figures) {
            take(*batches[runs[taken++].first].candidate, figures);
            ++replications_run_;
            return true;
        };
        try {
            const auto count = static_cast<std::int64_t>(runs.size() - start);
            crew_.begin_stage("Searching", count);
            if (!crew_.run(count, task, take_next))
                return false;
        } catch (const RunFault& fault) {
            const std::size_t batch = runs[taken].first;
            batches[batch].candidate->failure = fault.what();
            batches[batch].candidate->failure_is_fault = true;
            while (taken < runs.size() && runs[taken].first == batch)
                ++taken;
        }
    }
    return true;
}

} // namespace takt
