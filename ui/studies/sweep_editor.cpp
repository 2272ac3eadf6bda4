#include "ui/studies/sweep_editor.hpp"

#include "engine/edit/names.hpp"
#include "engine/study/saved.hpp"
#include "engine/study/shifts.hpp"
#include "engine/study/wording.hpp"
#include "ui/studies/parts.hpp"
#include "ui/studies/shifts_offer.hpp"
#include "ui/style/text.hpp"

#include <QBoxLayout>
#include <QLabel>
#include <QLineEdit>
#include <QRegularExpression>

namespace takt::ui {

SweepEditor::SweepEditor(Document& document) : document_(document), offer_(new ShiftsOffer(document)) {
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    QLabel* help = plain_label("A range may have a step, as in 0.5..0.9:0.1. An order may be fifo, lifo, random, or an "
                               "expression such as step_time, whose lowest goes first. *.order changes every queue.",
                               "small");
    help->setWordWrap(true);
    layout->addWidget(offer_);
    layout->addWidget(help);
    layout->addStretch();
    add_line();
    add_line();
    connect(offer_, &ShiftsOffer::taken, this, [this](const QString& setting, const QString& parameter) {
        for (const Line& line : lines_) {
            if (line.setting->currentText().trimmed() == setting) {
                line.setting->setEditText(parameter);
                suggest_values(line);
            }
        }
    });
}

void SweepEditor::add_line() {
    const QString number = QString::number(lines_.size() + 1);
    const Line line{typing_box("sweep_setting_" + number, "Setting to sweep", "Parameter or field"),
                    text_field("sweep_values_" + number, "Values to try", "1..5  or  a, b, c")};
    line.setting->setFixedWidth(260);
    auto* column = static_cast<QBoxLayout*>(layout());
    const int place = 2 * static_cast<int>(lines_.size());
    column->insertWidget(place,
                         plain_label(lines_.empty() ? "Try each value of" : "With each value of (optional)", "small"));
    column->insertLayout(place + 1, row_of({line.setting, line.values}, 1));
    connect(line.setting, &QComboBox::activated, this, [this, line] { suggest_values(line); });
    connect(line.values, &QLineEdit::returnPressed, this, &SweepEditor::accepted);
    for (const QLineEdit* field : {line.setting->lineEdit(), line.values})
        connect(field, &QLineEdit::textChanged, this, [this] { offer_->check(study().vary); });
    lines_.push_back(line);
}

void SweepEditor::follow_model() {
    const QStringList settings = setting_names(document_.whole());
    for (const Line& line : lines_) {
        // A setting that was on offer, and is gone, has been renamed if another now stands in its place.
        const int place = line.setting->findText(line.setting->currentText());
        if (place >= 0 && settings.size() == line.setting->count() && !settings.contains(line.setting->currentText()))
            line.setting->setEditText(settings[place]);
        offer_in(*line.setting, settings);
    }
    if (lines_.front().setting->currentText().isEmpty() && !settings.empty()) {
        // Without parameters, the likeliest question is how many servers are needed.
        const QStringList servers = settings.filter(QRegularExpression(R"(\.(servers|machines|copies)$)"));
        lines_.front().setting->setEditText(
            (document_.whole().parameters.empty() && !servers.empty() ? servers : settings).front());
        suggest_values(lines_.front());
    }
    offer_->check(study().vary);
}

void SweepEditor::forget() {
    scenarios_.clear();
    for (const Line& line : lines_) {
        line.setting->clearEditText();
        line.values->clear();
    }
}

void SweepEditor::suggest_values(const Line& line) {
    const QString setting = line.setting->currentText();
    const QString value = model_value(document_.whole(), setting);
    const auto whole = parse_number<std::int32_t>(value.toStdString());
    const auto number = parse_number<double>(value.toStdString());
    if (setting.endsWith(".order"))
        line.values->setText(document_.whole().routes_from.empty() &&
                                     (document_.whole().types.empty() || document_.whole().types.front().route.empty())
                                 ? "fifo, lifo, random"
                             : attributes_in(document_.whole()).contains("due") ? "fifo, step_time, due"
                                                                                : "fifo, step_time, work_left");
    else if (whole)
        line.values->setText(QString("%1..%2").arg(*whole).arg(*whole + 3LL));
    else if (number)
        line.values->setText(QString("%1, %2, %3").arg(*number).arg(*number * 0.9).arg(*number * 1.1));
    else
        line.values->setText(follows_shifts(document_.whole(), setting.toStdString()) ? "" : value);
}

Study SweepEditor::study() const {
    Study study{.scenarios = scenarios_};
    for (const Line& line : lines_)
        if (const QString setting = line.setting->currentText().trimmed(); !setting.isEmpty())
            study.vary.entries.push_back({setting.toStdString(), line.values->text().trimmed().toStdString()});
    return study;
}

void SweepEditor::open(const Study& study) {
    forget();
    scenarios_ = study.scenarios;
    while (lines_.size() < study.vary.size())
        add_line();
    for (auto line = lines_.begin(); const auto& [setting, values] : study.vary) {
        line->setting->setEditText(qt(setting));
        line++->values->setText(qt(values.text));
    }
}

std::vector<Scenario> SweepEditor::scenarios() const {
    if (study().vary.empty())
        throw InputError("Choose something to sweep.");
    return scenarios_of(document_.whole(), study());
}

} // namespace takt::ui
