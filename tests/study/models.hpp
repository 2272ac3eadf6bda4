#pragma once

#include "engine/io/model_file.hpp"
#include "engine/study/scenarios.hpp"
#include "tests/support/test.hpp"

#define VERIFY_NEAR(got, wanted, by)                                                                                   \
    QVERIFY2(std::abs((got) - (wanted)) <= (by), qPrintable(QString::number(got, 'g', 10)))

namespace takt::test {

/// In, Line, Desk and Out in a row.
inline Model one_station(const std::string& interval, const std::string& time, const std::string& end,
                         int servers = 1) {
    return {.run = {.end = end},
            .blocks = {{"In", BlockKind::generator, {{"interval", interval}}},
                       {"Line", BlockKind::queue},
                       {"Desk", BlockKind::facility, {{"time", time}, {"servers", servers}}},
                       {"Out", BlockKind::sink}},
            .links = {{"In", "Line"}, {"Line", "Desk"}, {"Desk", "Out"}}};
}

inline Model example(const std::string& name) {
    return load_model(TAKT_SOURCE_DIR "/resources/examples/" + name + ".takt");
}

inline Model solved_case(const std::string& name) {
    return load_model(TAKT_SOURCE_DIR "/tests/cases/theory/" + name + ".takt");
}

inline const Row line_wait{"Line", "", "wait_mean"};

} // namespace takt::test
