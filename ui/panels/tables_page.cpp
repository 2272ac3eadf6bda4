#include "engine/data/catalogue.hpp"
#include "engine/edit/data_tables.hpp"
#include "engine/expression/syntax.hpp"
#include "ui/panels/fields.hpp"
#include "ui/panels/pages.hpp"
#include "ui/style/text.hpp"

#include <QAction>
#include <QComboBox>
#include <QFormLayout>
#include <QLabel>
#include <QPushButton>

#include <ranges>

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
        return "Rows with the same type and step are alternatives. Any further column sets an attribute.";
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

/// There is a choice for each of the roles of a step.
void show_headers(const TableContents& contents, const std::vector<QComboBox*>& choices) {
    for (const auto [role, choice] : std::views::zip(step_roles, choices)) {
        choice->clear();
        choice->addItem(QString());
        for (const Column& column : contents.sheet().columns) {
            choice->addItem(qt(column.name));
            if (column.is_called(header_for(contents.table(), role)))
                choice->setCurrentIndex(choice->count() - 1);
        }
    }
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

/// For a table of steps whose headers are not the usual ones.
void add_header_choices(Form& form, const auto& current) {
    constexpr std::array labels{"Type", "Step", "Block", "Time", "Only if", "Then go to step", "Notes"};
    auto* box = new QWidget;
    auto* rows = new QFormLayout(box);
    rows->setContentsMargins({});
    rows->setVerticalSpacing(3);
    form.add_row("headers", "Headers", "The column that holds each part of a step.", box);
    std::vector<QComboBox*> choices;
    for (const auto [role, label] : std::views::zip(step_roles, labels)) {
        QComboBox* choice = choices.emplace_back(new QComboBox);
        choice->setObjectName("header " + qt(role));
        choice->setAccessibleName(label);
        choice->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
        rows->addRow(plain_label(label, "small"), choice);
        QObject::connect(choice, &QComboBox::textActivated, &form, [&form, current, role](const QString& header) {
            form.edit("Choose header", [&](Model& model) { current(model)->options.set(role, header.toStdString()); });
        });
    }
    form.follow([=, &form] {
        const DataTable* table = current(form.model());
        const bool has_steps = table && table->name == form.model().routes_from;
        box->parentWidget()->setVisible(has_steps);
        try {
            if (has_steps)
                show_headers(TableContents(form.model(), *table), choices);
        } catch (const InputError&) {
            box->parentWidget()->hide(); // It is among the problems.
        }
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
    add_header_choices(*form, current);
    form->follow([=, &document] {
        const DataTable* table = current(document.model());
        uses->parentWidget()->setVisible(table != nullptr);
        hint->setText(table ? how_to_use(document.model(), *table) : QString());
        show_grid({Place::Part::table, table ? table->name : ""});
    });
    return form;
}

} // namespace takt::ui
