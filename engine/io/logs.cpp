#include "engine/io/logs.hpp"

#include "engine/data/arrivals.hpp"
#include "engine/data/text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace takt {
namespace {

constexpr const char* order_column = "order";

/// A run carries only the attributes that the model uses. The others are looked up in the entity's row of its file.
std::function<AttributeValue(const TraceEvent&)> attribute_reader(const Outline& outline, const std::string& name) {
    const std::vector<std::string>& carried = outline.attribute_names;
    if (const auto found = std::ranges::find(carried, name); found != carried.end())
        return [slot = found - carried.begin()](const TraceEvent& event) { return event.attributes[slot]; };
    if (name == order_column)
        return [&outline](const TraceEvent& event) { return AttributeValue(order_name(outline, event.origin)); };

    std::map<int, const Arrivals::Cells*> by_file;
    for (int file = 0; file < std::ssize(outline.files); ++file)
        if (outline.files[file])
            for (const Arrivals::Attribute& attribute : outline.files[file]->attributes)
                if (folded(attribute.name) == folded(name))
                    by_file.emplace(file, &attribute.cells());
    return [by_file](const TraceEvent& event) -> AttributeValue {
        const auto found = by_file.find(event.origin.file);
        if (found == by_file.end())
            return {};
        const Arrivals::Cells& cells = *found->second;
        const double value = cells.values[event.origin.row];
        if (std::isnan(value) || cells.words.empty())
            return value;
        return cells.words[static_cast<std::size_t>(value)];
    };
}

} // namespace

std::vector<std::string> event_columns() {
    return {"time", "entity", "type", "event", "block"};
}

std::vector<std::string> entity_columns(const std::vector<std::string>& attributes) {
    const std::vector<std::string> fixed{"entity", "type", "born", "left", "block"};
    std::vector<std::string> columns = fixed;
    for (const std::string& name : attributes) {
        const bool taken = std::ranges::count(fixed, name) > 0 || name == "replication" || name == "scenario";
        columns.push_back(taken ? name + "_attribute" : name);
    }
    return columns;
}

std::vector<std::string> attributes_of(const std::vector<Design>& designs) {
    std::vector<std::string> names;
    for (const Design& design : designs)
        for (const std::string& name : outline(*design.plan).attribute_names)
            if (std::ranges::count(names, name) == 0)
                names.push_back(name);
    const auto add_column = [&](const std::string& header) {
        if (std::ranges::none_of(names, [&](const std::string& name) { return folded(name) == folded(header); }))
            names.push_back(header);
    };
    for (const Design& design : designs) {
        for (const auto& file : outline(*design.plan).files) {
            if (!file)
                continue;
            if (file->orders)
                add_column(order_column);
            for (const Arrivals::Attribute& attribute : file->attributes)
                add_column(attribute.name);
        }
    }
    return names;
}

bool has_ascii_data(const Design& design) {
    const Outline& shape = outline(*design.plan);
    for (int n = 0; n < std::ssize(shape.files); ++n) {
        if (!shape.files[n])
            continue;
        for (int row = 0; row < std::ssize(shape.files[n]->times); ++row)
            if (!is_ascii(order_name(shape, {n, row})))
                return false;
        for (const Arrivals::Attribute& attribute : shape.files[n]->attributes)
            if (!std::ranges::all_of(attribute.cells().words, is_ascii))
                return false;
    }
    return true;
}

std::string row_lead(const Design* scenario, std::int64_t replication, Decimal decimal) {
    const std::string number = fmt::format("{}{}", replication + 1, csv_separator(decimal));
    return scenario ? fmt::format("{}{}{}", csv_text(scenario->name), csv_separator(decimal), number) : number;
}

Log::Log(const Outline& outline, const std::vector<std::string>& attributes, Decimal decimal) : decimal_(decimal) {
    for (const Block& block : outline.model.blocks)
        blocks_.push_back(csv_text(block.name));
    std::ranges::transform(outline.type_names, std::back_inserter(types_), csv_text);
    for (const std::string& name : attributes)
        attributes_.push_back(attribute_reader(outline, name));
}

void Log::write_events(OutputFile& file, const std::vector<TraceEvent>& trace) const {
    const std::string_view next = csv_separator(decimal_);
    for (const TraceEvent& event : trace)
        if (event.entity != 0 || event.kind != TraceEvent::Kind::set_off)
            file.write_all(csv_number(to_units(event.time), decimal_), next,
                           event.entity == 0 ? "" : fmt::to_string(event.entity), next, types_[event.type], next,
                           name_of(event.kind), next, blocks_[event.block], "\n");
}

void Log::write_entities(OutputFile& file, const std::vector<TraceEvent>& trace, std::string_view lead) const {
    const std::string_view next = csv_separator(decimal_);
    for (const TraceEvent& event : trace) {
        if (event.kind != TraceEvent::Kind::finished)
            continue;
        file.write_all(lead, fmt::to_string(event.entity), next, types_[event.type], next,
                       csv_number(to_units(event.born), decimal_), next, csv_number(to_units(event.time), decimal_),
                       next, blocks_[event.block]);
        for (const auto& read : attributes_) {
            const AttributeValue value = read(event);
            file.write(next);
            if (const double* number = std::get_if<double>(&value))
                file.write(csv_number(*number, decimal_));
            else if (const auto* text = std::get_if<std::string_view>(&value))
                file.write(csv_text(*text));
        }
        file.write("\n");
    }
}

void trace_replication(const SharedPlan& plan, std::int64_t replication,
                       const std::function<void(const std::vector<TraceEvent>&)>& take) {
    constexpr std::int64_t events_at_a_time = 1 << 14;
    Simulation simulation(plan, replication);
    simulation.set_tracing(true);
    for (bool ended = false; !ended; take(simulation.take_trace()))
        ended = simulation.rush_until(never, events_at_a_time);
}

} // namespace takt
