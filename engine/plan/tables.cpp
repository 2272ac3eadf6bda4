// Compiles what a model has beside its blocks and links: run settings, schedules, variables and resources.
#include "engine/data/cells.hpp"
#include "engine/data/text.hpp"
#include "engine/model/limits.hpp"
#include "engine/plan/people.hpp"
#include "engine/plan/shifts.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace takt::inline core {
namespace {

Tick fixed_time(Compiler& compiler, const std::string& text, const Place& place, Tick otherwise) {
    const Formula time = compiler.formula(text, place, duration_rules(Reach::constant));
    if (time && std::isfinite(time.value) && time.value > latest_time)
        compiler.error(place, fmt::format("the clock goes up to {}. Choose a larger time unit.", latest_time));
    return time ? to_ticks(time.value) : otherwise;
}

Tick period(Compiler& compiler, const std::string& text, const std::string& key) {
    const Place place{Place::Part::run, "", key};
    const Tick every = fixed_time(compiler, text, place, never);
    const Tick end = compiler.plan.outline.end;
    if (every == 0)
        compiler.error(place, "it must be above 0");
    else if (end < never && end / every > limits::samples)
        compiler.error(place, fmt::format("it cuts the run into more than {} intervals", limits::samples));
    return every == never ? 0 : every;
}

SchedulePlan compile_schedule(Compiler& compiler, const Schedule& schedule) {
    if (!schedule.week.empty() || !schedule.closed.empty())
        return compile_week(compiler, schedule);
    const auto place = [&](const char* key, int step = -1) {
        return Place{Place::Part::schedule, schedule.name, key, "", step};
    };
    SchedulePlan plan{.repeat = fixed_time(compiler, schedule.repeat, place("repeat"), never)};
    if (schedule.steps.empty())
        compiler.error(place("steps"), "it needs at least one step");
    for (int n = 0; const ScheduleStep& step : schedule.steps) {
        if (step.from.empty() || step.value.empty())
            compiler.error(place("steps", n), "a step needs a time and a value");
        const auto clock_ms = parse_clock(step.from);
        const Tick at =
            fixed_time(compiler, clock_ms ? fmt::format("{} ms", *clock_ms) : step.from, place("from", n), 0);
        if (!plan.changes.empty() && at <= plan.changes.back().at)
            compiler.error(place("from", n), "each step must come later than the one before");
        else if (at >= plan.repeat && plan.repeat < never)
            compiler.error(place("from", n), "the step must come before the schedule repeats");
        if (n == 0 && at > 0)
            plan.changes.push_back({0, {.form = Formula::Form::constant}});
        plan.changes.push_back({at, compiler.formula(step.value, place("value", n), {.reach = Reach::run})});
        ++n;
    }
    return plan;
}

Formula required(Compiler& compiler, const Entry& entry, Place::Part part, const Rules& rules) {
    if (entry.value.text.empty())
        compiler.error({part, entry.name}, "it needs a value");
    return compiler.formula(entry.value.text, {part, entry.name}, rules);
}

/// Only now are all attributes known, so the other slots come after them.
void allot_slots(Compiler& compiler) {
    Plan& plan = compiler.plan;
    plan.outline.attribute_names = compiler.symbols.attributes();
    Slots& slots = plan.slots;
    slots.count = slots.attributes = static_cast<Index>(plan.outline.attribute_names.size());
    const auto allot = [&](Index count) { return count == 0 ? none : std::exchange(slots.count, slots.count + count); };
    bool splits = false;
    Index further_ranks = 0;
    for (const auto& node : plan.nodes) {
        splits |= node->splits;
        further_ranks = std::max(further_ranks, node->further_ranks);
    }
    slots.family = allot(splits ? 1 : 0);
    slots.write_stamps = allot(splits ? slots.attributes : 0);
    slots.file_row =
        allot(std::ranges::any_of(plan.outline.files, [](const auto& file) { return bool(file); }) ? 1 : 0);
    slots.further_ranks = allot(further_ranks);
    for (const Index resource : plan.remembered_resources)
        plan.resources[resource].memory_slot = allot(plan.resources[resource].remembered);
    const auto reads_step_number = [](const Origin& origin) { return origin.usage.reads(Source::step_number); };
    slots.present_step =
        allot(!plan.step_rules.empty() || std::ranges::any_of(plan.origins, reads_step_number) ? 1 : 0);
    const bool has_transports = std::ranges::any_of(plan.nodes, [](const auto& node) { return node->dispatches; });
    slots.place = allot(has_transports ? 1 : 0);
    slots.way_ahead = allot(has_transports ? 1 : 0);
    slots.trips = allot(static_cast<Index>(plan.timed_records.size()));
    const auto has_waited = [](const auto& node) { return node->supply && node->supply->has_waited; };
    slots.earlier_wait = allot(std::ranges::any_of(plan.nodes, has_waited) ? 2 : 0);
    const auto charges_stays = [](const PayerPlan& payer) { return payer.node != none && payer.rate(Cause::stay); };
    slots.stay = allot(std::ranges::any_of(plan.payers, charges_stays) ? 2 : 0);
    slots.order =
        allot(std::ranges::any_of(plan.nodes, [](const auto& node) { return node->replenishes != none; }) ? 2 : 0);
    for (const auto& node : plan.nodes)
        node->keeps_accounts =
            !node->continues_block && (slots.stay != none || (slots.order != none && node->is_exit) ||
                                       (node->payer != none && plan.payers[node->payer].rate(Cause::each)));
    const Index first_time = slots.count;
    for (Step& step : plan.steps)
        if (step.slot != none)
            slots.count = std::max(slots.count, (step.slot += first_time) + 1);
}

} // namespace

void compile_settings(Compiler& compiler) {
    const RunSettings& run = compiler.model.run;
    Outline& outline = compiler.plan.outline;
    outline.start = compiler.files.start();
    const auto place = [](const char* key) { return Place{Place::Part::run, "", key}; };
    if (!run.start.empty() && !parse_date(run.start))
        compiler.error(place("start"), excerpt(run.start) + " is not a date like 2027-03-01");
    outline.end = fixed_time(compiler, run.end, place("end"), never);
    outline.warmup = fixed_time(compiler, run.warmup, place("warmup"), 0);
    if (outline.warmup > 0 && outline.warmup >= outline.end)
        compiler.error(place("warmup"), "the warm-up must be over before the end");
    if (run.replications < 1 || run.replications > limits::replications)
        compiler.error(place("replications"), fmt::format("it must lie from 1 to {}", limits::replications));
    outline.sample_every = period(compiler, run.sample_every, "sample_every");
    outline.report_every = period(compiler, run.report_every, "report_every");
}

void compile_tables(Compiler& compiler) {
    Plan& plan = compiler.plan;
    for (const Schedule& schedule : compiler.model.schedules)
        plan.schedules.push_back(compile_schedule(compiler, schedule));
    for (const Entry& variable : compiler.model.variables)
        plan.variables.push_back({required(compiler, variable, Place::Part::variable, {.reach = Reach::run})});
    for (const Entry& resource : compiler.model.resources) {
        const Formula units =
            within_shift(compiler, required(compiler, resource, Place::Part::resource, count_rules(Reach::followed)),
                         compiler.model.resource_fields[resource.name].table["shift"].text,
                         {Place::Part::resource, resource.name, "shift"});
        plan.followers.push_back({.formula = units, .resource = static_cast<Index>(plan.resources.size())});
        plan.resources.push_back({units, compiler.highest(units)});
    }
    compile_breaks_and_teams(compiler);
}

void complete_nodes(Compiler& compiler) {
    Plan& plan = compiler.plan;
    for (const auto& node : plan.nodes)
        node->complete(compiler);
    for (Index n = 0; n < compiler.model.resources.size(); ++n)
        plan.resources[n].payer = compile_costs_of_resource(compiler, n);
    check_people(compiler);
    allot_slots(compiler);
}

} // namespace takt::inline core
