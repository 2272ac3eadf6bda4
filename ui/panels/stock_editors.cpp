#include "ui/panels/stock_editors.hpp"

#include "engine/edit/layout.hpp"
#include "engine/edit/stock_policy.hpp"
#include "engine/edit/structure.hpp"
#include "engine/model/stocks.hpp"
#include "ui/panels/table_editor.hpp"
#include "ui/style/text.hpp"

#include <QComboBox>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>

namespace takt::ui {
namespace {

QStringList stock_choices(const Model& model) {
    QStringList names;
    for (const Block& block : model.blocks)
        if (is_stock(block))
            names << qt(block.name);
    return names;
}

/// In the order of StockPolicy.
const std::vector<Choice> policy_choices{
    {"none", "Only by puts"}, {"kanban", "Kanban"}, {"point", "Reorder point"}, {"periodic", "Periodic review"}};

void add_policy_choice(Form& form, const EditedBlocks& blocks) {
    const auto get = [blocks](const Model& model) {
        return std::string(policy_choices[std::to_underlying(policy_of(blocks.first(model)))].value);
    };
    const auto set = [blocks](Model& model, const std::string& value) {
        const auto place = std::ranges::find(policy_choices, value, &Choice::value) - policy_choices.begin();
        blocks.for_each(model, [&](Block& stock) { set_policy(model, stock, static_cast<StockPolicy>(place)); });
    };
    add_choice(form,
               {.key = "policy",
                .label = "Refilled",
                .type = FieldType::choice,
                .help = "Kanban replaces each container that is used up. A reorder point orders as soon as stock is "
                        "low, a periodic review at fixed times.",
                .choices = policy_choices},
               {get, set});
}

void add_making_button(Form& form, const EditedBlocks& blocks) {
    QPushButton* make = link_button("Make its orders in the model", form, [&form, blocks] {
        const std::string stock = blocks.first(form.model()).name;
        form.edit("Add a line for the orders", [&](Model& model) { make_in_the_model(model, stock); });
        if (form.hooks().show_whole_diagram)
            form.hooks().show_whole_diagram();
    });
    make->setObjectName("make orders");
    make->setToolTip("In place of a lead time: adds a generator for its orders, a machine and a put");
    form.add_widget(make);
    form.follow([&form, blocks, make] {
        const Block& stock = blocks.first(form.model());
        make->setVisible(policy_of(stock) != StockPolicy::none && !is_replenished(form.model(), stock.name));
    });
}

} // namespace

void add_quantities(Form& form, const Field& field, const EditedBlocks& blocks) {
    const auto fresh = [blocks](Model& model, const Rows& rows) {
        std::string name = first_unused(stock_choices(model), rows);
        if (name.empty())
            name = add_block(model, BlockKind::stock,
                             free_position(model, BlockKind::stock, model.layout[blocks.first(model).name]));
        return Cells{name, "1"};
    };
    add_table(form, std::string(field.key), qt(field.label), qt(field.help),
              {"stock",
               {{"Stock", {}, stock_choices}, {"Quantity", Scope::model}},
               [blocks](const Model& model) { return rows_of(blocks.value(model, "stocks").table); },
               [blocks](Model& model, const Rows& rows) { blocks.set(model, "stocks", table_of(rows)); },
               fresh});
}

void add_stock_choice(Form& form, const Field& field, const Binding& binding) {
    auto* box = static_cast<QComboBox*>(add_choice(form, field, binding).editor);
    form.follow([&form, binding, box] {
        const QString chosen = qt(binding.get(form.model()));
        QStringList names = stock_choices(form.model());
        if (!chosen.isEmpty() && !names.contains(chosen))
            names << chosen;
        box->clear();
        box->addItem("No stock", "");
        for (const QString& name : names)
            box->addItem(name, name);
        box->setCurrentIndex(std::max(0, box->findData(chosen)));
        box->parentWidget()->setVisible(!names.isEmpty());
    });
}

void add_stock_fields(Form& form, const EditedBlocks& blocks, const std::function<Form::Row(const Field&)>& add) {
    if (!blocks.are_several() && form.hooks().chart_levels) {
        QPushButton* chart = link_button("Show its level on the chart", form, [&form, blocks] {
            form.hooks().chart_levels(sawtooth_of(form.model(), blocks.first(form.model())));
        });
        chart->setObjectName("chart stock");
        form.add_widget(chart);
    }
    for (const Field& field : describe(BlockKind::stock).fields) {
        if (!field.section.empty())
            continue;
        if (field.key == "reorder.cards")
            add_policy_choice(form, blocks);
        form.follow([&form, blocks, key = field.key, editor = add(field).editor] {
            const Block& stock = blocks.first(form.model());
            const StockPolicy policy = policy_of(stock);
            editor->parentWidget()->setVisible(has_use_for(policy, key) || key == "initial" ||
                                               stock.fields.contains(key));
            if (key == "initial")
                static_cast<QLineEdit*>(editor)->setPlaceholderText(policy == StockPolicy::kanban ? "full" : "0");
            if (key == "reorder.at")
                static_cast<QLineEdit*>(editor)->setPlaceholderText(
                    stock.fields.contains("reorder.up_to") ? "any shortfall" : "");
        });
        if (field.key == "reorder.lead_time" && !blocks.are_several())
            add_making_button(form, blocks);
    }
}

} // namespace takt::ui
