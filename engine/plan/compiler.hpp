#pragma once

#include "engine/data/replayed_files.hpp"
#include "engine/plan/expansion.hpp"
#include "engine/plan/symbols.hpp"

namespace takt::inline core {

/// What an expression may hold.
struct Rules {
    Wanted wanted = Wanted::number;
    Reach reach = Reach::entity;
    bool whole = false;
    double least = -std::numeric_limits<double>::infinity();
};

constexpr Rules duration_rules(Reach reach = Reach::entity) {
    return {Wanted::duration, reach, false, 0};
}
constexpr Rules count_rules(Reach reach, double least = 0) {
    return {Wanted::number, reach, true, least};
}

/// Where an expression stands. Its draws go by its place in the model, even if it is written in a table.
struct Site {
    Site(Place place, std::optional<Place> cell = {}) : place(std::move(place)), cell(std::move(cell)) {}
    const Place& shown() const { return cell ? *cell : place; }

    Place place;
    std::optional<Place> cell;
};

/// What the stages of compiling share. A stage reports each problem and carries on, so the user sees them together.
class Compiler {
public:
    Compiler(Plan& plan, std::vector<Problem>& problems)
        : plan(plan), model(plan.outline.model), flat(expand(model)), files(model), symbols(model, problems),
          problems_(problems) {}

    void error(const Place& place, std::string message);
    void warn(const Place& place, std::string message);
    bool failed() const;

    /// Absent if the text is empty or wrong.
    Formula formula(std::string_view text, const Place& place, const Rules& rules) {
        return formula(text, Site(place), rules, symbols);
    }
    Formula formula(std::string_view text, const Site& site, const Rules& rules, Scope& scope);
    /// A constant that must be there, and be finite and above 0. NaN after an error.
    double positive(std::string_view text, const Place& place);
    /// One entry of a `set`.
    Assignment assignment(const std::string& target, std::string_view text, const Site& site);
    /// `none` after an error.
    Index index_of(const std::string& name, Symbols::Sort sort, const Place& place);
    /// `Ways::nowhere` after an error.
    int place_named(const std::string& name, const Place& place);
    Index stream(const Place& place);
    /// A type that a generator or a setup table names.
    Index type(const std::string& name, const Place& place);
    /// The node at which a step of a route enters the block of this name; `none` after an error.
    Index route_stop(const std::string& name, const Place& place);
    /// Its node; `none` after an error.
    Index stock_named(const std::string& name, const Place& place);

    /// The most that a followed number can be; `unlimited` if that cannot be told.
    std::int64_t highest(const Formula& followed) const;
    /// The least; 0 if that cannot be told.
    std::int64_t lowest(const Formula& followed) const;
    /// Of one of the node's fields, as the model's block calls it.
    Place place_of(Index node, std::string_view key = {}, std::string_view entry = {}) const;

    Plan& plan;
    const Model& model;
    const FlatModel flat;
    const ReplayedFiles files;
    Symbols symbols;
    /// Of the nodes so far.
    std::int64_t servers = 0;

private:
    std::optional<Range> range_of_followed(const Formula& followed) const;

    std::vector<Problem>& problems_;
};

// The stages, in order.
void check_tables(Compiler& compiler);
void compile_settings(Compiler& compiler);
void compile_floor(Compiler& compiler);
void declare_nodes(Compiler& compiler);
void compile_tables(Compiler& compiler);
void compile_movement(Compiler& compiler);
void compile_nodes(Compiler& compiler);
void compile_links(Compiler& compiler);
void compile_types(Compiler& compiler);
void compile_records(Compiler& compiler);
void complete_nodes(Compiler& compiler);
void compile_report(Compiler& compiler);
/// These need a plan without errors.
void find_neighbours(Plan& plan);
void plan_lanes(Plan& plan);
void find_listeners(Plan& plan);
void check_flow(Compiler& compiler);
void check_records(Compiler& compiler);
void warn_of_likely_mistakes(Compiler& compiler);
void warn_of_missing_places(Compiler& compiler);

} // namespace takt::inline core
