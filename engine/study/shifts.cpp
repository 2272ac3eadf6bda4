#include "engine/study/shifts.hpp"

#include "engine/edit/field_setting.hpp"
#include "engine/edit/literals.hpp"
#include "engine/edit/names.hpp"
#include "engine/expression/syntax.hpp"
#include "engine/study/settings.hpp"
#include "engine/study/wording.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace takt {
namespace {

/// The first schedule or, for a count, variable that the expression reads; empty if there is none.
std::string followed_by(const Model& model, const std::string& expression, bool is_count) {
    for (const std::string& word : words_of(expression))
        if (std::ranges::count(model.schedules, word, &Schedule::name) > 0 ||
            (is_count && model.variables.contains(word)))
            return word;
    return {};
}

/// A setting of one resource or one block's field, which follows something.
struct Follower {
    std::string setting;
    std::string expression;
    bool is_count = true;
};

std::optional<Follower> find_follower(const Model& model, const std::string& setting) {
    std::vector<Follower> all;
    if (const auto about = find_field_setting(model, setting)) {
        for (const std::size_t n : about->blocks) {
            const Block& block = model.blocks[n];
            if (const FieldType type = describe(block.kind).field(about->key)->type; type <= FieldType::count)
                all.push_back({fmt::format("{}.{}", block.name, about->key), block.fields[about->key].text,
                               type == FieldType::count});
        }
    } else if (model.resources.contains(setting)) {
        all.push_back({setting, setting_value(model, setting)});
    }
    for (const Follower& each : all)
        if (!followed_by(model, each.expression, each.is_count).empty())
            return each;
    return std::nullopt;
}

/// One that the expression reads, itself or in the values of its schedules; empty if there is none.
std::string parameter_behind(const Model& model, const std::string& expression) {
    Names words = words_of(expression);
    for (const Schedule& schedule : model.schedules)
        if (words.contains(schedule.name))
            for (const ScheduleStep& step : schedule.week.empty() ? schedule.steps : schedule.week)
                words.merge(words_of(step.value));
    const auto found = std::ranges::find_if(words, [&](const auto& word) { return model.parameters.contains(word); });
    return found == words.end() ? "" : *found;
}

std::string with_more_on_duty(const std::string& count, const std::string& more) {
    return fmt::format("if(({0}) > 0, ({0}) + {1}, 0)", count, more);
}

} // namespace

bool follows_shifts(const Model& model, const std::string& setting) {
    return find_follower(model, setting).has_value();
}

void refuse_to_drop_shifts(const Model& model, const std::string& setting, const std::vector<std::string>& values) {
    const std::optional<Follower> follower = find_follower(model, setting);
    const auto follows = [&](const std::string& value) {
        return !followed_by(model, value, follower->is_count).empty();
    };
    if (!follower || std::ranges::any_of(values, follows))
        return;
    std::string remedy =
        fmt::format(R"(Vary the parameter "{}" instead.)", parameter_behind(model, follower->expression));
    if (parameter_behind(model, follower->expression).empty()) {
        Model changed = model;
        const std::string parameter = make_number_a_parameter(changed, follower->setting);
        remedy = fmt::format("Make its number a parameter, as in {} with {} = {}, and vary that.",
                             setting_value(changed, follower->setting), parameter, changed.parameters[parameter].text);
    }
    throw DropsShifts(fmt::format(R"({} follows "{}", and a plain number in its place would hold around the clock. {})",
                                  follower->setting, followed_by(model, follower->expression, follower->is_count),
                                  remedy),
                      follower->setting);
}

std::string make_number_a_parameter(Model& model, const std::string& setting) {
    const std::optional<Follower> follower = find_follower(model, setting);
    if (!follower)
        return setting;
    const std::string& expression = follower->expression;
    if (std::string parameter = parameter_behind(model, expression); !parameter.empty())
        return parameter;

    // As in `2 * on_shift` and `if(on_shift, 2, 0)`.
    const std::vector<Literal> literals = literals_in(expression, model.unit);
    const std::string outermost = parse_expression(expression).word;
    const bool has_one_number = !literals.empty() && literals.front().value != 0 &&
                                ((outermost == "*" && literals.size() == 1) ||
                                 (outermost == "if" && literals.size() == 2 && literals.back().value == 0));
    if (has_one_number) {
        const std::string words = model.resources.contains(setting) ? setting + " units" : follower->setting;
        apply_setting(model, follower->setting, extract_parameter(model, expression, 0, words));
        return model.parameters.entries.back().name;
    }
    std::string parameter =
        fresh_name(names_in(model), identifier(follower->setting + (follower->is_count ? " extra" : " factor")));
    model.parameters.set(parameter, follower->is_count ? 0 : 1);
    apply_setting(model, follower->setting,
                  follower->is_count ? with_more_on_duty(expression, spelled(parameter))
                                     : fmt::format("({}) * {}", expression, spelled(parameter)));
    return parameter;
}

std::string one_more(const Model& model, const std::string& count) {
    if (const auto number = parse_number<std::int32_t>(count))
        return std::to_string(*number + 1LL);
    return followed_by(model, count, true).empty() ? fmt::format("({}) + 1", count) : with_more_on_duty(count, "1");
}

std::string one_fewer(const Model& model, const std::string& count, int least) {
    if (const auto number = parse_number<std::int32_t>(count))
        return std::to_string(std::max<std::int64_t>(*number - 1LL, std::min(*number, least)));
    // A count that is drawn must be read only once, and one that is 0 between shifts must stay so.
    return followed_by(model, count, true).empty() ? fmt::format("max(({}) - 1, {})", count, least)
                                                   : fmt::format("({0}) - (({0}) > {1})", count, least);
}

Table one_more_of_each(const Model& model) {
    Table scenarios;
    const auto add = [&](const std::string& owner, const std::string& setting) {
        const std::string count = setting_value(model, setting);
        const std::string& varied = model.parameters.contains(count) ? count : setting;
        scenarios.entries.push_back({owner + " + 1", Table{{varied, one_more(model, setting_value(model, varied))}}});
    };
    for (const Block& block : model.blocks)
        if (has_servers(block.kind))
            add(block.name, block.name + (block.kind == BlockKind::facility ? ".servers" : ".machines"));
    for (const Entry& resource : model.resources)
        add(resource.name, resource.name);
    return scenarios;
}

} // namespace takt
