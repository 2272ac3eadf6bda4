#pragma once

#include "engine/data/sheet.hpp"
#include "engine/model/value.hpp"

namespace takt {

/// Keeps the rows for which the option `where` holds, such as `outcome == "AGENT" and work > 0`, and notes in the
/// sheet's warnings how many it left out. Throws InputError.
void filter_rows(DataSheet& sheet, const Table& options);

} // namespace takt
