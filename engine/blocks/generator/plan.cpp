#include "engine/blocks/generator/generator.hpp"
#include "engine/blocks/stock/stock.hpp"
#include "engine/blocks/transport/carriage.hpp"
#include "engine/data/text.hpp"
#include "engine/expression/spelling.hpp"
#include "engine/plan/graph.hpp"

#include <fmt/format.h>

#include <ranges>
#include <set>

namespace takt::inline core {

void GeneratorPlan::declare_mix(Fields& fields) {
    const Catalogue& catalogue = fields.compiler.symbols.catalogue();
    const std::string& name = fields["mix"].text;
    for (const EntityType& type : catalogue.types())
        if (attribute_called(type, name))
            types.push_back(fields.compiler.symbols.text(type.name));
    if (const auto* column = catalogue.attribute(name); column && !column->not_numbers.empty()) {
        fields.error("mix", column->not_numbers);
        types.clear();
    } else if (types.empty()) {
        const std::vector<std::string>& all = fields.compiler.symbols.attributes();
        const std::vector<std::string_view> known(all.begin(), all.end());
        fields.error("mix", fmt::format(R"(no type has an attribute "{}".{})", name, did_you_mean(name, known)));
    }
}

void GeneratorPlan::compile_mix(Fields& fields) {
    Compiler& compiler = fields.compiler;
    const Catalogue& catalogue = compiler.symbols.catalogue();
    for (const Index number : types) {
        if (number == 0)
            return;
        const EntityType& type = catalogue.types()[number - 1];
        if (const Entry* share = attribute_called(type, fields["mix"].text))
            weights.push_back(
                compiler.formula(share->value.text,
                                 Site(fields.place("mix", type.name), catalogue.cell_of_type(number - 1, share->name)),
                                 {.reach = Reach::run, .least = 0}, compiler.symbols));
    }
}

void GeneratorPlan::declare(Fields& fields) {
    Compiler& compiler = fields.compiler;
    for (const Entry& type : fields["type"].table)
        types.push_back(compiler.type(type.name, fields.place("type")));
    if (types.empty() && fields.has("mix"))
        declare_mix(fields);
    if (types.empty())
        types.push_back(compiler.type(fields["type"].text, fields.place("type")));
    try {
        if (!fields["file"].text.empty()) {
            file = compiler.files.of(fields.source());
            compiler.symbols.add_columns(file);
            for (const std::string& type : file->type_names)
                file_types.push_back(compiler.symbols.text(type));
            for (const std::string& warning : file->warnings)
                fields.warn("file", warning);
        }
    } catch (const InputError& fault) {
        fields.error("file", fault.what());
    }
    file_number = static_cast<int>(compiler.plan.outline.files.size());
    compiler.plan.outline.files.push_back(file);
}

void GeneratorPlan::compile(Fields& fields) {
    interval = fields.formula("interval");
    rate = fields.formula("rate");
    start = fields.formula("start");
    stop = fields.formula("stop");
    count = fields.formula("count");
    group = fields.formula("group");
    lot = fields.formula("lot");
    arrives_at_start = start && interval;
    timing = fields.has("interval")      ? Timing::interval
             : fields.has("rate")        ? Timing::rate
             : fields.has("file")        ? Timing::file
             : fields.has("replenishes") ? Timing::to_order
                                         : Timing::on_demand;
    if (timing == Timing::to_order)
        compile_orders(fields);
    chooses_before_entry = timing == Timing::on_demand;
    if (rate.is_constant() && rate.value > 0 && !start) {
        // A steady rate is an exponential interval, which is quicker to run.
        interval = fields.compiler.formula(fmt::format("exponential({})", 1 / rate.value), fields.place("rate"),
                                           duration_rules());
        rate = {};
        timing = Timing::interval;
    } else if (rate) {
        arrival_stream = fields.stream("rate");
        fields.follow(rate);
    } else if (file && !file->spread_until.empty()) {
        arrival_stream = fields.stream("file");
    }
    if (interval.is_constant() && interval.ticks == 0 && !fields.has("count"))
        fields.error("interval", "with an interval of 0, entities would come without end. Give a count, or leave it "
                                 "empty to supply on demand.");
    if (timing >= Timing::file && fields.has("group") && fields["group"].text != "1")
        fields.error("group", "groups need an interval or a rate");

    for (const auto& [name, weight] : fields["type"].table)
        weights.push_back(fields.formula("type", name, weight.text.empty() ? "1" : weight.text));
    if (weights.empty() && fields.has("mix"))
        compile_mix(fields);
    weight_sums = running_sums(weights);
    if (!weights.empty())
        type_stream = fields.stream("type");
    if (!weight_sums.empty() && weight_sums.back() == 0)
        fields.error(fields.has("mix") ? "mix" : "type", "at least one weight must be above 0");

    start_step = fields.formula("first_step");
    compile_earlier_wait(fields);
    starts_after_set = sets_what_is_read_by(start_step);
}

/// It is one more `set`, as early as those that it reads allow, so that the others see the true `born`.
void GeneratorPlan::compile_earlier_wait(Fields& fields) {
    const bool has_early_rows = file && !file->waited.empty();
    if (const Formula waited =
            fields.has("waited") ? fields.formula("waited") : fields.formula("waited", "", has_early_rows ? "0" : "")) {
        const auto is_read = [&](const Assignment& set) {
            return std::ranges::contains(waited.usage().readings, set.target);
        };
        sets.insert(std::ranges::find_if(sets | std::views::reverse, is_read).base(), {{Source::born}, waited});
    }
}

void GeneratorPlan::compile_orders(Fields& fields) {
    Compiler& compiler = fields.compiler;
    replenishes = compiler.stock_named(fields["replenishes"].text, fields.place("replenishes"));
    if (const auto quantity = compiler.symbols.find("quantity"))
        quantity_slot = quantity->index;
    for (const char* key : {"start", "stop", "count"})
        if (fields.has(key))
            fields.error(key, "a generator that replenishes a stock creates just what that orders");
}

bool GeneratorPlan::sets_what_is_read_by(const Formula& formula) const {
    return std::ranges::any_of(sets, [&](const Assignment& set) {
        return set.target.source != Source::variable && std::ranges::contains(formula.usage().readings, set.target);
    });
}

void GeneratorPlan::complete(Compiler& compiler) {
    const Plan& plan = compiler.plan;
    if (replenishes != none && plan_of<StockPlan>(plan, replenishes).by_type) {
        types = plan_of<StockPlan>(plan, replenishes).types;
        weights.clear(); // an order has the type of its stock
    }
    const auto is_finite = [](const Formula& bound) { return bound && !std::isinf(bound.value); };
    const auto lacks_route = [&](Index type) { return plan.types[type].first_step == 0; };
    supply = {.types = types,
              .starts_midway = bool(start_step),
              .some_lack_route = (!file || file->route_starts.empty()) &&
                                 std::ranges::any_of(file_types.empty() ? types : file_types, lacks_route),
              .is_from_file = bool(file),
              .has_waited = std::ranges::contains(sets, Reading{Source::born}, &Assignment::target),
              .is_endless = !is_finite(count) && !is_finite(stop) && !file && replenishes == none};
    supply->types.insert(supply->types.end(), file_types.begin(), file_types.end());
    for (const Index type : supply->types)
        supply->first_steps.push_back(plan.types[type].first_step);
    if (file) {
        compile_file_routes(compiler);
        connect_columns(compiler);
    }
}

void GeneratorPlan::compile_file_routes(Compiler& compiler) {
    std::vector<Step>& steps = compiler.plan.steps;
    const std::string& name = compiler.model.blocks[block].fields["file"].text;
    std::vector<Index> stops(file->places.size());
    for (std::size_t n = 0; n < stops.size(); ++n)
        stops[n] = compiler.route_stop(
            file->places[n], compiler.place_of(index, "file", fmt::format("{}, line {}", name, file->place_lines[n])));
    first_step = static_cast<Index>(steps.size());
    for (std::size_t order = 0; order + 1 < file->route_starts.size(); ++order) {
        supply->first_steps.push_back(static_cast<Index>(steps.size()));
        for (std::size_t n = file->route_starts[order]; n < file->route_starts[order + 1]; ++n)
            steps.push_back({.node = stops[file->steps[n].at],
                             .number = static_cast<Index>(n - file->route_starts[order] + 1),
                             .time = std::max(file->steps[n].time, no_time)});
        steps.push_back({.number = file->route_starts[order + 1] - file->route_starts[order] + 1});
    }
}

void GeneratorPlan::connect_columns(Compiler& compiler) {
    const std::vector<std::string>& attributes = compiler.symbols.attributes();
    for (const Arrivals::Attribute& attribute : file->attributes) {
        for (Index slot = 0; slot < attributes.size(); ++slot) {
            if (folded(attributes[slot]) != folded(attribute.name))
                continue;
            Column& column = columns.emplace_back(&attribute.cells(), slot);
            for (const std::string& word : column.cells->words)
                column.texts.push_back(compiler.symbols.text(word));
        }
    }
}

void GeneratorPlan::check(Compiler& compiler) const {
    const Plan& plan = compiler.plan;
    for (const Index type : supply->has_waited ? supply->types : std::vector<Index>())
        for (const Assignment& property : plan.types[type].properties)
            if (property.value.usage().reads(Source::born))
                compiler.error(
                    property.value.origin->place,
                    fmt::format(
                        R"(this is worked out before "{}" says how long the entity has waited. Move it to that generator's set.)",
                        plan.name_of(index)));
    // On demand, an entity's way is settled before it is created.
    std::set<const Formula*> early{&start_step};
    for (const Index first : chooses_before_entry&& links.empty() ? supply->first_steps : std::vector<Index>())
        for (Index step = first; plan.steps[step].has_when || (start_step && plan.steps[step].node != none); ++step)
            if (plan.steps[step].has_when)
                early.insert(&plan.step_rules[step].when);
    if (chooses_before_entry && std::ranges::any_of(early, [&](auto* one) { return sets_what_is_read_by(*one); }))
        compiler.error(compiler.place_of(index, "set"),
                       "the first step depends on what is set here, but on demand that step is chosen first. Make it "
                       "an attribute of the type.");
    if (timing != Timing::on_demand || count || targets.empty() || std::ranges::any_of(links, &LinkPlan::gate))
        return;
    for (const Index n : targets)
        if (plan[n].dispatches && plan[n].may_refuse && lets_all_pass(plan, n, leaves_at))
            compiler.error(
                compiler.place_of(index, "place"),
                fmt::format(R"(it supplies on demand, and "{}" lets all pass who need not be moved, so entities )"
                            "would come without end. Give it a place of its own on the floor.",
                            plan.name_of(n)));
    const auto is_open = [&](const LinkPlan& link) { return is_always_open(plan, link); };
    if (std::ranges::none_of(targets, [&](Index n) { return plan[n].may_refuse; }) ||
        (!binds_links() && std::ranges::any_of(links, is_open)))
        compiler.error(compiler.place_of(index, "interval"),
                       "with no interval it supplies on demand, and what follows never refuses, so entities would come "
                       "without end. Give an interval or a count, or limit the places of the next block.");
}

std::unique_ptr<Node> GeneratorPlan::make_node(const Plan&) const {
    return std::make_unique<Generator>(*this);
}

} // namespace takt::inline core
