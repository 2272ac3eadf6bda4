#pragma once

#include "engine/plan/compile.hpp"

#include <optional>

namespace takt {

/// The work that reaches a facility or machine group per time unit, in erlangs.
struct OfferedLoad {
    std::string block;
    double load = 0;
    /// NaN if the number varies.
    double servers = 0;
};

/// The long-run value of a row of the report.
struct ExactValue {
    Row row;
    double value = 0;
    /// Such as "M/M/3".
    std::string formula;
};

/// What follows from a model without running it. Whatever is not certain is left out.
struct Theory {
    std::vector<OfferedLoad> loads;
    std::vector<ExactValue> values;
    /// The queues that grow without bound. Nothing if the flows cannot tell.
    std::optional<std::vector<std::string>> growing;
};

Theory apply_theory(const Plan& plan);

/// Such as "2.88 erlangs, 96 % of 3 servers".
std::string load_text(const OfferedLoad& load);

} // namespace takt
