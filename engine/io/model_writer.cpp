#include "engine/expression/syntax.hpp"
#include "engine/io/field_shapes.hpp"
#include "engine/io/json.hpp"
#include "engine/io/model_file.hpp"
#include "engine/model/components.hpp"
#include "engine/model/costs.hpp"
#include "engine/model/people.hpp"
#include "engine/model/stocks.hpp"

#include <boost/algorithm/string/replace.hpp>

#include <fmt/format.h>

#include <set>

namespace takt {
namespace {

Members table_members(const Table& table, std::string (*json_of)(std::string_view) = json_number_or_string) {
    Members members;
    for (const auto& [name, value] : table)
        members.add(name, json_of(value.text));
    return members;
}

Members tables_members(const Table& tables) {
    Members members;
    for (const auto& [name, value] : tables)
        members.add(name, table_members(value.table).object());
    return members;
}

std::string claims_json(const Table& claims) {
    Members members;
    for (const auto& [name, claim] : claims) {
        const std::string units = json_number_or_string(claim.text);
        members.add(name, is_for_same(claim) ? Members().add("units", units).add("same", "true").object() : units);
    }
    return members.object();
}

std::string field_json(const Field& field, const Value& value) {
    using enum FieldType;
    if (!value.table.empty()) {
        return field.type == setup     ? tables_members(value.table).object()
               : field.type == units   ? claims_json(value.table)
               : field.type == columns ? table_members(value.table, json_string).object()
                                       : table_members(value.table).object();
    }
    if (value.text.empty() || value.text == field.fallback)
        return "";
    if (const auto items = field.is_list ? list_items(value.text) : std::vector<std::string>(); items.size() > 1) {
        Members list;
        for (const std::string& item : items)
            list.add(json_number_or_string(item));
        return list.list();
    }
    if (is_yes_or_no(field) && (value.text == "true" || value.text == "false"))
        return value.text;
    const bool is_words = field.type == phrase || field.type == text || field.type == file || field.type == type_mix ||
                          field.type == schedule || field.type == stock || field.type == attribute ||
                          field.type == place || field.type == resource;
    return is_words ? json_string(value.text) : json_number_or_string(value.text);
}

/// The fields whose keys begin with `prefix`, which ends in a dot. `table` has them under `own_prefix` in its place.
Members nested_members(const Kind& kind, const std::string& prefix, const Table& table, const std::string& own_prefix) {
    Members members;
    for (const Field& field : kind.fields)
        if (field.key.starts_with(prefix) && field.type != FieldType::stops)
            members.add(field.key.substr(prefix.size()),
                        field_json(field, table[own_prefix + std::string(field.key.substr(prefix.size()))]));
    return members;
}

std::string nested_json(const Block& block, const std::string& prefix) {
    const Kind& kind = describe(block.kind);
    const Members first = nested_members(kind, prefix, block.fields, prefix);
    const Table& further = block.fields[prefix + further_entries].table;
    if (further.empty())
        return first.object_if_any();
    Members list;
    list.add(first.object());
    for (const Entry& entry : further)
        list.add(nested_members(kind, prefix, entry.value.table, "").object());
    return list.list();
}

std::string block_json(const Block& block) {
    const Kind& kind = describe(block.kind);
    Members members;
    if (!is_stock(block))
        members.add("name", json_string(block.name)).add("kind", json_string(kind.key));
    std::set<std::string> nested;
    for (const Field& field : kind.fields) {
        if (const std::size_t dot = field.key.find('.'); dot == std::string_view::npos)
            members.add(field.key, field_json(field, block.fields[field.key]));
        else
            nested.emplace(field.key.substr(0, dot));
    }
    for (const std::string& key : nested)
        members.add(key, nested_json(block, key + '.'));
    return members.object();
}

std::string link_json(const Link& link) {
    return Members()
        .add("from", json_string(link.from))
        .add("to", json_string(link.to))
        .text("from_port", link.from_port)
        .text("to_port", link.to_port)
        .expression("when", link.when)
        .expression("weight", link.weight)
        .expression("count", link.count)
        .text("on", link.on == LinkRole::overflow  ? "overflow"
                    : link.on == LinkRole::timeout ? "timeout"
                                                   : "")
        .add("scrap", link.scrap ? "true" : "")
        .text("pick", link.picks_last ? "last" : "")
        .object();
}

std::string run_json(const RunSettings& run) {
    const RunSettings usual;
    return Members()
        .text("start", run.start)
        .expression("end", run.end)
        .expression("warmup", run.warmup)
        .add("replications", run.replications == usual.replications ? "" : fmt::to_string(run.replications))
        .add("seed", run.seed == usual.seed ? "" : fmt::to_string(run.seed))
        .expression("sample_every", run.sample_every)
        .expression("report_every", run.report_every)
        .object_if_any();
}

std::string texts_json(const std::vector<std::string>& texts) {
    Members members;
    for (const std::string& text : texts)
        members.add(json_string(text));
    return members.list_if_any();
}

Members records_members(const Model& model) {
    const auto blocks = [](const std::vector<std::string>& names) {
        return names.size() == 1 ? json_string(names.front()) : texts_json(names);
    };
    Members members;
    for (const Record& record : model.records)
        members.add(record.name, Members()
                                     .add("from", blocks(record.from))
                                     .add("at", blocks(record.at))
                                     .add("after_wait", record.after_wait ? "true" : "")
                                     .expression("value", record.value)
                                     .expression("target", record.target)
                                     .object());
    return members;
}

std::string schedule_json(const Schedule& schedule) {
    const auto pairs = [](const std::vector<ScheduleStep>& steps) {
        Members members;
        for (const auto& [from, value] : steps)
            members.add(Members().add(json_number_or_string(from)).add(json_number_or_string(value)).list());
        return members.list_if_any();
    };
    return Members()
        .add("steps", pairs(schedule.steps))
        .expression("repeat", schedule.repeat)
        .add("week", pairs(schedule.week))
        .add("closed", texts_json(schedule.closed))
        .object();
}

Members described_members(std::span<const Field> fields, const Table& table, Members members = {}) {
    for (const Field& field : fields)
        members.add(field.key, field_json(field, table[field.key]));
    return members;
}

Members resources_members(const Model& model) {
    Members members;
    for (const auto& [name, value] : model.resources) {
        const std::string units = json_number_or_string(value.text);
        const Table& fields = model.resource_fields[name].table;
        Members breaks;
        for (const Table& one : breaks_of(model, name))
            breaks.add(described_members(fields_of_breaks(), one).object());
        Members own = described_members(fields_of_resources(), fields, Members().add("units", units));
        Members costs;
        for (const Field& field : resource_cost_fields())
            costs.expression(field.key.substr(cost_prefix.size()), fields[field.key].text);
        own.add("failures", breaks.list_if_any()).add("cost", costs.object_if_any());
        members.add(name, fields.empty() ? units : own.object());
    }
    return members;
}

Members measures_members(const Model& model) {
    Members members;
    for (const auto& [name, value] : model.measures) {
        const std::string json = json_number_or_string(value.text);
        const std::string& unit = model.measure_units[name].text;
        members.add(name, unit.empty() ? json : Members().add("value", json).text("unit", unit).object());
    }
    return members;
}

Members teams_members(const Model& model) {
    Members members;
    for (const Team& team : model.teams)
        members.add(team.name, team.members.empty() ? "[]" : texts_json(team.members));
    return members;
}

/// Of a step or one of its alternatives.
Members stop_members(const auto& stop, bool has_block) {
    Members members;
    members.add("at", has_block ? json_string(stop.at) : "").expression("time", stop.time);
    return members.add("set", table_members(stop.set).object_if_any());
}

std::string step_json(const RouteStep& step) {
    Members any;
    for (const Alternative& alternative : step.any)
        any.add(stop_members(alternative, true).object());
    return stop_members(step, step.any.empty())
        .add("any", any.list_if_any())
        .expression("when", step.when)
        .expression("next", step.next)
        .object();
}

std::string cells_json(const std::vector<std::string>& cells, std::string (*json_of)(std::string_view)) {
    Members members;
    for (const std::string& cell : cells)
        members.add(json_of(cell));
    return members.list();
}

std::string data_table_json(const DataTable& table) {
    Members members;
    members.text("file", table.file);
    for (const auto& [key, value] : table.options)
        members.text(key, value.text);
    if (!table.file.empty())
        return members.object();
    Members rows;
    for (const std::vector<std::string>& row : table.rows)
        rows.add(cells_json(row, json_number_or_string));
    return members.add("columns", cells_json(table.columns, json_string))
        .add("rows", rows.lines("[]", "    "))
        .object();
}

std::string type_json(const EntityType& type) {
    Members route;
    for (const RouteStep& step : type.route)
        route.add(step_json(step));
    return Members()
        .expression("priority", type.priority)
        .add("attributes", table_members(type.attributes).object_if_any())
        .add("route", route.list_if_any())
        .object();
}

std::string study_json(const Study& study) {
    Members members;
    members.text("kind", study_kinds.at(static_cast<std::size_t>(study.kind)));
    if (study.kind == Study::Kind::compare)
        members.add("scenarios", texts_json(study.scenarios));
    if (study.kind != Study::Kind::sensitivity)
        members.add("vary", table_members(study.vary, json_string).object_if_any());
    if (study.kind == Study::Kind::search)
        members.text(study.maximize ? "maximize" : "minimize", study.objective).text("subject_to", study.constraints);
    else
        members.text("show", study.show);
    return members.object();
}

std::string shown_json(const Shown& shown) {
    return Members()
        .add("headlines", texts_json(shown.headlines))
        .add("chart", texts_json(shown.chart))
        .object_if_any();
}

std::string position_json(Position at) {
    return fmt::format("[{}, {}]", at.x, at.y);
}

std::string floor_json(const Floor& floor) {
    Members places, paths, footprints, lines;
    for (const auto& [name, at] : floor.places)
        places.add(name, position_json(at));
    for (const auto& [from, to, one_way] : floor.paths)
        paths.add(Members()
                      .add("from", json_string(from))
                      .add("to", json_string(to))
                      .add("one_way", one_way ? "true" : "")
                      .object());
    for (const auto& [name, footprint] : floor.footprints)
        footprints.add(name, Members()
                                 .add("size", position_json({footprint.width, footprint.depth}))
                                 .add("turn", footprint.turn == 0 ? "" : fmt::to_string(footprint.turn))
                                 .object());
    for (const auto& [name, line] : floor.lines) {
        Members corners;
        for (const Position corner : line)
            corners.add(position_json(corner));
        lines.add(name, corners.list());
    }
    return Members()
        .text("image", floor.image)
        .add("width", floor.width == 0 ? "" : fmt::to_string(floor.width))
        .text("distances", floor.distances)
        .add("places", places.lines("{}", "    "))
        .add("paths", paths.lines("[]", "    "))
        .add("footprints", footprints.lines("{}", "    "))
        .add("lines", lines.lines("{}", "    "))
        .lines("{}");
}

std::string component_json(const Model& component);

/// Adds to `file` what a model and a component have alike. A component lacks much of it.
Members with_contents(Members file, const Model& model) {
    Members components;
    for (const Model& component : model.components)
        components.add(component.name, component_json(component));
    Members schedules, types, studies, stocks, blocks, links, layout, labels;
    for (const Schedule& schedule : model.schedules)
        schedules.add(schedule.name, schedule_json(schedule));
    for (const EntityType& type : model.types)
        types.add(type.name, type_json(type));
    Members tables;
    for (const DataTable& table : model.tables)
        tables.add(table.name, data_table_json(table));
    for (const Study& study : model.studies)
        studies.add(study.name, study_json(study));
    for (const Block& block : model.blocks)
        if (!is_port(block.kind))
            is_stock(block) ? stocks.add(block.name, block_json(block)) : blocks.add(block_json(block));
    for (const Link& link : model.links)
        links.add(link_json(link));
    for (const auto& [name, at] : model.layout)
        layout.add(name, position_json(at));
    for (const Label& label : model.labels)
        labels.add(Members()
                       .text("text", label.text)
                       .add("at", label.around.empty() ? position_json(label.at) : "")
                       .add("around", texts_json(label.around))
                       .object());

    file.text("notes", model.notes)
        .add("unit", model.unit == Model().unit ? "" : json_string(symbol(model.unit)))
        .text("currency", model.currency)
        .add("run", run_json(model.run))
        .add("parameters", table_members(model.parameters).lines("{}"))
        .add("variables", table_members(model.variables).lines("{}"))
        .add("schedules", schedules.lines("{}"))
        .add("resources", resources_members(model).lines("{}"))
        .add("teams", teams_members(model).lines("{}"))
        .add("stocks", stocks.lines("{}"))
        .add("types", types.lines("{}"))
        .add("tables", tables.lines("{}"))
        .text("types_from", model.types_from)
        .text("routes_from", model.routes_from)
        .add("records", records_members(model).lines("{}"))
        .add("measures", measures_members(model).lines("{}"))
        .add("scenarios", tables_members(model.scenarios).lines("{}"))
        .add("studies", studies.lines("{}"))
        .add("show", shown_json(model.shown))
        .add("components", components.lines("{}"))
        .add("overrides", table_members(model.overrides).lines("{}"))
        .add("blocks", blocks.lines("[]"))
        .add("links", links.lines("[]"))
        .add("floor", floor_json(model.floor))
        .add("layout", layout.lines("{}"))
        .add("labels", labels.lines("[]"));
    return file;
}

std::string component_json(const Model& component) {
    const auto ports = [&](BlockKind side, const char* usual) {
        const std::vector<std::string> names = ports_of(component, side);
        return names.size() == 1 && names[0] == usual ? "" : cells_json(names, json_string);
    };
    Members start;
    start.add("inputs", ports(BlockKind::input, "in")).add("outputs", ports(BlockKind::output, "out"));
    const std::string text = with_contents(start, component).lines("{}", "");
    return text.empty() ? "{}" : boost::replace_all_copy(text, "\n", "\n    ");
}

} // namespace

std::string model_text(const Model& model) {
    Members start;
    start.add("takt", fmt::to_string(model_format_version)).text("name", model.name);
    return with_contents(start, model).lines("{}", "") + '\n';
}

void save_model(const Model& model, const std::filesystem::path& path) {
    write_file(path, model_text(model));
}

} // namespace takt
