#include "ui/panels/pages.hpp"

#include "engine/data/cells.hpp"
#include "engine/data/replayed_files.hpp"
#include "engine/edit/names.hpp"
#include "engine/run/preview.hpp"
#include "engine/study/wording.hpp"
#include "ui/panels/fields.hpp"
#include "ui/panels/plots.hpp"
#include "ui/panels/shift_choice.hpp"
#include "ui/panels/table_editor.hpp"
#include "ui/panels/week_editor.hpp"
#include "ui/style/text.hpp"

#include <QBoxLayout>
#include <QDate>
#include <QLabel>
#include <QPushButton>

#include <cmath>

namespace takt::ui {
namespace {

/// NaN unless the text is a constant.
double constant_of(const Model& model, const std::string& text) {
    bool is_plain = false;
    if (const double plain = qt(text).toDouble(&is_plain); is_plain)
        return plain;
    if (const auto ms = parse_clock(text))
        return convert(*ms, TimeUnit::millisecond, model.unit);
    const Preview seen = preview(model, text, false, 0);
    return seen.form == Preview::Form::constant ? seen.mean : NAN;
}

void plot_schedule(Sparkline& plot, const Model& model, const Schedule& schedule) {
    QPolygonF points{{0, 0}};
    double highest = 0;
    for (const ScheduleStep& step : schedule.steps) {
        const QPointF point(constant_of(model, step.from), constant_of(model, step.value));
        if (std::isfinite(point.x() + point.y()) && point.x() >= points.last().x()) {
            points << QPointF(point.x(), points.last().y()) << point;
            highest = std::max(highest, point.y());
        }
    }
    const double period = constant_of(model, schedule.repeat);
    const bool repeats = period > points.last().x() && std::isfinite(period);
    const double end = repeats ? period : std::max(1.0, points.last().x() * 1.25);
    points << QPointF(end, points.last().y());
    const double hours = convert(end, model.unit, TimeUnit::hour);
    plot.set_curve(
        points, "0",
        (hours >= 2 && hours <= 72 ? brief_number(hours) + " h" : brief_number(end) + ' ' + qt(symbol(model.unit))) +
            (repeats ? ", then again" : " and on"),
        "up to " + brief_number(highest));
}

TableBinding schedules_binding() {
    static const std::string weekly = "week";
    const auto get = [](const Model& model) {
        Rows rows;
        for (const Schedule& schedule : model.schedules)
            rows.push_back(
                {schedule.name, goes_by_week(schedule) && schedule.repeat.empty() ? weekly : schedule.repeat});
        return rows;
    };
    const auto set = [](Model& model, const Rows& rows) {
        std::vector<Schedule> schedules;
        for (const Cells& cells : rows) {
            schedules.push_back(*std::ranges::find(model.schedules, cells[0], &Schedule::name));
            Schedule& schedule = schedules.back();
            const auto clock_ms = parse_clock(cells[1]);
            if (!goes_by_week(schedule) || !schedule.repeat.empty())
                schedule.repeat = clock_ms ? with_digits(*clock_ms / 3.6e6, 10) + " h" : cells[1];
            else if (cells[1] != weekly)
                throw InputError("A working week repeats every week. For another period, add a schedule of steps.");
        }
        model.schedules = std::move(schedules);
    };
    const auto fresh = [](Model& model, const Rows&) {
        model.schedules.push_back({fresh_name(names_in(model), "shift"), {{"0", "1"}}, "1 d"});
        return Cells{model.schedules.back().name, model.schedules.back().repeat};
    };
    return {"schedule", {{"Name"}, {"Repeats every", Scope::model}},
            get,        set,
            fresh,      [](Model& model, const std::string& from, const std::string& to) { rename(model, from, to); }};
}

/// An hour after the last step.
Cells fresh_schedule_step(Model& model, const Rows& steps) {
    const double last = steps.empty() ? NAN : constant_of(model, steps.back()[0]);
    if (!std::isfinite(last))
        return {"0", "1"};
    return {QString::number(std::floor(convert(last, model.unit, TimeUnit::hour)) + 1, 'f', 0).toStdString() + " h",
            steps.back()[1]};
}

void add_steps(Form& form, const CurrentSchedule& current) {
    auto* plot = new Sparkline(100);
    plot->setAccessibleName("Plot of the schedule");
    form.add_widget(plot);
    TableEditor* steps =
        add_table(form, "steps", {}, "A time is a number, a duration such as 8 h, or a clock time such as 8:30.",
                  pairs_binding(current, &Schedule::steps,
                                {.noun = "step",
                                 .columns = {{"From", Scope::model}, {"Value", Scope::model}},
                                 .fresh = fresh_schedule_step}));
    steps->add_paste_button();
    form.follow([=, &model = form.model()] {
        const Schedule* schedule = current(model);
        const bool has_steps = schedule && (!goes_by_week(*schedule) || !schedule->steps.empty());
        plot->setVisible(has_steps);
        steps->parentWidget()->setVisible(has_steps);
        if (has_steps)
            plot_schedule(*plot, model, *schedule);
    });
}

QWidget* add_usual_weeks(Form& form, const CurrentSchedule& current) {
    auto* line = new QWidget;
    auto* row = new QHBoxLayout(line);
    row->setContentsMargins({});
    row->setSpacing(10);
    row->addWidget(plain_label("Fill with", "small"));
    for (const Schedule& usual : usual_weeks()) {
        QPushButton* button = link_button(qt(usual.name), form, [&form, current, &usual] {
            form.edit("Fill the week", [&](Model& model) { current(model)->week = usual.week; });
        });
        button->setObjectName(qt(usual.name));
        row->addWidget(button);
    }
    row->addStretch();
    form.add_widget(line);
    return line;
}

/// A model without a date gets the coming Monday, so that its weekdays stay as they are.
Cells fresh_holiday(Model& model, const Rows& /*rows*/) {
    if (model.run.start.empty() && !ReplayedFiles(model).start())
        model.run.start =
            QDate::currentDate().addDays(8 - QDate::currentDate().dayOfWeek()).toString(Qt::ISODate).toStdString();
    const auto start = ReplayedFiles(model).start();
    return {start ? date_text(*start + std::chrono::days(4)) : model.run.start};
}

TableEditor* add_holidays(Form& form, const CurrentSchedule& current) {
    const auto get = [current](const Model& model) {
        Rows rows;
        if (const Schedule* schedule = current(model))
            for (const std::string& dates : schedule->closed)
                rows.push_back({dates});
        return rows;
    };
    const auto set = [current](Model& model, const Rows& rows) {
        current(model)->closed.clear();
        for (const Cells& cells : rows)
            current(model)->closed.push_back(cells[0]);
    };
    return add_table(form, "closed", {}, "A date such as 2027-04-02, or a range such as 2027-08-02..2027-08-15.",
                     {"holiday", {{"Closed on"}}, get, set, fresh_holiday});
}

void add_week(Form& form, const CurrentSchedule& current) {
    QWidget* patterns = add_usual_weeks(form, current);
    add_week_grid(form, current);
    TableEditor* holidays = add_holidays(form, current);
    QWidget* start =
        add_line(form, {"start", "The run's first day", FieldType::text, "", "", "Its midnight is time 0."},
                 bind_text([](auto& m) -> auto& { return m.run.start; }))
            .editor;
    form.follow([=, &model = form.model()] {
        const Schedule* schedule = current(model);
        const bool is_week = schedule && goes_by_week(*schedule);
        for (QWidget* part : std::initializer_list<QWidget*>{patterns, holidays->parentWidget()})
            part->setVisible(is_week);
        start->parentWidget()->setVisible(is_week && !schedule->closed.empty());
    });
}

} // namespace

Form* schedules_page(Document& document, const FieldHooks& hooks) {
    auto* form = new Form(document, hooks, [] { return Place{Place::Part::schedule}; });
    form->add_heading({}, plain_label("Schedules", "title"),
                      "Working weeks, and other numbers that change with the time. Use one by its name.");
    TableEditor* list = add_table(*form, {}, {}, {}, schedules_binding());
    QObject::connect(list, &TableEditor::current_row_changed, form, &Form::refresh);
    QPushButton* week = link_button("+ Add working week", *form, [form, list] {
        std::string name;
        if (form->edit("Add working week",
                       [&](Model& model) { name = add_working_week(model, "Working week", usual_weeks()[0].week); }))
            list->go_to(name);
    });
    week->setObjectName("add week");
    list->add_button(week);
    const CurrentSchedule current{[list](const Model&) { return list->current_row(); }};
    add_steps(*form, current);
    add_week(*form, current);
    return form;
}

} // namespace takt::ui
