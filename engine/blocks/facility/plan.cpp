#include "engine/blocks/facility/facility.hpp"
#include "engine/blocks/queue/shared_servers.hpp"
#include "engine/model/limits.hpp"
#include "engine/plan/graph.hpp"
#include "engine/plan/shifts.hpp"

#include <fmt/format.h>

#include <charconv>
#include <ranges>

namespace takt::inline core {
namespace {

/// The units of `claims` beyond those of `others`. A number that reads the entity is covered only by its like.
Claims excess_over(const Plan& plan, Claims claims, const Claims& others) {
    const auto text_of_count = [&](const Claim& claim) {
        return claim.varies() ? std::string_view(plan.claim_counts[claim.formula].origin->text) : "";
    };
    for (Claim& claim : claims)
        if (const auto other = std::ranges::find(others, claim.resource, &Claim::resource);
            other != others.end() && text_of_count(*other) == text_of_count(claim))
            claim.count -= other->count;
    std::erase_if(claims, [](const Claim& claim) { return claim.count <= 0; });
    return claims;
}

void compile_times_of_week(Fields& fields, StopPlan& stop) {
    for (const char* key : {"failures.between", "failures.first"})
        if (fields.has(key))
            fields.error(key, "a stop at set times of the week has no other");
    if (fields.has("failures.clock") && stop.clock == StopPlan::Clock::count)
        fields.error("failures.clock", "a stop at set times of the week goes by the calendar");
    set_times_of_week(fields.compiler, stop, fields["failures.at"].text, fields.place("failures.at"));
}

StopPlan compile_stop(Fields fields) {
    StopPlan stop{.name = fields["failures.name"].text,
                  .clock = fields.choice<StopPlan::Clock>("failures.clock"),
                  .is_planned = fields.choice<bool>("failures.planned"),
                  .repair = fields.formula("failures.repair"),
                  .claims = fields.claims("failures.uses")};
    const auto interval = [&](std::string_view key) {
        return stop.clock == StopPlan::Clock::count
                   ? fields.compiler.formula(fields[key].text, fields.place(key), count_rules(Reach::run, 1))
                   : fields.formula(key);
    };
    stop.between = interval("failures.between");
    stop.first = interval("failures.first");
    if (fields.has("failures.at"))
        compile_times_of_week(fields, stop);
    if (const Formula priority = fields.formula("failures.priority"))
        stop.priority = priority.value;
    for (const Claim& claim : stop.claims)
        fields.compiler.plan.resources[claim.resource].serves_repairs = true;
    if (const bool has_times = fields.has("failures.between") || fields.has("failures.at");
        has_times != fields.has("failures.repair"))
        fields.error(has_times ? "failures.repair" : "failures.between",
                     "failures need both a time between them and a repair time");
    if (stop.between.is_constant() && stop.between.ticks == 0)
        fields.error("failures.between", "it must be above 0");
    return stop;
}

} // namespace

void FacilityPlan::compile(Fields& fields) {
    const bool is_to_pause = fields.choice<bool>("off_shift");
    preempt = fields.choice<Preempt>("preempt");
    time = fields.formula("time");
    takes_loads = fields.has("batch.size");
    if (const Formula least = fields.formula("preempt_from")) {
        preempt_from = least.value;
        if (preempt == Preempt::no)
            fields.warn("preempt_from", "it has no effect until urgent entities interrupt work here");
    }
    compile_servers(fields);
    compile_setup(fields);
    compile_phases(fields);
    awaits_units = calls != none && place >= 0;
    stops = compile_stops(fields);

    has_servers = spends_time = starts_work = may_refuse = true;
    preempts = preempt != Preempt::no;
    can_stand_still = !takes_loads;
    pauses = is_to_pause && (!servers.is_constant() || uses_units);
    resumes_work = preempts || pauses || has_phases || !stops.empty();
}

void FacilityPlan::compile_servers(Fields& fields) {
    servers = within_shift(fields.compiler, fields.formula("servers"), fields["shift"].text, fields.place("shift"));
    most = fields.compiler.highest(servers);
    if (most == 0)
        fields.warn("servers", "with none, it never takes an entity");
    if (!servers.is_constant())
        fields.follow(servers);
    std::int64_t& all = fields.compiler.servers;
    if (all > limits::servers || (most == unlimited && !servers.is_constant()))
        return;
    all += most;
    if (all > limits::servers)
        fields.error("servers", fmt::format("a model can have at most {} servers", limits::servers));
}

void FacilityPlan::compile_setup(Fields& fields) {
    has_setup = fields.has("setup");
    setup = fields.formula("setup");
    setup_by = fields.formula("setup_by");
    for (const char* key : {"setup_by", "setup_uses"})
        if (fields.has(key) && !has_setup)
            fields.warn(key, "it has no effect until there is a setup time");
    // The rows and columns are types, or the values of `setup_by`.
    const auto key_for = [&](const std::string& name, const std::string& entry) {
        Compiler& compiler = fields.compiler;
        if (!setup_by)
            return key_of(text_value(compiler.type(name, fields.place("setup", entry))));
        double number = 0;
        const auto [end, error] = std::from_chars(name.data(), name.data() + name.size(), number);
        const bool is_number = error == std::errc() && end == name.data() + name.size();
        return key_of(is_number ? number : text_value(compiler.symbols.text(name)));
    };
    for (const auto& [from, row] : fields["setup"].table) {
        if (!row.text.empty())
            fields.compiler.error(fields.place("setup", from),
                                  "it must be a table of the next types and their setup times");
        for (const auto& [to, duration] : row.table) {
            const std::string entry = fmt::format("{} to {}", from, to);
            const std::pair keys{key_for(from, entry), key_for(to, entry)};
            setup_table[keys] = fields.formula("setup", entry, duration.text);
        }
    }
}

void FacilityPlan::compile_phases(Fields& fields) {
    load = fields.formula("load.time");
    unload = fields.formula("unload.time");
    has_phases = has_handling() || fields.has("setup_uses");
    for (const auto& [time_key, uses_key] : {std::pair("load.time", "load.uses"), {"unload.time", "unload.uses"}})
        if (fields.has(uses_key) && !fields.has(time_key))
            fields.error(time_key, "it needs a time, during which the resources are in use");

    const Claims work = fields.claims("uses");
    const std::array<Claims, Phase::count> uses{fields.has("setup_uses") ? fields.claims("setup_uses") : work,
                                                fields.claims("load.uses"), work, fields.claims("unload.uses")};
    uses_units = !std::ranges::all_of(uses, &Claims::empty);
    const Plan& plan = fields.compiler.plan;
    const auto any_claim = [&](auto holds) { return std::ranges::any_of(std::views::join(uses), holds); };
    counts_vary = any_claim(&Claim::varies);
    asks_by_entity = counts_vary || any_claim(&Claim::is_for_same);
    uses_vary = has_phases || counts_vary ||
                any_claim([&](const Claim& claim) { return plan.resources[claim.resource].is_team(); });
    handovers_.resize(uses_units ? Phase::count * Phase::count : 1);
    for (std::size_t from = 0; uses_units && from < Phase::count; ++from) {
        for (std::size_t to = 0; to < Phase::count; ++to) {
            Handover& handover = handovers_[from * Phase::count + to];
            if (from > to && from != Phase::none)
                continue;
            handover = {.given_back = excess_over(plan, uses[from], uses[to]),
                        .missing = excess_over(plan, uses[to], uses[from])};
            handover.kept = excess_over(plan, uses[from], handover.given_back);
            keeps_units_while_waiting |= has_phases && !handover.kept.empty() && !handover.missing.empty();
        }
    }
    // Which phase an entity begins with, and so the units that it needs, may depend on the entity.
    const auto varies = [](const Formula& time) { return time && !time.is_constant() && is_foreseeable(time); };
    const bool always_loads = load && !varies(load) && (!load.is_constant() || load.ticks > 0);
    const bool may_skip_work = varies(time) || (time.is_constant() && time.ticks == 0);
    judges_each =
        asks_by_entity || (has_phases && uses_units && (has_setup || varies(load) || (!always_loads && may_skip_work)));
}

std::vector<StopPlan> compile_stops(Fields& fields) {
    std::vector<StopPlan> stops;
    const auto add = [&](StopPlan stop) {
        if (stop.repair)
            stops.push_back(std::move(stop));
    };
    add(compile_stop(fields));
    const Table& more = fields["failures.more"].table;
    if (std::ssize(more) >= limits::stops) {
        fields.error("failures.more", fmt::format("a block can have at most {} kinds of stop", limits::stops));
        return stops;
    }
    for (const Entry& stop : more)
        add(compile_stop(fields.within("failures.more", stop)));
    return stops;
}

/// An entity that comes back frees its own server first.
void FacilityPlan::wire(const Plan& plan) {
    // What was taken from an entity has to come back.
    awaits_units |=
        std::ranges::any_of(plan.resources, [](const ResourcePlan& one) { return one.can_be_taken && one.moves(); });
    is_selective = shared_by == none && (preempts || uses_units || takes_loads || may_come_from(plan, *this, index));
}

std::vector<Claims*> FacilityPlan::all_claims() {
    std::vector<Claims*> all;
    all.reserve(handovers_.size());
    for (Handover& handover : handovers_)
        all.push_back(&handover.missing);
    return all;
}

std::unique_ptr<Node> FacilityPlan::make_node(const Plan&) const {
    if (shared_by != none)
        return std::make_unique<SharedServers>(*this);
    return std::make_unique<Facility>(*this);
}

} // namespace takt::inline core
