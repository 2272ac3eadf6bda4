#pragma once

#include "engine/data/table_contents.hpp"

#include <array>
#include <map>

namespace takt {

inline constexpr std::size_t most_tabled_steps = 200'000;
/// Options of a table of steps, each of which names the header that stands for this one. Beside them, `end_at` names a
/// block that is the last step of all its routes.
inline constexpr std::array<std::string_view, 7> step_roles{"type", "step", "at", "time", "when", "next", "notes"};

/// The header that has one of these roles in the table.
std::string_view header_for(const DataTable& table, std::string_view role);

/// A model's entity types, with all that its `types_from` and `routes_from` give them. The model must outlive it.
class Catalogue {
public:
    /// A column that gives entities a value.
    struct Attribute {
        /// Empty if the header is the name of something else.
        std::string name;
        /// That of the header.
        Place place;
        /// Empty unless the column holds texts.
        std::string not_numbers;
        bool is_set_by_steps = false;
    };

    /// What cannot be read is left out, and is among the problems.
    explicit Catalogue(const Model& model);

    /// The model's own come first.
    const std::vector<EntityType>& types() const { return types_; }
    const std::vector<Problem>& problems() const { return problems_; }
    const std::vector<Attribute>& attributes() const { return attributes_; }
    /// In any letter case. Null if there is none.
    const Attribute* attribute(std::string_view header) const;

    /// The type that has the route which this one follows: itself, unless it shares another's.
    std::size_t route_owner(std::size_t type) const { return sources_[type].route_owner; }
    const std::vector<RouteStep>& route_of(std::size_t type) const { return types_[route_owner(type)].route; }

    /// The cell that holds a type's priority or attribute, or a field of a step; nothing if it is in no table.
    std::optional<Place> cell_of_type(std::size_t type, std::string_view header) const;
    std::optional<Place> cell_of_step(std::size_t type, std::size_t step, std::size_t alternative,
                                      std::string_view header) const;
    std::string_view notes_of_step(std::size_t type, std::size_t step, std::size_t alternative) const;

private:
    struct Sources {
        std::size_t route_owner = 0;
        std::optional<std::size_t> row;
        /// By step and alternative.
        std::vector<std::vector<std::size_t>> step_rows;
    };
    struct Valued {
        std::string name;
        ColumnValues cells;
    };

    void read(const std::string& table, const char* key, std::optional<TableContents>& contents,
              void (Catalogue::*read_rows)());
    void read_types();
    void read_routes();
    void share_routes();
    std::size_t add_type(const std::string& name);
    std::optional<std::size_t> route_taker(std::size_t row, const Column& keys);
    std::vector<Valued> valued_columns(const TableContents& contents, std::initializer_list<const Column*> others);
    void complain(Place place, std::string message);

    const Model& model_;
    std::optional<TableContents> type_rows_;
    std::optional<TableContents> step_rows_;
    std::vector<EntityType> types_;
    std::vector<Sources> sources_;
    /// By their folded names, the types, and the first type that asks for each route.
    std::map<std::string, std::size_t> numbers_;
    std::map<std::string, std::size_t> route_askers_;
    std::vector<Attribute> attributes_;
    std::vector<Problem> problems_;
};

/// In any letter case. Null if the type has no such attribute.
const Entry* attribute_called(const EntityType& type, std::string_view name);

/// Calls `visit` with each alternative of the step, or with the step itself.
void for_each_alternative(auto& step, const auto& visit) {
    if (step.any.empty())
        visit(step);
    for (auto& alternative : step.any)
        visit(alternative);
}

} // namespace takt
