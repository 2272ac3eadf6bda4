#pragma once

#include "engine/io/sheet.hpp"
#include "engine/study/periods.hpp"
#include "engine/study/search.hpp"
#include "engine/study/sensitivity.hpp"
#include "engine/study/theory.hpp"
#include "engine/study/warmup.hpp"

// The results of studies as the tables that are exported. Those of a cancelled study end in a row `partial`.
namespace takt {

Sheet summary_sheet(const Summary& summary);
Sheet comparison_sheet(const std::vector<Summary>& summaries);
Sheet periods_sheet(const std::vector<Row>& rows, const std::vector<Period>& periods);
Sheet warmup_sheet(const Warmup& warmup);
/// The offered loads, then each exact value beside the simulated one.
Sheet theory_sheet(const Theory& theory, const Summary& summary);
/// The summary with columns for the exact values, then the offered loads.
Sheet answers_sheet(const Summary& summary, const Theory& theory);
/// The confirmed best, then all that were tried.
Sheet search_sheet(const Goal& goal, const SearchResult& result);
/// A row for each input, the one that moves this figure most first.
Sheet sensitivity_sheet(const Sensitivity& sensitivity, const Row& row);

/// The rows of a sheet, each with a cell in front, go to the end of another.
void append_sheet(Sheet& to, const std::string& column, const std::string& cell, const Sheet& sheet);

} // namespace takt
