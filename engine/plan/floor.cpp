// Checks the floor, and finds its ways.
#include "engine/data/table_contents.hpp"
#include "engine/data/text.hpp"
#include "engine/expression/spelling.hpp"
#include "engine/floor/geometry.hpp"
#include "engine/floor/ways.hpp"
#include "engine/model/limits.hpp"
#include "engine/plan/compiler.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <ranges>

namespace takt::inline core {
namespace {

Place on_the_floor(const char* key, const std::string& entry = {}) {
    return {Place::Part::floor, "", key, entry};
}

/// Reads a matrix, which may spell the name of a block or place in any letter case.
class DistanceReader {
public:
    DistanceReader(Compiler& compiler, const DataTable& table) : compiler_(compiler), contents_(compiler.model, table) {
        for (const Block& block : compiler.model.blocks)
            spellings_.emplace(folded(block.name), block.name);
        for (const auto& [name, at] : all_places(compiler.model.floor))
            spellings_.emplace(folded(name), name);
    }

    DistanceTable read() {
        const DataSheet& sheet = contents_.sheet();
        if (sheet.rows() > limits::places)
            throw InputError(fmt::format("it has {} places; the limit is {}", sheet.rows(), limits::places));
        for (std::size_t row = 0; row < sheet.rows(); ++row) {
            if (std::ranges::contains(table_.places, spelled(sheet.columns[0][row])))
                compiler_.error(contents_.place_of(row, sheet.columns[0]), "an earlier row is for the same place");
            table_.places.push_back(spelled(sheet.columns[0][row]));
        }
        for (const Column& column : sheet.columns | std::views::drop(1))
            read(column);
        return std::move(table_);
    }

private:
    const std::string& spelled(std::string_view name) {
        return spellings_.try_emplace(folded(name), name).first->second;
    }

    void read(const Column& column) {
        const auto to = static_cast<int>(table_.places.size());
        table_.places.push_back(spelled(column.header));
        const ColumnValues cells(contents_, column);
        if (!cells.not_numbers().empty())
            throw InputError(cells.not_numbers());
        for (std::size_t row = 0; row < column.size(); ++row) {
            std::optional<double> metres = cells.number(row);
            if (!metres || *metres < 0)
                if (const Formula formula = compiler_.formula(cells.expression(row), contents_.place_of(row, column),
                                                              {.reach = Reach::constant, .least = 0}))
                    metres = formula.value;
            if (metres)
                table_.cells.push_back({static_cast<int>(row), to, *metres});
        }
    }

    Compiler& compiler_;
    TableContents contents_;
    std::map<std::string, std::string> spellings_;
    DistanceTable table_;
};

std::optional<DistanceTable> given_distances(Compiler& compiler) {
    const std::string& name = compiler.model.floor.distances;
    if (name.empty())
        return std::nullopt;
    try {
        if (const DataTable* table = find_table(compiler.model, name))
            return DistanceReader(compiler, *table).read();
        compiler.error(on_the_floor("distances"), fmt::format(R"(there is no table "{}")", name));
    } catch (const InputError& error) {
        compiler.error(on_the_floor("distances"), error.what());
    }
    return std::nullopt;
}

} // namespace

int Compiler::place_named(const std::string& name, const Place& place) {
    const int found = plan.ways().find(name);
    if (found == Ways::nowhere) {
        const std::vector<std::string_view> known(plan.ways().names().begin(), plan.ways().names().end());
        error(place, fmt::format(R"(there is no place "{}" on the floor.{})", name, did_you_mean(name, known)));
    }
    return found;
}

void compile_floor(Compiler& compiler) {
    const Floor& floor = compiler.model.floor;
    compiler.plan.outline.ways = std::make_shared<const Ways>(floor, given_distances(compiler));
    for (const FloorPath& path : floor.paths)
        for (const std::string* end : {&path.from, &path.to})
            compiler.place_named(*end, on_the_floor("paths"));
    for (const Block& block : compiler.model.blocks)
        if (const std::string& name = block.fields["place"].text; !name.empty())
            compiler.place_named(name, {Place::Part::block, block.name, "place"});
}

} // namespace takt::inline core
