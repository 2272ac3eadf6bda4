#pragma once

#include "engine/data/sheet.hpp"
#include "engine/model/value.hpp"

namespace takt {

/// The numbers to which distributions are fitted.
struct Observations {
    /// Ascending.
    std::vector<double> values;
    /// If they are known to be times.
    std::optional<TimeUnit> unit;
    /// How many values were left out and why, a sentence for each cause.
    std::vector<std::string> notes;
};

/// From a column or a gap between two, with the options of data files. Throws InputError.
Observations observe(DataSheet sheet, std::string_view selection, const Table& options = {});

/// Numbers as they are pasted or typed: down a column, along a row, or parted by spaces. Throws InputError.
DataSheet pasted_sheet(std::string_view text);

} // namespace takt
