#include "ui/studies/range_editor.hpp"

#include "engine/study/shifts.hpp"
#include "engine/study/wording.hpp"
#include "ui/studies/parts.hpp"
#include "ui/studies/shifts_offer.hpp"
#include "ui/style/text.hpp"

#include <QBoxLayout>
#include <QHeaderView>
#include <QTableWidget>

namespace takt::ui {
namespace {

/// From about half the value to half as much again: whole numbers by ones, and others in ten to twenty round steps.
QStringList range_around(double value) {
    const bool is_whole = value == std::round(value);
    const double size = std::abs(value);
    const double power = std::pow(10, std::floor(std::log10(size / 10)));
    const double step = is_whole ? 1 : size >= 50 * power ? 5 * power : size >= 20 * power ? 2 * power : power;
    const double reach = is_whole ? std::max(3.0, std::floor(size / 2)) : size / 2;
    const double from = is_whole ? std::max(value - reach, std::min(value, 1.0)) : value - reach;
    const auto on_a_step = [&](double number) { return QString::number(std::round(number / step) * step, 'g', 12); };
    return {on_a_step(from), on_a_step(value + reach), on_a_step(step)};
}

} // namespace

RangeEditor::RangeEditor(Document& document)
    : document_(document), table_(editing_table("ranges", "Settings to vary")), offer_(new ShiftsOffer(document)) {
    table_->setColumnCount(columns);
    // The settings of one block differ at their ends.
    table_->setTextElideMode(Qt::ElideMiddle);
    table_->setHorizontalHeaderLabels({"Vary", "From", "To", "Step"});
    table_->horizontalHeader()->setDefaultSectionSize(50);
    table_->horizontalHeader()->setSectionResizeMode(setting_column, QHeaderView::Stretch);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->addWidget(table_, 1);
    layout->addWidget(offer_);
    connect(table_, &QTableWidget::cellChanged, this, [this](int row, int column) {
        if (column != setting_column)
            table_->item(row, setting_column)->setCheckState(Qt::Checked);
        offer_->check(ranges());
    });
    connect(offer_, &ShiftsOffer::taken, this, &RangeEditor::vary_instead);
}

void RangeEditor::follow_model() {
    const Model& model = document_.whole();
    const Table ticked = ranges();
    QStringList names = setting_names(model);
    names.removeIf([&](const QString& name) {
        return !parse_number<double>(model_value(model, name).toStdString()) &&
               !follows_shifts(model, name.toStdString());
    });
    // A saved search may vary more than is offered.
    for (const Entry& range : ticked)
        if (!names.contains(qt(range.name)) && model_value(model, qt(range.name)) != "?")
            names << qt(range.name);
    if (names != settings()) {
        const QSignalBlocker quiet(table_);
        table_->setRowCount(0);
        for (const QString& name : names)
            row_of_setting(name);
        Table kept;
        std::ranges::copy_if(ticked, std::back_inserter(kept.entries),
                             [&](const Entry& range) { return names.contains(qt(range.name)); });
        set_ranges(kept);
        // With one parameter, there is little else that a search could be about.
        if (kept.empty() && model.parameters.size() == 1 && names.startsWith(qt(model.parameters.begin()->name)))
            table_->item(0, setting_column)->setCheckState(Qt::Checked);
    }
    offer_->check(ranges());
}

void RangeEditor::forget() {
    table_->setRowCount(0);
    offer_->hide();
}

QStringList RangeEditor::settings() const {
    QStringList names;
    for (int row = 0; row < table_->rowCount(); ++row)
        names << table_->item(row, setting_column)->text();
    return names;
}

int RangeEditor::row_of_setting(const QString& setting) {
    for (int row = 0; row < table_->rowCount(); ++row)
        if (table_->item(row, setting_column)->text() == setting)
            return row;
    const QSignalBlocker quiet(table_);
    const int row = table_->rowCount();
    table_->insertRow(row);
    auto* name = new QTableWidgetItem(setting);
    name->setFlags(Qt::ItemIsEnabled | Qt::ItemIsUserCheckable);
    name->setCheckState(Qt::Unchecked);
    name->setToolTip(plain_tooltip(setting));
    table_->setItem(row, setting_column, name);
    const double value = parse_number<double>(model_value(document_.whole(), setting).toStdString()).value_or(1);
    for (int column = from_column; const QString& text : range_around(value))
        table_->setItem(row, column++, new QTableWidgetItem(text));
    return row;
}

Table RangeEditor::ranges() const {
    Table ticked;
    for (int row = 0; row < table_->rowCount(); ++row) {
        const auto text = [&](int column) { return table_->item(row, column)->text().trimmed().toStdString(); };
        const bool has_step = !text(step_column).empty() && text(step_column) != "1";
        if (table_->item(row, setting_column)->checkState() == Qt::Checked)
            ticked.entries.push_back({text(setting_column), text(from_column) + ".." + text(to_column) +
                                                                (has_step ? ':' + text(step_column) : "")});
    }
    return ticked;
}

void RangeEditor::set_ranges(const Table& ranges) {
    const QSignalBlocker quiet(table_);
    for (int row = 0; row < table_->rowCount(); ++row)
        table_->item(row, setting_column)->setCheckState(Qt::Unchecked);
    for (const auto& [setting, range] : ranges) {
        const int row = row_of_setting(qt(setting));
        const QStringList parts = qt(range.text).split(':');
        table_->item(row, setting_column)->setCheckState(Qt::Checked);
        table_->item(row, from_column)->setText(parts.front().section("..", 0, 0));
        table_->item(row, to_column)->setText(parts.front().section("..", -1));
        table_->item(row, step_column)->setText(parts.value(1, "1"));
    }
    offer_->check(ranges);
}

void RangeEditor::vary_instead(const QString& setting, const QString& parameter) {
    table_->item(row_of_setting(setting), setting_column)->setCheckState(Qt::Unchecked);
    table_->item(row_of_setting(parameter), setting_column)->setCheckState(Qt::Checked);
}

} // namespace takt::ui
