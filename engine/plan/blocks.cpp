// Compiles the fields of each kind of block.
#include "engine/data/replayed_files.hpp"
#include "engine/expression/spelling.hpp"
#include "engine/model/kinds.hpp"
#include "engine/model/limits.hpp"
#include "engine/plan/compiler.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace takt::inline core {
namespace {

template <class Element>
Index append(std::vector<Element>& all, Element element) {
    all.push_back(std::move(element));
    return static_cast<Index>(all.size() - 1);
}

/// The file reader does the same, but a model can also be built in code.
void check_keys(Compiler& compiler, const Block& block) {
    const Kind& kind = describe(block.kind);
    for (const auto& [key, value] : block.fields) {
        const Field* field = kind.field(key);
        if (!field) {
            std::vector<std::string_view> known;
            known.reserve(kind.fields.size());
            for (const Field& other : kind.fields)
                known.push_back(other.key);
            compiler.error(place_in(block, key),
                           fmt::format("a {} has no such field.{}", kind.key, did_you_mean(key, known)));
            continue;
        }
        using enum FieldType;
        const bool needs_table = field->type == assignments || field->type == units || field->type == columns;
        if (needs_table ? !value.text.empty() : !value.table.empty() && field->type != type_mix && field->type != setup)
            compiler.error(place_in(block, key), needs_table ? "it must be a table of names and values"
                                                             : "it must be one value, not a table");
    }
}

std::vector<Assignment> compile_sets(Compiler& compiler, const Block& block) {
    std::vector<Assignment> sets;
    for (const auto& [name, value] : block.fields["set"].table) {
        Reading target{name == "type" ? Source::type : Source::priority};
        if (const auto meaning = compiler.names.find(name); meaning && name != "type" && name != "priority")
            target = {meaning->sort == Names::Sort::variable ? Source::variable : Source::attribute, meaning->index};
        const Wanted wanted = target.source == Source::type        ? Wanted::text
                              : target.source == Source::attribute ? Wanted::anything
                                                                   : Wanted::number;
        if (value.text.empty())
            compiler.error(place_in(block, "set", name), "it needs a value");
        sets.push_back({target, compiler.formula(value.text, place_in(block, "set", name), {wanted})});
    }
    return sets;
}

Claims compile_claims(Compiler& compiler, const Block& block, std::string_view key) {
    Claims claims;
    for (const auto& [name, value] : block.fields[key].table) {
        const Place place = place_in(block, key, name);
        const Index resource = compiler.index_of(name, Names::Sort::resource, place);
        const Formula units =
            compiler.formula(value.text.empty() ? "1" : value.text, place, count_rules(Rules::Reach::constant));
        if (resource == none || !units || units.value() == 0)
            continue;
        claims.push_back({resource, to_count(units.value())});
        if (const std::int64_t most = compiler.plan.resources[resource].most; claims.back().units > most)
            compiler.error(place, fmt::format(R"(it asks for {} of "{}", which never has more than {})", units.value(),
                                              name, most));
    }
    return claims;
}

void compile_generator(Compiler& compiler, const Block& block, GeneratorPlan& generator) {
    using Supply = GeneratorPlan::Supply;
    constexpr auto at_start = Rules::Reach::run;
    generator.interval = compiler.field(block, "interval", duration_rules(at_start));
    generator.rate = compiler.field(block, "rate", {.reach = Rules::Reach::level, .least = 0});
    generator.start = compiler.field(block, "start", duration_rules(at_start));
    generator.stop = compiler.field(block, "stop", duration_rules(at_start));
    generator.count = compiler.field(block, "count", count_rules(at_start));
    generator.group = compiler.field(block, "group", count_rules(at_start));
    generator.lot = compiler.field(block, "lot", count_rules(at_start, 1));
    generator.arrives_at_start = generator.start && generator.interval;
    const auto given = [&](const char* key) { return block.fields[key].empty() ? 0 : 1; };
    if (given("interval") + given("rate") + given("file") > 1)
        compiler.error(place_in(block, given("file") ? "file" : "rate"), "give only one of interval, rate and file");
    generator.supply = given("interval") ? Supply::interval
                       : given("rate")   ? Supply::rate
                       : given("file")   ? Supply::file
                                         : Supply::on_demand;
    if (generator.rate.is_constant() && generator.rate.value() > 0 && !generator.start) {
        // A steady rate is an exponential interval, which is quicker to run.
        generator.interval = compiler.formula(fmt::format("exponential({})", 1 / generator.rate.value()),
                                              place_in(block, "rate"), duration_rules());
        generator.rate = {};
        generator.supply = Supply::interval;
    } else if (generator.rate) {
        generator.arrival_stream = compiler.stream(place_in(block, "rate"));
    }
    if (generator.interval.is_constant() && to_ticks(generator.interval.value()) == 0 && !given("count"))
        compiler.error(place_in(block, "interval"), "with an interval of 0, entities would come without end. Give a "
                                                    "count, or leave it empty to supply on demand.");
    if (generator.supply >= Supply::file && field_text(block, "group") != "1")
        compiler.error(place_in(block, "group"), "groups need an interval or a rate");
    for (const auto& [name, weight] : block.fields["type"].table) {
        const Place place = place_in(block, "type", name);
        generator.weights.push_back(
            compiler.formula(weight.text.empty() ? "1" : weight.text, place, {.reach = at_start, .least = 0}));
    }
    if (!generator.weights.empty()) {
        generator.type_stream = compiler.stream(place_in(block, "type"));
        if (std::ranges::all_of(generator.weights, [](const Formula& w) { return w.is_constant() && w.value() == 0; }))
            compiler.error(place_in(block, "type"), "at least one weight must be above 0");
    }
}

QueuePlan compile_queue(Compiler& compiler, const Block& block, Index node) {
    QueuePlan queue{.capacity = compiler.count(block, "capacity", 0, unlimited),
                    .order = compiler.choice<Order>(block, "order"),
                    .node = node,
                    .order_by = compiler.field(block, "order_by", {}),
                    .patience = compiler.field(block, "patience", duration_rules()),
                    .target = compiler.field(block, "target_wait", duration_rules())};
    if (queue.order_by && queue.order != Order::priority)
        compiler.error(place_in(block, "order_by"), "give either order or order_by");
    if (queue.order == Order::random)
        queue.order_stream = compiler.stream(place_in(block, "order"));
    return queue;
}

void compile_setup(Compiler& compiler, const Block& block, FacilityPlan& facility) {
    const Value& setup = block.fields["setup"];
    const Rules rules = duration_rules(Rules::Reach::setup);
    facility.has_setup = !setup.empty();
    facility.setup = compiler.field(block, "setup", rules);
    for (const auto& [from, row] : setup.table) {
        if (!row.text.empty())
            compiler.error(place_in(block, "setup", from),
                           "it must be a table of the next types and their setup times");
        for (const auto& [to, time] : row.table) {
            const Place place = place_in(block, "setup", fmt::format("{} to {}", from, to));
            const Index last = compiler.type(from, place);
            facility.setup_table[{last, compiler.type(to, place)}] = compiler.formula(time.text, place, rules);
        }
    }
}

void compile_failures(Compiler& compiler, const Block& block, FacilityPlan& facility) {
    facility.between = compiler.field(block, "failures.between", duration_rules(Rules::Reach::run));
    facility.repair = compiler.field(block, "failures.repair", duration_rules(Rules::Reach::run));
    facility.fails_by_calendar = compiler.choice<bool>(block, "failures.clock");
    facility.crew = compile_claims(compiler, block, "failures.uses");
    const bool has_between = !block.fields["failures.between"].empty();
    if (has_between == block.fields["failures.repair"].empty())
        compiler.error(place_in(block, has_between ? "failures.repair" : "failures.between"),
                       "failures need both a time between them and a repair time");
    if (facility.between.is_constant() && to_ticks(facility.between.value()) == 0)
        compiler.error(place_in(block, "failures.between"), "it must be above 0");
}

FacilityPlan compile_facility(Compiler& compiler, const Block& block, Index node) {
    const std::string_view key = block.kind == BlockKind::facility ? "servers" : "machines";
    FacilityPlan facility{.pauses = compiler.choice<bool>(block, "off_shift"),
                          .preempt = compiler.choice<FacilityPlan::Preempt>(block, "preempt"),
                          .node = node,
                          .time = compiler.field(block, "time", duration_rules()),
                          .servers = compiler.field(block, key, count_rules(Rules::Reach::level)),
                          .uses = compile_claims(compiler, block, "uses")};
    facility.most = compiler.highest(facility.servers);
    if (facility.most == 0)
        compiler.warn(place_in(block, key), "with none, it never takes an entity");
    if (const Formula least = compiler.field(block, "preempt_from", {.reach = Rules::Reach::constant})) {
        facility.preempt_from = least.value();
        if (facility.preempt == FacilityPlan::Preempt::no)
            compiler.warn(place_in(block, "preempt_from"),
                          "it has no effect until urgent entities interrupt work here");
    }
    compile_setup(compiler, block, facility);
    compile_failures(compiler, block, facility);
    const bool may_pause = facility.pauses && (!facility.servers.is_constant() || !facility.uses.empty());
    facility.interrupts = may_pause || facility.preempt != FacilityPlan::Preempt::no;
    facility.plain = facility.servers.is_constant() && facility.uses.empty() && !facility.has_setup &&
                     !facility.between && facility.preempt == FacilityPlan::Preempt::no;
    return facility;
}

BatchPlan compile_batch(Compiler& compiler, const Block& block) {
    if (block.fields["size"].empty())
        compiler.error(place_in(block, "size"), "a batch needs a size");
    BatchPlan batch{.size = compiler.count(block, "size", 1, unlimited),
                    .capacity = compiler.count(block, "capacity", 1, unlimited),
                    .max_wait = compiler.field(block, "max_wait", duration_rules()),
                    .match = compiler.field(block, "match", {Wanted::anything})};
    batch.least = compiler.count(block, "min_size", 1, batch.size);
    if (batch.least > batch.size)
        compiler.error(place_in(block, "min_size"), "it must not be above the size");
    else if (batch.capacity < batch.least && !batch.max_wait)
        compiler.error(
            place_in(block, "capacity"),
            fmt::format("a batch needs {} members to leave, and would never have room for them", batch.least));
    return batch;
}

/// Returns the node's index among those of its kind.
Index compile_part(Compiler& compiler, const Block& block, BlockKind kind, Index node) {
    Plan& plan = compiler.plan;
    switch (kind) {
    case BlockKind::generator:
        compile_generator(compiler, block, plan.generators[plan.nodes[node].part]);
        return plan.nodes[node].part;
    case BlockKind::queue: return append(plan.queues, compile_queue(compiler, block, node));
    case BlockKind::facility: return append(plan.facilities, compile_facility(compiler, block, node));
    case BlockKind::delay: return append(plan.delays, compiler.field(block, "time", duration_rules()));
    case BlockKind::sink:
        return append(plan.sinks, {compiler.field(block, "stop_after", count_rules(Rules::Reach::run, 1)),
                                   compiler.field(block, "target_time", duration_rules())});
    case BlockKind::seize:
    case BlockKind::release:
        if (block.fields["resources"].empty())
            compiler.warn(place_in(block, "resources"), "it names no resource, so entities just pass through");
        return append(plan.claims, compile_claims(compiler, block, "resources"));
    case BlockKind::join:
        return append(plan.joins, {compiler.field(block, "match", {Wanted::anything}),
                                   compiler.count(block, "capacity", 1, unlimited)});
    case BlockKind::batch: return append(plan.batches, compile_batch(compiler, block));
    default: return 0;
    }
}

void check_server_limit(Compiler& compiler) {
    std::int64_t all = 0;
    for (const FacilityPlan& facility : compiler.plan.facilities) {
        all += facility.most < unlimited || facility.servers.is_constant() ? facility.most : 0;
        if (all > limits::servers)
            return compiler.error(compiler.plan.origins[facility.servers.origin].place,
                                  fmt::format("a model can have at most {} servers", limits::servers));
    }
}

} // namespace

/// Types and data files come before all expressions, which may name them.
void compile_supplies(Compiler& compiler) {
    Plan& plan = compiler.plan;
    const Model& model = compiler.model;
    const ReplayedFiles files(model);
    plan.outline.start = files.start();
    for (Index n = 0; n < model.blocks.size(); ++n) {
        const Block& block = model.blocks[n];
        plan.nodes.push_back({.kind = has_queue(block.kind) ? BlockKind::queue : block.kind, .block = n});
        plan.exits.push_back(n);
        if (block.kind != BlockKind::generator)
            continue;
        GeneratorPlan generator{.node = n};
        for (const Entry& type : block.fields["type"].table)
            generator.types.push_back(compiler.type(type.name, place_in(block, "type")));
        if (generator.types.empty())
            generator.types.push_back(compiler.type(block.fields["type"].text, place_in(block, "type")));
        try {
            if (!block.fields["file"].text.empty()) {
                generator.file = files.of(block);
                compiler.names.add_columns(generator.file);
                for (const std::string& type : generator.file->type_names)
                    generator.file_types.push_back(compiler.names.text(type));
                for (const std::string& warning : generator.file->warnings)
                    compiler.warn(place_in(block, "file"), warning);
            }
        } catch (const InputError& fault) {
            compiler.error(place_in(block, "file"), fault.what());
        }
        plan.outline.files.push_back(generator.file);
        plan.nodes[n].part = append(plan.generators, std::move(generator));
    }
    // A file can name a type for every row. Beyond a few, only the declared ones get rows in the report.
    constexpr std::size_t most_undeclared = 50;
    const std::size_t named = compiler.names.texts().size();
    const std::size_t declared = std::min(named, model.types.size() + 1);
    plan.reported_types = static_cast<Index>(named - declared <= most_undeclared ? named : declared);
}

void compile_blocks(Compiler& compiler) {
    Plan& plan = compiler.plan;
    for (Index n = 0; n < compiler.model.blocks.size(); ++n) {
        const Block& block = compiler.model.blocks[n];
        check_keys(compiler, block);
        plan.nodes[n].sets = compile_sets(compiler, block);
        plan.nodes[n].part = compile_part(compiler, block, plan.nodes[n].kind, n);
        if (block.kind == BlockKind::machine_group) {
            const Index machines = append(plan.nodes, {.kind = BlockKind::facility, .block = n});
            plan.nodes[machines].part = compile_part(compiler, block, BlockKind::facility, machines);
            plan.nodes[n].links.push_back({.to = machines});
            plan.queues.back().machines = plan.exits[n] = machines;
        }
        plan.nodes[plan.exits[n]].routing = compiler.choice<Routing>(block, "routing");
    }
    check_server_limit(compiler);
}

} // namespace takt::inline core
