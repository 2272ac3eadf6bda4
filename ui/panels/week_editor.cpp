#include "ui/panels/week_editor.hpp"

#include "ui/panels/week_grid.hpp"
#include "ui/style/text.hpp"

namespace takt::ui {
namespace {

/// A span that cannot be read is on no day. The table says what is wrong with it.
std::vector<WeekGrid::Shift> shifts_in(const Schedule& schedule) {
    std::vector<WeekGrid::Shift> shifts;
    for (const auto& [span, value] : schedule.week) {
        try {
            shifts.push_back({parse_span(span), qt(value)});
        } catch (const InputError&) {
            shifts.push_back({{}, qt(value)});
        }
    }
    return shifts;
}

} // namespace

bool goes_by_week(const Schedule& schedule) {
    return !schedule.week.empty() || !schedule.closed.empty() || (schedule.steps.empty() && schedule.repeat.empty());
}

TableBinding pairs_binding(const CurrentSchedule& current, std::vector<ScheduleStep> Schedule::* member,
                           TableBinding binding) {
    binding.get = [=](const Model& model) {
        Rows rows;
        if (const Schedule* schedule = current(model))
            for (const ScheduleStep& step : schedule->*member)
                rows.push_back({step.from, step.value});
        return rows;
    };
    binding.set = [=](Model& model, const Rows& rows) {
        (current(model)->*member).clear();
        for (const Cells& cells : rows)
            (current(model)->*member).push_back({cells[0], cells[1]});
    };
    return binding;
}

void add_week_grid(Form& form, const CurrentSchedule& current, const QString& heading_of_values) {
    auto* grid = new WeekGrid;
    grid->setObjectName("week grid");
    form.add_widget(grid);
    TableEditor* spans =
        add_table(form, "week", {},
                  "Such as Mon-Fri 06:00-14:00. A later row overrides an earlier one, so a break is a row with 0.",
                  pairs_binding(current, &Schedule::week,
                                {.noun = "span",
                                 .columns = {{"When"}, {heading_of_values, Scope::model}},
                                 .fresh = [](Model&, const Rows&) { return Cells{"Sat 06:00-14:00", "1"}; },
                                 .ordered = true}));
    spans->fit_column(1);
    QObject::connect(grid, &WeekGrid::chosen, spans, [spans](int number) { spans->go_to({}, number); });
    QObject::connect(grid, &WeekGrid::drawn, &form, [&form, current](int number, const WeekGrid::Shift& shift) {
        form.edit("Draw a shift", [&](Model& model) {
            std::vector<ScheduleStep>& week = current(model)->week;
            week.resize(std::max<std::size_t>(week.size(), number + 1));
            week[number] = {span_text(shift.span), shift.value.toStdString()};
        });
    });
    form.follow([=, &model = form.model()] {
        const Schedule* schedule = current(model);
        const bool is_week = schedule && goes_by_week(*schedule);
        grid->setVisible(is_week);
        spans->parentWidget()->setVisible(is_week);
        if (is_week)
            grid->set_shifts(shifts_in(*schedule));
    });
}

} // namespace takt::ui
