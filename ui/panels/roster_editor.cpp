#include "engine/edit/names.hpp"
#include "engine/expression/syntax.hpp"
#include "engine/model/people.hpp"
#include "ui/panels/fields.hpp"
#include "ui/panels/people_editors.hpp"
#include "ui/panels/shift_choice.hpp"
#include "ui/panels/week_editor.hpp"
#include "ui/style/text.hpp"

#include <QPushButton>

namespace takt::ui {
namespace {

/// As many work as before, and in the shift that they had, if any.
void start_roster(Model& model, const std::string& resource) {
    const auto shift =
        std::ranges::find(model.schedules, model.resource_fields[resource].table["shift"].text, &Schedule::name);
    const bool has_week = shift != model.schedules.end() && !shift->week.empty();
    Schedule roster{.week = {{"Mon-Fri 08:00-17:00", "1"}}};
    if (has_week)
        roster = *shift;
    for (ScheduleStep& span : roster.week)
        if (span.value != "0")
            span.value = model.resources[resource].text;
    const std::string name = add_working_week(model, identifier(resource + " on duty"), roster.week);
    model.schedules.back().closed = roster.closed;
    model.resources.set(resource, spelled(name));
    if (has_week)
        set_field_of_resource(model, resource, "shift", {});
}

} // namespace

int roster_number(const Model& model, const std::string& resource) {
    const auto found = std::ranges::find(model.schedules, model.resources[resource].text,
                                         [](const Schedule& schedule) { return spelled(schedule.name); });
    return found == model.schedules.end() ? -1 : static_cast<int>(found - model.schedules.begin());
}

void add_roster_section(Form& form, const CurrentResource& current) {
    const CurrentSchedule roster{[current](const Model& model) { return roster_number(model, current(model)); }};
    const auto summary = [=, &model = form.model()] { return roster(model) ? qt(current(model)) : QString(); };
    form.add_section("Roster", {}, summary, [=, &form] {
        QPushButton* start = link_button("+ Draw how many are on duty when", form, [=, &form] {
            form.edit("Add roster", [&](Model& model) { start_roster(model, current(model)); });
        });
        start->setObjectName("add roster");
        form.add_widget(start);
        QPushButton* steps =
            link_button("Edit its steps…", form, [&form] { Q_EMIT form.part_requested(Place::Part::schedule); });
        form.add_widget(steps);
        add_week_grid(form, roster, "On duty");
        form.follow([=, &model = form.model()] {
            start->setVisible(!current(model).empty() && !roster(model));
            steps->setVisible(roster(model) && !goes_by_week(*roster(model)));
        });
    });
}

} // namespace takt::ui
