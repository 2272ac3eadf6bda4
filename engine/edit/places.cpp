#include "engine/edit/places.hpp"

#include "engine/data/table_contents.hpp"
#include "engine/data/text.hpp"
#include "engine/floor/geometry.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <ranges>

namespace takt {
namespace {

void rename_keys(auto& by_name, const Renames& renames) {
    for (const auto& [from, to] : renames) {
        if (auto entry = by_name.extract(from)) {
            entry.key() = to;
            by_name.insert(std::move(entry));
        }
    }
}

Names tabled_places(const Model& model) {
    Names names;
    const DataTable* table = find_table(model, model.floor.distances);
    if (!table)
        return names;
    try {
        const TableContents contents(model, *table);
        const DataSheet& sheet = contents.sheet();
        for (std::size_t row = 0; row < sheet.rows(); ++row)
            names.emplace(sheet.columns[0][row]);
        for (const Column& column : sheet.columns | std::views::drop(1))
            names.insert(column.header);
    } catch (const InputError&) {
        return {}; // The model's check reports it.
    }
    return names;
}

void rename_in_distances(Model& model, const std::string& from, const std::string& to) {
    DataTable* table = find_table(model, model.floor.distances);
    const auto is_it = [&](const std::string& cell) { return folded(trimmed(cell)) == folded(from); };
    if (!table || std::ranges::none_of(tabled_places(model), is_it))
        return;
    if (!table->file.empty())
        throw InputError(fmt::format(R"(The table "{}" reads the name "{}" from a file. Change it there first, or )"
                                     "copy the table into the model.",
                                     table->name, from));
    std::ranges::replace_if(table->columns | std::views::drop(1), is_it, to);
    for (std::vector<std::string>& row : table->rows)
        std::ranges::replace_if(row | std::views::take(1), is_it, to);
}

} // namespace

Names place_names_in(const Model& model) {
    Names names = tabled_places(model);
    for (const auto& [name, at] : all_places(model.floor))
        names.insert(name);
    return names;
}

void rename_places(Model& model, const Renames& renames) {
    Floor& floor = model.floor;
    const Names places = place_names_in(model);
    for (const auto& [from, to] : renames) {
        if (places.contains(from) && places.contains(to))
            throw InputError(fmt::format(R"(There is a place "{}" on the floor already.)", to));
        rename_in_distances(model, from, to);
    }
    rename_keys(floor.places, renames);
    rename_keys(floor.footprints, renames);
    rename_keys(floor.lines, renames);
    for (FloorPath& path : floor.paths)
        for (std::string* end : {&path.from, &path.to})
            if (const auto found = renames.find(*end); found != renames.end())
                *end = found->second;
}

void drop_places(Model& model, const Names& blocks) {
    Floor& floor = model.floor;
    if (floor.empty() || blocks.empty())
        return;
    Names needed = references_in(model);
    for (const FloorPath& path : floor.paths)
        needed.insert({path.from, path.to});
    const Places places = all_places(floor);
    for (const std::string& block : blocks) {
        floor.places.erase(block);
        floor.footprints.erase(block);
        floor.lines.erase(block);
        for (const std::string& name : {block, end_of_line(block)})
            if (const auto place = places.find(name); place != places.end() && needed.contains(name))
                floor.places.insert(*place);
    }
}

} // namespace takt
