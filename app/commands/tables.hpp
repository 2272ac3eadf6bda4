#pragma once

#include "engine/import/import.hpp"
#include "engine/io/json.hpp"
#include "engine/io/sheet.hpp"
#include "engine/io/study_sheets.hpp"
#include "engine/model/notation.hpp"

// Results as people read them in a terminal. A part with nothing to show is empty.
namespace takt {

std::string summary_table(const Summary& summary, const std::vector<std::string>& growing);
std::string theory_table(const Theory& theory, const Summary& summary);
std::string periods_table(const Outline& outline, const std::vector<Period>& periods);
std::string warmup_plot(const Warmup& warmup, TimeUnit unit);
/// A line for each of several models, with its headline figures or its error.
Cells model_line(const std::filesystem::path& path, const Summary& summary, const std::vector<std::string>& growing);
Cells failed_model_line(const std::filesystem::path& path, std::string_view error);
std::string models_table(const std::vector<Cells>& lines);

std::string comparison_table(const std::vector<Summary>& summaries, const std::vector<Row>& shown);
std::string sensitivity_table(const Sensitivity& sensitivity, const Row& row);
std::string search_table(const Goal& goal, const SearchResult& result, const Notation& unit);

std::string likeness_table(const std::vector<Likeness>& figures);

/// Prints each sample as it comes, so that a long run needs no memory for them.
std::function<void(Tick, const std::vector<QueueLength>&)> sample_printer(const Model& model);

/// What the JSON of every study begins with.
Members study_json(const Summary& summary);

} // namespace takt
