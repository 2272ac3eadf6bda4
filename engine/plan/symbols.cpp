#include "engine/plan/symbols.hpp"

#include "engine/data/replayed_files.hpp"
#include "engine/data/text.hpp"
#include "engine/expression/functions.hpp"
#include "engine/expression/spelling.hpp"
#include "engine/model/kinds.hpp"
#include "engine/model/stocks.hpp"
#include "engine/model/wall_clock.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <ranges>

namespace takt::inline core {
namespace {

std::string_view word_for(Symbols::Sort sort) {
    return std::array{
        "block", "record", "resource", "parameter", "variable", "schedule", "attribute"}[static_cast<int>(sort)];
}

bool is_reserved(std::string_view name) {
    const Builtin* builtin = find_builtin(name);
    return builtin && !builtin->can_be_hidden;
}

Term reading_of(Source source, Index index) {
    return {.op = Op::read, .reading = {source, index}};
}

WallClock clock_for(const Model& model) {
    return {model.unit, ReplayedFiles(model).start()};
}

Term moment_in(const Model& model, std::string_view moment) {
    try {
        return {.value = clock_for(model).time_of(moment)};
    } catch (const InputError& fault) {
        throw ExpressionError(fault.what());
    }
}

} // namespace

Symbols::Symbols(const Model& model, std::vector<Problem>& problems) : model_(model), catalogue_(model) {
    const auto declare_table = [&](const Table& table, Sort sort, Place::Part part) {
        for (std::size_t n = 0; n < table.size(); ++n)
            declare(table.entries[n].name, sort, n, {part, table.entries[n].name}, problems);
    };
    for (std::size_t n = 0; n < model.blocks.size(); ++n)
        declare(model.blocks[n].name, Sort::block, n, {Place::Part::block, model.blocks[n].name, "name"}, problems);
    for (std::size_t n = 0; n < model.records.size(); ++n)
        declare(model.records[n].name, Sort::record, n, {Place::Part::record, model.records[n].name}, problems);
    declare_table(model.resources, Sort::resource, Place::Part::resource);
    for (std::size_t n = 0; n < model.teams.size(); ++n)
        declare(model.teams[n].name, Sort::resource, model.resources.size() + n,
                {Place::Part::team, model.teams[n].name}, problems);
    declare_table(model.parameters, Sort::parameter, Place::Part::parameter);
    declare_table(model.variables, Sort::variable, Place::Part::variable);
    for (std::size_t n = 0; n < model.schedules.size(); ++n)
        declare(model.schedules[n].name, Sort::schedule, n, {Place::Part::schedule, model.schedules[n].name}, problems);

    Symbols::text("");
    for (const EntityType& type : catalogue_.types()) {
        if (find_text(type.name))
            problems.push_back({.place = {Place::Part::type, type.name},
                                .message = type.name.empty() ? "it needs a name" : "another type has this name"});
        Symbols::text(type.name);
        for (const Entry& attribute : type.attributes)
            declare_attribute(attribute.name, {Place::Part::type, type.name, "attributes", attribute.name}, problems);
    }
    for (const Block& block : model.blocks)
        declare_targets(block.fields["set"].table, {Place::Part::block, block.name, "set"}, problems);
    for (const Block& block : model.blocks)
        if (block.fields.contains("replenishes"))
            declare_attribute("quantity", {Place::Part::block, block.name, "replenishes"}, problems);
    for (const EntityType& type : model.types) {
        for (const auto& [n, step] : std::views::enumerate(type.route)) {
            const Place place{Place::Part::type, type.name, "set", "", static_cast<int>(n)};
            declare_targets(step.set, place, problems);
            for (const Alternative& alternative : step.any)
                declare_targets(alternative.set, place, problems);
        }
    }
    for (const Catalogue::Attribute& column : catalogue_.attributes())
        if (!column.name.empty() && !model.variables.contains(column.name))
            declare_attribute(column.name, column.place, problems);
    work_out_parameters(problems);
}

void Symbols::declare_targets(const Table& set, Place place, std::vector<Problem>& problems) {
    for (const Entry& target : set) {
        const auto meaning = find(place.entry = target.name);
        if (target.name != "priority" && target.name != "type" && (!meaning || meaning->sort != Sort::variable))
            declare_attribute(target.name, place, problems);
    }
}

void Symbols::declare(const std::string& name, Sort sort, std::size_t index, const Place& place,
                      std::vector<Problem>& problems) {
    std::string fault;
    if (name.empty())
        fault = "it needs a name";
    else if (sort > Sort::resource && is_reserved(name))
        fault = fmt::format(R"("{}" is the name of a built-in value. Choose another.)", name);
    else if (const auto [found, fresh] = meanings_.try_emplace(name, Meaning{sort, static_cast<Index>(index)}); !fresh)
        fault = fmt::format(R"("{}" is already the name of a {}. Choose another.)", name, word_for(found->second.sort));
    if (!fault.empty())
        problems.push_back({.place = place, .message = fault});
}

void Symbols::declare_attribute(const std::string& name, const Place& place, std::vector<Problem>& problems) {
    if (const auto meaning = find(name); meaning && meaning->sort == Sort::attribute)
        return;
    declare(name, Sort::attribute, attributes_.size(), place, problems);
    attributes_.push_back(name);
}

void Symbols::work_out_parameters(std::vector<Problem>& problems) {
    for (const auto& [name, value] : model_.parameters) {
        double number = 1; // a stand-in that causes few further errors
        try {
            const Term term = bind(parse_expression(value.text), *this, model_.unit, Wanted::number);
            if (term.op != Op::constant)
                throw ExpressionError(
                    "a parameter is a fixed number. Use a variable for a value that is drawn or changes.");
            number = term.value;
        } catch (const ExpressionError& error) {
            problems.push_back({.place = {Place::Part::parameter, name}, .message = error.what()});
        }
        parameters_.push_back(number);
    }
}

void Symbols::add_columns(const std::shared_ptr<const Arrivals>& file) {
    files_.push_back(file);
}

std::optional<Symbols::Meaning> Symbols::find(const std::string& name) const {
    const auto found = meanings_.find(name);
    return found == meanings_.end() ? std::nullopt : std::optional(found->second);
}

Index Symbols::index_of(const std::string& name, Sort sort) const {
    if (const auto meaning = find(name); meaning && meaning->sort == sort)
        return meaning->index;
    throw ExpressionError(fmt::format(R"(there is no {} "{}".{})", word_for(sort), name, suggestion(name, sort)));
}

std::string Symbols::suggestion(const std::string& name, std::optional<Sort> sort) const {
    if (suggestions_left_-- <= 0)
        return "";
    std::vector<std::string_view> known;
    for (const auto& [other, meaning] : meanings_)
        if (sort.value_or(meaning.sort) == meaning.sort)
            known.push_back(other);
    if (!sort) {
        for (const Word& word : builtin_words())
            known.push_back(word.name);
        for (const auto& file : files_)
            for (const Arrivals::Attribute& attribute : file->attributes)
                known.push_back(attribute.name);
    }
    std::ranges::sort(known);
    return did_you_mean(name, known);
}

const Arrivals::Attribute* Symbols::column(std::string_view name) const {
    for (const auto& file : files_)
        for (const Arrivals::Attribute& attribute : file->attributes)
            if (folded(attribute.name) == folded(name))
                return &attribute;
    return nullptr;
}

Term Symbols::name(const Syntax& name) {
    if (const Block* block = name.type.empty() ? nullptr : model_.block(name.word); block && is_kept_by_type(*block)) {
        Term term = member(name);
        const std::optional<Index> type = find_text(name.type);
        if (!type)
            throw ExpressionError(fmt::format(R"(there is no type "{}")", name.type));
        term.reading.member = with_stock_type(term.reading.member, *type);
        return term;
    }
    if (!name.type.empty())
        throw ExpressionError(fmt::format("only a measure can read {}[{}]", name.word, name.type));
    if (!name.member.empty())
        return member(name);
    auto meaning = find(name.word);
    const Builtin* fixed = find_builtin(name.word);
    if (fixed && fixed->can_be_hidden && (column(name.word) || (meaning && meaning->sort > Sort::resource)))
        fixed = nullptr;
    if (const Catalogue::Attribute* tabled = catalogue_.attribute(name.word); tabled && name.word != "type") {
        const bool is_other = meaning && meaning->sort != Sort::attribute && tabled->name != name.word;
        if (fixed && fixed->can_be_hidden)
            fixed = nullptr;
        if (fixed || is_other || tabled->name.empty())
            throw ExpressionError(fmt::format(
                R"("{}" is both a column of the table "{}" and the name of something else. Give the column another header.)",
                name.word, tabled->place.name));
        meaning = meaning ? meaning : find(tabled->name);
    }
    if (fixed && fixed->source == Source::step_number && step_number)
        return {.value = *step_number};
    if (const Arrivals::Attribute* cells = column(name.word)) {
        if (fixed || (meaning && meaning->sort != Sort::attribute))
            throw ExpressionError(fmt::format(
                R"("{}" is both a {} and a column of the data file. Give the column another name in the generator's columns.)",
                name.word, fixed ? "built-in value" : word_for(meaning->sort)));
        if (!meaning) {
            const auto same = std::ranges::find(attributes_, folded(name.word), folded);
            meaning = {Sort::attribute, static_cast<Index>(same - attributes_.begin())};
            if (same == attributes_.end())
                attributes_.push_back(cells->name);
        }
    }
    if (fixed && fixed->source == Source::weekday)
        return reading_of(Source::weekday, clock_for(model_).first_weekday());
    if (!meaning && !name.word.empty() && moment_length(name.word) == name.word.size())
        return moment_in(model_, name.word);
    if (fixed)
        return fixed->source ? reading_of(*fixed->source, 0) : Term{.value = std::numeric_limits<double>::infinity()};
    if (!meaning && find_text(name.word))
        throw ExpressionError(fmt::format(R"(a type goes in double quotes, as in type == "{}")", name.word));
    if (!meaning && find_table(model_, name.word))
        throw ExpressionError(
            fmt::format(R"(a table is read by a key and a header, as in {}(type, "cycle"))", spelled(name.word)));
    if (!meaning && (name.word == "true" || name.word == "false"))
        throw ExpressionError("write 1 for true and 0 for false");
    if (!meaning && std::ranges::contains(weekday_names, name.word))
        throw ExpressionError(fmt::format("write a moment as in {0} 06:00, or ask for the day with weekday == {1}",
                                          name.word, parse_weekday(name.word).value_or(0) + 1));
    if (!meaning && (unit_named(name.word) || name.word == "week"))
        throw ExpressionError(fmt::format("a unit follows a number, as in 600 / 1 {}", name.word));
    if (!meaning)
        throw ExpressionError(
            fmt::format(R"(nothing is called "{}".{})", name.word, suggestion(name.word, std::nullopt)));
    switch (meaning->sort) {
    case Sort::parameter:
        if (meaning->index >= parameters_.size())
            throw ExpressionError(
                fmt::format(R"(a parameter can only use those before it, and "{}" is not)", name.word));
        return {.value = parameters_[meaning->index]};
    case Sort::variable: return reading_of(Source::variable, meaning->index);
    case Sort::schedule: return reading_of(Source::schedule, meaning->index);
    case Sort::attribute: return reading_of(Source::attribute, meaning->index);
    default: return member(name);
    }
}

Term Symbols::member(const Syntax& name) const {
    const auto meaning = find(name.word);
    const std::string owner = spelled(name.word);
    if (meaning && meaning->sort == Sort::resource) {
        if (name.member != "free")
            throw ExpressionError(fmt::format("of a resource you can read {}.free", owner));
        return reading_of(Source::free_units, meaning->index);
    }
    if (meaning && meaning->sort == Sort::record)
        throw ExpressionError(fmt::format("only a measure can read a record, as in {}.mean", owner));
    const Index block = index_of(name.word, Sort::block);
    if (is_stock(model_.blocks[block]) && !std::ranges::contains(stock_readings, name.member))
        throw ExpressionError(fmt::format("of a stock you can read {0}.level and {0}.position", owner));
    if (name.member == "length")
        return reading_of(Source::length, block);
    const std::vector<std::string_view>& readings = describe(model_.blocks[block].kind).readings;
    std::string known = owner + ".length";
    for (Index member = 0; member < readings.size(); ++member) {
        if (readings[member] == name.member)
            return {.op = Op::read, .reading = {Source::of_block, block, member}};
        known += fmt::format("{} {}.{}", member + 1 == readings.size() ? " and" : ",", owner, readings[member]);
    }
    throw ExpressionError("of this block you can read " + known);
}

std::optional<Index> Symbols::find_text(const std::string& text) const {
    const auto found = text_indices_.find(text);
    return found == text_indices_.end() ? std::nullopt : std::optional(found->second);
}

Index Symbols::text(const std::string& text) {
    const auto [found, fresh] = text_indices_.try_emplace(text, static_cast<Index>(texts_->size()));
    if (fresh)
        texts_->push_back(text);
    return found->second;
}

std::shared_ptr<const std::vector<double>> Symbols::sample(const std::string& file, const std::string& column) {
    try {
        auto values = load_sample(model_.folder / file, column, model_.unit);
        if (values->empty())
            throw ExpressionError(fmt::format(R"({} has no numbers under "{}")", file, column));
        return values;
    } catch (const InputError& error) {
        throw ExpressionError(error.what());
    }
}

void Symbols::calculates_with(Reading reading) {
    if (reading.source != Source::attribute)
        return;
    if (const auto* attribute = column(attributes_[reading.index]);
        attribute && !attribute->cells().not_numbers.empty())
        throw ExpressionError(attribute->cells().not_numbers);
    if (const auto* tabled = catalogue_.attribute(attributes_[reading.index]); tabled && !tabled->not_numbers.empty())
        throw ExpressionError(tabled->not_numbers);
}

std::vector<std::string_view> Symbols::table_names() const {
    return std::ranges::to<std::vector<std::string_view>>(model_.tables | std::views::transform(&DataTable::name));
}

std::shared_ptr<const LookupTable> Symbols::table(const std::string& name, const Term& header) {
    if (parameters_.size() < model_.parameters.size())
        throw ExpressionError("a parameter cannot read a table, since tables can read parameters");
    try {
        if (!lookups_.contains(name))
            lookups_.try_emplace(name, TableContents(model_, *find_table(model_, name)), texts_);
    } catch (const InputError& error) {
        throw ExpressionError(error.what());
    }
    return lookups_.at(name).table_for(header, *this);
}

void Symbols::complete_tables() {
    for (auto& [name, lookup] : lookups_)
        lookup.learn_texts();
}

} // namespace takt::inline core
