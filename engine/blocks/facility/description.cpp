#include "engine/blocks/facility/facility.hpp"
#include "engine/model/limits.hpp"
#include "engine/plan/graph.hpp"
#include "engine/plan/shifts.hpp"

#include <fmt/format.h>

namespace takt::inline core {
namespace {

std::string facility_caption(const CaptionWords& words) {
    return (words.text("servers") == "1" ? "" : words.text("servers") + " × ") +
           (words.has("time") ? words.time("time") : "time by route");
}

} // namespace

FieldList working_fields(std::string_view key, std::string_view label) {
    using enum FieldType;
    return {{.key = key,
             .label = label,
             .type = count,
             .fallback = "1",
             .help = "How many work side by side. It may follow schedules and variables.",
             .reach = Reach::followed},
            {.key = "time",
             .label = "Work time",
             .type = duration,
             .help = "Per entity. The time of a route's step replaces it.",
             .initial = "8 ± 2",
             .if_empty = "by the route"},
            {.key = "failures.between",
             .label = "Between failures",
             .type = duration,
             .section = "Failures",
             .help = "For each server.",
             .reach = Reach::run},
            {.key = "failures.repair",
             .label = "Repair time",
             .type = duration,
             .section = "Failures",
             .help = "How long a repair takes.",
             .reach = Reach::run},
            {.key = "failures.clock",
             .label = "Counted in",
             .type = choice,
             .section = "Failures",
             .fallback = "busy",
             .help = "Which time brings the next failure nearer.",
             .choices = {{"busy", "Working time"}, {"calendar", "Calendar time"}}},
            {.key = "failures.uses",
             .label = "Repair needs",
             .type = units,
             .section = "Failures",
             .help = "Resources that a repair waits for and holds.",
             .reach = Reach::constant},
            {.key = "setup",
             .label = "Setup time",
             .type = setup,
             .section = "Setup",
             .help = "Spent when the type differs from the server's last: one duration, or a table by both types.",
             .reach = Reach::setup},
            {.key = "uses",
             .label = "Work needs",
             .type = units,
             .section = "Resources",
             .help = "Resources that are held during setup and work.",
             .reach = Reach::constant},
            {.key = "shift",
             .label = "Works in",
             .type = schedule,
             .section = "Shifts and interruptions",
             .help = "A schedule. While that is 0, nobody here is on duty."},
            {.key = "off_shift",
             .label = "At the end of a shift",
             .type = choice,
             .section = "Shifts and interruptions",
             .fallback = "finish",
             .help = "What becomes of work in hand when fewer servers or resources are on duty.",
             .choices = {{"finish", "Finish as overtime"}, {"pause", "Pause the work"}}},
            {.key = "preempt",
             .label = "Urgent entities",
             .type = choice,
             .section = "Shifts and interruptions",
             .help = "Whether a higher priority interrupts work, and how that work goes on.",
             .choices = {{"", "Wait their turn"},
                         {"resume", "Interrupt; work resumes"},
                         {"restart", "Interrupt; work restarts"}}},
            {.key = "preempt_from",
             .label = "Only from priority",
             .type = number,
             .section = "Shifts and interruptions",
             .help = "Entities of a lower priority wait their turn. If empty, any higher priority interrupts.",
             .reach = Reach::constant}};
}

Kind describe_facility() {
    return {.id = BlockKind::facility,
            .key = "facility",
            .label = "Facility",
            .group = "Flow",
            .help = "Servers that each work on one entity. It has no waiting room.",
            .fields = with_routing_and_common_fields(working_fields("servers", "Servers")),
            .caption = facility_caption,
            .figures = facility_figures,
            .makeup = make_plan<FacilityPlan>,
            .readings = {"busy", "free"}};
}

void FacilityPlan::compile(Fields& fields) {
    const bool is_to_pause = fields.choice<bool>("off_shift");
    preempt = fields.choice<Preempt>("preempt");
    time = fields.formula("time");
    servers = within_shift(fields.compiler, fields.formula("servers"), fields["shift"].text, fields.place("shift"));
    claims = fields.claims("uses");
    most = fields.compiler.highest(servers);
    if (most == 0)
        fields.warn("servers", "with none, it never takes an entity");
    if (!servers.is_constant())
        fields.follow(servers);
    if (std::int64_t& all = fields.compiler.servers;
        all <= limits::servers && (most < unlimited || servers.is_constant()) && (all += most) > limits::servers)
        fields.error("servers", fmt::format("a model can have at most {} servers", limits::servers));
    if (const Formula least = fields.formula("preempt_from")) {
        preempt_from = least.value;
        if (preempt == Preempt::no)
            fields.warn("preempt_from", "it has no effect until urgent entities interrupt work here");
    }
    compile_setup(fields);
    compile_failures(fields);

    has_servers = spends_time = starts_work = may_refuse = true;
    preempts = preempt != Preempt::no;
    pauses = is_to_pause && (!servers.is_constant() || !claims.empty());
    resumes_work = preempts || pauses || between;
}

void FacilityPlan::compile_setup(Fields& fields) {
    has_setup = fields.has("setup");
    setup = fields.formula("setup");
    for (const auto& [from, row] : fields["setup"].table) {
        if (!row.text.empty())
            fields.compiler.error(fields.place("setup", from),
                                  "it must be a table of the next types and their setup times");
        for (const auto& [to, duration] : row.table) {
            const std::string entry = fmt::format("{} to {}", from, to);
            const Index last = fields.compiler.type(from, fields.place("setup", entry));
            const Index next = fields.compiler.type(to, fields.place("setup", entry));
            setup_table[{last, next}] = fields.formula("setup", entry, duration.text);
        }
    }
}

void FacilityPlan::compile_failures(Fields& fields) {
    between = fields.formula("failures.between");
    repair = fields.formula("failures.repair");
    fails_by_calendar = fields.choice<bool>("failures.clock");
    repair_claims = fields.claims("failures.uses");
    for (const Claim& claim : repair_claims)
        fields.compiler.plan.resources[claim.resource].serves_repairs = true;
    if (fields.has("failures.between") != fields.has("failures.repair"))
        fields.error(fields.has("failures.between") ? "failures.repair" : "failures.between",
                     "failures need both a time between them and a repair time");
    if (between.is_constant() && between.ticks == 0)
        fields.error("failures.between", "it must be above 0");
}

/// An entity that comes back frees its own server first.
void FacilityPlan::wire(const Plan& plan) {
    is_selective = preempts || !claims.empty() || may_come_from(plan, *this, index);
}

std::unique_ptr<Node> FacilityPlan::make_node(const Plan&) const {
    return std::make_unique<Facility>(*this);
}

} // namespace takt::inline core
