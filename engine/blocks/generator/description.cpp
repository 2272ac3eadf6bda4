#include "engine/blocks/generator/generator.hpp"

namespace takt::inline core {
namespace {

std::string generator_caption(const CaptionWords& words) {
    if (words.text("interval") == "0" && words.has("count"))
        return words.text("count") + " at once";
    if (words.has("replenishes"))
        return "orders of " + words.text("replenishes");
    return words.has("file")       ? std::filesystem::path(words.text("file")).filename().string()
           : words.has("rate")     ? words.rate("rate")
           : words.has("interval") ? words.time("interval")
                                   : "on demand";
}

const FigureList& generator_figures() {
    static const FigureList figures{created_figure(), remaining_figure(), length_figure()};
    return figures;
}

FieldList generator_fields() {
    using enum FieldType;
    return {{.key = "interval",
             .label = "Time between arrivals",
             .type = duration,
             .help = "With no interval, rate or file, an entity is made whenever the next block can take one.",
             .initial = "exponential(10)",
             .excludes = {"rate", "file", "replenishes"},
             .reach = Reach::run,
             .if_empty = "on demand"},
            {.key = "type",
             .label = "Entity type",
             .type = type_mix,
             .help = "One type, or several with weights.",
             .excludes = {"mix"},
             .reach = Reach::run,
             .least = 0},
            {.key = "rate",
             .label = "Arrival rate",
             .type = number,
             .section = "Changing rate",
             .help = "Random arrivals per time unit, in place of an interval. It may follow schedules and variables.",
             .excludes = {"interval", "file", "replenishes"},
             .reach = Reach::followed,
             .least = 0},
            {.key = "file",
             .label = "Data file",
             .type = file,
             .section = "From a file",
             .help = "A CSV file or workbook of arrivals or orders, in place of an interval.",
             .excludes = {"interval", "rate", "replenishes"}},
            {.key = "replenishes",
             .label = "Makes orders of",
             .type = stock,
             .help = "In place of an interval: it creates an entity for each quantity that this stock orders, with the "
                     "attribute quantity.",
             .excludes = {"interval", "rate", "file"}},
            {.key = "columns",
             .label = "Columns",
             .type = columns,
             .section = "From a file",
             .help = "Which headers of the file hold what."},
            {.key = "start",
             .label = "First arrival at",
             .type = duration,
             .section = "Limits",
             .help = "Without it, the first comes one interval after 0.",
             .reach = Reach::run},
            {.key = "stop",
             .label = "No arrivals from",
             .type = duration,
             .section = "Limits",
             .help = "None comes at or after this time.",
             .reach = Reach::run},
            {.key = "count",
             .label = "Entities in all",
             .type = count,
             .section = "Limits",
             .help = "The generator stops after this many.",
             .reach = Reach::run},
            {.key = "waited",
             .label = "Have waited already",
             .type = duration,
             .section = "Limits",
             .help = "For a list that is there at the start. They were born so much earlier, and have been so much "
                     "longer in the first queue that they enter."},
            {.key = "group",
             .label = "Entities per arrival",
             .type = count,
             .section = "Groups and lots",
             .fallback = "1",
             .help = "How many come together.",
             .reach = Reach::run},
            {.key = "lot",
             .label = "Lot size",
             .type = count,
             .section = "Groups and lots",
             .fallback = "1",
             .help = "How many in a row have the same type.",
             .reach = Reach::run,
             .least = 1},
            {.key = "mix",
             .label = "Mix types by",
             .type = attribute,
             .section = "Types and routes",
             .help = "In place of a type: all types that have this attribute, with it as their weights.",
             .excludes = {"type"},
             .reach = Reach::run,
             .least = 0},
            {.key = "first_step",
             .label = "First step",
             .type = count,
             .section = "Types and routes",
             .help = "Where on their routes its entities begin, counted from 1. It may read their attributes.",
             .least = 1}};
}

} // namespace

Kind describe_generator() {
    return {.id = BlockKind::generator,
            .key = "generator",
            .label = "Generator",
            .group = "Flow",
            .help = "Creates entities.",
            .fields = with_routing_and_common_fields(generator_fields()),
            .caption = generator_caption,
            .figures = generator_figures,
            .makeup = make_plan<GeneratorPlan>,
            .has_input = false};
}

} // namespace takt::inline core
