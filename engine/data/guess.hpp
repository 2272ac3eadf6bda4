#pragma once

#include "engine/data/sheet.hpp"
#include "engine/model/value.hpp"

namespace takt {

/// A generator's `columns` for this sheet, going by its headers and cells. It names every role that it found.
Table guess_columns(const DataSheet& sheet);

} // namespace takt
