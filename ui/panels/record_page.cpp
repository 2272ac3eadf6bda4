#include "ui/panels/pages.hpp"

#include "engine/edit/names.hpp"
#include "ui/canvas/commands.hpp"
#include "ui/panels/fields.hpp"
#include "ui/panels/line_field.hpp"
#include "ui/style/icons.hpp"
#include "ui/style/text.hpp"

#include <QAction>
#include <QBoxLayout>
#include <QComboBox>
#include <QLabel>
#include <QPushButton>

namespace takt::ui {
namespace {

using RecordEnd = std::vector<std::string> Record::*;

constexpr int most_records_listed = 40;

QWidget* bare_column() {
    auto* column = new QWidget;
    (new QVBoxLayout(column))->setContentsMargins({});
    column->layout()->setSpacing(3);
    return column;
}

/// A list for each block of one end of the record. Choosing "None" takes that block away.
void add_record_end(Form& form, int record, const char* key, const QString& label, const QString& help, RecordEnd end) {
    QWidget* column = bare_column();
    const Form::Row row = form.add_row(key, label, help, column);
    const auto choose = [&form, record, end](std::size_t place, const QString& block) {
        form.edit("Change the record", [&](Model& model) {
            std::vector<std::string>& blocks = model.records[record].*end;
            blocks.resize(std::max(blocks.size(), place + 1));
            blocks[place] = block.toStdString();
            std::erase(blocks, "");
        });
    };
    const auto add_list = [=, &form] {
        auto* list = new QComboBox;
        list->setAccessibleName(label);
        list->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
        list->addItem("None", "");
        for (const Block& block : form.model().blocks)
            if (describe(block.kind).has_input || describe(block.kind).has_output)
                list->addItem(qt(block.name), qt(block.name));
        QObject::connect(list, &QComboBox::activated, list,
                         [=, place = column->layout()->count()] { choose(place, list->currentData().toString()); });
        column->layout()->addWidget(list);
        return list;
    };
    row.beside_label->addWidget(link_button("Or another block", form, [=] { add_list()->setFocus(); }));
    form.follow([=, &form] {
        const std::vector<std::string>& blocks = form.model().records[record].*end;
        const int wanted = std::clamp(static_cast<int>(blocks.size()), 1, most_records_listed);
        while (column->layout()->count() > wanted) {
            const std::unique_ptr<QLayoutItem> last(column->layout()->takeAt(column->layout()->count() - 1));
            last->widget()->hide();
            last->widget()->deleteLater();
        }
        while (column->layout()->count() < wanted)
            add_list();
        for (int n = 0; n < wanted; ++n) {
            auto* list = static_cast<QComboBox*>(column->layout()->itemAt(n)->widget());
            // Such as one inside a component.
            if (!blocks.empty() && list->findData(qt(blocks[n])) < 0)
                list->addItem(qt(blocks[n]), qt(blocks[n]));
            list->setCurrentIndex(blocks.empty() ? 0 : list->findData(qt(blocks[n])));
        }
    });
}

void add_moment_choice(Form& form, int record) {
    const Field field{.key = "after_wait",
                      .label = "At a machine group",
                      .type = FieldType::choice,
                      .help = "Whether the wait in the group itself counts.",
                      .choices = {{"", "As it joins the queue"}, {"true", "When its wait is over"}}};
    const Binding binding{
        [record](const Model& model) { return std::string(model.records[record].after_wait ? "true" : ""); },
        [record](Model& model, const std::string& value) { model.records[record].after_wait = !value.empty(); }};
    form.follow([&form, record, row = add_choice(form, field, binding).editor->parentWidget()] {
        row->setVisible(std::ranges::any_of(form.model().records[record].at, [&](const std::string& name) {
            const Block* block = form.model().block(name);
            return block && block->kind == BlockKind::machine_group;
        }));
    });
}

} // namespace

Form* record_page(Document& document, const FieldHooks& hooks, int record) {
    auto* form = new Form(document, hooks, [&document, record] {
        return Place{Place::Part::record, document.model().records[record].name};
    });
    const auto name_of = [record](const Model& model) { return model.records[record].name; };
    LineField* name = bound_line(
        *form, "Rename", {name_of, [=](Model& model, const std::string& to) { rename(model, name_of(model), to); }});
    name->setObjectName("name");
    name->setAccessibleName("Name");
    name->setProperty("look", "title");
    form->add_heading(icon("record", Role::accent), name, "Record");

    add_record_end(*form, record, "from", "From", "The time starts as an entity enters here, or at its birth.",
                   &Record::from);
    add_record_end(*form, record, "at", "To", "An entity is recorded as it enters here.", &Record::at);
    add_moment_choice(*form, record);
    const auto expression = [&](const Field& field, std::string Record::* member, const QString& if_empty) {
        const Binding binding = bind_text([=](auto& model) -> auto& { return model.records[record].*member; });
        QWidget* line =
            add_expression(*form, field, binding, [=, &document] { return name_of(document.model()); }).editor;
        static_cast<QLineEdit*>(line)->setPlaceholderText(if_empty);
    };
    expression({"value", "What is recorded", FieldType::number, "", "",
                "In place of the time between the two: any number, such as now - due."},
               &Record::value, "the time between them");
    expression({"target", "Target",
                document.model().records[record].value.empty() ? FieldType::duration : FieldType::number, "", "",
                "The report gives the share that were at most this. Those who leave on the way miss it."},
               &Record::target, "none");
    form->add_widget(link_button("Show its distribution", *form, [form] {
        if (auto* show = form->window()->findChild<QAction*>("show_distributions"))
            show->trigger();
    }));
    return form;
}

void add_measure_button(Form& form) {
    if (form.document().selection().blocks.size() != 2)
        return;
    QPushButton* button = link_button("Measure the time between", form, [&form] { record_selection(form.document()); });
    button->setObjectName("measure between");
    button->setToolTip("Adds a record of how long entities take from the one to the other");
    form.add_widget(button);
}

void add_record_list(Form& form) {
    QWidget* list = bare_column();
    form.add_row("records", "Records", {}, list);
    form.add_hint("To time entities from one block to another, select the two and choose Measure the time between.");
    form.follow([&form, list] {
        qDeleteAll(list->findChildren<QWidget*>(Qt::FindDirectChildrenOnly));
        const std::vector<Record>& records = form.model().records;
        for (int n = 0; n < std::min<int>(static_cast<int>(records.size()), most_records_listed); ++n)
            list->layout()->addWidget(link_button(qt(records[n].name).left(36).replace('&', "&&"), form,
                                                  [&form, n] { form.document().select({.records = {n}}); }));
    });
}

} // namespace takt::ui
