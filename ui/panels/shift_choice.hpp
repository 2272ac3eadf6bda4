#pragma once

#include "engine/model/model.hpp"

#include <QStringList>

#include <span>

// Choosing when a block or a resource works.
namespace takt::ui {

/// Days, two shifts and three shifts, from Monday to Friday with their breaks.
std::span<const Schedule> usual_weeks();

/// Returns its name, which is `name` if that is free. A run that still has a new model's length becomes a week.
std::string add_working_week(Model& model, const std::string& name, const std::vector<ScheduleStep>& week);

/// "Always", the model's schedules, and the usual weeks that it does not have yet.
QStringList shift_choices(const Model& model);
QString choice_of_shift(const std::string& shift);
/// The schedule's name, or nothing for "Always". A usual week is added to the model.
std::string shift_chosen(Model& model, const QString& choice);

} // namespace takt::ui
