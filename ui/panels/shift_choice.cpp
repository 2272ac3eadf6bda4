#include "ui/panels/shift_choice.hpp"

#include "engine/edit/names.hpp"
#include "engine/edit/structure.hpp"
#include "ui/style/text.hpp"

namespace takt::ui {
namespace {

constexpr const char* no_shift = "Always on duty";

bool has_schedule(const Model& model, const std::string& name) {
    return std::ranges::contains(model.schedules, name, &Schedule::name);
}

} // namespace

std::span<const Schedule> usual_weeks() {
    static const std::vector<Schedule> weeks{
        {.name = "Days", .week = {{"Mon-Fri 08:00-16:30", "1"}, {"Mon-Fri 12:00-12:30", "0"}}},
        {.name = "Two shifts",
         .week = {{"Mon-Fri 06:00-22:00", "1"}, {"Mon-Fri 10:00-10:30", "0"}, {"Mon-Fri 18:00-18:30", "0"}}},
        {.name = "Three shifts",
         .week = {{"Mon-Fri 06:00-06:00", "1"},
                  {"Mon-Fri 10:00-10:30", "0"},
                  {"Mon-Fri 18:00-18:30", "0"},
                  {"Tue-Sat 02:00-02:30", "0"}}}};
    return weeks;
}

std::string add_working_week(Model& model, const std::string& name, const std::vector<ScheduleStep>& week) {
    // The run of a new model would be over before Monday's work begins.
    if (model.run.end == blank_model().run.end && model.unit == blank_model().unit)
        model.run.end = "1 week";
    model.schedules.push_back({.name = fresh_name(names_in(model), name), .week = week});
    return model.schedules.back().name;
}

QStringList shift_choices(const Model& model) {
    QStringList choices{no_shift};
    for (const Schedule& schedule : model.schedules)
        choices << qt(schedule.name);
    for (const Schedule& usual : usual_weeks())
        if (!has_schedule(model, usual.name))
            choices << qt(usual.name);
    return choices;
}

QString choice_of_shift(const std::string& shift) {
    return shift.empty() ? no_shift : qt(shift);
}

std::string shift_chosen(Model& model, const QString& choice) {
    std::string name = choice.toStdString();
    if (has_schedule(model, name))
        return name;
    if (const auto usual = std::ranges::find(usual_weeks(), name, &Schedule::name); usual != usual_weeks().end())
        return add_working_week(model, name, usual->week);
    return choice == no_shift ? "" : name;
}

} // namespace takt::ui
