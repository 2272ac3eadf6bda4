#include "engine/edit/names.hpp"

#include "engine/data/catalogue.hpp"
#include "engine/data/text.hpp"
#include "engine/edit/field_setting.hpp"
#include "engine/edit/places.hpp"
#include "engine/expression/functions.hpp"
#include "engine/expression/syntax.hpp"
#include "engine/floor/geometry.hpp"
#include "engine/model/components.hpp"
#include "engine/model/costs.hpp"
#include "engine/model/people.hpp"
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

/// A table may spell the name of a block or type in any letter case.
class Spellings {
public:
    explicit Spellings(const auto& things) {
        for (const auto& thing : things) {
            exact_.insert(thing.name);
            by_folded_.emplace(folded(thing.name), thing.name);
        }
    }

    void visit(std::string& cell, const Visit& visitor) const {
        const auto known = exact_.contains(cell) ? by_folded_.end() : by_folded_.find(folded(trimmed(cell)));
        const std::string old = known == by_folded_.end() ? cell : known->second;
        std::string name = old;
        visitor(name);
        if (name != old)
            cell = name;
    }

private:
    Names exact_;
    Renames by_folded_;
};

/// Walks over every text of a model that may refer to something.
struct Referrer {
    Visit expression;
    Visit name;
    Visit type;
    Visit file = leave_alone;
    bool enters_components = true;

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
        case FieldType::quantities: return table(value.table, name);
        case FieldType::units: return claims(value.table);
        case FieldType::arguments: return table(value.table, leave_alone);
        case FieldType::type_mix: type(value.text); return table(value.table, type);
        case FieldType::setup: expression(value.text); return table(value.table, type);
        case FieldType::stock:
        case FieldType::schedule:
        case FieldType::resource:
        case FieldType::place:
        case FieldType::attribute: return name(value.text);
        case FieldType::file: return file(value.text);
        case FieldType::stops: return stops(value.table);
        default: return;
        }
    }

    void claims(Table& all) const {
        for (Entry& claim : all.entries) {
            name(claim.name);
            expression(claim.value.text);
        }
    }

    void described(std::span<const Field> fields, Table& values) const {
        for (Entry& entry : values.entries)
            if (const auto found = std::ranges::find(fields, entry.name, &Field::key); found != fields.end())
                field(found->type, entry.value);
    }

    void people(Model& model) const {
        for (Entry& resource : model.resource_fields.entries) {
            described(fields_of_resources(), resource.value.table);
            described(resource_cost_fields(), resource.value.table);
            for (Entry& entry : resource.value.table.entries)
                if (entry.name == "failures")
                    for (Entry& one : entry.value.table.entries)
                        described(fields_of_breaks(), one.value.table);
        }
        for (Team& team : model.teams)
            std::ranges::for_each(team.members, name);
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
        else if (setting.name.ends_with(".shift") && !resource_of_setting(model, setting.name).empty())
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

    void own_cells(const Model& model, DataTable& own) const {
        const bool has_steps = own.name == model.routes_from;
        const bool has_roles = has_steps || own.name == model.types_from;
        const Spellings blocks(model.blocks), types(Catalogue(model).types());
        const TableContents contents(model, own);
        for (const auto& [n, column] : std::views::enumerate(contents.sheet().columns)) {
            const auto is = [&](std::string_view role) { return has_steps && column.is_called(header_for(own, role)); };
            const bool is_key = has_steps ? is("type") : n == 0 || (has_roles && column.is_called("route"));
            const bool is_place = is("at");
            const bool is_expression =
                !is_key && !is_place && !is("notes") &&
                (is("time") || is("when") || is("next") || ColumnValues(contents, column).not_numbers().empty());
            const bool is_free = is("notes") || is("step");
            for (std::vector<std::string>& row : own.rows) {
                if (n >= std::ssize(row) || is_free)
                    continue;
                is_expression ? expression(row[n])
                : is_place    ? blocks.visit(row[n], name)
                : is_key      ? types.visit(row[n], type)
                              : type(row[n]);
            }
            if (has_steps && std::ranges::none_of(step_roles, is))
                name(own.columns[n]);
            else if (!has_roles && n > 0)
                types.visit(own.columns[n], type);
        }
    }

    void data_table(const Model& model, DataTable& each) const {
        for (auto& [key, value] : each.options.entries)
            if (key == "end_at")
                name(value.text);
        try {
            each.file.empty() ? own_cells(model, each) : file(each.file);
        } catch (const InputError&) {
            return; // The model's check reports it.
        }
    }

    void references(Model& model) const {
        // While the names are still those that the model knows, and the table that defines the types last.
        for (const bool defines_types : {false, true})
            for (DataTable& each : model.tables)
                if ((each.name == (model.types_from.empty() ? model.routes_from : model.types_from)) == defines_types)
                    data_table(model, each);
        if (!model.floor.image.empty())
            file(model.floor.image);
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
                const auto stop = [&](auto& one) {
                    name(one.at);
                    expression(one.time);
                    table(one.set, name);
                };
                stop(step);
                std::ranges::for_each(step.any, stop);
                expression(step.when);
                expression(step.next);
            }
        }
        for (Record& record : model.records) {
            std::ranges::for_each(record.from, name);
            std::ranges::for_each(record.at, name);
            expression(record.value);
            expression(record.target);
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
        people(model);
        for (Table* definitions : {&model.parameters, &model.variables, &model.resources, &model.measures})
            table(*definitions, leave_alone);
        for (std::string* text : {&model.run.end, &model.run.warmup, &model.run.sample_every, &model.run.report_every})
            expression(*text);
        for (Entry& scenario : model.scenarios.entries)
            for (Entry& each : scenario.value.table.entries)
                setting(model, each);
        for (Study& each : model.studies)
            study(model, each);
        table(model.overrides, leave_alone);
        for (Model& component : enters_components ? std::span(model.components) : std::span<Model>())
            references(component);
    }
};

void collect_words(const Syntax& syntax, Names& words) {
    if (syntax.form == Syntax::Form::name || syntax.form == Syntax::Form::text ||
        (syntax.form == Syntax::Form::call && !find_function(syntax.word, 0)))
        words.insert(syntax.word);
    for (const Syntax& argument : syntax.arguments)
        collect_words(argument, words);
}

/// A name such as `Cells 3/Lathe` follows its instance, which is among `blocks`.
std::string renamed_path(std::span<const Block> blocks, const std::string& name, const Renames& renames) {
    const std::optional<Descent> step = step_into(blocks, name);
    const auto found = step ? renames.find(step->instance) : renames.end();
    return found == renames.end() ? name : found->second + name.substr(found->first.size());
}

/// A component sees the names outside that it does not define itself.
void rename_in_components(Model& model, const Renames& renames) {
    const Names used = components_used(model, model.blocks);
    for (Model& component : model.components) {
        Renames seen = renames;
        for (const std::string& own : own_names(component))
            seen.erase(own);
        for (const Block& port : component.blocks)
            seen.erase(port.name);
        if (!model.outside || used.contains(component.name))
            rename(component, seen);
    }
}

/// A scenario sets a parameter by its name, and a block's field as `Block.field`. The model has the old names.
std::string renamed_setting(const Model& model, const std::string& setting, const Renames& renames) {
    if (const auto found = renames.find(resource_of_setting(model, setting)); found != renames.end())
        return found->second + setting.substr(found->first.size());
    const auto about = find_field_setting(model, setting);
    const std::string& old = about && about->owner != "*" ? model.blocks[about->blocks.front()].name : setting;
    const auto found = renames.find(old);
    return found == renames.end() ? renamed_path(model.blocks, setting, renames)
           : about                ? fmt::format("{}.{}", found->second, about->key)
                                  : found->second;
}

} // namespace

void refuse_if_in_a_file(const Model& model, const std::string& name, bool is_type) {
    const Catalogue catalogue(model);
    const auto refuse_if_linked = [&](const std::string& table_name) {
        if (const DataTable* table = find_table(model, table_name); table && !table->file.empty())
            throw InputError(
                fmt::format(R"(The table "{}" reads the name "{}" from {}. Change it there first, or copy )"
                            "the table into the model.",
                            table->name, name, std::filesystem::path(table->file).filename().string()));
    };
    for (const auto& [n, type] : std::views::enumerate(catalogue.types())) {
        if (is_type && type.name == name && n >= std::ssize(model.types))
            refuse_if_linked(model.types_from);
        for (const auto& [position, step] : std::views::enumerate(type.route))
            for_each_alternative(step, [&](const auto& one) {
                if ((is_type ? type.name : one.at) == name && catalogue.cell_of_step(n, position, 0, "at"))
                    refuse_if_linked(model.routes_from);
            });
    }
}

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
    const auto add_targets = [&](const Table& set) {
        for (const Entry& target : set)
            if (target.name != "priority" && target.name != "type" && !model.variables.contains(target.name))
                names.insert(target.name);
    };
    for (const Catalogue catalogue(model); const EntityType& type : catalogue.types()) {
        for (const Entry& attribute : type.attributes)
            names.insert(attribute.name);
        for (const RouteStep& step : type.route) {
            add_targets(step.set);
            for (const Alternative& alternative : step.any)
                add_targets(alternative.set);
        }
    }
    for (const Block& block : model.blocks)
        add_targets(block.fields["set"].table);
    if (std::ranges::any_of(model.blocks, [](const Block& block) { return block.fields.contains("replenishes"); }))
        names.insert("quantity");
    for (const Model& component : model.components)
        for (const std::string& attribute : attributes_in(component))
            add_targets({{attribute, {}}});
    return names;
}

Names names_in(const Model& model) {
    Names names = attributes_in(model);
    if (model.outside)
        for_each_own_list([&](auto list) {
            for (const auto& item : model.outside->*list)
                names.insert(item.name);
        });
    for (const Block& block : model.blocks)
        names.insert(block.name);
    for (const Schedule& schedule : model.schedules)
        names.insert(schedule.name);
    for (const Record& record : model.records)
        names.insert(record.name);
    for (const Team& team : model.teams)
        names.insert(team.name);
    for (const Table* table : {&model.parameters, &model.variables, &model.resources, &model.measures})
        for (const Entry& entry : *table)
            names.insert(entry.name);
    return names;
}

Names setting_names_in(const Model& model) {
    Names names;
    const auto add = [&](const Table& settings) { names.insert_range(settings | std::views::transform(&Entry::name)); };
    add(model.overrides);
    for (const Entry& scenario : model.scenarios)
        add(scenario.value.table);
    for (const Study& study : model.studies)
        add(study.vary);
    return names;
}

Names type_names_in(const Model& model) {
    Names names;
    for (const Catalogue catalogue(model); const EntityType& type : catalogue.types())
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

std::string fresh_instance_name(const Names& taken, const std::string& wanted) {
    std::string name = wanted;
    const bool has_letter =
        wanted.size() > 2 && wanted[wanted.size() - 2] == ' ' && wanted.back() >= 'A' && wanted.back() <= 'Z';
    const std::string stem = wanted.substr(0, wanted.size() - (has_letter ? 2 : 0));
    for (char letter = 'B'; taken.contains(name) && letter <= 'Z'; ++letter)
        name = fmt::format("{} {}", stem, letter);
    return fresh_name(taken, name);
}

void rename(Model& model, const Renames& given) {
    Renames renames = given;
    // The places of an instance's blocks begin with its name.
    for (const auto& [place, at] : all_places(model.floor))
        if (const std::string path = renamed_path(model.blocks, place, given); path != place)
            renames.emplace(place, path);
    for (const auto& [from, to] : given)
        if (model.floor.lines.contains(from))
            renames[end_of_line(from)] = end_of_line(to);
    rename_places(model, renames);
    const auto renamed = [&](const std::string& text) {
        const auto found = renames.find(text);
        return found == renames.end() ? renamed_path(model.blocks, text, renames) : found->second;
    };
    const Visit name = [&](std::string& text) { text = renamed(text); };
    const Visit expression = [&](std::string& text) { text = with_names_replaced(text, renamed); };
    Referrer{.expression = expression, .name = name, .type = leave_alone, .enters_components = false}.references(model);
    rename_in_components(model, renames);
    std::ranges::for_each(model.shown.headlines, expression);
    std::ranges::for_each(model.shown.chart, expression);
    for (Entry& setting : model.overrides.entries)
        name(setting.name);
    for (Label& label : model.labels)
        std::ranges::for_each(label.around, name);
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
    for (Team& team : model.teams)
        name(team.name);
    for (Record& record : model.records)
        name(record.name);

    for (Table* table : {&model.parameters, &model.variables, &model.resources, &model.resource_fields, &model.measures,
                         &model.measure_units})
        for (Entry& entry : table->entries)
            name(entry.name);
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
    refuse_if_in_a_file(model, from, false);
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
    refuse_if_in_a_file(model, from, true);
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
