// What follows from the list of kinds.
#include "engine/blocks/kind.hpp"

namespace takt {

Field core::notes_field() {
    return {.key = "notes", .label = "Notes", .type = FieldType::text, .section = cost_section, .help = "Free text."};
}

FieldList core::with_duty_costs(FieldList all) {
    all.insert_range(std::ranges::find(all, cost_section, &Field::section), duty_cost_fields());
    return all;
}

FieldList core::remark_fields() {
    return {notes_field(),
            {.key = "icon",
             .label = "Icon",
             .type = FieldType::picture,
             .section = cost_section,
             .help = "The picture on its card.",
             .choices = {{"", "That of its kind"},
                         {"person", "Person"},
                         {"care", "Care"},
                         {"bed", "Bed"},
                         {"phone", "Phone"},
                         {"screen", "Screen"},
                         {"gear", "Gear"},
                         {"wrench", "Wrench"},
                         {"flame", "Flame"},
                         {"lens", "Lens"},
                         {"shelf", "Shelf"},
                         {"truck", "Truck"}}}};
}

FieldList core::with_common_fields(FieldList own) {
    own.push_back({.key = "set",
                   .label = "Set on entry",
                   .type = FieldType::assignments,
                   .section = "Set on entry",
                   .help = "Attributes, variables, priority or type to assign, in order, as an entity enters."});
    own.push_back({.key = "place",
                   .label = "Stands at",
                   .type = FieldType::place,
                   .section = "Place",
                   .help = "The place on the floor at which it stands, if not that of its own name.",
                   .if_empty = "its own"});
    own.append_range(entity_cost_fields());
    const bool has_servers =
        std::ranges::any_of(own, [](const Field& field) { return field.key == "servers" || field.key == "machines"; });
    own.append_range(remark_fields());
    if (has_servers)
        own.push_back({.key = "called",
                       .label = "Its servers are called",
                       .type = FieldType::phrase,
                       .section = cost_section,
                       .help = "For its card, in the plural, such as nurses."});
    return own;
}

FieldList core::with_routing_and_common_fields(FieldList own) {
    own.push_back({.key = "routing",
                   .label = "Where next",
                   .type = FieldType::choice,
                   .section = "Routing",
                   .fallback = "first",
                   .help = "How an entity chooses among the links.",
                   .choices = {{"first", "First link that is free"},
                               {"random", "At random, by weight"},
                               {"cycle", "In turn"},
                               {"shortest", "Shortest queue"}},
                   .if_empty = "first free"});
    return with_common_fields(std::move(own));
}

std::span<const Kind> kinds() {
#define TAKT_DESCRIPTION(name) describe_##name(),
    static const std::vector<Kind> all{TAKT_BLOCK_KINDS(TAKT_DESCRIPTION)};
#undef TAKT_DESCRIPTION
    return all;
}

std::span<const Statistic> statistics() {
    static const std::vector<Statistic> all = [] {
        std::vector<Statistic> found;
        const auto add = [&](const FigureList& figures) {
            for (const Figure& figure : figures)
                if (std::ranges::count(found, figure.statistic.key, &Statistic::key) == 0)
                    found.push_back(figure.statistic);
        };
        for (const Kind& kind : kinds())
            add(kind.figures());
        for (const auto others : {resource_figures, variable_figures, model_figures, cost_figures})
            add(others());
        add(record_figures(false));
        return found;
    }();
    return all;
}

const Statistic* find_statistic(std::string_view key) {
    const auto all = statistics();
    const auto found = std::ranges::find(all, key, &Statistic::key);
    return found == all.end() ? nullptr : &*found;
}

} // namespace takt
