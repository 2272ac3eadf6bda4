#include "engine/model/stops.hpp"

namespace takt {
namespace {

constexpr std::string_view stop_prefix = "failures.";
constexpr std::string_view further_stops = "failures.more";

} // namespace

std::vector<Table> stops_of(const Block& block) {
    std::vector<Table> stops(1);
    for (const auto& [key, value] : block.fields)
        if (key.starts_with(stop_prefix) && key != further_stops)
            stops[0].entries.push_back({key.substr(stop_prefix.size()), value});
    for (const Entry& stop : block.fields[further_stops].table)
        stops.push_back(stop.value.table);
    return stops.size() == 1 && stops[0].empty() ? std::vector<Table>() : stops;
}

void set_stops(Block& block, const std::vector<Table>& stops) {
    std::erase_if(block.fields.entries, [](const Entry& field) { return field.name.starts_with(stop_prefix); });
    if (stops.empty())
        return;
    for (const auto& [key, value] : stops[0])
        block.fields.set(std::string(stop_prefix) + key, value);
    Table more;
    for (std::size_t n = 1; n < stops.size(); ++n)
        more.entries.push_back({std::to_string(n + 1), stops[n]});
    block.fields.set(further_stops, more);
}

} // namespace takt
