#include "engine/study/trials.hpp"

#include "engine/expression/syntax.hpp"
#include "engine/run/preview.hpp"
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

void set_stand_ins(Model& model, const Point& point) {
    for (std::size_t n = 0; n < point.size(); ++n)
        model.parameters.set(stand_in(n), fmt::to_string(point[n]));
}

} // namespace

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

    // The names turn up in the message if an expression is wrong.
    const auto add_measure = [&](const std::string& name, const std::string& expression) {
        measures_.push_back(name);
        try {
            model_.measures.set(name, with_stand_ins(expression, goal));
        } catch (const ExpressionError& error) {
            throw InputError(fmt::format("{}: {}", name, error.what()));
        }
    };
    model_.scenarios = {};
    set_stand_ins(model_, Point(goal.ranges.size(), 1));
    add_measure("the objective", goal.objective);
    for (const std::string& text : goal.constraints) {
        for (const Constraint& constraint : parse_constraints(text)) {
            const std::string slack = with_stand_ins(constraint.slack, goal);
            if (preview(model_, slack, false).form == Preview::Form::constant) {
                immediate_.emplace_back(constraint).slack = slack;
                continue;
            }
            simulated_.push_back(constraint);
            add_measure(fmt::format("left side of constraint {}", simulated_.size()), constraint.left);
            add_measure(fmt::format("constraint {}", simulated_.size()), constraint.slack);
        }
    }
}

Table Trials::settings(const Point& point) const {
    Table settings;
    for (std::size_t n = 0; n < point.size(); ++n)
        settings.set(goal_.ranges[n].name, fmt::to_string(point[n]));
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

SharedPlan Trials::plan_for(Candidate& candidate) const {
    try {
        Model model = with_settings(model_, settings(candidate.point));
        set_stand_ins(model, candidate.point);
        const Compiled compiled = compile(model);
        // The user wrote an objective and constraints, and knows nothing of the measures that stand for them.
        for (const Problem& problem : compiled.problems)
            if (problem.place.part == Place::Part::measure && std::ranges::count(measures_, problem.place.name) > 0)
                throw InputError(problem.place.name + ": " + problem.message);
        return compiled.plan ? compiled.plan : compile_or_throw(model);
    } catch (const InputError& error) {
        candidate.failure = error.what();
        return nullptr;
    }
}

bool Trials::extend(const std::vector<Candidate*>& candidates, std::size_t replications, const char* stage,
                    std::int64_t first) {
    struct Batch {
        Candidate* candidate;
        SharedPlan plan;
        std::vector<std::size_t> rows;
    };
    std::vector<Batch> batches;
    std::vector<std::pair<std::size_t, std::int64_t>> runs;
    for (Candidate* candidate : candidates) {
        const bool needs_more = candidate->failure.empty() && candidate->costs.size() < replications;
        const SharedPlan plan = needs_more ? plan_for(*candidate) : nullptr;
        if (!plan)
            continue;
        for (std::size_t n = candidate->costs.size(); n < replications; ++n)
            runs.emplace_back(batches.size(), first + static_cast<std::int64_t>(n));
        Batch& batch = batches.emplace_back(Batch{candidate, plan});
        for (const std::string& measure : measures_)
            batch.rows.push_back(find_row(outline(*plan).rows, {"", "", measure}));
    }

    // A fault rules its point out, not the search. What is left of the work starts again after it.
    for (std::size_t taken = 0; taken < runs.size();) {
        const std::size_t start = taken;
        const auto task = [&](Worker& worker, std::int64_t number, Figures& figures) {
            const auto& [batch, replication] = runs[start + number];
            Simulation& simulation = worker.start(batches[batch].plan, replication);
            worker.advance(never);
            const Figures report = simulation.report();
            figures.clear();
            for (const std::size_t row : batches[batch].rows)
                figures.push_back(report[row]);
        };
        const auto take = [&](std::int64_t, const Figures& figures) {
            Candidate& candidate = *batches[runs[taken++].first].candidate;
            candidate.costs.push_back(goal_.maximize ? -figures[0] : figures[0]);
            candidate.averages.add(figures);
            ++replications_run_;
            return true;
        };
        try {
            const auto count = static_cast<std::int64_t>(runs.size() - start);
            crew_.begin_stage(stage, count);
            if (!crew_.run(count, task, take))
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
