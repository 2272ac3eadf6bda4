#pragma once

#include "engine/data/sheet.hpp"
#include "engine/model/value.hpp"

namespace takt {

/// The delay in which a replayed log spends the gaps between its steps, unless the user names another.
inline constexpr std::string_view usual_gap_delay = "Between steps";

/// A generator's `columns` for this sheet, going by its headers and cells. It keeps what is `given`, and names every
/// role that it found. An order or an activity is named without the other only where routes are `expected`.
Table guess_columns(const DataSheet& sheet, const Table& given = {}, bool routes_expected = false);

/// The columns of a table of counts, rates or shifts, as `read_time_table` takes them. It has no key `table` if the
/// sheet does not look like one.
Table guess_time_table(const DataSheet& sheet, const Table& given = {});

} // namespace takt
