#include "tests/fuzz/mutation.hpp"

#include "engine/edit/names.hpp"
#include "engine/model/kinds.hpp"

#include <random>

namespace takt::fuzz {
namespace {

class Mutator {
public:
    Mutator(Model& model, unsigned seed) : model_(model), random_(seed) {}

    void mutate() {
        if (!model_.variables.contains("v") || model_.types.empty())
            furnish();
        if (model_.blocks.empty() || model_.links.empty())
            return;
        Link& link = pick(model_.links);
        switch (random_() % 12) {
        case 0: model_.links.push_back({any_block(), any_block()}); break;
        case 1: model_.links.erase(model_.links.begin() + (&link - model_.links.data())); break;
        case 2: link.when = word({"", "shift", "v % 2 == 0", "type == \"A\"", "Crew.free > 0", "id < 3"}); break;
        case 3: link.on = static_cast<LinkRole>(random_() % 3); break;
        case 4: link.count = word({"", "2", "3"}); break;
        case 5: insert_block(link); break;
        case 6: pick(model_.types).route.push_back({any_block(), duration()}); break;
        case 7: model_.run = {.end = word({"", "0", "30", "4e9"}), .warmup = word({"", "", "4"})}; break;
        case 8: model_.resources.set("Crew", count()); break;
        default: change_field(pick(model_.blocks));
        }
    }

private:
    template <class Range>
    std::ranges::range_reference_t<Range> pick(Range&& range) {
        return std::data(range)[random_() % std::size(range)];
    }
    std::string word(std::initializer_list<const char*> words) { return pick(words); }
    std::string any_block() { return pick(model_.blocks).name; }
    std::string count() { return word({"0", "1", "2", "3", "shift", "v % 3", "1e18"}); }
    std::string duration() {
        return word({"0", "1", "2", "5", "never", "exponential(2)", "integer(0, 2)", "v", "4e9"});
    }

    /// Gives it the names that the edits use.
    void furnish() {
        model_.variables.set("v", 0);
        model_.resources.set("Crew", 2);
        model_.schedules.push_back({"shift", {{"0", "2"}, {"3", "0"}, {"5", "1"}}, "8"});
        model_.types.push_back({"A"});
        model_.types.push_back({"B", "1"});
    }

    void insert_block(Link& link) {
        const Kind& kind = pick(kinds());
        Block& block = model_.blocks.emplace_back(Block{fresh_name(names_in(model_), "X"), kind.id});
        for (const Field& field : kind.fields)
            if (!field.initial.empty() || field.key == "resources")
                block.fields.set(field.key, value_for(field));
        Link added{kind.has_output ? block.name : link.from, kind.has_output ? link.to : block.name};
        if (kind.has_input && kind.has_output)
            link.to = block.name;
        model_.links.push_back(std::move(added));
    }

    void change_field(Block& block) {
        const Field& field = pick(describe(block.kind).fields);
        block.fields.set(field.key, random_() % 5 == 0 ? Value() : value_for(field));
        // These are valid only with a partner.
        if (field.key == "failures.between")
            block.fields.set("failures.repair", duration());
        if (field.key == "patience")
            model_.links.push_back({.from = block.name, .to = any_block(), .on = LinkRole::timeout});
    }

    Value value_for(const Field& field) {
        switch (field.type) {
        case FieldType::duration:
        case FieldType::setup: return duration();
        case FieldType::count: return count();
        case FieldType::number: return word({"id % 2", "-id", "family", "type", "shift", "1e300"});
        case FieldType::choice: return std::string(pick(field.choices).value);
        case FieldType::assignments: return Table{{word({"v", "priority", "a"}), word({"v + 1", "id % 3", "0"})}};
        case FieldType::units: return Table{{"Crew", word({"1", "2"})}};
        case FieldType::type_mix: return Table{{"A", 1}, {"B", 1}};
        case FieldType::file: return "data.csv";
        default: return {};
        }
    }

    Model& model_;
    std::minstd_rand random_;
};

} // namespace

void mutate(Model& model, unsigned seed) {
    Mutator(model, seed).mutate();
}

} // namespace takt::fuzz
