#include "ui/studies/parts.hpp"

#include "engine/edit/stock_policy.hpp"
#include "engine/model/kinds.hpp"
#include "engine/study/scenarios.hpp"
#include "engine/study/wording.hpp"
#include "ui/style/text.hpp"

#include <QBoxLayout>
#include <QCompleter>
#include <QHeaderView>
#include <QLineEdit>
#include <QTableWidget>

#include <ranges>

namespace takt::ui {

QStringList setting_names(const Model& model) {
    QStringList names;
    for (const Table* table : {&model.parameters, &model.resources})
        for (const Entry& entry : *table)
            names << qt(entry.name);
    for (const Entry& resource : model.resource_fields)
        for (const char* key : {"shift", "speed"})
            if (resource.value.table.contains(key))
                names << qt(resource.name) + '.' + key;
    if (std::ranges::count_if(model.blocks, has_queue, &Block::kind) > 1)
        names << "*.order";
    for (const Block& block : model.blocks) {
        for (const Field& field : describe(block.kind).fields) {
            const bool is_main = (field.section.empty() &&
                                  (block.kind != BlockKind::stock || has_use_for(policy_of(block), field.key))) ||
                                 block.fields.contains(field.key);
            const bool is_simple =
                (field.type <= FieldType::choice || field.type == FieldType::schedule) && field.key != "order_by";
            if (is_main && is_simple && !model.parameters.contains(field_text(block, field.key)))
                names << qt(block.name) + '.' + qt(field.key);
        }
    }
    for (const Block& block : model.blocks)
        if (const Model* component = component_of(model, block))
            for (const QString& inner : setting_names(*component))
                names << qt(block.name) + '/' + inner;
    return names;
}

QString model_value(const Model& model, const QString& setting) {
    try {
        return qt(setting_value(model, setting.toStdString()));
    } catch (const InputError&) {
        return "?";
    }
}

QComboBox* typing_box(const QString& name, const QString& accessible_name, const QString& hint) {
    auto* box = new QComboBox;
    box->setObjectName(name);
    box->setAccessibleName(accessible_name);
    box->setEditable(true);
    box->setInsertPolicy(QComboBox::NoInsert);
    box->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    box->setMinimumContentsLength(10);
    box->setMaxVisibleItems(16);
    box->lineEdit()->setPlaceholderText(hint);
    box->completer()->setCompletionMode(QCompleter::PopupCompletion);
    box->completer()->setFilterMode(Qt::MatchContains);
    set_look(*box->completer()->popup(), "popup");
    // An open list would swallow the click that goes on to the next field.
    const auto close_if_whole = [box] {
        if (box->completer()->completionCount() == 1 && box->findText(box->currentText()) >= 0)
            box->completer()->popup()->hide();
    };
    QObject::connect(box->lineEdit(), &QLineEdit::textEdited, box, close_if_whole, Qt::QueuedConnection);
    return box;
}

void offer_in(QComboBox& box, const QStringList& entries) {
    // Refilling the box while one of its entries is being chosen would choose another.
    const auto text = [&](int entry) { return box.itemText(entry); };
    if (std::ranges::equal(std::views::iota(0, box.count()), entries, {}, text))
        return;
    const QSignalBlocker quiet(box);
    const QString typed = box.currentText();
    box.clear();
    box.addItems(entries);
    box.setCurrentIndex(-1);
    box.setEditText(typed);
}

QLineEdit* text_field(const QString& name, const QString& accessible_name, const QString& hint) {
    auto* field = new QLineEdit;
    field->setObjectName(name);
    field->setAccessibleName(accessible_name);
    field->setPlaceholderText(hint);
    return field;
}

QTableWidget* editing_table(const QString& name, const QString& accessible_name) {
    auto* table = new QTableWidget;
    table->setObjectName(name);
    table->setAccessibleName(accessible_name);
    set_look(*table, "framed");
    table->setWordWrap(false);
    table->setSelectionMode(QAbstractItemView::SingleSelection);
    table->setHorizontalScrollMode(QAbstractItemView::ScrollPerPixel);
    table->setEditTriggers(QAbstractItemView::DoubleClicked | QAbstractItemView::SelectedClicked |
                           QAbstractItemView::AnyKeyPressed | QAbstractItemView::EditKeyPressed);
    table->setTabKeyNavigation(false);
    table->verticalHeader()->hide();
    table->verticalHeader()->setDefaultSectionSize(26);
    table->horizontalHeader()->setHighlightSections(false);
    table->horizontalHeader()->setDefaultAlignment(Qt::AlignLeft | Qt::AlignVCenter);
    return table;
}

QBoxLayout* row_of(const QWidgetList& widgets, int stretching) {
    auto* row = new QHBoxLayout;
    row->setSpacing(8);
    for (QWidget* widget : widgets) {
        if (widget)
            row->addWidget(widget, row->count() == stretching ? 1 : 0);
        else
            row->addStretch(1);
    }
    return row;
}

} // namespace takt::ui
