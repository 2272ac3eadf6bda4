#include "engine/edit/names.hpp"

#include "engine/edit/field_setting.hpp"
#include "engine/expression/syntax.hpp"
#include "engine/model/kinds.hpp"
#include "engine/model/problem.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <ranges>
#include <utility>

namespace takt {
namespace {

using Visit = std::function<void(std::string&)>;

void leave_alone(std::string&) {}

/// Walks over every text of a model that may refer to something.
struct Referrer {
    Visit expression;
    Visit name;
    Visit type;
    Visit file = leave_alone;

    void table(Table& entries, const Visit& key) const {
        for (Entry& entry : entries.entries) {
            key(entry.name);
            expression(entry.value.text);
            table(entry.value.table, key);
        }
    }

    void field(FieldType kind, Value& value) const {
        switch (kind) {
        case FieldType::duration:
        case FieldType::number:
        case FieldType::count: return expression(value.text);
        case FieldType::assignments:
        case FieldType::units: return table(value.table, name);
        case FieldType::type_mix: type(value.text); return table(value.table, type);
        case FieldType::setup: expression(value.text); return table(value.table, type);
        case FieldType::schedule: return name(value.text);
        case FieldType::file: return file(value.text);
        case FieldType::stops: return stops(value.table);
        default: return;
        }
    }

    void stops(Table& all) const {
        for (Entry& stop : all.entries)
            for (Entry& entry : stop.value.table.entries)
                if (const Field* described = describe(BlockKind::facility).field("failures." + entry.name))
                    field(described->type, entry.value);
    }

    /// The value of a setting is read as its field's is.
    void setting(const Model& model, Entry& setting) const {
        if (const auto about = find_field_setting(model, setting.name))
            field(field_for(model.blocks[about->blocks.front()], about->key, setting.value.text).type, setting.value);
        else if (!resource_with_shift(model, setting.name).empty())
            name(setting.value.text);
        else
            expression(setting.value.text);
    }

    /// Each value of a sweep is that of a setting.
    void study(const Model& model, Study& study) const {
        for (auto& [varied, values] : study.vary.entries) {
            const std::string old = values.text;
            const std::vector<std::string_view> listed = listed_values(old);
            for (const std::string_view value : listed | std::views::reverse) {
                Entry one{varied, std::string(value)};
                setting(model, one);
                if (one.value.text != value)
                    values.text.replace(value.data() - old.data(), value.size(), one.value.text);
            }
        }
        for (std::string* text : {&study.objective, &study.constraints, &study.show})
            expression(*text);
    }

    void references(Model& model) const {
        for (Block& block : model.blocks)
            for (Entry& entry : block.fields.entries)
                if (const Field* described = describe(block.kind).field(entry.name))
                    field(described->type, entry.value);
        for (Link& link : model.links) {
            name(link.from);
            name(link.to);
            for (std::string* text : {&link.when, &link.weight, &link.count})
                expression(*text);
        }
        for (EntityType& each : model.types) {
            expression(each.priority);
            table(each.attributes, name);
            for (RouteStep& step : each.route) {
                name(step.at);
                expression(step.time);
            }
        }
        for (Schedule& schedule : model.schedules) {
            expression(schedule.repeat);
            for (ScheduleStep& step : schedule.steps) {
                expression(step.from);
                expression(step.value);
            }
            for (ScheduleStep& span : schedule.week)
                expression(span.value);
        }
        for (Entry& resource : model.resource_fields.entries)
            for (Entry& entry : resource.value.table.entries)
                if (entry.name == "shift")
                    name(entry.value.text);
        for (Table* definitions : {&model.parameters, &model.variables, &model.resources, &model.measures})
            table(*definitions, leave_alone);
        for (std::string* text : {&model.run.end, &model.run.warmup, &model.run.sample_every, &model.run.report_every})
            expression(*text);
        for (Entry& scenario : model.scenarios.entries)
            for (Entry& each : scenario.value.table.entries)
                setting(model, each);
        for (Study& each : model.studies)
            study(model, each);
    }
};

void collect_words(const Syntax& syntax, Names& words) {
    if (syntax.form == Syntax::Form::name || syntax.form == Syntax::Form::text)
        words.insert(syntax.word);
    for (const Syntax& argument : syntax.arguments)
        collect_words(argument, words);
}

/// A scenario sets a parameter by its name, and a block's field as `Block.field`. The model has the old names.
std::string renamed_setting(const Model& model, const std::string& setting, const Renames& renames) {
    if (const auto found = renames.find(resource_with_shift(model, setting)); found != renames.end())
        return found->second + ".shift";
    const auto about = find_field_setting(model, setting);
    const std::string& old = about && about->owner != "*" ? model.blocks[about->blocks.front()].name : setting;
    const auto found = renames.find(old);
    return found == renames.end() ? setting : about ? fmt::format("{}.{}", found->second, about->key) : found->second;
}

} // namespace

Names words_of(const std::string& expression) {
    Names words;
    try {
        if (!expression.empty())
            collect_words(parse_expression(expression), words);
    } catch (const ExpressionError&) {
        return {};
    }
    return words;
}

Names attributes_in(const Model& model) {
    Names names;
    for (const EntityType& type : model.types)
        for (const Entry& attribute : type.attributes)
            names.insert(attribute.name);
    for (const Block& block : model.blocks)
        for (const Entry& target : block.fields["set"].table)
            if (target.name != "priority" && target.name != "type" && !model.variables.contains(target.name))
                names.insert(target.name);
    return names;
}

Names names_in(const Model& model) {
    Names names = attributes_in(model);
    for (const Block& block : model.blocks)
        names.insert(block.name);
    for (const Schedule& schedule : model.schedules)
        names.insert(schedule.name);
    for (const Table* table : {&model.parameters, &model.variables, &model.resources, &model.measures})
        for (const Entry& entry : *table)
            names.insert(entry.name);
    return names;
}

Names type_names_in(const Model& model) {
    Names names;
    for (const EntityType& type : model.types)
        names.insert(type.name);
    return names;
}

void refuse_unless_free(const Names& taken, const std::string& name) {
    if (name.empty())
        throw InputError("A name cannot be empty.");
    if (taken.contains(name))
        throw InputError(fmt::format(R"(The name "{}" is already in use.)", name));
}

std::string identifier(std::string_view words) {
    std::string name;
    for (const char c : words) {
        const auto byte = static_cast<unsigned char>(c);
        if (std::isalnum(byte) || byte >= 0x80)
            name += byte < 0x80 ? static_cast<char>(std::tolower(byte)) : c;
        else if (!name.empty() && name.back() != '_')
            name += '_';
    }
    return name.ends_with('_') ? name.substr(0, name.size() - 1) : name;
}

std::string fresh_name(const Names& taken, std::string_view wanted) {
    if (!taken.contains(wanted))
        return std::string(wanted);
    // A name in lower case is meant for expressions, where a space would need brackets.
    const char separator = !wanted.empty() && wanted[0] >= 'a' && wanted[0] <= 'z' ? '_' : ' ';
    unsigned number = 1;
    if (const std::size_t last = wanted.rfind(separator); last != std::string_view::npos) {
        const auto [end, error] = std::from_chars(wanted.data() + last + 1, wanted.data() + wanted.size(), number);
        if (error == std::errc() && end == wanted.data() + wanted.size())
            wanted = wanted.substr(0, last);
        else
            number = 1;
    }
    for (;;)
        if (std::string name = fmt::format("{}{}{}", wanted, separator, ++number); !taken.contains(name))
            return name;
}

void rename(Model& model, const Renames& renames) {
    const Visit name = [&](std::string& text) {
        if (const auto found = renames.find(text); found != renames.end())
            text = found->second;
    };
    const Visit expression = [&](std::string& text) {
        for (const std::string& word : words_of(text))
            if (const auto found = renames.find(word); found != renames.end())
                text = with_name_replaced(text, word, found->second);
    };
    Referrer{expression, name, leave_alone}.references(model);
    for (Entry& scenario : model.scenarios.entries)
        for (Entry& setting : scenario.value.table.entries)
            setting.name = renamed_setting(model, setting.name, renames);
    for (Study& study : model.studies)
        for (Entry& varied : study.vary.entries)
            varied.name = renamed_setting(model, varied.name, renames);

    for (Block& block : model.blocks)
        name(block.name);
    for (Schedule& schedule : model.schedules)
        name(schedule.name);
    for (Table* table :
         {&model.parameters, &model.variables, &model.resources, &model.resource_fields, &model.measures})
        for (Entry& entry : table->entries)
            name(entry.name);
    std::ranges::for_each(model.shown.headlines, expression);
    std::ranges::for_each(model.shown.chart, expression);
    for (const auto& [from, to] : renames) {
        if (auto position = model.layout.extract(from)) {
            position.key() = to;
            model.layout.insert(std::move(position));
        }
    }
}

void rename(Model& model, const std::string& from, const std::string& to) {
    if (from == to)
        return;
    refuse_unless_free(names_in(model), to);
    rename(model, {{from, to}});
}

void rename_block(Model& model, std::size_t block, const std::string& to) {
    const std::string from = std::exchange(model.blocks.at(block).name, {});
    const Names others = names_in(model);
    model.blocks[block].name = from;
    refuse_unless_free(others, to);
    if (!others.contains(from))
        return rename(model, from, to);
    model.blocks[block].name = to;
}

void rename_type(Model& model, const std::string& from, const std::string& to) {
    if (from == to)
        return;
    refuse_unless_free(type_names_in(model), to);
    const Visit type = [&](std::string& text) {
        if (text == from)
            text = to;
    };
    const Visit expression = [&](std::string& text) { text = with_type_replaced(text, from, to); };
    Referrer{expression, leave_alone, type}.references(model);
    std::ranges::for_each(model.shown.headlines, expression);
    std::ranges::for_each(model.shown.chart, expression);
    for (EntityType& each : model.types)
        type(each.name);
}

void rename_scenario(Model& model, std::size_t scenario, const std::string& to) {
    const std::string from = std::exchange(model.scenarios.entries.at(scenario).name, to);
    for (Study& study : model.studies)
        std::ranges::replace(study.scenarios, from, to);
}

void for_each_expression(Model& model, const Visit& visit) {
    Referrer{visit, leave_alone, leave_alone}.references(model);
}

void for_each_file(Model& model, const Visit& visit) {
    Referrer{leave_alone, leave_alone, leave_alone, visit}.references(model);
}

Names references_in(Model model) {
    Names names;
    const Visit note = [&](std::string& name) { names.insert(name); };
    Referrer{[&](std::string& text) { names.merge(words_of(text)); }, note, note}.references(model);
    return names;
}

} // namespace takt
