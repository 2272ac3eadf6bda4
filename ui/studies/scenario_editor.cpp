#include "ui/studies/scenario_editor.hpp"

#include "engine/edit/names.hpp"
#include "engine/study/scenarios.hpp"
#include "engine/study/shifts.hpp"
#include "ui/studies/parts.hpp"
#include "ui/style/text.hpp"
#include "ui/style/theme.hpp"

#include <QBoxLayout>
#include <QHeaderView>
#include <QLineEdit>
#include <QPushButton>
#include <QTableWidget>

namespace takt::ui {

ScenarioEditor::ScenarioEditor(Document& document)
    : document_(document), table_(editing_table("scenarios", "Scenarios")),
      column_chooser_(typing_box("scenario_setting", "Add a setting to vary", "Also vary…")),
      remove_(new QPushButton("Remove")) {
    auto* add = new QPushButton("Add");
    add->setObjectName("add_scenario");
    add->setAccessibleName("Add a scenario");
    auto* one_more = new QPushButton("One more of each");
    one_more->setObjectName("one_more");
    one_more->setToolTip("Add a scenario for each kind of server and each resource, with one more of it");
    remove_->setObjectName("remove_scenario");
    remove_->setAccessibleName("Remove the selected scenario");
    table_->horizontalHeader()->setMinimumSectionSize(70);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->addWidget(table_, 1);
    column_chooser_->setFixedWidth(220);
    layout->addLayout(row_of({add, remove_, column_chooser_, nullptr, one_more}));

    connect(add, &QPushButton::clicked, this, &ScenarioEditor::add_scenario);
    connect(one_more, &QPushButton::clicked, this, &ScenarioEditor::add_one_more_of_each);
    connect(remove_, &QPushButton::clicked, this, &ScenarioEditor::remove_scenario);
    connect(column_chooser_, &QComboBox::textActivated, this, &ScenarioEditor::add_column);
    connect(column_chooser_->lineEdit(), &QLineEdit::returnPressed, this,
            [this] { add_column(column_chooser_->currentText()); });
    connect(table_, &QTableWidget::cellChanged, this, &ScenarioEditor::take_cell);
}

void ScenarioEditor::follow_model() {
    const Model& model = document_.whole();
    columns_.removeIf([&](const QString& name) { return model_value(model, name) == "?"; });
    for (const Entry& scenario : model.scenarios)
        for (const Entry& setting : scenario.value.table)
            if (!columns_.contains(qt(setting.name)))
                columns_ << qt(setting.name);
    const QStringList settings = setting_names(model);
    if (columns_.empty() && !model.parameters.empty())
        columns_ << settings.front();
    offer_in(*column_chooser_, settings);

    const QSignalBlocker quiet(table_);
    table_->setRowCount(static_cast<int>(model.scenarios.size()));
    table_->setColumnCount(static_cast<int>(columns_.size()) + 1);
    table_->setHorizontalHeaderLabels(QStringList{"Scenario"} + columns_);
    const auto put = [&](int row, int column, const QString& text, bool is_own) {
        if (!table_->item(row, column))
            table_->setItem(row, column, new QTableWidgetItem);
        table_->item(row, column)->setText(text);
        table_->item(row, column)->setData(Qt::ForegroundRole, is_own ? QVariant() : color(Role::line));
        table_->item(row, column)->setToolTip(is_own ? "" : "As in the model");
    };
    for (int row = 0; row < table_->rowCount(); ++row) {
        const Entry& scenario = model.scenarios.entries[row];
        put(row, 0, qt(scenario.name), true);
        for (int column = 0; column < columns_.size(); ++column) {
            const std::string& own = scenario.value.table[columns_[column].toStdString()].text;
            put(row, column + 1, own.empty() ? model_value(model, columns_[column]) : qt(own), !own.empty());
        }
    }
    table_->resizeColumnsToContents();
    remove_->setEnabled(!model.scenarios.empty());
}

void ScenarioEditor::forget() {
    // The table is filled again only once the new model has been checked, and must not be edited until then.
    table_->setRowCount(0);
    columns_.clear();
}

void ScenarioEditor::add_scenario() {
    document_.edit_whole("Add scenario", [](Model& model) {
        if (model.scenarios.empty())
            model.scenarios.entries.push_back({unchanged_scenario, {}});
        std::string name;
        for (std::size_t n = model.scenarios.size() + 1; name.empty() || model.scenarios.contains(name); ++n)
            name = "Scenario " + std::to_string(n);
        model.scenarios.entries.push_back({name, {}});
    });
    follow_model();
    table_->setCurrentCell(table_->rowCount() - 1, 0);
    table_->setFocus();
}

void ScenarioEditor::add_one_more_of_each() {
    constexpr std::size_t most = 100;
    const Table more = one_more_of_each(document_.whole());
    if (more.size() > most)
        return Q_EMIT refused(
            QString("That would make %1 scenarios, and at most %2 can be added at once.").arg(more.size()).arg(most));
    if (more.empty())
        return Q_EMIT refused("The model has no servers and no resources.");
    document_.edit_whole("Add scenarios", [&](Model& model) {
        if (model.scenarios.empty())
            model.scenarios.entries.push_back({unchanged_scenario, {}});
        for (const auto& [name, settings] : more)
            model.scenarios.set(name, settings);
    });
    follow_model();
}

void ScenarioEditor::remove_scenario() {
    const int row = table_->currentRow() < 0 ? table_->rowCount() - 1 : table_->currentRow();
    document_.edit_whole("Remove scenario", [row](Model& model) {
        if (row < 0 || row >= std::ssize(model.scenarios))
            return;
        for (Study& study : model.studies)
            std::erase(study.scenarios, model.scenarios.entries[row].name);
        model.scenarios.entries.erase(model.scenarios.entries.begin() + row);
    });
    follow_model();
}

void ScenarioEditor::add_column(const QString& name) {
    if (name.isEmpty())
        return;
    try {
        setting_value(document_.whole(), name.toStdString());
    } catch (const InputError& error) {
        Q_EMIT refused(error.what());
        return;
    }
    if (!columns_.contains(name))
        columns_ << name;
    column_chooser_->clearEditText();
    if (document_.whole().scenarios.empty())
        add_scenario();
    follow_model();
    table_->setCurrentCell(table_->rowCount() - 1, static_cast<int>(columns_.indexOf(name)) + 1);
    table_->setFocus();
}

void ScenarioEditor::take_cell(int row, int column) {
    const std::string text = table_->item(row, column)->text().trimmed().toStdString();
    const Table& scenarios = document_.whole().scenarios;
    if (row >= std::ssize(scenarios))
        return;
    if (column > 0) {
        document_.edit_whole("Change scenario", [&](Model& model) {
            model.scenarios.entries[row].value.table.set(columns_[column - 1].toStdString(), text);
        });
    } else if (text.empty() || (scenarios.contains(text) && scenarios.entries[row].name != text)) {
        Q_EMIT refused("Each scenario needs a name of its own.");
    } else {
        document_.edit_whole("Rename scenario", [&](Model& model) { rename_scenario(model, row, text); });
    }
    follow_model();
}

} // namespace takt::ui
