#include "engine/blocks/facility/plan.hpp"

namespace takt::inline core {
namespace {

std::string facility_caption(const CaptionWords& words) {
    return (words.text("servers") == "1" && !words.has("called") ? "" : words.servers("servers", "servers") + ", ") +
           (words.has("time") ? words.time("time") : "time by route");
}

FieldList setup_fields() {
    using enum FieldType;
    constexpr std::string_view section = "Setup and loading";
    return {
        {.key = "setup",
         .label = "Setup time",
         .type = setup,
         .section = section,
         .help = "Spent when the type differs from the server's last: one duration, or a table by both types.",
         .reach = Reach::setup},
        {.key = "setup_by",
         .label = "Set up for",
         .type = number,
         .section = section,
         .help = R"(What a server is set up for, in place of the type. An entity for which it is "" needs no setup.)",
         .reach = Reach::condition,
         .may_be_text = true,
         .if_empty = "type"},
        {.key = "load.time",
         .label = "Loading time",
         .type = duration,
         .section = section,
         .help = "Spent on the server before the work."},
        {.key = "unload.time",
         .label = "Unloading time",
         .type = duration,
         .section = section,
         .help = "Spent on the server after the work."}};
}

FieldList resource_fields() {
    const auto needs = [](std::string_view key, std::string_view label, std::string_view help) {
        return Field{.key = key,
                     .label = label,
                     .type = FieldType::units,
                     .section = "Resources",
                     .help = help,
                     .reach = Reach::condition};
    };
    return {needs("uses", "Work needs", "Resources that are held during setup and work."),
            needs("setup_uses", "Setup needs", "In place of those of the work, during a setup."),
            needs("load.uses", "Loading needs", "Resources that are held during loading."),
            needs("unload.uses", "Unloading needs", "Resources that are held during unloading.")};
}

FieldList interruption_fields() {
    using enum FieldType;
    constexpr std::string_view section = "Shifts and interruptions";
    return {{.key = "shift",
             .label = "Works in",
             .type = schedule,
             .section = section,
             .help = "A schedule. While that is 0, nobody here is on duty."},
            {.key = "off_shift",
             .label = "At the end of a shift",
             .type = choice,
             .section = section,
             .fallback = "finish",
             .help = "What becomes of work in hand when fewer servers or resources are on duty.",
             .choices = {{"finish", "Finish as overtime"}, {"pause", "Pause the work"}}},
            {.key = "preempt",
             .label = "Urgent entities",
             .type = choice,
             .section = section,
             .help = "Whether a higher priority interrupts work, and how that work goes on.",
             .choices = {{"", "Wait their turn"},
                         {"resume", "Interrupt; work resumes"},
                         {"restart", "Interrupt; work restarts"}}},
            {.key = "preempt_from",
             .label = "Only from priority",
             .type = number,
             .section = section,
             .help = "Entities of a lower priority wait their turn. If empty, any higher priority interrupts.",
             .reach = Reach::constant}};
}

} // namespace

FieldList stop_fields() {
    using enum FieldType;
    constexpr std::string_view section = "Failures and stops";
    return {{.key = "failures.between",
             .label = "Between failures",
             .type = duration,
             .section = section,
             .help = "For each server: a time, or a number of pieces.",
             .excludes = {"failures.at"},
             .reach = Reach::run},
            {.key = "failures.repair",
             .label = "Repair time",
             .type = duration,
             .section = section,
             .help = "How long a repair or planned stop takes.",
             .reach = Reach::run},
            {.key = "failures.clock",
             .label = "Counted in",
             .type = choice,
             .section = section,
             .fallback = "busy",
             .help = "What brings the next stop nearer.",
             .choices = {{"busy", "Working time"}, {"calendar", "Calendar time"}, {"count", "Pieces of work"}}},
            {.key = "failures.uses",
             .label = "Repair needs",
             .type = units,
             .section = section,
             .help = "Resources that a repair waits for and holds.",
             .reach = Reach::constant},
            {.key = "failures.name",
             .label = "Name",
             .type = text,
             .section = section,
             .help = "What this kind of stop is called."},
            {.key = "failures.planned",
             .label = "Kind of stop",
             .type = choice,
             .section = section,
             .help = "A planned stop lets the entity in hand finish first, and also happens off shift.",
             .choices = {{"", "Breakdown"}, {"true", "Planned"}}},
            {.key = "failures.at",
             .label = "At",
             .type = text,
             .section = section,
             .help = "In place of a time between them: set times of the week, such as Fri 14:00.",
             .excludes = {"failures.between"}},
            {.key = "failures.first",
             .label = "First after",
             .type = duration,
             .section = section,
             .help = "In place of the first time between them. It is drawn for each server.",
             .reach = Reach::run},
            {.key = "failures.priority",
             .label = "Repair's priority",
             .type = number,
             .section = section,
             .help = "With it, a repair takes its resources from work of a lower priority that can be interrupted.",
             .reach = Reach::constant},
            {.key = "failures.more",
             .label = "Further stops",
             .type = stops,
             .section = section,
             .help = "In the file, failures is then a list of stops, each with the fields above."}};
}

FieldList working_fields(std::string_view key, std::string_view label) {
    using enum FieldType;
    FieldList fields{{.key = key,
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
                      .if_empty = "by the route"}};
    for (const FieldList& more : {stop_fields(), setup_fields(), resource_fields(), interruption_fields()})
        fields.append_range(more);
    return fields;
}

Kind describe_facility() {
    return {.id = BlockKind::facility,
            .key = "facility",
            .label = "Facility",
            .group = "Flow",
            .help = "Servers that each work on one entity. It has no waiting room.",
            .fields = with_duty_costs(with_routing_and_common_fields(working_fields("servers", "Servers"))),
            .caption = facility_caption,
            .figures = facility_figures,
            .makeup = make_plan<FacilityPlan>,
            .readings = {"busy", "free", "down"}};
}

} // namespace takt::inline core
