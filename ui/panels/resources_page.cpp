#include "ui/panels/pages.hpp"

#include "engine/edit/definitions.hpp"
#include "engine/edit/names.hpp"
#include "ui/panels/people_editors.hpp"
#include "ui/panels/resource_costs.hpp"
#include "ui/panels/shift_choice.hpp"
#include "ui/style/text.hpp"

#include <QLabel>

namespace takt::ui {

Form* resources_page(Document& document, const FieldHooks& hooks) {
    auto* form = new Form(document, hooks, [] { return Place{Place::Part::resource}; });
    form->add_heading({}, plain_label("Resources", "title"), "People, tools or places that blocks share.");
    static constexpr const char* by_roster = "Its roster";
    const auto get = [](const Model& model) {
        Rows rows;
        for (const auto& [name, units] : model.resources) {
            const std::string& shift = model.resource_fields[name].table["shift"].text;
            const bool has_roster = shift.empty() && roster_number(model, name) >= 0;
            rows.push_back({name, units.text, has_roster ? by_roster : choice_of_shift(shift).toStdString()});
        }
        return rows;
    };
    const auto set = [](Model& model, const Rows& rows) {
        const Table had = std::exchange(model.resources, table_of(rows));
        std::erase_if(model.resource_fields.entries,
                      [&](const Entry& of) { return !model.resources.contains(of.name); });
        for (Team& team : model.teams)
            std::erase_if(team.members, [&](const std::string& member) {
                return had.contains(member) && !model.resources.contains(member);
            });
        for (const Cells& cells : rows)
            set_shift_of_resource(model, cells[0], cells[2] == by_roster ? "" : shift_chosen(model, qt(cells[2])));
    };
    TableEditor* table = add_table(
        *form, {}, {}, {},
        {.noun = "resource",
         .columns = {{"Name"}, {"Units", Scope::model}, {"Works in", {}, shift_choices}},
         .get = get,
         .set = set,
         .fresh = [](Model& model, const Rows&) { return Cells{fresh_name(names_in(model), "Staff"), "1", {}}; },
         .rename = [](Model& model, const std::string& from, const std::string& to) { rename(model, from, to); }});
    table->fit_column(1);
    table->add_way_to(Place::Part::schedule, "Shifts…");
    QObject::connect(table, &TableEditor::current_row_changed, form, &Form::refresh);
    const CurrentResource selected = [table](const Model& model) {
        const int row = table->current_row();
        return row >= 0 && row < std::ssize(model.resources) ? model.resources.entries[row].name : std::string();
    };
    add_roster_section(*form, selected);
    add_breaks_section(*form, selected);
    add_movement_section(*form, selected);
    add_teams_section(*form);
    add_resource_costs(*form);
    return form;
}

} // namespace takt::ui
