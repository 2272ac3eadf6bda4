#pragma once

#include "engine/data/sheet.hpp"

namespace takt {

/// An event log of IEEE 1849 as a table: a row for each event, and a column for each key. The keys of a trace begin
/// with `case:`. Throws InputError.
DataSheet parse_xes(std::string_view document, const std::string& source);

} // namespace takt
