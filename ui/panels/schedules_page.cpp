#include "ui/panels/pages.hpp"

#include "engine/edit/names.hpp"
#include "engine/run/preview.hpp"
#include "ui/panels/plots.hpp"
#include "ui/panels/table_editor.hpp"
#include "ui/style/text.hpp"

#include <QLabel>
#include <QRegularExpression>

#include <cmath>

namespace takt::ui {
namespace {

/// A clock time, as spreadsheets give it, in the words of an expression: "8:30" is "8.5 h".
std::string from_clock_time(const std::string& text) {
    static const QRegularExpression clock(R"(^(\d{1,5}):([0-5]\d)(?::([0-5]\d))?(?: ?([AP])M)?$)",
                                          QRegularExpression::CaseInsensitiveOption);
    const QRegularExpressionMatch match = clock.match(qt(text));
    if (!match.hasMatch())
        return text;
    int hours = match.captured(1).toInt();
    if (match.hasCaptured(4))
        hours = hours % 12 + (match.captured(4).toUpper() == "P" ? 12 : 0);
    const int seconds = hours * 3600 + match.captured(2).toInt() * 60 + match.captured(3).toInt();
    if (seconds % 900 == 0)
        return QString::number(seconds / 3600.0, 'g', 10).toStdString() + " h";
    return seconds % 60 == 0 ? std::to_string(seconds / 60) + " min" : std::to_string(seconds) + " s";
}

/// NaN unless the text is a constant.
double constant_of(const Model& model, const std::string& text) {
    bool is_plain = false;
    if (const double plain = qt(text).toDouble(&is_plain); is_plain)
        return plain;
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
    const auto get = [](const Model& model) {
        Rows rows;
        for (const Schedule& schedule : model.schedules)
            rows.push_back({schedule.name, schedule.repeat});
        return rows;
    };
    const auto set = [](Model& model, const Rows& rows) {
        std::vector<Schedule> schedules;
        for (const Cells& cells : rows) {
            schedules.push_back(*std::ranges::find(model.schedules, cells[0], &Schedule::name));
            schedules.back().repeat = from_clock_time(cells[1]);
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
    const double last = steps.empty() ? NAN : constant_of(model, from_clock_time(steps.back()[0]));
    if (!std::isfinite(last))
        return {"0", "1"};
    return {QString::number(std::floor(convert(last, model.unit, TimeUnit::hour)) + 1, 'f', 0).toStdString() + " h",
            steps.back()[1]};
}

} // namespace

Form* schedules_page(Document& document, const FieldHooks& hooks) {
    auto* form = new Form(document, hooks, [] { return Place{Place::Part::schedule}; });
    form->add_heading(
        {}, plain_label("Schedules", "title"),
        "Numbers that change with the time. Use one by its name, as a number of servers or an arrival rate.");
    TableEditor* schedules = add_table(*form, {}, {}, {}, schedules_binding());
    QObject::connect(schedules, &TableEditor::current_row_changed, form, &Form::refresh);
    const auto current = [schedules](auto& model) {
        return schedules->current_row() < 0 ? nullptr : &model.schedules[schedules->current_row()];
    };

    QLabel* heading = plain_label({}, "strong");
    heading->setMinimumWidth(1);
    form->add_widget(heading);
    auto* plot = new Sparkline(100);
    plot->setAccessibleName("Plot of the schedule");
    form->add_widget(plot);
    const auto get = [current](const Model& model) {
        Rows rows;
        if (const Schedule* schedule = current(model))
            for (const ScheduleStep& step : schedule->steps)
                rows.push_back({step.from, step.value});
        return rows;
    };
    const auto set = [current](Model& model, const Rows& rows) {
        current(model)->steps.clear();
        for (const Cells& cells : rows)
            current(model)->steps.push_back({from_clock_time(cells[0]), cells[1]});
    };
    TableEditor* steps =
        add_table(*form, "steps", {}, "A time is a number, a duration such as 8 h, or a clock time such as 8:30.",
                  {"step", {{"From", Scope::model}, {"Value", Scope::model}}, get, set, fresh_schedule_step});
    steps->add_paste_button();
    form->follow([=, &document] {
        const Schedule* schedule = current(document.model());
        heading->setText(schedule ? qt(schedule->name) : QString());
        plot->setVisible(schedule != nullptr);
        steps->parentWidget()->setVisible(schedule != nullptr);
        if (schedule)
            plot_schedule(*plot, document.model(), *schedule);
    });
    return form;
}

} // namespace takt::ui
