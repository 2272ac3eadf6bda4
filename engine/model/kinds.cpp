#include "engine/model/kinds.hpp"

#include <algorithm>

namespace takt {
namespace {

using Fields = std::vector<Field>;

Fields operator+(Fields first, const Fields& second) {
    first.insert(first.end(), second.begin(), second.end());
    return first;
}

// clang-format off
Fields routing_fields() {
    return {{"routing", "Where next", FieldType::choice, "Routing", "first",
             "How an entity chooses among the links.", "",
             {{"first", "First link that is free"}, {"random", "At random, by weight"}, {"cycle", "In turn"},
              {"shortest", "Shortest queue"}}}};
}

Fields common_fields() {
    return {{"set", "Set on entry", FieldType::assignments, "Set on entry", "",
             "Attributes, variables, priority or type to assign, in order, as an entity enters."},
            {"notes", "Notes", FieldType::text, "Notes", "", "Free text."}};
}

Fields generator_fields() {
    using enum FieldType;
    return {{"interval", "Time between arrivals", duration, "", "",
             "With no interval, rate or file, an entity is made whenever the next block can take one.",
             "exponential(10)", {}, {"rate", "file"}},
            {"type", "Entity type", type_mix, "", "", "One type, or several with weights."},
            {"rate", "Arrival rate", number, "Changing rate", "",
             "Random arrivals per time unit, in place of an interval. It may follow schedules and variables.", "", {},
             {"interval", "file"}},
            {"file", "Data file", file, "From a file", "", "A CSV file of arrivals or orders, in place of an interval.", "",
             {}, {"interval", "rate"}},
            {"columns", "Columns", columns, "From a file", "", "Which headers of the file hold what."},
            {"start", "First arrival at", duration, "Limits", "", "Without it, the first comes one interval after 0."},
            {"stop", "No arrivals from", duration, "Limits", "", "None comes at or after this time."},
            {"count", "Entities in all", count, "Limits", "", "The generator stops after this many."},
            {"group", "Entities per arrival", count, "Groups and lots", "1", "How many come together."},
            {"lot", "Lot size", count, "Groups and lots", "1", "How many in a row have the same type."}};
}

Fields waiting_fields(std::string_view capacity_section) {
    using enum FieldType;
    return {{"capacity", "Waiting places", count, capacity_section, "",
             "Unlimited if empty. With 0, an entity passes only if it can go on at once."},
            {"order", "Who goes next", choice, "", "priority", "The order in which waiting entities are offered.", "",
             {{"priority", "Priority, then first in"}, {"fifo", "First in"}, {"lifo", "Last in"},
              {"random", "At random"}}, {"order_by"}},
            {"order_by", "Lowest first", number, "", "",
             "In place of an order: an expression read on entry. The lowest goes first, then the first in.", "",
             {{"step_time", "Shortest job first"}, {"-step_time", "Longest job first"},
              {"work_left", "Least work left"}, {"-work_left", "Most work left"}, {"born", "Oldest first"},
              {"due", "Earliest due date"}}, {"order"}},
            {"patience", "Patience", duration, "Patience and target", "",
             R"(After this wait, an entity leaves by the time-out link. For one type only: if(type == "Minor", 30, never).)"},
            {"target_wait", "Target wait", duration, "Patience and target", "",
             "The report gives the share of waits that were no longer than this."}};
}

Fields working_fields(std::string_view key, std::string_view label) {
    using enum FieldType;
    return {{key, label, count, "", "1", "How many work side by side. It may follow schedules and variables."},
            {"time", "Work time", duration, "", "", "Per entity. The time of a route's step replaces it.", "8 ± 2"},
            {"failures.between", "Between failures", duration, "Failures", "", "For each server."},
            {"failures.repair", "Repair time", duration, "Failures", "", "How long a repair takes."},
            {"failures.clock", "Counted in", choice, "Failures", "busy", "Which time brings the next failure nearer.",
             "", {{"busy", "Working time"}, {"calendar", "Calendar time"}}},
            {"failures.uses", "Repair needs", units, "Failures", "", "Resources that a repair waits for and holds."},
            {"setup", "Setup time", setup, "Setup", "",
             "Spent when the type differs from the server's last: one duration, or a table by both types."},
            {"uses", "Work needs", units, "Resources", "", "Resources that are held during setup and work."},
            {"preempt", "Urgent entities", choice, "Interruptions", "",
             "Whether a higher priority interrupts work, and how that work goes on.", "",
             {{"", "Wait their turn"}, {"resume", "Interrupt; work resumes"}, {"restart", "Interrupt; work restarts"}}},
            {"preempt_from", "Only from priority", number, "Interruptions", "",
             "Entities of a lower priority wait their turn. If empty, any higher priority interrupts."},
            {"off_shift", "At the end of a shift", choice, "Interruptions", "finish",
             "What becomes of work in hand when fewer servers or resources are on duty.", "",
             {{"finish", "Finish as overtime"}, {"pause", "Pause the work"}}}};
}

std::vector<Kind> all_kinds() {
    using enum FieldType;
    const Fields usual = routing_fields() + common_fields();
    return {
        {BlockKind::generator, "generator", "Generator", "Flow", "Creates entities.", generator_fields() + usual, false},
        {BlockKind::queue, "queue", "Queue", "Flow", "Holds entities until the next block takes them.",
         waiting_fields("") + usual},
        {BlockKind::facility, "facility", "Facility", "Flow",
         "Servers that each work on one entity. It has no waiting room.", working_fields("servers", "Servers") + usual},
        {BlockKind::machine_group, "machine_group", "Machine group", "Flow", "A queue and identical machines in one block.",
         working_fields("machines", "Machines") + waiting_fields("Waiting room") + usual},
        {BlockKind::delay, "delay", "Delay", "Flow", "Holds any number of entities for a time. With no time it is a junction.",
         Fields{{"time", "Time", duration, "", "0", "Per entity. The time of a route's step replaces it.", "5"}} + usual},
        {BlockKind::sink, "sink", "Sink", "Flow", "Entities leave the model here.",
         Fields{{"stop_after", "End the run after", count, "", "", "The run ends when this many have left here."},
                {"target_time", "Target flow time", duration, "", "",
                 "The report gives the share of entities that got here within this time."}} + common_fields(),
         true, false},
        {BlockKind::seize, "seize", "Seize", "Resources",
         "Takes an entity when all the units are free. The entity keeps them until a release.",
         Fields{{"resources", "Resources", units, "", "", "The units to take."}} + usual},
        {BlockKind::release, "release", "Release", "Resources", "Gives back units that the entity holds.",
         Fields{{"resources", "Resources", units, "", "", "The units to give back."}} + usual},
        {BlockKind::split, "split", "Split", "Combine",
         "Sends the entity down the first link and copies of it down the others.", common_fields()},
        {BlockKind::join, "join", "Join", "Combine",
         "Waits for parts from every incoming link. The one from the first link goes on.",
         Fields{{"match", "Parts must share", number, "", "", "Only parts for which this is equal are joined.", "",
                 {{"family", "Their original (after a split)"}, {"type", "Their type"}}},
                {"capacity", "Places per link", count, "", "", "Unlimited if empty."}} + usual},
        {BlockKind::batch, "batch", "Batch", "Combine", "Gathers entities, which then move as one.",
         Fields{{"size", "Size", count, "", "", "The most members of a batch.", "5"},
                {"min_size", "May leave with", count, "", "", "The fewest members with which it leaves. Its size if empty."},
                {"max_wait", "Or after waiting", duration, "", "", "It may leave once its first member has waited this long."},
                {"match", "Members must share", number, "", "", "Only entities for which this is equal go together.", "",
                 {{"type", "Their type"}, {"family", "Their original (after a split)"}}},
                {"capacity", "Waiting places", count, "Waiting room", "", "For members. Unlimited if empty."}} + usual},
        {BlockKind::unbatch, "unbatch", "Unbatch", "Combine", "Lets the members of a batch go on singly.", usual},
    };
}
// clang-format on

} // namespace

const Field* Kind::field(std::string_view key) const {
    const auto found = std::ranges::find(fields, key, &Field::key);
    return found == fields.end() ? nullptr : &*found;
}

std::span<const Kind> kinds() {
    static const std::vector<Kind> all = all_kinds();
    return all;
}

const Kind& describe(BlockKind kind) {
    return kinds()[static_cast<std::size_t>(kind)];
}

std::string_view field_text(const Block& block, std::string_view key) {
    if (const std::string& text = block.fields[key].text; !text.empty())
        return text;
    const Field* field = describe(block.kind).field(key);
    return field ? field->fallback : "";
}

} // namespace takt
