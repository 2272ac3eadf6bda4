#include "engine/data/catalogue.hpp"
#include "engine/edit/data_tables.hpp"
#include "engine/expression/syntax.hpp"
#include "ui/panels/fields.hpp"
#include "ui/panels/pages.hpp"
#include "ui/style/text.hpp"

#include <QAction>
#include <QComboBox>
#include <QLabel>
#include <QLayout>
#include <QPushButton>

namespace takt::ui {
namespace {

TableBinding tables_binding() {
    const auto get = [](const Model& model) {
        Rows rows;
        for (const DataTable& table : model.tables)
            rows.push_back({table.name});
        return rows;
    };
    const auto set = [](Model& model, const Rows& rows) {
        for (const std::string& name : table_names_in(model))
            if (!std::ranges::contains(rows, Cells{name}))
                remove_table(model, name);
    };
    const auto fresh = [](Model& model, const Rows&) {
        model.tables.push_back({fresh_name(table_names_in(model), "Table"), {"type", "value"}});
        return Cells{model.tables.back().name};
    };
    return {"table", {{"Name"}}, get, set, fresh, rename_table};
}

void set_use(Model& model, DataTable& table, const std::string& use) {
    for (auto [role, key] : {std::pair(&model.types_from, "types"), std::pair(&model.routes_from, "routes")})
        *role = use == key ? table.name : *role == table.name ? "" : *role;
    if (use == "routes" && table.file.empty() && table.rows.empty())
        table.columns = {"type", "step", "at", "time", "when", "next"};
}

QString how_to_use(const Model& model, const DataTable& table) {
    if (table.name == model.routes_from)
        return "Each row is a step, under the headers type, at, and if need be step, time, when and next. Rows with "
               "the same type and step are alternatives.";
    QString example = qt(spelled(table.name)) + "(type, \"value\")";
    try {
        if (const TableContents contents(model, table); contents.is_matrix())
            example = qt(spelled(table.name)) + "(last_type, type)";
        else if (const std::vector<Column>& columns = contents.sheet().columns; columns.size() > 1)
            example.replace("\"value\"", qt(text_literal(columns[1].name)));
    } catch (const InputError&) {
        return {}; // It is among the problems.
    }
    return (table.name == model.types_from ? "Each row is a type, and the other columns are its attributes. "
                                           : "The first column holds the keys. ") +
           ("Any field can read a cell, as in " + example + '.');
}

/// `current` gives the table that the page is about, or null.
void add_link_rows(Form& form, const auto& current) {
    auto* sheets = new QComboBox;
    sheets->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    form.add_row("sheet", "Sheet", "The sheet of the workbook that holds the table.", sheets);
    QObject::connect(sheets, &QComboBox::textActivated, &form, [&form, current](const QString& sheet) {
        form.edit("Change sheet", [&](Model& model) { current(model)->options.set("sheet", sheet.toStdString()); });
    });
    const Field decimal{"decimal",
                        "Decimal mark",
                        FieldType::choice,
                        "",
                        "",
                        "For numbers such as 1,234.",
                        "",
                        {{"", "As the file shows"}, {"point", "Point"}, {"comma", "Comma"}}};
    QWidget* marks =
        add_choice(
            form, decimal,
            {[current](const Model& model) { return current(model) ? current(model)->options["decimal"].text : ""; },
             [current](Model& model, const std::string& mark) { current(model)->options.set("decimal", mark); }})
            .editor;
    QPushButton* own = link_button("Copy it into the model, to edit it here", form, [&form, current] {
        form.edit("Copy table into the model",
                  [&](Model& model) { *current(model) = with_own_cells(model, *current(model)); });
    });
    own->setObjectName("own table");
    form.add_widget(own);
    own->parentWidget()->layout()->setAlignment(own, Qt::AlignLeft);
    form.follow([=, &form] {
        const DataTable* table = current(form.model());
        const bool is_linked = table && !table->file.empty();
        sheets->clear();
        try {
            if (is_linked) {
                for (const std::string& name : read_sheet_names(form.model().folder / table->file))
                    sheets->addItem(qt(name));
                sheets->setCurrentIndex(table->options.contains("sheet")
                                            ? sheets->findText(qt(table->options["sheet"].text), Qt::MatchFixedString)
                                            : 0);
            }
        } catch (const InputError&) {
            sheets->clear(); // It is among the problems.
        }
        sheets->parentWidget()->setVisible(sheets->count() > 0);
        marks->parentWidget()->setVisible(is_linked && sheets->count() == 0);
        own->setVisible(is_linked);
    });
}

} // namespace

Form* tables_page(Document& document, const FieldHooks& hooks, const ShowGrid& show_grid) {
    auto* form = new Form(document, hooks, [] { return Place{Place::Part::table}; });
    form->add_heading({}, plain_label("Tables", "title"),
                      "Products, routings or changeover times: typed, pasted, or linked to a spreadsheet.");
    TableEditor* tables = add_table(*form, {}, {}, {}, tables_binding());
    tables->add_link("Link a file…", [form] {
        if (auto* link = form->window()->findChild<QAction*>("link_table"))
            link->trigger();
    });
    QObject::connect(tables, &TableEditor::current_row_changed, form, &Form::refresh);
    const auto current = [tables](auto& model) {
        return tables->current_row() < 0 ? nullptr : &model.tables[tables->current_row()];
    };

    const auto use_of = [current](const Model& model) {
        const DataTable* table = current(model);
        return !table                             ? ""
               : table->name == model.types_from  ? "types"
               : table->name == model.routes_from ? "routes"
                                                  : "";
    };
    const Field use{"use",
                    "Its rows are",
                    FieldType::choice,
                    "",
                    "",
                    "",
                    "",
                    {{"", "Values to look up"}, {"types", "Entity types"}, {"routes", "The steps of routes"}}};
    QWidget* uses =
        add_choice(
            *form, use,
            {use_of, [current](Model& model, const std::string& chosen) { set_use(model, *current(model), chosen); }})
            .editor;
    QLabel* hint = form->add_hint({});
    add_link_rows(*form, current);
    form->follow([=, &document] {
        const DataTable* table = current(document.model());
        uses->parentWidget()->setVisible(table != nullptr);
        hint->setText(table ? how_to_use(document.model(), *table) : QString());
        show_grid({Place::Part::table, table ? table->name : ""});
    });
    return form;
}

} // namespace takt::ui
