#pragma once

#include "engine/import/gpss/statements.hpp"

#include <optional>

namespace takt::gpss {

/// Each has names of its own: one name may be a label, a facility and a queue at once.
enum class Class : std::uint8_t {
    facility,
    storage,
    queue,
    chain,
    table,
    parameter,
    savevalue,
    logic_switch,
    label,
    function,
    variable,
    symbol,
};

/// A facility, a queue, a parameter and so on.
struct Subject {
    Class of_class = Class::facility;
    /// In capitals, or a number.
    std::string name;

    auto operator<=>(const Subject&) const = default;
};

/// What is in force during one run, from an empty model to a report.
struct Program {
    std::vector<Statement> blocks;
    std::map<std::string, std::size_t, std::less<>> labels;
    std::map<Subject, Statement> definitions;
    /// Each sets one savevalue or logic switch.
    std::vector<Statement> initials;
    /// The STARTs before the last RESET, and after it.
    std::vector<Statement> warmup;
    std::vector<Statement> starts;
    int reset_line = 0;
    std::optional<Statement> seeds;
    /// GPSS/H calculates in whole numbers, where GPSS World does not.
    bool is_gpss_h = false;

    /// Null if there is none.
    const Statement* definition(const Subject& subject) const;
};

/// One for each run that CLEAR sets apart, and at least one. It adds to the listing's warnings. Throws Refusal.
std::vector<Program> programs_of(Listing& listing, bool is_world_file);

} // namespace takt::gpss
