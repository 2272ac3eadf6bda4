#pragma once

#include "engine/plan/names.hpp"
#include "engine/plan/plan.hpp"

namespace takt::inline core {

/// What a field may hold.
struct Rules {
    /// Each takes in those before it, but that `level` and `condition` may not draw.
    enum class Reach {
        constant,  ///< numbers and parameters
        level,     ///< followed as it changes, so no draw, clock or entity
        run,       ///< read at a moment at which there is no entity
        condition, ///< read any number of times, so no draw
        entity,
        setup, ///< `last_type` too
    };

    Wanted wanted = Wanted::number;
    Reach reach = Reach::entity;
    bool whole = false;
    double least = -std::numeric_limits<double>::infinity();
};

constexpr Rules duration_rules(Rules::Reach reach = Rules::Reach::entity) {
    return {Wanted::duration, reach, false, 0};
}
constexpr Rules count_rules(Rules::Reach reach, double least = 0) {
    return {Wanted::number, reach, true, least};
}

/// What the stages of compiling share. A stage reports each problem and carries on, so the user sees them together.
class Compiler {
public:
    Compiler(Plan& plan, std::vector<Problem>& problems)
        : plan(plan), model(plan.outline.model), names(model, problems), problems_(problems) {}

    void error(const Place& place, std::string message);
    void warn(const Place& place, std::string message);
    bool failed() const;

    /// Absent if the text is empty or wrong.
    Formula formula(std::string_view text, const Place& place, const Rules& rules) {
        return formula(text, place, rules, names);
    }
    Formula formula(std::string_view text, const Place& place, const Rules& rules, Scope& scope);
    /// A field of a block, or its default.
    Formula field(const Block& block, std::string_view key, const Rules& rules);
    /// A constant count; `otherwise` if it is absent.
    std::int64_t count(const Block& block, std::string_view key, double least, std::int64_t otherwise);
    /// The position of a choice field's value among its choices.
    template <class Enum>
    Enum choice(const Block& block, std::string_view key) {
        return static_cast<Enum>(choice_index(block, key));
    }
    /// `none` after an error.
    Index index_of(const std::string& name, Names::Sort sort, const Place& place);
    Index stream(const Place& place);
    /// A type that a generator or a setup table names.
    Index type(const std::string& name, const Place& place);

    /// The most that a number of servers or units can be; `unlimited` if that cannot be told.
    std::int64_t highest(const Formula& level) const;
    Place place_of(Index node, std::string_view key = {}) const;

    Plan& plan;
    const Model& model;
    Names names;

private:
    std::size_t choice_index(const Block& block, std::string_view key);

    std::vector<Problem>& problems_;
};

inline Place place_in(const Block& block, std::string_view key, std::string_view entry = {}) {
    return {Place::Part::block, block.name, std::string(key), std::string(entry)};
}

// The stages, in order.
void compile_settings(Compiler& compiler);
void compile_supplies(Compiler& compiler);
void compile_tables(Compiler& compiler);
void compile_blocks(Compiler& compiler);
void compile_links(Compiler& compiler);
void compile_routes(Compiler& compiler);
void compile_report(Compiler& compiler);
/// These need a plan without errors.
void wire(Plan& plan);
void check_flow(Compiler& compiler);
void warn_of_slips(Compiler& compiler);
void find_plain_stations(Plan& plan);

} // namespace takt::inline core
