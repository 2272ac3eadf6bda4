#pragma once

#include "engine/model/notation.hpp"
#include "engine/model/wall_clock.hpp"
#include "engine/plan/compile.hpp"
#include "engine/study/estimate.hpp"
#include "ui/charts/plot_content.hpp"

// Figures and times as the window writes them.
namespace takt::ui {

/// Such as "31 ± 2 min" or "75 %"; a dash if there is no figure.
QString figure_text(const Row& row, double mean, double half_width, const Notation& unit);

/// Such as "Chairs: Mean wait"; a measure's name is written as words.
QString figure_name(const Row& row);
/// The row that an expression such as `Chairs.wait_mean` names. Nothing if the report has none.
std::optional<Row> row_spelled(const Outline& outline, const std::string& expression);
/// The unit in which a row is shown, and the factor that its figures are multiplied by for that.
std::pair<QString, double> unit_of(const Row& row, const Notation& unit);
/// An axis whose labels end in this unit.
PlotAxis axis_in(const QString& unit);
/// A difference such as "3.0 ± 0.6 h lower".
QString gap_text(const Row& row, const Estimate& difference, const Notation& unit);
/// Such as "5,748" or "1.1 million".
QString count_text(double count);

/// In the largest unit that makes it a whole number: "4 h" or "20 s" in a model of minutes.
QString round_duration_text(Tick duration, TimeUnit unit);
/// Such as "12.5 min".
QString duration_text(Tick duration, TimeUnit unit);
/// Such as "200 replications of 5 d, less a warm-up of 1 d".
QString runs_text(const Outline& outline, std::int64_t replications);

WallClock clock_of(const Outline& outline);
/// For a model that is being edited. The plan is its latest, and may be null.
WallClock clock_of(const Model& model, const SharedPlan& plan);
/// A time of a run, as short as it can be without hiding more than a second: "05:12", "Day 2 07:30:15" or
/// "Tue 07:30". In a model of seconds or milliseconds without a calendar it is a number with its unit.
QString clock_text(Tick time, const WallClock& clock);
/// The same for the label of an axis, where midnight is just "Day 3".
QString clock_label(Tick time, const WallClock& clock);
/// The same for a running clock, whose length does not flicker: "Day 1 05:12".
QString running_clock_text(Tick time, const WallClock& clock);
/// The least round distance between clock times that is at least `least`. Both are in the model's unit.
double clock_step(double least, const WallClock& clock);
/// An axis in the model's unit that is labelled with clock times.
PlotAxis clock_axis(Tick from, Tick to, const WallClock& clock);

} // namespace takt::ui
