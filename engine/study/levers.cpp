#include "engine/study/levers.hpp"

#include "engine/data/catalogue.hpp"
#include "engine/edit/data_tables.hpp"
#include "engine/edit/literals.hpp"
#include "engine/edit/names.hpp"
#include "engine/expression/syntax.hpp"
#include "engine/model/components.hpp"
#include "engine/model/kinds.hpp"
#include "engine/model/stocks.hpp"
#include "engine/model/stops.hpp"
#include "engine/model/wall_clock.hpp"
#include "engine/plan/flattening.hpp"
#include "engine/run/preview.hpp"
#include "engine/study/settings.hpp"
#include "engine/study/shifts.hpp"
#include "engine/study/wording.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <ranges>

namespace takt {
namespace {

bool is_one_of(std::string_view word, std::initializer_list<std::string_view> words) {
    return std::ranges::find(words, word) != words.end();
}

/// Whether the expression is there, uses no parameter, and can be moved.
bool is_own(const Model& model, const std::string& expression) {
    // A tenth of a moment, such as `Mon 6:00`, means nothing.
    const auto is_fixed = [&](const std::string& word) {
        return model.parameters.contains(word) || (!word.empty() && moment_length(word) == word.size());
    };
    return !expression.empty() && expression != "never" && std::ranges::none_of(words_of(expression), is_fixed);
}

/// The expressions that make up a time or a rate: the field, the cells of its table, and for `time` the route steps.
std::vector<std::string*> own_times(Model& model, std::size_t block, std::string_view key) {
    std::vector<std::string*> times;
    const std::function<void(Value&)> add = [&](Value& value) {
        times.push_back(&value.text);
        for (Entry& cell : value.table.entries)
            add(cell.value);
    };
    for (Entry& field : model.blocks[block].fields.entries)
        if (field.name == key)
            add(field.value);
    for (EntityType& type : model.types)
        for (RouteStep& step : type.route)
            for_each_alternative(step, [&](auto& one) {
                if (key == "time" && one.at == model.blocks[block].name)
                    times.push_back(&one.time);
            });
    if (key == "time")
        times.append_range(tabled_times_at(model, model.blocks[block].name));
    std::erase_if(times,
                  [&](const std::string* time) { return !is_own(model, *time) || parse_number<double>(*time) == 0.0; });
    return times;
}

Lever::Move setting_to(const std::string& setting, const std::string& expression, const std::string& value) {
    return {value, [=](Model& model) { apply_setting(model, setting, expression); }};
}

/// How the model uses its names, by which a parameter is taken for a whole number.
class Uses {
public:
    explicit Uses(const Model& model) : model_(model) {
        for (const Entry& resource : model.resources)
            note(setting_value(model, resource.name), needed);
        for (const Link& link : model.links)
            note(link.count, counted);
        for (const Block& block : model.blocks) {
            for (const Table& stop : stops_of(block))
                if (stop["clock"].text == "count")
                    note(stop["between"].text, needed);
            for (const Field& field : describe(block.kind).fields) {
                if (field.type == FieldType::count)
                    note(block.fields[field.key].text, field.key == "capacity" ? counted : needed);
                if (field.type == FieldType::units)
                    for (const Entry& claim : block.fields[field.key].table)
                        note(claim.value.text, counted);
            }
        }
        Model copy = model;
        for_each_expression(copy, [&](const std::string& expression) {
            if (!words_of(expression).empty())
                note_operands(parse_expression(expression));
        });
    }

    /// Read by a count, and by one that must not fall to 0.
    Names counted;
    Names needed;
    /// On one side of a comparison.
    Names compared;

private:
    void note(const std::string& expression, Names& names) {
        for (const std::string& word : words_of(expression)) {
            if (!names.insert(word).second)
                continue;
            note(model_.parameters[word].text, names);
            note(model_.variables[word].text, names);
            for (const Schedule& schedule : model_.schedules)
                for (const ScheduleStep& step : schedule.week.empty() ? schedule.steps : schedule.week)
                    if (schedule.name == word)
                        note(step.value, names);
        }
    }

    void note_operands(const Syntax& syntax) {
        for (const Syntax& argument : syntax.arguments) {
            const bool must_be_whole =
                syntax.word == "integer" || (syntax.word == "erlang" && &argument == &syntax.arguments.back());
            if (argument.form != Syntax::Form::name)
                note_operands(argument);
            else if (must_be_whole)
                counted.insert(argument.word);
            else if (is_one_of(syntax.word, {"<", "<=", ">", ">=", "==", "!="}))
                compared.insert(argument.word);
        }
    }

    const Model& model_;
};

class LeverFinder {
public:
    /// `flat` shows how its parameters are used, also inside components.
    LeverFinder(Model model, const Model& flat) : model_(std::move(model)), uses_(flat) {}

    std::vector<Lever> find() && {
        add_parameters();
        for (const Entry& resource : model_.resources)
            if (is_own(model_, setting_value(model_, resource.name)))
                add_count(resource.name, resource.name + ", units", 1);
        for (std::size_t block = 0; block < model_.blocks.size(); ++block) {
            for (const Field& field : describe(model_.blocks[block].kind).fields)
                if (!field.key.starts_with("failures."))
                    add_field(block, field);
            for (std::size_t stop = 0; stop < stops_of(model_.blocks[block]).size(); ++stop)
                for (const char* key : {"between", "repair"})
                    add_stop(block, stop, key);
        }
        return std::move(levers_);
    }

private:
    void add_parameters() {
        Previewer preview(model_);
        for (const Entry& parameter : model_.parameters) {
            const std::string& name = parameter.name;
            const double value = preview(spelled(name), false).mean;
            // A tenth of a small threshold would move it one way only.
            const bool counts = uses_.counted.contains(name) || uses_.needed.contains(name) ||
                                (uses_.compared.contains(name) && std::abs(value) < 10);
            if (counts && value == std::round(value) && std::abs(value) < 1e9)
                add_whole_parameter(name, std::llround(value), uses_.needed.contains(name) && value == 1);
            else if (value != 0 && std::isfinite(value))
                add_scaled(name, name, [name](Model& model, double factor) {
                    model.parameters.set(name, scaled(model.parameters[name].text, factor, model.unit));
                });
        }
    }

    void add_whole_parameter(const std::string& name, std::int64_t value, bool is_the_last) {
        const auto move = [&](std::int64_t to) { return setting_to(name, std::to_string(to), std::to_string(to)); };
        levers_.push_back({name, name, is_the_last ? Lever::Move() : move(value - 1), move(value + 1)});
    }

    void add_field(std::size_t place, const Field& field) {
        const Block& block = model_.blocks[place];
        const std::string setting = fmt::format("{}.{}", block.name, field.key);
        std::string label = fmt::format("{}, {}", block.name, field.label);
        label[block.name.size() + 2] = static_cast<char>(std::tolower(field.label.front()));
        if (field.type == FieldType::count) {
            const bool is_staff = is_one_of(field.key, {"servers", "machines"});
            if (is_own(model_, is_staff ? std::string(field_text(block, field.key)) : block.fields[field.key].text))
                add_count(setting, label, field.key == "capacity" ? 0 : 1);
        } else if (field.type == FieldType::duration || field.type == FieldType::setup ||
                   is_one_of(field.key, {"rate", "length", "speed"}) ||
                   (is_stock(block) && field.type == FieldType::number && !field.key.starts_with("cost."))) {
            const auto scale = [place, key = field.key](Model& model, double factor) {
                for (std::string* time : own_times(model, place, key))
                    *time = scaled(*time, factor, model.unit);
            };
            if (!own_times(model_, place, field.key).empty())
                add_scaled(setting, label, scale);
        }
    }

    void add_stop(std::size_t place, std::size_t number, const std::string& key) {
        const Block& block = model_.blocks[place];
        const Table stop = stops_of(block)[number];
        const std::string& text = stop[key].text;
        if (!is_own(model_, text) || parse_number<double>(text) == 0.0)
            return;
        const bool counts = key == "between" && stop["clock"].text == "count";
        const std::string name = stop.contains("name") ? stop["name"].text
                                 : number > 0          ? fmt::format("stop {}", number + 1)
                                                       : "";
        const char* words = counts            ? "pieces between"
                            : key == "repair" ? (name.empty() ? "repair time" : "duration")
                                              : (name.empty() ? "between failures" : "time between");
        const std::string setting =
            fmt::format("{}.failures.{}{}", block.name, number > 0 ? fmt::format("{}.", number + 1) : "", key);
        const std::string label = fmt::format("{}, {}{}{}", block.name, name, name.empty() ? "" : ": ", words);
        const auto move = [&](const std::string& value, const std::string& to) {
            return Lever::Move{value, [=](Model& model) {
                                   std::vector<Table> stops = stops_of(model.blocks[place]);
                                   stops[number].set(key, to);
                                   set_stops(model.blocks[place], stops);
                               }};
        };
        if (const auto pieces = parse_number<std::int32_t>(text); counts && pieces) {
            const std::int64_t step = std::max(std::lround(*pieces / 10.0), 1L);
            const auto to = [&](std::int64_t n) {
                return n > 0 ? move(std::to_string(n), std::to_string(n)) : Lever::Move();
            };
            levers_.push_back({setting, label, to(*pieces - step), to(*pieces + step)});
            return;
        }
        const auto times = [&](double factor) {
            return counts ? fmt::format("max(round(({}) * {}), 1)", text, factor) : scaled(text, factor, model_.unit);
        };
        levers_.push_back({setting, label, move("10 % less", times(0.9)), move("10 % more", times(1.1))});
    }

    void add_count(const std::string& setting, const std::string& label, int least) {
        const std::string count = setting_value(model_, setting);
        const auto move = [&](const std::string& to, const char* otherwise) {
            return to == count ? Lever::Move() : setting_to(setting, to, parse_number<double>(to) ? to : otherwise);
        };
        levers_.push_back({setting, label, move(one_fewer(model_, count, least), "one fewer"),
                           move(one_more(model_, count), "one more")});
    }

    void add_scaled(const std::string& setting, const std::string& label,
                    const std::function<void(Model&, double)>& scale) {
        levers_.push_back({setting,
                           label,
                           {"10 % less", [scale](Model& model) { scale(model, 0.9); }},
                           {"10 % more", [scale](Model& model) { scale(model, 1.1); }}});
    }

    Model model_;
    Uses uses_;
    std::vector<Lever> levers_;
};

/// The flat model, and the instances too, whose copies are counts.
Model with_all_uses(const Model& model) {
    if (is_flat(model))
        return model;
    Model flat = flatten(model).model;
    std::ranges::copy_if(model.blocks, std::back_inserter(flat.blocks),
                         [](const Block& block) { return block.kind == BlockKind::component; });
    return flat;
}

/// Each moves all copies of the component at once. A parameter that an instance gives is not among them.
std::vector<Lever> levers_inside(const Model& model, std::ptrdiff_t number) {
    const Model& component = model.components[number];
    Model level = component;
    level.unit = model.unit;
    level.schedules = model.schedules;
    for (const Entry& parameter : model.parameters | std::views::reverse)
        if (!level.parameters.contains(parameter.name))
            level.parameters.entries.insert(level.parameters.entries.begin(), parameter);
    std::vector<Lever> levers = LeverFinder(level, level).find();
    const auto is_instance = [&](const Block& block) { return component_of(model, block) == &component; };
    std::erase_if(levers, [&](const Lever& lever) {
        return (level.parameters.contains(lever.setting) && !component.parameters.contains(lever.setting)) ||
               std::ranges::any_of(model.blocks, [&](const Block& block) {
                   return is_instance(block) && block.fields["with"].table.contains(lever.setting);
               });
    });
    const bool has_one = std::ranges::count_if(model.blocks, is_instance) == 1;
    const std::string prefix = (has_one ? std::ranges::find_if(model.blocks, is_instance)->name : component.name) + '/';
    for (Lever& lever : levers) {
        lever.setting.insert(0, prefix);
        lever.label.insert(0, prefix);
        for (Lever::Move* move : {&lever.lower, &lever.higher})
            if (move->make)
                move->make = [number, make = std::move(move->make)](Model& whole) {
                    whole.components[number].unit = whole.unit;
                    make(whole.components[number]);
                };
    }
    return levers;
}

} // namespace

std::string scaled(std::string expression, double factor, TimeUnit unit, int digits) {
    const Syntax syntax = parse_expression(expression);
    const bool has_shape = is_one_of(syntax.word, {"erlang", "gamma", "weibull"});
    const bool is_plain_draw =
        syntax.form == Syntax::Form::call &&
        (has_shape ||
         is_one_of(syntax.word, {"±", "uniform", "exponential", "lognormal", "normal", "triangular", "pert"})) &&
        std::ranges::count(syntax.arguments, Syntax::Form::number, &Syntax::form) == std::ssize(syntax.arguments);
    if (!is_plain_draw && syntax.form != Syntax::Form::number)
        return fmt::format("({}) * {:.{}g}", expression, factor, digits);
    std::vector<Literal> literals = literals_in(expression, unit);
    literals.resize(has_shape ? 1 : literals.size());
    for (const Literal& literal : literals | std::views::reverse)
        expression.replace(literal.begin, literal.end - literal.begin,
                           fmt::format("{:.{}g}", literal.value * factor, digits));
    return expression;
}

std::vector<Lever> levers_of(const Model& model) {
    std::vector<Lever> levers = LeverFinder(model, with_all_uses(model)).find();
    for (const std::string& name : components_used(model, model.blocks))
        levers.append_range(levers_inside(model, find_component(model, name) - model.components.data()));
    return levers;
}

} // namespace takt
