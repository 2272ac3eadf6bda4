#include "ui/panels/resource_costs.hpp"

#include "engine/model/costs.hpp"
#include "engine/model/people.hpp"
#include "ui/panels/table_editor.hpp"
#include "ui/style/text.hpp"

namespace takt::ui {
namespace {

/// "Cost on duty" is listed as "on duty".
std::string paid_for(const Field& field) {
    return std::string(field.label.substr(field.label.find(' ') + 1));
}

Rows cost_rows(const Model& model) {
    Rows rows;
    for (const Entry& resource : model.resources)
        for (const Field& field : resource_cost_fields())
            if (const Value& cost = model.resource_fields[resource.name].table[field.key]; !cost.empty())
                rows.push_back({resource.name, paid_for(field), cost.text});
    return rows;
}

void set_cost_rows(Model& model, const Rows& rows) {
    for (const Entry& resource : model.resources)
        for (const Field& field : resource_cost_fields())
            set_field_of_resource(model, resource.name, field.key, {});
    for (const Cells& cells : rows) {
        const auto field = std::ranges::find(resource_cost_fields(), cells[1], paid_for);
        if (!model.resources.contains(cells[0]) || field == resource_cost_fields().end())
            throw InputError("Choose a resource, and what it is paid for, from the lists.");
        if (model.resource_fields[cells[0]].table.contains(field->key))
            throw InputError(cells[0] + " already has a cost " + cells[1] + '.');
        set_field_of_resource(model, cells[0], field->key, cells[2]);
    }
}

Cells next_cost_row(Model& model, const Rows&) {
    for (const Field& field : resource_cost_fields())
        for (const Entry& resource : model.resources)
            if (!model.resource_fields[resource.name].table.contains(field.key))
                return {resource.name, paid_for(field), field.key == "cost.each" ? "1" : "30 / 1 h"};
    throw InputError(model.resources.empty() ? "First add a resource." : "Every resource has all its costs.");
}

} // namespace

void add_resource_costs(Form& form) {
    const auto resources = [](const Model& model) {
        QStringList names;
        for (const Entry& resource : model.resources)
            names << qt(resource.name);
        return names;
    };
    const auto purposes = [](const Model&) {
        QStringList names;
        for (const Field& field : resource_cost_fields())
            names << qt(paid_for(field));
        return names;
    };
    const auto summary = [&form] {
        const Rows rows = cost_rows(form.model());
        return rows.empty() ? QString() : qt(rows[0][0]) + (rows.size() > 1 ? ", …" : "");
    };
    form.add_section("Costs", {}, summary, [&form, resources, purposes] {
        add_table(form, "costs", {},
                  "For each unit. Write 30 an hour as 30 / 1 h. Overtime costs the same as duty, unless it has a row.",
                  {"cost",
                   {{"Resource", {}, resources}, {"Paid", {}, purposes}, {"Cost", Scope::model}},
                   cost_rows,
                   set_cost_rows,
                   next_cost_row});
    });
}

} // namespace takt::ui
