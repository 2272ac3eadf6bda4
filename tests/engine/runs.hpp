#pragma once

#include "engine/io/model_file.hpp"
#include "engine/run/simulation.hpp"
#include "engine/study/wording.hpp"
#include "tests/support/test.hpp"

#include <cmath>

namespace takt::test {

/// `members` is the text of a model file without its braces and version.
inline Model model_of(const std::string& members) {
    return parse_model(std::string(R"({"takt": 2, )").append(members).append("}"));
}

inline std::map<Row, double> figures_of(const Simulation& simulation) {
    std::map<Row, double> all;
    const Figures figures = simulation.report();
    for (std::size_t n = 0; n < figures.size(); ++n)
        all[outline(*simulation.plan()).rows[n]] = figures[n];
    return all;
}

/// Empty if every figure is the same to the last bit.
inline std::string first_difference(const Simulation& one, const Simulation& other) {
    const Figures figures = one.report();
    const Figures others = other.report();
    for (std::size_t n = 0; n < figures.size(); ++n)
        if (figures[n] != others[n] && !(std::isnan(figures[n]) && std::isnan(others[n])))
            return row_expression(outline(*one.plan()).rows[n]);
    return one.snapshot() == other.snapshot() ? "" : "the snapshot";
}

/// The message of the fault that stops the run; empty if none does.
inline std::string fault_of(const Model& model) {
    try {
        Simulation(compile_or_throw(model)).run_to_end();
    } catch (const std::runtime_error& error) {
        return error.what();
    }
    return "";
}

} // namespace takt::test

/// The text of the model is made only if the condition fails.
#define VERIFY_FOR(condition, model)                                                                                   \
    if (const bool holds = (condition); !holds)                                                                        \
    QFAIL((std::string(#condition " does not hold for ") + takt::model_text(model)).c_str())
#define VERIFY_SAYS(text, part) QVERIFY2((text).contains(part), (text).c_str())
