#include "engine/model/people.hpp"

namespace takt {

std::span<const Field> fields_of_resources() {
    static const std::vector<Field> all{
        {.key = "shift",
         .label = "Works in",
         .type = FieldType::schedule,
         .help = "A schedule. While that is 0, nobody is on duty."},
        {.key = "speed",
         .label = "Speed",
         .type = FieldType::number,
         .help = "In metres for each time unit, such as 1.2 / 1 s. With it, units travel to where they are needed.",
         .reach = Reach::constant,
         .if_empty = "it does not move"},
        {.key = "home",
         .label = "Starts at",
         .type = FieldType::place,
         .help = "The place on the floor at which its units start.",
         .if_empty = "Where first needed"}};
    return all;
}

std::span<const Field> fields_of_breaks() {
    using enum FieldType;
    static const std::vector<Field> all{
        {.key = "name", .label = "Name", .type = text, .help = "What this break is called."},
        {.key = "repair", .label = "Lasts", .type = duration, .help = "How long it takes.", .reach = Reach::run},
        {.key = "at",
         .label = "At",
         .type = text,
         .help = "Set times of the week, such as Mon-Fri 12:00. Whoever is busy then finishes first.",
         .excludes = {"between", "first"}},
        {.key = "between",
         .label = "After",
         .type = duration,
         .help = "For each unit: a time, or a number of uses, from the end of one break until the next falls due.",
         .excludes = {"at"},
         .reach = Reach::run},
        {.key = "clock",
         .label = "Counted in",
         .type = choice,
         .fallback = "busy",
         .help = "What brings the next break nearer.",
         .choices = {{"busy", "Time in use"}, {"calendar", "Calendar time"}, {"count", "Uses"}}},
        {.key = "first",
         .label = "First after",
         .type = duration,
         .help = "In place of the first time between them. It is drawn for each unit, so it can stagger them.",
         .excludes = {"at"},
         .reach = Reach::run},
        {.key = "place",
         .label = "Taken at",
         .type = place,
         .help = "A unit that moves goes there first, as to a charger.",
         .if_empty = "Where it is"}};
    return all;
}

std::vector<Table> breaks_of(const Model& model, std::string_view resource) {
    std::vector<Table> breaks;
    for (const Entry& one : model.resource_fields[resource].table["failures"].table)
        breaks.push_back(one.value.table);
    return breaks;
}

void set_breaks(Model& model, std::string_view resource, const std::vector<Table>& breaks) {
    Table numbered;
    for (const Table& one : breaks)
        numbered.entries.push_back({std::to_string(numbered.size() + 1), one});
    set_field_of_resource(model, resource, "failures", numbered);
}

void set_field_of_resource(Model& model, std::string_view resource, std::string_view key, Value value) {
    Table fields = model.resource_fields[resource].table;
    fields.set(key, std::move(value));
    model.resource_fields.set(resource, fields);
}

Value claim_of(std::string units, bool is_for_same) {
    Value claim(std::move(units));
    if (is_for_same)
        claim.table.set("same", "true");
    return claim;
}

bool is_for_same(const Value& claim) {
    return claim.table.contains("same");
}

} // namespace takt
