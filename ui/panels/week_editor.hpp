#pragma once

#include "ui/panels/table_editor.hpp"

// Editing a schedule on the week's grid, be it a shift or a roster.
namespace takt::ui {

/// The schedule that a page shows; null if there is none.
struct CurrentSchedule {
    /// -1 for none.
    std::function<int(const Model&)> number;

    auto* operator()(auto& model) const { return number(model) < 0 ? nullptr : &model.schedules[number(model)]; }
};

bool goes_by_week(const Schedule& schedule);
/// Makes the rows of a table those of its steps or spans.
TableBinding pairs_binding(const CurrentSchedule& current, std::vector<ScheduleStep> Schedule::* member,
                           TableBinding binding);
/// The grid and the table of its spans. They show while the schedule goes by the week.
void add_week_grid(Form& form, const CurrentSchedule& current, const QString& heading_of_values = "Value");

} // namespace takt::ui
