#include "engine/data/catalogue.hpp"
#include "engine/edit/definitions.hpp"
#include "engine/edit/names.hpp"
#include "ui/panels/fields.hpp"
#include "ui/panels/pages.hpp"
#include "ui/style/text.hpp"

#include <QBoxLayout>
#include <QLabel>
#include <QListWidget>
#include <QPushButton>

namespace takt::ui {
namespace {

TableBinding types_binding() {
    const auto get = [](const Model& model) {
        Rows rows;
        for (const EntityType& type : model.types)
            rows.push_back({type.name, type.priority});
        return rows;
    };
    const auto set = [](Model& model, const Rows& rows) {
        for (std::size_t n = 0; n < model.types.size();) {
            if (n < rows.size() && model.types[n].name == rows[n][0]) {
                model.types[n].priority = rows[n][1];
                ++n;
            } else {
                remove_type(model, n);
            }
        }
    };
    return {"type",
            {{"Name"}, {"Priority", Scope::model}},
            get,
            set,
            [](Model& model, const Rows&) { return Cells{add_type(model), {}}; },
            rename_type};
}

/// Whether the inspector can show all there is to it.
bool is_short_and_plain(const std::vector<RouteStep>& route) {
    constexpr std::size_t most_steps = 20;
    return route.size() <= most_steps &&
           std::ranges::all_of(route, [](const RouteStep& step) { return step == RouteStep{step.at, step.time}; });
}

TableEditor* add_short_route(Form& form, const auto& current) {
    const auto get = [current](const Model& model) {
        Rows rows;
        if (const EntityType* type = current(model); type && is_short_and_plain(type->route))
            for (const RouteStep& step : type->route)
                rows.push_back({step.at, step.time});
        return rows;
    };
    const auto set = [current](Model& model, const Rows& rows) {
        current(model)->route.clear();
        for (const Cells& cells : rows)
            current(model)->route.push_back({cells[0], cells[1]});
    };
    return add_table(form, "route", "Route: the blocks it visits, without links",
                     "After the last step it leaves the model. An empty time is the block's own.",
                     {.noun = "step",
                      .columns = {{"Block", {}, route_stops}, {"Time there", Scope::model}},
                      .get = get,
                      .set = set,
                      .fresh = fresh_route_step,
                      .ordered = true});
}

/// The types that only tables name. While one of them is selected, the page is about that.
QListWidget* add_tabled_types(Form& form) {
    auto* list = new QListWidget;
    list->setProperty("look", "popup");
    form.add_row("tabled types", "From tables", "Choose one to see its route. Change them under Tables.", list);
    form.follow([list, &form] {
        const QSignalBlocker quiet(list);
        const Catalogue catalogue(form.model());
        const auto tabled = std::span(catalogue.types()).subspan(form.model().types.size());
        while (list->count() > std::ssize(tabled))
            delete list->item(list->count() - 1);
        for (int row = 0; const EntityType& type : tabled)
            (row < list->count() ? list->item(row++) : (++row, new QListWidgetItem(list)))->setText(qt(type.name));
        if (form.model().types.empty() && list->selectedItems().isEmpty())
            list->setCurrentRow(0, QItemSelectionModel::ClearAndSelect);
        list->setFixedHeight(std::min(list->count(), 14) * std::max(list->sizeHintForRow(0), 0) + 10);
        list->parentWidget()->setVisible(!tabled.empty());
    });
    return list;
}

} // namespace

QStringList route_stops(const Model& model) {
    QStringList names;
    for (const Block& block : model.blocks)
        if (describe(block.kind).has_input)
            names << qt(block.name);
    return names;
}

Cells fresh_route_step(const Model& model, const Rows& steps) {
    const QStringList stops = route_stops(model);
    if (stops.isEmpty())
        throw InputError("First add the blocks that the route is to visit.");
    const std::string name = first_unused(stops, steps);
    return {name.empty() ? stops[0].toStdString() : name, {}};
}

Form* types_page(Document& document, const FieldHooks& hooks, std::function<void(const std::string&)> show_route,
                 const ShowGrid& show_grid) {
    auto* form = new Form(document, hooks, [] { return Place{Place::Part::type}; });
    form->add_heading({}, plain_label("Entity types", "title"),
                      "A generator says which types it creates. A higher priority goes first.");
    TableEditor* types = add_table(*form, {}, {}, {}, types_binding());
    QListWidget* tabled = add_tabled_types(*form);
    QObject::connect(tabled, &QListWidget::itemSelectionChanged, form, &Form::refresh);
    QObject::connect(types, &TableEditor::row_chosen, tabled, &QListWidget::clearSelection);
    QObject::connect(types, &TableEditor::current_row_changed, form, &Form::refresh);
    const auto current = [types, tabled](auto& model) {
        return types->current_row() < 0 || !tabled->selectedItems().isEmpty() ? nullptr
                                                                              : &model.types[types->current_row()];
    };

    QLabel* heading = plain_label({}, "strong");
    heading->setMinimumWidth(1);
    form->add_widget(heading);
    TableEditor* route = add_short_route(*form, current);
    QPushButton* in_grid = link_button("Alternatives, skips and rework…", *form, [form] { form->refresh(); });
    static_cast<QBoxLayout*>(route->layout())->addWidget(in_grid, 0, Qt::AlignLeft);
    in_grid->setObjectName("route grid");
    in_grid->setToolTip("Open or close the route's grid");
    in_grid->setCheckable(true);
    QWidget* attributes = add_table(
        *form, "attributes", "Attributes", "Drawn for each entity as it is created.",
        {.noun = "attribute",
         .columns = {{"Name"}, {"Value", Scope::model}},
         .get = [current](const Model& model) { return current(model) ? rows_of(current(model)->attributes) : Rows(); },
         .set = [current](Model& model, const Rows& rows) { current(model)->attributes = table_of(rows); },
         .fresh = [](Model& model, const Rows&) { return Cells{fresh_name(names_in(model), "attribute"), "0"}; }});
    form->follow([=, &document, show_route = std::move(show_route)] {
        const Model& model = document.model();
        const EntityType* type = current(model);
        const auto chosen = tabled->selectedItems();
        const std::string name = type ? type->name : chosen.isEmpty() ? "" : chosen[0]->text().toStdString();
        const bool fits =
            type && is_short_and_plain(type->route) && (model.routes_from.empty() || !type->route.empty());
        // The grid stays open when an edit in it makes the route plain.
        if (type && !fits)
            in_grid->setChecked(true);
        heading->setText(type ? qt(name) : QString());
        route->parentWidget()->setVisible(fits);
        attributes->parentWidget()->setVisible(type != nullptr);
        show_route(name);
        show_grid({Place::Part::type, fits && !in_grid->isChecked() ? "" : name});
    });
    return form;
}

} // namespace takt::ui
