#include "engine/edit/definitions.hpp"

#include "engine/edit/literals.hpp"
#include "engine/edit/names.hpp"
#include "engine/expression/syntax.hpp"
#include "engine/model/kinds.hpp"
#include "engine/model/people.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace takt {
namespace {

/// Whether it is `stem` with at most a number, and at most one field has it. A release goes with its seize.
bool is_stand_in(const Model& model, const std::string& name, std::string_view stem) {
    int uses = 0;
    for (const Block& block : model.blocks)
        for (const Entry& field : block.fields)
            uses += block.kind != BlockKind::release && (field.value.text == name || field.value.table.contains(name));
    return uses <= 1 && name.starts_with(stem) &&
           name.find_first_not_of(" 0123456789", stem.size()) == std::string::npos;
}

} // namespace

void set_field(Block& block, std::string_view key, Value value) {
    if (const Field* field = describe(block.kind).field(key); field && !value.empty())
        for (const std::string_view other : field->excludes)
            block.fields.set(other, {});
    block.fields.set(key, std::move(value));
    if (!block.fields.contains("file"))
        block.fields.set("columns", {});
}

void set_weight(Model& model, int link, const std::string& weight) {
    Link& changed = model.links.at(link);
    changed.weight = weight;
    Block* from = model.block(changed.from);
    if (weight.empty() || !from || !describe(from->kind).field("routing"))
        return;
    from->fields.set("routing", "random");
    std::vector<Link*> others;
    for (Link& other : model.links)
        if (&other != &changed && other.from == changed.from && other.on == LinkRole::ordinary && !other.picks_last)
            others.push_back(&other);
    const std::vector<Literal> numbers = literals_in(weight, model.unit);
    const bool is_percentage =
        weight.ends_with('%') && numbers.size() == 1 && numbers[0].begin == 0 && numbers[0].value <= 1;
    if (is_percentage && others.size() == 1 && (others[0]->weight.empty() || others[0]->weight.ends_with('%')))
        others[0]->weight = fmt::format("{:.10g} %", 100 - 100 * numbers[0].value);
}

void pick_last(Model& model, int link) {
    Link& changed = model.links.at(link);
    changed.picks_last = true;
    changed.on = LinkRole::ordinary;
    const Block* to = model.block(changed.to);
    if (!changed.when.empty() || !to)
        return;
    // Those who wait, and those being served.
    const auto line_at = [&](const std::string& queue) {
        std::string sum = spelled(queue) + ".length";
        const auto add_busy = [&](const std::string& name, BlockKind kind) {
            if (const Block* block = model.block(name); block && block->kind == kind)
                sum += " + " + spelled(name) + ".busy";
        };
        add_busy(queue, BlockKind::machine_group);
        for (const Link& other : model.links)
            if (other.from == queue && !other.picks_last && model.block(queue) &&
                model.block(queue)->kind == BlockKind::queue)
                add_busy(other.to, BlockKind::facility);
        return sum;
    };
    changed.when = has_queue(to->kind) ? fmt::format("{} > {} + 1", line_at(changed.from), line_at(changed.to))
                                       : spelled(changed.from) + ".length > 10";
}

void let_change_lines(Model& model, const std::vector<std::string>& queues) {
    const auto link = [&](const std::string& from, const std::string& to) {
        if (std::ranges::any_of(model.links, [&](const Link& old) { return old.from == from && old.to == to; }))
            return;
        model.links.push_back({.from = from, .to = to});
        pick_last(model, static_cast<int>(model.links.size()) - 1);
    };
    for (std::size_t apart = 1; apart < queues.size(); ++apart) {
        for (std::size_t n = apart; n < queues.size(); ++n) {
            link(queues[n], queues[n - apart]);
            link(queues[n - apart], queues[n]);
        }
    }
}

void measure_share(Model& model, const std::string& sink) {
    model.measures.set(fresh_name(names_in(model), identifier(sink + " share")), spelled(sink) + ".entered / finished");
}

void give_due_dates(Model& model) {
    if (names_in(model).contains("due"))
        return;
    const bool routed = !model.routes_from.empty() ||
                        std::ranges::any_of(model.types, [](const EntityType& type) { return !type.route.empty(); });
    for (Block& block : model.blocks) {
        if (block.kind == BlockKind::generator && !block.fields.contains("file")) {
            Table assignments = block.fields["set"].table;
            assignments.set("due", routed ? "now + 5 * work_left" : "now + 1 d");
            block.fields.set("set", assignments);
        }
    }
}

Table type_weights(const Value& type) {
    Table weights = type.table;
    if (!type.text.empty())
        weights.set(type.text, 1);
    return weights;
}

Value type_value(Table weights) {
    if (weights.size() == 1 && weights.entries[0].value.text == "1")
        return weights.entries[0].name;
    return weights;
}

std::string add_type(Model& model) {
    std::string name = fresh_name(type_names_in(model), "Type 1");
    model.types.push_back({name});
    if (std::ranges::count(model.blocks, BlockKind::generator, &Block::kind) == 1) {
        Table& fields = std::ranges::find(model.blocks, BlockKind::generator, &Block::kind)->fields;
        Table weights = type_weights(fields["type"]);
        weights.set(name, weights.empty() ? Value(1) : weights.entries.back().value);
        if (!fields.contains("file") && !fields.contains("mix"))
            fields.set("type", type_value(weights));
    }
    return name;
}

void name_type(Model& model, const std::string& old, const std::string& name) {
    if (is_stand_in(model, old, "Type") && type_names_in(model).contains(old))
        return rename_type(model, old, name);
    refuse_unless_free(type_names_in(model), name);
    model.types.push_back({name});
}

void name_resource(Model& model, const std::string& old, const std::string& name) {
    if (is_stand_in(model, old, "Staff") && model.resources.contains(old))
        return rename(model, old, name);
    refuse_unless_free(names_in(model), name);
    model.resources.set(name, 1);
}

void set_shift_of_resource(Model& model, std::string_view resource, const std::string& shift) {
    set_field_of_resource(model, resource, "shift", shift);
}

void remove_type(Model& model, std::size_t type) {
    const std::string name = model.types.at(type).name;
    model.types.erase(model.types.begin() + static_cast<std::ptrdiff_t>(type));
    for (Block& block : model.blocks) {
        if (Table weights = type_weights(block.fields["type"]); weights.contains(name)) {
            weights.set(name, {});
            block.fields.set("type", type_value(weights));
        }
        Value setup = block.fields["setup"];
        for (Entry& from : setup.table.entries)
            from.value.table.set(name, {});
        std::erase_if(setup.table.entries, [&](const Entry& from) { return from.name == name || from.value.empty(); });
        block.fields.set("setup", setup);
    }
}

} // namespace takt
