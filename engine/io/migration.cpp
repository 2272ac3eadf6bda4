// In format 1 an `order_by` was read once, on entry. Now one that reads the clock or the model's state is read afresh,
// so what it gave on entry is put into an attribute.
#include "engine/io/migration.hpp"

#include "engine/data/arrivals.hpp"
#include "engine/expression/syntax.hpp"
#include "engine/model/kinds.hpp"

#include <fmt/format.h>

#include <set>

namespace takt {
namespace {

class OrderFreezer {
public:
    explicit OrderFreezer(Model& model) : model_(model) {
        for (const Table* table : {&model.parameters, &model.variables, &model.resources})
            for (const Entry& entry : *table)
                taken_.insert(entry.name);
        for (const Entry& variable : model.variables)
            changing_.insert(variable.name);
        for (const Schedule& schedule : model.schedules)
            taken_.insert(*changing_.insert(schedule.name).first);
        for (const EntityType& type : model.types)
            for (const Entry& attribute : type.attributes)
                taken_.insert(attribute.name);
        for (const Block& block : model.blocks) {
            taken_.insert(block.name);
            for (const Entry& target : block.fields["set"].table)
                taken_.insert(target.name);
        }
    }

    /// `order` is, or may become, the `order_by` of the blocks that are chosen.
    void freeze(std::string& order, const auto& is_chosen) {
        if (order.empty() || !changes_while_waiting(order))
            return;
        const std::string attribute = unused_name();
        for (Block& block : model_.blocks) {
            if (describe(block.kind).field("order_by") && is_chosen(block)) {
                Table set = block.fields["set"].table;
                set.set(attribute, order);
                block.fields.set("set", set);
            }
        }
        order = attribute;
    }

private:
    bool reads_state(const Syntax& syntax) const {
        if (syntax.form == Syntax::Form::name)
            return !syntax.member.empty() || changing_.contains(syntax.word);
        return std::ranges::any_of(syntax.arguments, [&](const Syntax& part) { return reads_state(part); });
    }

    bool changes_while_waiting(std::string_view expression) const {
        try {
            return reads_state(parse_expression(expression));
        } catch (const ExpressionError&) {
            return false; // compiling says what is wrong with it
        }
    }

    std::string unused_name() {
        std::string name = "order_on_entry";
        while (!taken_.insert(name).second)
            name = fmt::format("order_on_entry_{}", ++last_number_);
        return name;
    }

    Model& model_;
    std::set<std::string> changing_{"now"};
    std::set<std::string> taken_;
    int last_number_ = 1;
};

/// These keys of `columns` named attributes, as did a header `count`. Expressions find those in any letter case.
void keep_attributes(Block& generator) {
    Table columns = generator.fields["columns"].table;
    for (Entry& entry : columns.entries)
        if (entry.name == "count" || entry.name == "sheet" || std::ranges::contains(replay_options, entry.name))
            entry.name[0] += 'A' - 'a';
    columns.set("count", std::string(no_column));
    generator.fields.set("columns", columns);
}

} // namespace

void migrate_from_format_1(Model& model) {
    OrderFreezer freezer(model);
    for (Block& block : model.blocks) {
        if (block.fields.contains("file"))
            keep_attributes(block);
        std::string order = block.fields["order_by"].text;
        freezer.freeze(order, [&](const Block& other) { return &other == &block; });
        block.fields.set("order_by", order);
    }
    for (Entry& scenario : model.scenarios.entries) {
        for (auto& [setting, value] : scenario.value.table.entries) {
            if (!setting.ends_with(".order") && !setting.ends_with(".order_by"))
                continue;
            const std::string owner = setting.substr(0, setting.rfind('.'));
            freezer.freeze(value.text, [&](const Block& block) {
                return owner == "*" || owner == block.name || owner == '[' + block.name + ']';
            });
        }
    }
}

} // namespace takt
