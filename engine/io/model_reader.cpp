#include "engine/data/catalogue.hpp"
#include "engine/data/series.hpp"
#include "engine/edit/definitions.hpp"
#include "engine/expression/spelling.hpp"
#include "engine/io/field_shapes.hpp"
#include "engine/io/json.hpp"
#include "engine/io/migration.hpp"
#include "engine/io/model_file.hpp"
#include "engine/model/costs.hpp"
#include "engine/model/kinds.hpp"
#include "engine/model/limits.hpp"
#include "engine/model/people.hpp"
#include "engine/model/stocks.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>

namespace takt {
namespace {

using Words = std::vector<std::string_view>;

/// A value of the file, and the words that say where it stands.
class Item {
public:
    Item(const Json& json, std::string place) : json_(&json), place_(std::move(place)) {}

    const std::string& key() const { return json_->key; }
    bool is_object() const { return json_->form == Json::Form::object; }
    bool is_null() const { return json_->form == Json::Form::other && json_->text == "null"; }
    bool is_list() const { return json_->form == Json::Form::list; }
    Item called(std::string place) const { return {*json_, std::move(place)}; }

    [[noreturn]] void refuse(std::string_view cause) const {
        throw InputError(fmt::format("line {}: {}{}{}", json_->line, place_, place_.empty() ? "" : ": ", cause));
    }

    std::string text() const {
        expect(json_->form == Json::Form::text || json_->form == Json::Form::number, "a number or a text in quotes");
        return json_->text;
    }

    bool truth() const {
        expect(json_->text == "true" || json_->text == "false", "true or false");
        return json_->text == "true";
    }

    template <class Number>
    Number number() const {
        std::string_view text = json_->text;
        if (text.ends_with(".0")) // as scripts write whole numbers
            text.remove_suffix(2);
        Number value{};
        const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
        expect(json_->form == Json::Form::number && error == std::errc() && end == text.data() + text.size(),
               std::is_floating_point_v<Number> ? "a number"
               : std::is_signed_v<Number>       ? "a whole number"
                                                : "a whole number from 0");
        return value;
    }

    /// The position of this word among those allowed.
    std::size_t one_of(const Words& words) const {
        const std::string word = text();
        const auto found = std::ranges::find(words, word);
        if (found == words.end())
            refuse(fmt::format(R"("{}" is not one of {}.{})", word, fmt::join(words, ", "), did_you_mean(word, words)));
        return found - words.begin();
    }

    std::vector<Item> entries(std::size_t most = -1) const {
        expect(is_object(), "an object in { }");
        return children(most);
    }

    std::vector<Item> list(std::size_t most = -1) const {
        expect(json_->form == Json::Form::list, "a list in [ ]");
        return children(most);
    }

    std::pair<Item, Item> pair(std::string_view shape) const {
        expect(json_->form == Json::Form::list && json_->members.size() == 2, shape);
        return {child(json_->members[0]), child(json_->members[1])};
    }

    void allow_keys(const Words& known) const {
        expect(is_object(), "an object in { }");
        for (const Json& member : json_->members) {
            if (std::ranges::find(known, member.key) != known.end())
                continue;
            const std::string hint = did_you_mean(member.key, known);
            Item(member, place_)
                .refuse(
                    fmt::format(R"(unknown key "{}".{})", member.key,
                                hint.empty() ? fmt::format(" The keys here are {}.", fmt::join(known, ", ")) : hint));
        }
    }

    std::optional<Item> find(std::string_view key) const {
        expect(is_object(), "an object in { }");
        const Json* member = json_->member(key);
        return member ? std::optional(child(*member)) : std::nullopt;
    }

    Item required(std::string_view key) const {
        std::optional<Item> item = find(key);
        if (!item)
            refuse(fmt::format(R"(the key "{}" is missing)", key));
        return *item;
    }

    std::string text_of(std::string_view key) const {
        const auto item = find(key);
        return item ? item->text() : "";
    }
    std::vector<Item> entries_of(std::string_view key, std::size_t most = -1) const {
        const auto item = find(key);
        return item ? item->entries(most) : std::vector<Item>();
    }
    std::vector<Item> list_of(std::string_view key, std::size_t most = -1) const {
        const auto item = find(key);
        return item ? item->list(most) : std::vector<Item>();
    }

private:
    void expect(bool holds, std::string_view wanted) const {
        if (holds)
            return;
        const std::string found = is_object()                       ? "an object"
                                  : json_->form == Json::Form::list ? fmt::format("a list of {}", json_->members.size())
                                  : json_->form == Json::Form::text ? json_string(json_->text)
                                                                    : json_->text;
        refuse(fmt::format("expected {}, not {}", wanted, found));
    }

    Item child(const Json& member) const {
        // Cut short, so that a huge name is not copied for each value below it.
        constexpr std::size_t longest_place = 300;
        const std::string place = place_.size() > longest_place ? "" : place_;
        return {member, place.empty() || member.key.empty() ? place + member.key : place + ", " + member.key};
    }

    std::vector<Item> children(std::size_t most) const {
        if (json_->members.size() > most)
            refuse(fmt::format("{} are more than the limit of {}", json_->members.size(), most));
        std::vector<Item> items;
        items.reserve(json_->members.size());
        for (const Json& member : json_->members)
            items.push_back(child(member));
        return items;
    }

    const Json* json_;
    std::string place_;
};

Table read_table(const std::vector<Item>& entries) {
    Table table;
    for (const Item& entry : entries)
        table.entries.push_back({entry.key(), entry.text()});
    return table;
}

Table read_tables(const std::vector<Item>& entries) {
    Table table;
    for (const Item& entry : entries)
        table.entries.push_back({entry.key(), read_table(entry.entries())});
    return table;
}

std::string read_list(const Item& list) {
    std::string text;
    for (const Item& item : list.list())
        text += (text.empty() ? "" : ", ") + item.text();
    return text;
}

Table read_claims(const Item& claims) {
    Table table;
    for (const Item& claim : claims.entries()) {
        if (!claim.is_object()) {
            table.entries.push_back({claim.key(), claim.text()});
            continue;
        }
        claim.allow_keys({"units", "same"});
        const auto same = claim.find("same");
        table.entries.push_back(
            {claim.key(), claim_of(claim.find("units") ? claim.text_of("units") : "1", same && same->truth())});
    }
    return table;
}

Value read_field(const Item& item, const Field& field) {
    if (field.is_list && item.is_list())
        return read_list(item);
    if (is_yes_or_no(field))
        return std::string(field.choices[item.truth() ? 1 : 0].value);
    switch (field.type) {
    case FieldType::units: return read_claims(item);
    case FieldType::assignments:
    case FieldType::quantities:
    case FieldType::arguments:
    case FieldType::columns: return read_table(item.entries());
    case FieldType::type_mix: return item.is_object() ? Value(read_table(item.entries())) : Value(item.text());
    case FieldType::setup: return item.is_object() ? Value(read_tables(item.entries())) : Value(item.text());
    default: return item.text();
    }
}

void read_fields(const Item& object, const std::string& prefix, Block& block);

/// The first in the list fills the fields themselves, and each of the others is a table of the same.
void read_list_of_fields(const Item& list, const std::string& prefix, Block& block) {
    Table further;
    for (int number = 1; const Item& item : list.list()) {
        Block alone{.kind = block.kind};
        item.entries(); // refuses a list in the list
        read_fields(item, prefix, number == 1 ? block : alone);
        for (Entry& field : alone.fields.entries)
            field.name.erase(0, prefix.size());
        further.set(std::to_string(number++), alone.fields);
    }
    block.fields.set(prefix + further_entries, further);
}

/// Reads the fields whose keys begin with `prefix`, which is empty or ends in a dot.
void read_fields(const Item& object, const std::string& prefix, Block& block) {
    const Kind& kind = describe(block.kind);
    if (object.is_list() && kind.field(prefix + further_entries))
        return read_list_of_fields(object, prefix, block);
    Words known;
    if (prefix.empty() && !is_stock(block))
        known = {"name", "kind"};
    for (const Field& field : kind.fields) {
        if (!field.key.starts_with(prefix) || field.type == FieldType::stops)
            continue;
        const std::string_view rest = field.key.substr(prefix.size());
        if (const auto key = rest.substr(0, rest.find('.')); std::ranges::find(known, key) == known.end())
            known.push_back(key);
    }
    object.allow_keys(known);
    for (const Item& item : object.entries()) {
        const std::string key = prefix + item.key();
        if (const Field* field = kind.field(key))
            block.fields.set(key, read_field(item, *field));
        else if (key != "name" && key != "kind")
            read_fields(item, key + '.', block);
    }
}

Block read_block(const Item& unnamed) {
    Block block{.name = unnamed.required("name").text()};
    const Item item = unnamed.called(Place{Place::Part::block, block.name}.text());
    Words kind_keys;
    for (const Kind& kind : kinds())
        kind_keys.push_back(kind.key);
    kind_keys.push_back(describe(BlockKind::component).key);
    block.kind = static_cast<BlockKind>(item.required("kind").one_of(kind_keys));
    if (is_stock(block))
        item.refuse(R"(a stock is listed under "stocks", and not among the blocks)");
    read_fields(item, "", block);
    return block;
}

Block read_stock(const Item& item) {
    Block stock{item.key(), BlockKind::stock};
    read_fields(item, "", stock);
    return stock;
}

void read_measure(const Item& item, Model& model) {
    if (item.is_object()) {
        item.allow_keys({"value", "unit"});
        model.measure_units.set(item.key(), item.text_of("unit"));
    }
    model.measures.entries.push_back({item.key(), item.is_object() ? item.required("value").text() : item.text()});
}

Link read_link(const Item& item) {
    item.allow_keys({"from", "to", "when", "weight", "count", "on", "scrap", "pick", "from_port", "to_port"});
    Link link{item.required("from").text(), item.required("to").text(), item.text_of("when"), item.text_of("weight"),
              item.text_of("count")};
    if (const auto on = item.find("on"))
        link.on = on->one_of({"overflow", "timeout"}) == 0 ? LinkRole::overflow : LinkRole::timeout;
    if (const auto scrap = item.find("scrap"))
        link.scrap = scrap->truth();
    if (const auto pick = item.find("pick"))
        link.picks_last = pick->one_of({"first", "last"}) == 1;
    link.from_port = item.text_of("from_port");
    link.to_port = item.text_of("to_port");
    return link;
}

Record read_record(const Item& item) {
    item.allow_keys({"from", "at", "value", "target", "after_wait"});
    const auto blocks = [&](std::string_view key) {
        std::vector<std::string> names;
        if (const auto given = item.find(key))
            for (const Item& name : given->is_list() ? given->list(limits::blocks) : std::vector(1, *given))
                names.push_back(name.text());
        return names;
    };
    const auto after_wait = item.find("after_wait");
    return {item.key(),
            blocks("from"),
            blocks("at"),
            item.text_of("value"),
            item.text_of("target"),
            after_wait && after_wait->truth()};
}

RunSettings read_run(const Item& item) {
    item.allow_keys({"start", "end", "warmup", "replications", "seed", "sample_every", "report_every"});
    RunSettings run{.end = item.text_of("end"),
                    .warmup = item.text_of("warmup"),
                    .sample_every = item.text_of("sample_every"),
                    .report_every = item.text_of("report_every"),
                    .start = item.text_of("start")};
    if (const auto replications = item.find("replications"))
        run.replications = replications->number<std::int64_t>();
    if (const auto seed = item.find("seed"))
        run.seed = seed->number<std::uint64_t>();
    return run;
}

Schedule read_schedule(const Item& item) {
    item.allow_keys({"steps", "repeat", "week", "closed"});
    Schedule schedule{.name = item.key(), .repeat = item.text_of("repeat")};
    for (const Item& step : item.list_of("steps")) {
        const auto [from, value] = step.pair("a step as [from, value]");
        schedule.steps.push_back({from.text(), value.text()});
    }
    for (const Item& span : item.list_of("week")) {
        const auto [times, value] = span.pair(R"(a span as ["Mon-Fri 06:00-14:00", value])");
        schedule.week.push_back({times.text(), value.text()});
    }
    for (const Item& date : item.list_of("closed"))
        schedule.closed.push_back(date.text());
    return schedule;
}

/// The object may have the fields, and the `others`, which are left to the caller.
Table read_described(const Item& object, std::span<const Field> fields, Words others = {}) {
    for (const Field& field : fields)
        others.push_back(field.key);
    object.allow_keys(others);
    Table table;
    for (const Field& field : fields)
        if (const auto item = object.find(field.key))
            table.set(field.key, read_field(*item, field));
    return table;
}

Table read_resource_costs(const Item& item) {
    Words known;
    for (const Field& field : resource_cost_fields())
        known.push_back(field.key.substr(cost_prefix.size()));
    item.allow_keys(known);
    Table costs;
    for (const Item& entry : item.entries())
        costs.set(std::string(cost_prefix) + entry.key(), entry.text());
    return costs;
}

void read_resource(const Item& item, Model& model) {
    if (!item.is_object())
        return model.resources.entries.push_back({item.key(), item.text()});
    model.resource_fields.set(item.key(), read_described(item, fields_of_resources(), {"units", "failures", "cost"}));
    if (const auto costs = item.find("cost"))
        for (const auto& [key, value] : read_resource_costs(*costs))
            set_field_of_resource(model, item.key(), key, value);
    model.resources.entries.push_back({item.key(), item.find("units") ? item.text_of("units") : "1"});
    std::vector<Table> breaks;
    if (const auto failures = item.find("failures"))
        for (const Item& one : failures->is_list() ? failures->list(limits::stops) : std::vector{*failures})
            breaks.push_back(read_described(one, fields_of_breaks()));
    set_breaks(model, item.key(), breaks);
}

Team read_team(const Item& item) {
    Team team{item.key()};
    for (const Item& member : item.list())
        team.members.push_back(member.text());
    return team;
}

RouteStep read_step(const Item& item) {
    const bool has_alternatives = !item.list_of("any").empty();
    if (has_alternatives && (item.find("at") || item.find("time")))
        item.refuse(R"(a step has either "at" and "time", or "any")");
    item.allow_keys({"at", "time", "when", "set", "next", "any"});
    RouteStep step{has_alternatives ? "" : item.required("at").text(), item.text_of("time"), item.text_of("when"),
                   item.text_of("next"), read_table(item.entries_of("set"))};
    for (const Item& one : item.list_of("any")) {
        one.allow_keys({"at", "time", "set"});
        step.any.push_back({one.required("at").text(), one.text_of("time"), read_table(one.entries_of("set"))});
    }
    return step;
}

EntityType read_type(const Item& item) {
    item.allow_keys({"priority", "attributes", "route"});
    EntityType type{item.key(), item.text_of("priority"), read_table(item.entries_of("attributes"))};
    for (const Item& step : item.list_of("route"))
        type.route.push_back(read_step(step));
    return type;
}

DataTable read_data_table(const Item& item) {
    DataTable table{.name = item.key(), .file = item.text_of("file")};
    Words options{"end_at"};
    options.append_range(step_roles);
    if (!table.file.empty())
        options.append_range(reading_options);
    Words known = table.file.empty() ? Words{"columns", "rows", "file"} : Words{"file"};
    known.append_range(options);
    item.allow_keys(known);
    for (const Item& entry : item.entries())
        if (std::ranges::contains(options, entry.key()))
            table.options.set(entry.key(), entry.text());
    if (!table.file.empty())
        return table;
    for (const Item& header : item.required("columns").list(most_columns))
        table.columns.push_back(header.text());
    for (const Item& row : item.list_of("rows")) {
        std::vector<std::string>& cells = table.rows.emplace_back();
        for (const Item& cell : row.list())
            cells.push_back(cell.is_null() ? "" : cell.text());
        if (cells.size() > table.columns.size())
            row.refuse(
                fmt::format("the row has {} cells, but there are {} columns", cells.size(), table.columns.size()));
    }
    return table;
}

Study read_search(const Item& item, const std::string& name) {
    item.allow_keys({"kind", "vary", "minimize", "maximize", "subject_to"});
    const bool maximize = !item.text_of("maximize").empty();
    if (maximize && item.find("minimize"))
        item.refuse("it can minimize or maximize, but not both");
    return {.name = name,
            .kind = Study::Kind::search,
            .vary = read_table(item.entries_of("vary")),
            .objective = item.text_of(maximize ? "maximize" : "minimize"),
            .maximize = maximize,
            .constraints = item.text_of("subject_to")};
}

Study read_study(const Item& item) {
    if (item.key().empty())
        item.refuse("a study needs a name");
    const auto kind = static_cast<Study::Kind>(item.required("kind").one_of({study_kinds.begin(), study_kinds.end()}));
    if (kind == Study::Kind::search)
        return read_search(item, item.key());
    item.allow_keys(kind == Study::Kind::compare ? Words{"kind", "scenarios", "vary", "show"} : Words{"kind", "show"});
    Study study{
        .name = item.key(), .kind = kind, .vary = read_table(item.entries_of("vary")), .show = item.text_of("show")};
    for (const Item& scenario : item.list_of("scenarios"))
        study.scenarios.push_back(scenario.text());
    return study;
}

Shown read_shown(const Item& item) {
    item.allow_keys({"headlines", "chart"});
    Shown shown;
    for (const Item& figure : item.list_of("headlines", limits::headlines))
        shown.headlines.push_back(figure.text());
    for (const Item& level : item.list_of("chart", limits::charted_levels))
        shown.chart.push_back(level.text());
    return shown;
}

Position read_position(const Item& item) {
    const auto [x, y] = item.pair("a position as [x, y]");
    return {x.number<double>(), y.number<double>()};
}

double read_metres(const Item& item, double least) {
    const auto metres = item.number<double>();
    if (metres < least || metres > limits::floor_metres)
        item.refuse(fmt::format("it must lie from {} to {}", least, limits::floor_metres));
    return metres;
}

Position read_floor_position(const Item& item) {
    const auto [x, y] = item.pair("a position as [x, y], in metres");
    return {read_metres(x, -limits::floor_metres), read_metres(y, -limits::floor_metres)};
}

Footprint read_footprint(const Item& item) {
    item.allow_keys({"size", "turn"});
    Footprint footprint;
    if (const auto size = item.find("size")) {
        const auto [width, depth] = size->pair("a size as [width, depth], in metres");
        footprint = {read_metres(width, 0), read_metres(depth, 0)};
    }
    if (const auto turn = item.find("turn"))
        footprint.turn = turn->number<double>();
    return footprint;
}

Floor read_floor(const Item& item) {
    item.allow_keys({"image", "width", "places", "paths", "distances", "footprints", "lines"});
    Floor floor{.image = item.text_of("image"), .distances = item.text_of("distances")};
    if (const auto width = item.find("width"))
        floor.width = read_metres(*width, 0);
    for (const Item& place : item.entries_of("places", limits::places))
        floor.places[place.key()] = read_floor_position(place);
    for (const Item& path : item.list_of("paths", limits::paths)) {
        path.allow_keys({"from", "to", "one_way"});
        const auto one_way = path.find("one_way");
        floor.paths.push_back({path.required("from").text(), path.required("to").text(), one_way && one_way->truth()});
    }
    for (const Item& footprint : item.entries_of("footprints", limits::places))
        floor.footprints[footprint.key()] = read_footprint(footprint);
    for (const Item& line : item.entries_of("lines", limits::places)) {
        std::vector<Position>& corners = floor.lines[line.key()];
        for (const Item& corner : line.list(limits::places))
            corners.push_back(read_floor_position(corner));
        if (corners.size() < 2)
            line.refuse("a line needs a start and an end");
    }
    return floor;
}

std::int64_t read_version(const Item& file) {
    const auto item = file.find("takt");
    if (!item)
        file.refuse(fmt::format(R"(this is not a Takt model: it lacks "takt": {})", model_format_version));
    const auto version = item->number<std::int64_t>();
    if (version < 1 || version > model_format_version)
        item->refuse(fmt::format("the file has format version {}, and this Takt reads versions 1 to {}.{}", version,
                                 model_format_version,
                                 version > model_format_version ? " It needs a newer Takt." : ""));
    return version;
}

/// Of a model or a component, whose keys have been checked.
Model read_contents(const Item& file) {
    Model model{.name = file.text_of("name"), .notes = file.text_of("notes")};
    if (const auto unit = file.find("unit"))
        model.unit = static_cast<TimeUnit>(unit->one_of({unit_symbols.begin(), unit_symbols.end()}));
    if (const auto run = file.find("run"))
        model.run = read_run(*run);
    model.parameters = read_table(file.entries_of("parameters"));
    model.variables = read_table(file.entries_of("variables"));
    for (const Item& item : file.entries_of("schedules"))
        model.schedules.push_back(read_schedule(item));
    for (const Item& item : file.entries_of("resources"))
        read_resource(item, model);
    for (const Item& item : file.entries_of("teams"))
        model.teams.push_back(read_team(item));
    for (const Item& item : file.entries_of("types", limits::types))
        model.types.push_back(read_type(item));
    for (const Item& item : file.entries_of("tables"))
        model.tables.push_back(read_data_table(item));
    model.types_from = file.text_of("types_from");
    model.routes_from = file.text_of("routes_from");
    for (const Item& item : file.entries_of("records", limits::records))
        model.records.push_back(read_record(item));
    model.currency = file.text_of("currency");
    for (const Item& item : file.entries_of("measures"))
        read_measure(item, model);
    model.scenarios = read_tables(file.entries_of("scenarios"));
    for (const Item& item : file.entries_of("studies", limits::studies))
        model.studies.push_back(read_study(item));
    if (const auto search = file.find("search"); search && !search->entries().empty()) {
        if (std::ranges::count(model.studies, unnamed_search, &Study::name) > 0)
            search->refuse(fmt::format(R"(there is a study called "{}" already)", unnamed_search));
        model.studies.push_back(read_search(*search, unnamed_search));
    }
    if (const auto shown = file.find("show"))
        model.shown = read_shown(*shown);
    for (const Item& item : file.list_of("blocks", limits::blocks))
        model.blocks.push_back(read_block(item));
    for (const Item& item : file.entries_of("stocks", limits::blocks))
        model.blocks.push_back(read_stock(item));
    put_stocks_last(model);
    for (const Item& item : file.list_of("links", limits::links))
        model.links.push_back(read_link(item));
    for (const Item& item : file.entries_of("layout"))
        model.layout[item.key()] = read_position(item);
    for (const Item& item : file.list_of("labels")) {
        item.allow_keys({"text", "at", "around"});
        Label& label = model.labels.emplace_back(item.text_of("text"));
        for (const Item& block : item.list_of("around"))
            label.around.push_back(block.text());
        if (label.around.empty())
            label.at = read_position(item.required("at"));
    }
    if (const auto floor = file.find("floor"))
        model.floor = read_floor(*floor);
    model.overrides = read_table(file.entries_of("overrides"));
    return model;
}

std::vector<Block> read_ports(const Item& component, const char* key, const char* usual, BlockKind side) {
    if (!component.find(key))
        return {{usual, side}};
    std::vector<Block> ports;
    for (const Item& port : component.list_of(key, limits::blocks)) {
        if (port.text().empty())
            port.refuse("a port needs a name");
        ports.push_back({port.text(), side});
    }
    return ports;
}

Model read_component(const Item& item) {
    item.allow_keys({"notes", "parameters", "variables", "resources", "inputs", "outputs", "blocks", "links", "layout",
                     "labels", "overrides", "records", "stocks", "teams"});
    Model component = read_contents(item);
    component.name = item.key();
    component.blocks.insert_range(component.blocks.begin(), read_ports(item, "inputs", "in", BlockKind::input));
    component.blocks.append_range(read_ports(item, "outputs", "out", BlockKind::output));
    put_stocks_last(component);
    return component;
}

} // namespace

Model parse_model(std::string_view text) {
    const Json json = parse_json(text);
    const Item file(json, "");
    const std::int64_t version = read_version(file);
    file.allow_keys({"takt",      "name",      "notes",     "unit",   "run",        "parameters",
                     "variables", "schedules", "resources", "tables", "types_from", "routes_from",
                     "types",     "measures",  "scenarios", "search", "studies",    "blocks",
                     "links",     "layout",    "labels",    "show",   "floor",      "components",
                     "overrides", "records",   "currency",  "stocks", "teams"});

    Model model = read_contents(file);
    for (const Item& item : file.entries_of("components", limits::components))
        model.components.push_back(read_component(item));
    if (version == 1)
        migrate_from_format_1(model);
    return model;
}

Model load_model(const std::filesystem::path& path) {
    const std::string text = read_file(path, limits::model_file_bytes);
    try {
        Model model = parse_model(text);
        model.folder = std::filesystem::absolute(path).parent_path();
        return model;
    } catch (const InputError& error) {
        throw InputError(fmt::format("{}: {}", path.string(), error.what()));
    }
}

} // namespace takt
