#include "engine/components/copies.hpp"

#include "engine/expression/bind.hpp"
#include "engine/expression/spelling.hpp"
#include "engine/model/components.hpp"
#include "engine/model/limits.hpp"
#include "engine/plan/formula.hpp"
#include "engine/study/settings.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <ranges>
#include <unordered_map>

namespace takt {
namespace {

constexpr const char* copy_number = "copy";

/// The parameters so far, by their flat names, from which the numbers of copies follow.
class ParameterScope final : public Scope {
public:
    explicit ParameterScope(TimeUnit unit) : unit_(unit) {}

    /// Throws ExpressionError.
    double value_of(const std::string& expression) {
        const Term term = takt::bind(parse_expression(expression), *this, unit_, Wanted::number);
        if (term.op != Op::constant)
            refuse();
        return term.value;
    }

    void define(const Entry& parameter) {
        try {
            const double value = value_of(parameter.value.text);
            values_[parameter.name] = value;
        } catch (const ExpressionError&) {
            values_[parameter.name] = 1; // Compiling says what is wrong with it.
        }
    }

    Term name(const Syntax& name) override {
        const auto found = values_.find(name.word);
        if (found == values_.end() || !name.member.empty())
            throw ExpressionError(fmt::format(R"(there is no parameter "{}")", name.word));
        return {.value = found->second};
    }
    Index text(const std::string&) override { refuse(); }
    Index new_sequence() override { refuse(); }
    std::shared_ptr<const std::vector<double>> sample(const std::string&, const std::string&) override { refuse(); }
    void calculates_with(Reading) override {}

private:
    [[noreturn]] static void refuse() {
        throw ExpressionError("it must be a fixed number, made of numbers and parameters");
    }

    TimeUnit unit_;
    std::unordered_map<std::string, double> values_;
};

/// Ends the listing: after one such problem, the others would only repeat it for each copy.
struct Refusal {
    Problem problem;
};

class CopyLister {
public:
    CopyLister(const Model& model, const std::string& only)
        : model_(model), only_(only), scope_(model.unit), can_number_(!names_in(model).contains(copy_number)) {
        for (const Model* level : {model.outside, &model})
            for (const Entry& parameter : level ? level->parameters : Table())
                scope_.define(parameter);
    }

    void fill(Copy& copy) {
        Names applied;
        for (const Block& block : copy.body->blocks) {
            if (block.kind == BlockKind::component && (only_.empty() || (!copy.outer && block.name == only_)))
                add_instance(copy, block, applied);
            else if (is_port(block.kind) && !copy.outer && only_.empty())
                refuse(copy, block, "", "only a component has ports");
        }
        for (const Entry& setting : only_.empty() ? copy.body->overrides : Table())
            if (!applied.contains(setting.name))
                throw Refusal{
                    {.message = fmt::format(R"("{}{}" is set, but there is no such copy)", copy.prefix, setting.name)}};
    }

private:
    [[noreturn]] static void refuse(const Copy& outer, const Block& block, const char* field, std::string message) {
        throw Refusal{{.place = {Place::Part::block, outer.prefix + block.name, field}, .message = std::move(message)}};
    }

    void add_instance(Copy& outer, const Block& block, Names& applied) {
        const Model& component = checked_component(outer, block);
        const bool has_copies = block.fields.contains("copies");
        const std::int64_t count = has_copies ? number_of_copies(outer, block) : 1;
        count_against_limits(outer, block, component, count);

        Instance& instance = outer.instances.emplace_back(&block, &component);
        const auto own = std::make_shared<const Names>(own_names(component));
        std::vector<std::string> shared;
        if (has_copies)
            shared.push_back(outer.prefix + block.name + '/');
        for (const std::string& prefix : outer.shared_prefixes)
            shared.push_back(prefix + block.name + '/');
        if (has_copies)
            claim(shared.front(), outer, block);

        entered_.push_back(&component);
        for (int number = 1; number <= count; ++number) {
            const std::string step = prefix_of({{block.name, has_copies ? number : 0}});
            Copy& copy = instance.copies.emplace_back(Copy{.body = &component,
                                                           .own = own,
                                                           .outer = &outer,
                                                           .prefix = outer.prefix + step,
                                                           .shared_prefixes = shared});
            claim(copy.prefix, outer, block);
            copy.has_number = can_number_ && !own->contains(copy_number) && (has_copies || !outer.outer);
            Table given = block.fields["with"].table;
            for (const std::string& start : {block.name + '/', step})
                apply_overrides(copy, block, start, given, applied);
            define_parameters(copy, number, given);
            fill(copy);
        }
        entered_.pop_back();
    }

    const Model& checked_component(const Copy& outer, const Block& block) const {
        const std::string& name = block.fields["of"].text;
        const Model* component = find_component(model_, name);
        if (!component) {
            const auto known =
                std::ranges::to<std::vector<std::string_view>>(model_.components | std::views::transform(&Model::name));
            refuse(outer, block, "of",
                   fmt::format(R"(there is no component "{}".{})", name, did_you_mean(name, known)));
        }
        if (block.name.empty() || std::ranges::count(outer.body->blocks, block.name, &Block::name) > 1)
            refuse(outer, block, "name", "it needs a name that no other block has");
        if (std::ranges::contains(entered_, component))
            refuse(outer, block, "of", fmt::format(R"(the component "{}" cannot hold itself)", name));
        if (std::ssize(entered_) >= limits::nesting)
            refuse(outer, block, "of", fmt::format("components can stand at most {} deep", limits::nesting));
        for (const Entry& given : block.fields["with"].table) {
            if (component->parameters.contains(given.name))
                continue;
            const auto known = std::ranges::to<std::vector<std::string_view>>(component->parameters.entries |
                                                                              std::views::transform(&Entry::name));
            refuse(outer, block, "with",
                   fmt::format(R"("{}" has no parameter "{}".{})", name, given.name, did_you_mean(given.name, known)));
        }
        return *component;
    }

    std::int64_t number_of_copies(const Copy& outer, const Block& block) {
        try {
            const double count = scope_.value_of(outer.resolved_expression(block.fields["copies"].text));
            if (count >= 1 && is_nearly_whole(count))
                return to_count(count);
            throw ExpressionError(fmt::format("it must be a whole number from 1, not {}", count));
        } catch (const ExpressionError& fault) {
            refuse(outer, block, "copies", fault.what());
        }
    }

    void count_against_limits(const Copy& outer, const Block& block, const Model& component, std::int64_t count) {
        const auto add = [&](std::int64_t& total, std::int64_t each, std::int64_t limit, const char* what) {
            total += std::min(count, limit + 1) * each;
            if (total > limit)
                refuse(outer, block, block.fields.contains("copies") ? "copies" : "of",
                       fmt::format("the model would have more than the limit of {} {}", limit, what));
        };
        std::int64_t definitions = 0;
        for_each_own_list([&](auto list) { definitions += std::ssize(items_of(component.*list)); });
        add(copies_, 1, limits::blocks, "copies");
        add(blocks_,
            std::ranges::count_if(component.blocks, [](const Block& b) { return b.kind < BlockKind::component; }),
            limits::blocks, "blocks");
        add(links_, std::ssize(component.links), limits::links, "links");
        add(definitions_, definitions, limits::copied_definitions, "parameters, resources and the like in its copies");
    }

    /// The second copy of `Cell` and an instance `Cell 2` would give their blocks the same names.
    void claim(const std::string& prefix, const Copy& outer, const Block& block) {
        if (!prefixes_.insert(prefix).second)
            refuse(outer, block, "name",
                   fmt::format(R"(other blocks already have names that begin with "{}". Choose another.)", prefix));
    }

    /// Those whose names begin with `start`. They go before what the instance gives.
    static void apply_overrides(Copy& copy, const Block& block, const std::string& start, Table& given,
                                Names& applied) {
        for (const auto& [name, value] : copy.outer->body->overrides) {
            if (!name.starts_with(start))
                continue;
            const auto altered = std::make_shared<Model>(*copy.body);
            try {
                apply_setting(*altered, name.substr(start.size()), value.text);
            } catch (const InputError& fault) {
                refuse(*copy.outer, block, "", fault.what());
            }
            given.set(name.substr(start.size()), {});
            applied.insert(name);
            copy.body = altered.get();
            copy.altered = altered;
        }
    }

    void define_parameters(Copy& copy, int number, const Table& given) {
        if (copy.has_number)
            copy.parameters.push_back({copy.prefix + copy_number, number});
        for (const auto& [name, value] : copy.body->parameters) {
            const auto read_outside = [&](const std::string& word) {
                return word == copy_number && copy.has_number ? copy.prefix + word : copy.outer->resolved(word);
            };
            copy.parameters.push_back({copy.prefix + name, given[name].empty()
                                                               ? copy.resolved_expression(value.text)
                                                               : with_names_replaced(given[name].text, read_outside)});
        }
        for (const Entry& parameter : copy.parameters)
            scope_.define(parameter);
    }

    const Model& model_;
    const std::string& only_;
    ParameterScope scope_;
    /// A name that the model defines hides `copy`.
    bool can_number_;
    std::vector<const Model*> entered_;
    Names prefixes_;
    std::int64_t copies_ = 0;
    std::int64_t blocks_ =
        std::ranges::count_if(model_.blocks, [](const Block& block) { return block.kind < BlockKind::component; });
    std::int64_t links_ = 0;
    std::int64_t definitions_ = 0;
};

} // namespace

std::string Copy::resolved(const std::string& name) const {
    for (const Copy* copy = this; copy->outer; copy = copy->outer)
        if (copy->own->contains(name) || (copy->has_number && name == copy_number) ||
            step_into(copy->body->blocks, name))
            return copy->prefix + name;
    return name;
}

std::string Copy::resolved_expression(const std::string& expression) const {
    return with_names_replaced(expression, [this](const std::string& name) { return resolved(name); });
}

std::unique_ptr<Copy> list_copies(const Model& model, const std::string& only, std::vector<Problem>& problems) {
    auto root = std::make_unique<Copy>(&model);
    try {
        CopyLister(model, only).fill(*root);
    } catch (const Refusal& refusal) {
        problems.push_back(refusal.problem);
    }
    return root;
}

} // namespace takt
