#pragma once

#include "engine/data/sheet.hpp"
#include "engine/kernel/time.hpp"

// Makes each row of a log one whole step. Rows that are none leave the sheet, with a warning. These throw InputError.
namespace takt {

/// For each row of a sheet; negative where it does not say.
struct RowTimes {
    std::vector<Tick> starts;
    std::vector<Tick> durations;
};

struct EventColumns {
    const Column& order;
    const Column& activity;
    /// Which says `start` or `complete`; null if all rows are completions.
    const Column* lifecycle;
};

/// For rows with one stamp each. Starts are paired with completions. An activity of which the log has no starts lasts
/// from its order's stamp before.
void join_stamps(DataSheet& sheet, const EventColumns& columns, RowTimes& times);

void drop_incomplete_steps(DataSheet& sheet, RowTimes& times);

/// Whether a third of its first cells are words such as `start` and `complete`.
bool holds_lifecycle(const Column& column);

} // namespace takt
