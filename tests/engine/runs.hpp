#pragma once

#include "engine/io/model_file.hpp"
#include "engine/run/simulation.hpp"
#include "tests/support/test.hpp"

#include <cmath>

namespace takt::test {

/// `members` is the text of a model file without its braces and version.
inline Model model_of(const std::string& members) {
    return parse_model(std::string(R"({"takt": 1, )").append(members).append("}"));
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
    const std::map<Row, double> others = figures_of(other);
    for (const auto& [row, value] : figures_of(one))
        if (const double wanted = others.at(row); value != wanted && !(std::isnan(value) && std::isnan(wanted)))
            return row.block + '[' + row.type + "]." + row.statistic;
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

#define VERIFY_FOR(condition, model) QVERIFY2(condition, takt::model_text(model).c_str())
#define VERIFY_SAYS(text, part) QVERIFY2((text).find(part) != std::string::npos, (text).c_str())
