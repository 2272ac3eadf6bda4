#pragma once

#include "engine/import/gpss/gpss.hpp"
#include "engine/library/models.hpp"
#include "tests/data/files.hpp"

namespace takt::test {

/// A slash with blanks round it ends a line too, which keeps the programs short.
inline Imported translated(std::string program) {
    for (std::size_t at = 0; (at = program.find(" / ", at)) != std::string::npos;)
        program.replace(at, 3, "\n");
    return translate_gpss(std::move(program), "test.gps");
}

/// Gives the measures of one run by their names.
inline auto run_program(const std::string& program) {
    Model model = translated(program).model;
    model.run.replications = 1;
    return [results = run_model(model)](const char* measure) { return results("", measure); };
}

inline QString refusal_of(const std::string& program) {
    return refusal([&] { translated(program); });
}

} // namespace takt::test
