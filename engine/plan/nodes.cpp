// Makes a node of each flat block, and has its kind compile it.
#include "engine/expression/spelling.hpp"
#include "engine/plan/fields.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace takt::inline core {
namespace {

bool is_given(const Block& block, const Field& field) {
    const Value& value = block.fields[field.key];
    return !value.table.empty() || (!value.text.empty() && value.text != field.fallback);
}

/// What is wrong with a field as a whole; empty if nothing is.
std::string fault_of_field(const Block& block, const std::string& key, const Value& value) {
    const Kind& kind = describe(block.kind);
    const Field* field = kind.field(key);
    if (!field) {
        std::vector<std::string_view> known(kind.fields.size());
        std::ranges::transform(kind.fields, known.begin(), &Field::key);
        return fmt::format("a {} has no such field.{}", kind.key, did_you_mean(key, known));
    }
    using enum FieldType;
    const bool needs_table = field->type == assignments || field->type == units || field->type == quantities ||
                             field->type == columns || field->type == stops || field->type == arguments;
    if (needs_table ? !value.text.empty() : !value.table.empty() && field->type != type_mix && field->type != setup)
        return needs_table ? "it must be a table of names and values" : "it must be one value, not a table";
    for (const std::string_view other : field->excludes)
        if (const Field* rival = kind.field(other); rival < field && is_given(block, *rival) && is_given(block, *field))
            return fmt::format("give either {} or {}", other, key);
    return "";
}

} // namespace

/// Types and data files come before all expressions, which may name them.
void declare_nodes(Compiler& compiler) {
    Plan& plan = compiler.plan;
    plan.blocks = compiler.flat.spans;
    for (const FlatBlock& block : compiler.flat.blocks) {
        const bool is_own_part = block.part && block.part->make;
        NodePlan& node =
            *plan.nodes.emplace_back(is_own_part ? block.part->make() : std::get<0>(describe(block.kind).makeup)());
        node.kind = block.kind;
        node.index = plan.size() - 1;
        node.block = block.source_number;
        node.continues_block = node.index != plan.blocks[node.block].entry;
        Fields fields(compiler, node.index);
        node.declare(fields);
    }
    // A file can name a type for every row. Beyond a few, only the declared ones get rows in the report.
    constexpr std::size_t most_undeclared = 50;
    const std::size_t named = compiler.symbols.texts().size();
    const std::size_t declared = std::min(named, compiler.symbols.catalogue().types().size() + 1);
    plan.named_types = static_cast<Index>(named);
    plan.reported_types = static_cast<Index>(named - declared <= most_undeclared ? named : declared);
}

void compile_nodes(Compiler& compiler) {
    // The file reader checks the keys too, but a model can also be built in code.
    for (const Block& block : compiler.model.blocks)
        for (const auto& [key, value] : block.fields)
            if (std::string fault = fault_of_field(block, key, value); !fault.empty())
                compiler.error({Place::Part::block, block.name, key}, std::move(fault));
    for (const auto& node : compiler.plan.nodes) {
        Fields fields(compiler, node->index);
        node->sets = fields.assignments("set");
        if (!node->continues_block)
            node->payer = compile_costs_of_block(fields, compiler.plan.blocks[node->block].exit);
        node->compile(fields);
        if (describe(node->kind).field("routing"))
            node->routing = fields.choice<Routing>("routing");
        if (node->is_exit)
            compiler.plan.exits.push_back(node->index);
    }
}

} // namespace takt::inline core
