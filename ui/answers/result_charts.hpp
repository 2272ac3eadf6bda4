#pragma once

#include "engine/study/replications.hpp"
#include "ui/charts/plot_content.hpp"

// The charts of all replications together.
namespace takt::ui {

/// Where the time on duty goes, for the `most` stations and resources that are busiest.
TitledChart stations_chart(const Summary& summary, std::size_t most);

/// A level over time. `row` is that of its average, and one of the summary's `levels`.
TitledChart level_chart(const Summary& summary, const Row& row);
QString level_title(const Model& model, const Row& row);

/// A histogram of waits or flow times. `row` is that of their mean, and one of the summary's `distributions`.
TitledChart distribution_chart(const Summary& summary, const Row& row);
QString distribution_title(const Row& row);

/// The level and the distribution that tell most of the whole model. Nothing if there is none.
std::optional<Row> leading_level(const Summary& summary);
std::optional<Row> leading_distribution(const Summary& summary);

/// The row of the level or the distribution that a figure is taken from. Nothing if there is none.
std::optional<Row> charted_row(const Summary& summary, const Row& figure);

/// Such as "4 h", for the target of the row's block.
QString target_text(const Outline& outline, const Row& row, double target);
/// The target of the row's queue, sink or record, if that is one fixed value.
std::optional<double> target_of(const Model& model, const Row& row);

} // namespace takt::ui
