#include "ui/studies/scenario_editor.hpp"

#include "engine/study/wording.hpp"
#include "ui/studies/parts.hpp"
#include "ui/style/text.hpp"
#include "ui/style/theme.hpp"

#include <QBoxLayout>
#include <QHeaderView>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>
#include <QRegularExpression>
#include <QTableWidget>

namespace takt::ui {
namespace {

/// What a scenario gets if it says nothing; a question mark if the model has no such setting.
QString model_value(const Model& model, const QString& setting) {
    try {
        return qt(setting_value(model, setting.toStdString()));
    } catch (const InputError&) {
        return "?";
    }
}

} // namespace

ScenarioEditor::ScenarioEditor(Document& document)
    : document_(document), table_(editing_table("scenarios", "Scenarios")),
      column_chooser_(typing_box("scenario_setting", "Add a setting to vary", "Also vary…")),
      remove_(new QPushButton("Remove")) {
    auto* add = new QPushButton("Add");
    add->setObjectName("add_scenario");
    add->setAccessibleName("Add a scenario");
    remove_->setObjectName("remove_scenario");
    remove_->setAccessibleName("Remove the selected scenario");
    table_->horizontalHeader()->setMinimumSectionSize(70);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->addWidget(table_, 1);
    column_chooser_->setFixedWidth(220);
    layout->addLayout(row_of({add, remove_, column_chooser_, nullptr}));

    connect(add, &QPushButton::clicked, this, &ScenarioEditor::add_scenario);
    connect(remove_, &QPushButton::clicked, this, &ScenarioEditor::remove_scenario);
    connect(column_chooser_, &QComboBox::textActivated, this, &ScenarioEditor::add_column);
    connect(column_chooser_->lineEdit(), &QLineEdit::returnPressed, this,
            [this] { add_column(column_chooser_->currentText()); });
    connect(table_, &QTableWidget::cellChanged, this, &ScenarioEditor::take_cell);
}

void ScenarioEditor::follow_model() {
    const Model& model = document_.model();
    columns_.removeIf([&](const QString& name) { return model_value(model, name) == "?"; });
    for (const Entry& scenario : model.scenarios)
        for (const Entry& setting : scenario.value.table)
            if (!columns_.contains(qt(setting.name)))
                columns_ << qt(setting.name);
    const QStringList settings = setting_names(model, false);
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
    document_.edit("Add scenario", [](Model& model) {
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

void ScenarioEditor::remove_scenario() {
    const int row = table_->currentRow() < 0 ? table_->rowCount() - 1 : table_->currentRow();
    document_.edit("Remove scenario", [row](Model& model) {
        if (row >= 0 && row < std::ssize(model.scenarios))
            model.scenarios.entries.erase(model.scenarios.entries.begin() + row);
    });
    follow_model();
}

void ScenarioEditor::add_column(const QString& name) {
    if (name.isEmpty())
        return;
    try {
        setting_value(document_.model(), name.toStdString());
    } catch (const InputError& error) {
        Q_EMIT refused(error.what());
        return;
    }
    if (!columns_.contains(name))
        columns_ << name;
    column_chooser_->clearEditText();
    if (document_.model().scenarios.empty())
        add_scenario();
    follow_model();
    table_->setCurrentCell(table_->rowCount() - 1, static_cast<int>(columns_.indexOf(name)) + 1);
    table_->setFocus();
}

void ScenarioEditor::take_cell(int row, int column) {
    const std::string text = table_->item(row, column)->text().trimmed().toStdString();
    const Table& scenarios = document_.model().scenarios;
    if (row >= std::ssize(scenarios))
        return;
    if (column > 0) {
        document_.edit("Change scenario", [&](Model& model) {
            model.scenarios.entries[row].value.table.set(columns_[column - 1].toStdString(), text);
        });
    } else if (text.empty() || (scenarios.contains(text) && scenarios.entries[row].name != text)) {
        Q_EMIT refused("Each scenario needs a name of its own.");
    } else {
        document_.edit("Rename scenario", [&](Model& model) { model.scenarios.entries[row].name = text; });
    }
    follow_model();
}

SweepEditor::SweepEditor(Document& document) : document_(document) {
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    for (const QString number : {"1", "2"}) {
        const Line line{typing_box("sweep_setting_" + number, "Setting to sweep", "Parameter or field"),
                        text_field("sweep_values_" + number, "Values to try", "1..5  or  a, b, c")};
        layout->addWidget(plain_label(lines_.empty() ? "Try each value of" : "With each value of (optional)", "small"));
        line.setting->setFixedWidth(260);
        layout->addLayout(row_of({line.setting, line.values}, 1));
        connect(line.setting, &QComboBox::activated, this, [this, line] { suggest_values(line); });
        connect(line.values, &QLineEdit::returnPressed, this, &SweepEditor::accepted);
        lines_.push_back(line);
    }
    QLabel* help = plain_label("A range may have a step, as in 0.5..0.9:0.1. An order may be fifo, lifo, random, or an "
                               "expression such as step_time, whose lowest goes first. *.order changes every queue.",
                               "small");
    help->setWordWrap(true);
    layout->addWidget(help);
    layout->addStretch();
}

void SweepEditor::follow_model() {
    const QStringList settings = setting_names(document_.model(), false);
    for (const Line& line : lines_)
        offer_in(*line.setting, settings);
    if (lines_.front().setting->currentText().isEmpty() && !settings.empty()) {
        // Without parameters, the likeliest question is how many servers are needed.
        const QStringList servers = settings.filter(QRegularExpression(R"(\.(servers|machines)$)"));
        lines_.front().setting->setEditText(
            (document_.model().parameters.empty() && !servers.empty() ? servers : settings).front());
        suggest_values(lines_.front());
    }
}

void SweepEditor::forget() {
    for (const Line& line : lines_) {
        line.setting->clearEditText();
        line.values->clear();
    }
}

void SweepEditor::suggest_values(const Line& line) {
    const QString setting = line.setting->currentText();
    const QString value = model_value(document_.model(), setting);
    const auto whole = parse_number<std::int32_t>(value.toStdString());
    const auto number = parse_number<double>(value.toStdString());
    if (setting.endsWith(".order"))
        line.values->setText(document_.model().types.empty() || document_.model().types.front().route.empty()
                                 ? "fifo, lifo, random"
                                 : "fifo, step_time, work_left");
    else if (whole)
        line.values->setText(QString("%1..%2").arg(*whole).arg(*whole + 3LL));
    else if (number)
        line.values->setText(QString("%1, %2, %3").arg(*number).arg(*number * 0.9).arg(*number * 1.1));
    else
        line.values->setText(value);
}

std::vector<Scenario> SweepEditor::scenarios() const {
    if (lines_.front().setting->currentText().trimmed().isEmpty())
        throw InputError("Choose something to sweep.");
    std::vector<Scenario> all(1);
    for (const Line& line : lines_)
        if (const QString setting = line.setting->currentText().trimmed(); !setting.isEmpty())
            all = swept(all, parse_sweep((setting + '=' + line.values->text()).toStdString()));
    return all;
}

} // namespace takt::ui
