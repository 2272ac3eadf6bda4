#include "engine/data/catalogue.hpp"

#include "engine/data/text.hpp"
#include "engine/expression/functions.hpp"
#include "engine/expression/spelling.hpp"
#include "engine/model/limits.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <ranges>

namespace takt {
namespace {

/// How the model spells what a header names: an attribute or, for a step, a variable. Empty if the header is the name
/// of anything else.
std::string spelling_in(const Model& model, const std::string& header, bool may_be_variable) {
    const std::string wanted = folded(header);
    const auto is_it = [&](const Entry& entry) { return folded(entry.name) == wanted; };
    if (const auto found = std::ranges::find_if(model.variables, is_it); found != model.variables.end())
        return may_be_variable ? found->name : "";
    if (const Builtin* builtin = find_builtin(header);
        (builtin && !builtin->can_be_hidden) || model.block(header) || model.parameters.contains(header) ||
        model.resources.contains(header) || std::ranges::contains(model.schedules, header, &Schedule::name))
        return "";
    for (const EntityType& type : model.types)
        if (const Entry* found = attribute_called(type, header))
            return found->name;
    for (const Block& block : model.blocks)
        if (const Table& set = block.fields["set"].table; std::ranges::any_of(set, is_it) && wanted != "type")
            return std::ranges::find_if(set, is_it)->name;
    return header;
}

std::optional<ColumnValues> cells_if_any(const TableContents& contents, const Column* column) {
    return column ? std::optional<ColumnValues>(std::in_place, contents, *column) : std::nullopt;
}

const Column* column_for(const TableContents& contents, std::string_view role) {
    const std::vector<Column>& columns = contents.sheet().columns;
    const std::string_view header = header_for(contents.table(), role);
    const auto found = std::ranges::find_if(columns, [&](const Column& column) { return column.is_called(header); });
    return found == columns.end() ? nullptr : &*found;
}

std::optional<Place> cell_under(const TableContents& contents, std::size_t row, std::string_view role) {
    const Column* column = column_for(contents, role);
    return column ? std::optional(contents.place_of(row, *column)) : std::nullopt;
}

} // namespace

std::string_view header_for(const DataTable& table, std::string_view role) {
    return table.options.contains(role) ? std::string_view(table.options[role].text) : role;
}

const Entry* attribute_called(const EntityType& type, std::string_view name) {
    const auto found =
        std::ranges::find(type.attributes, folded(name), [](const Entry& one) { return folded(one.name); });
    return found == type.attributes.end() ? nullptr : &*found;
}

Catalogue::Catalogue(const Model& model) : model_(model), types_(model.types) {
    for (std::size_t n = 0; n < types_.size(); ++n)
        sources_.push_back({n});
    if (model.types_from.empty() && model.routes_from.empty())
        return;
    for (std::size_t n = 0; n < types_.size(); ++n)
        numbers_.emplace(folded(types_[n].name), n);
    read(model.types_from, "types_from", type_rows_, &Catalogue::read_types);
    if (model.types_from.empty() || type_rows_)
        read(model.routes_from, "routes_from", step_rows_, &Catalogue::read_routes);
    if (type_rows_ && problems_.empty())
        share_routes();
}

void Catalogue::complain(Place place, std::string message) {
    constexpr std::size_t most_problems = 100;
    if (problems_.size() < most_problems)
        problems_.push_back({.place = std::move(place), .message = std::move(message)});
}

void Catalogue::read(const std::string& name, const char* key, std::optional<TableContents>& contents,
                     void (Catalogue::*read_rows)()) {
    if (name.empty())
        return;
    const DataTable* table = find_table(model_, name);
    if (!table)
        return complain({.field = key}, fmt::format(R"(there is no table "{}")", name));
    try {
        contents.emplace(model_, *table);
        (this->*read_rows)();
    } catch (const InputError& error) {
        contents.reset();
        complain({Place::Part::table, name}, error.what());
    }
}

std::size_t Catalogue::add_type(const std::string& name) {
    const auto [found, is_new] = numbers_.try_emplace(folded(name), types_.size());
    if (is_new) {
        if (std::ssize(types_) >= limits::types)
            throw InputError(fmt::format("it has more than the limit of {} types", limits::types));
        sources_.push_back({types_.size()});
        types_.push_back({name});
    }
    return found->second;
}

std::vector<Catalogue::Valued> Catalogue::valued_columns(const TableContents& contents,
                                                         std::initializer_list<const Column*> others) {
    const bool of_steps = step_rows_ && &contents == &*step_rows_;
    std::vector<Valued> valued;
    for (const Column& column : contents.sheet().columns) {
        if (std::ranges::contains(others, &column) || column.is_called(header_for(contents.table(), "notes")))
            continue;
        contents.sheet().find(column.name); // refuses two of one name
        ColumnValues cells(contents, column);
        const Attribute* known = attribute(column.name);
        const std::string name = column.is_called("priority")    ? "priority"
                                 : known && !known->name.empty() ? known->name
                                                                 : spelling_in(model_, column.name, of_steps);
        const Place place{Place::Part::table, contents.table().name, "", column.name};
        if (name == "priority" && !cells.not_numbers().empty())
            throw InputError(cells.not_numbers());
        if (name != "priority")
            attributes_.push_back({name, place, cells.not_numbers(), of_steps});
        if (!name.empty())
            valued.push_back({name, std::move(cells)});
        else if (of_steps)
            complain(place, "steps set what a header names, and this is the name of something else. Choose another.");
    }
    return valued;
}

void Catalogue::read_types() {
    const DataSheet& sheet = type_rows_->sheet();
    const Column& keys = sheet.columns[0];
    const Column* routes = sheet.find("route");
    const std::vector<Valued> columns = valued_columns(*type_rows_, {&keys, routes});
    for (std::size_t row = 0; row < sheet.rows(); ++row) {
        if (keys[row].empty()) {
            complain(type_rows_->place_of(row, keys), "a type needs a name");
            continue;
        }
        const std::size_t number = add_type(std::string(keys[row]));
        if (const auto earlier = std::exchange(sources_[number].row, row))
            complain(type_rows_->place_of(row, keys),
                     fmt::format("{} is also in {}", excerpt(keys[row]), sheet.line_name(sheet.lines[*earlier])));
        // What the model itself says of the type comes first.
        EntityType& type = types_[number];
        for (const auto& [name, cells] : columns) {
            if (name == "priority" && type.priority.empty())
                type.priority = cells.value(row);
            else if (name != "priority" && !type.attributes.contains(name))
                type.attributes.set(name, cells.value(row));
        }
        if (routes && !(*routes)[row].empty())
            route_askers_.try_emplace(folded((*routes)[row]), number);
    }
}

/// The type that gets the steps of this row.
std::optional<std::size_t> Catalogue::route_taker(std::size_t row, const Column& keys) {
    const std::string key = folded(keys[row]);
    for (const auto* known : {&numbers_, &route_askers_})
        if (const auto found = known->find(key); found != known->end())
            return found->second;
    if (!key.empty() && !type_rows_)
        return add_type(std::string(keys[row]));
    const auto names =
        std::ranges::to<std::vector<std::string_view>>(types_ | std::views::transform(&EntityType::name));
    const bool gets_a_hint = problems_.size() < 10;
    complain(step_rows_->place_of(row, keys),
             key.empty() ? "a step needs a type"
                         : fmt::format(R"(the table "{}" has no type {}.{})", model_.types_from, excerpt(keys[row]),
                                       gets_a_hint ? did_you_mean(keys[row], names) : ""));
    return std::nullopt;
}

void Catalogue::read_routes() {
    const TableContents& contents = *step_rows_;
    const DataSheet& sheet = contents.sheet();
    if (sheet.rows() > most_tabled_steps)
        throw InputError(fmt::format("it has more than the limit of {} steps", most_tabled_steps));
    const DataTable& table = contents.table();
    const auto optional = [&](std::string_view role) {
        return table.options.contains(role) ? &sheet.column(header_for(table, role)) : sheet.find(role);
    };
    const Column &keys = sheet.column(header_for(table, "type")), &stops = sheet.column(header_for(table, "at"));
    const Column *step = optional("step"), *time = optional("time"), *when = optional("when"), *next = optional("next");
    const std::vector<Valued> sets = valued_columns(contents, {&keys, &stops, step, time, when, next});
    const auto order = cells_if_any(contents, step), times = cells_if_any(contents, time),
               whens = cells_if_any(contents, when), nexts = cells_if_any(contents, next);

    const bool is_sorted = step && std::ranges::any_of(std::views::iota(0uz, sheet.rows()),
                                                       [&](auto row) { return !(*step)[row].empty(); });
    std::map<std::pair<std::size_t, double>, std::vector<std::size_t>> rows_by_step;
    for (std::size_t row = 0; row < sheet.rows(); ++row) {
        const auto position = is_sorted ? order->number(row) : static_cast<double>(row);
        if (!position)
            complain(contents.place_of(row, *step), "a step needs a number to be sorted by");
        else if (const auto type = route_taker(row, keys))
            rows_by_step[{*type, *position}].push_back(row);
    }

    std::map<std::string, std::string> blocks;
    for (const Block& block : model_.blocks)
        if (const auto [known, is_new] = blocks.emplace(folded(block.name), block.name); !is_new)
            known->second.clear();
    const auto alternative_in = [&](std::size_t row) {
        const auto block = blocks.find(folded(stops[row]));
        Alternative one{block == blocks.end() || block->second.empty() ? std::string(stops[row]) : block->second,
                        times ? times->expression(row) : ""};
        if (time && is_range_or_date((*time)[row]))
            complain(contents.place_of(row, *time),
                     excerpt((*time)[row]) + " is not a time. Write a range as in uniform(4, 6).");
        for (const auto& [name, cells] : sets)
            one.set.set(name, cells.value(row));
        return one;
    };
    const auto agreed = [&](const std::vector<std::size_t>& rows, const Column* column, const auto& cells) {
        std::string common;
        for (const std::size_t row : rows) {
            const std::string own = cells ? cells->expression(row) : "";
            if (!own.empty() && !common.empty() && own != common)
                complain(contents.place_of(row, *column), "another alternative of this step says otherwise");
            common = common.empty() ? own : common;
        }
        return common;
    };

    for (const auto& [key, rows] : rows_by_step) {
        std::vector<RouteStep>& route = types_[key.first].route;
        if (route.size() != sources_[key.first].step_rows.size()) {
            complain(contents.place_of(rows[0], keys), "this type has a route of its own already");
            continue;
        }
        sources_[key.first].step_rows.push_back(rows);
        RouteStep& added =
            route.emplace_back(RouteStep{.when = agreed(rows, when, whens), .next = agreed(rows, next, nexts)});
        if (rows.size() > 1) {
            std::ranges::transform(rows, std::back_inserter(added.any), alternative_in);
        } else {
            Alternative only = alternative_in(rows[0]);
            added.at = std::move(only.at);
            added.time = std::move(only.time);
            added.set = std::move(only.set);
        }
    }
    for (std::size_t type = 0; type < types_.size() && table.options.contains("end_at"); ++type)
        if (!sources_[type].step_rows.empty())
            types_[type].route.push_back({table.options["end_at"].text});
}

void Catalogue::share_routes() {
    const Column* routes = type_rows_->sheet().find("route");
    for (std::size_t type = 0; routes && type < types_.size(); ++type) {
        const auto row = sources_[type].row;
        if (!row || (*routes)[*row].empty())
            continue;
        const std::string key = folded((*routes)[*row]);
        const std::size_t owner = numbers_.contains(key) ? numbers_[key] : route_askers_[key];
        if (types_[owner].route.empty())
            complain(type_rows_->place_of(*row, *routes), excerpt((*routes)[*row]) + " has no steps of its own");
        else if (owner != type && !types_[type].route.empty())
            complain(type_rows_->place_of(*row, *routes), "this type has a route of its own already");
        else
            sources_[type].route_owner = owner;
    }
}

const Catalogue::Attribute* Catalogue::attribute(std::string_view header) const {
    const std::string wanted = attributes_.empty() ? "" : folded(header);
    const Attribute* found = nullptr;
    for (const Attribute& each : attributes_)
        if (folded(each.place.entry) == wanted && (!found || found->not_numbers.empty()))
            found = &each;
    return found;
}

std::optional<Place> Catalogue::cell_of_type(std::size_t type, std::string_view header) const {
    const auto row = sources_[type].row;
    const bool is_own =
        type < model_.types.size() &&
        (header == "priority" ? !model_.types[type].priority.empty() : model_.types[type].attributes.contains(header));
    return row && type_rows_ && !is_own ? cell_under(*type_rows_, *row, header) : std::nullopt;
}

std::optional<Place> Catalogue::cell_of_step(std::size_t type, std::size_t step, std::size_t alternative,
                                             std::string_view header) const {
    const auto& rows = sources_[type].step_rows;
    return step < rows.size() && step_rows_ ? cell_under(*step_rows_, rows[step][alternative], header) : std::nullopt;
}

std::string_view Catalogue::notes_of_step(std::size_t type, std::size_t step, std::size_t alternative) const {
    const auto& rows = sources_[type].step_rows;
    const Column* notes = step_rows_ ? column_for(*step_rows_, "notes") : nullptr;
    return notes && step < rows.size() ? (*notes)[rows[step][alternative]] : "";
}

} // namespace takt
