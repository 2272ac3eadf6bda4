#include "ui/panels/pages.hpp"

#include "engine/edit/definitions.hpp"
#include "engine/edit/names.hpp"
#include "ui/panels/resource_costs.hpp"
#include "ui/panels/shift_choice.hpp"
#include "ui/panels/table_editor.hpp"
#include "ui/style/text.hpp"

#include <QLabel>

namespace takt::ui {

Form* resources_page(Document& document, const FieldHooks& hooks) {
    auto* form = new Form(document, hooks, [] { return Place{Place::Part::resource}; });
    form->add_heading({}, plain_label("Resources", "title"), "People, tools or places that blocks share.");
    const auto get = [](const Model& model) {
        Rows rows;
        for (const auto& [name, units] : model.resources)
            rows.push_back(
                {name, units.text, choice_of_shift(model.resource_fields[name].table["shift"].text).toStdString()});
        return rows;
    };
    const auto set = [](Model& model, const Rows& rows) {
        model.resources = table_of(rows);
        std::erase_if(model.resource_fields.entries,
                      [&](const Entry& of) { return !model.resources.contains(of.name); });
        for (const Cells& cells : rows)
            set_shift_of_resource(model, cells[0], shift_chosen(model, qt(cells[2])));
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
    add_resource_costs(*form);
    return form;
}

} // namespace takt::ui
