#include "ui/studies/shifts_offer.hpp"

#include "engine/edit/field_setting.hpp"
#include "engine/study/shifts.hpp"
#include "ui/style/text.hpp"

#include <QBoxLayout>
#include <QLabel>
#include <QPushButton>

namespace takt::ui {

ShiftsOffer::ShiftsOffer(Document& document) : document_(document), text_(plain_label({}, "warning")) {
    text_->setWordWrap(true);
    auto* take = new QPushButton("Vary its number as a parameter");
    take->setObjectName("make_parameter");
    take->setToolTip("The shifts stay as they are, and so do the model's results");
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(0, 4, 0, 4);
    layout->addWidget(text_);
    layout->addWidget(take, 0, Qt::AlignLeft);
    hide();
    connect(take, &QPushButton::clicked, this, [this] {
        const std::string setting = setting_;
        std::string parameter;
        document_.edit_whole("Make a parameter",
                             [&](Model& model) { parameter = make_number_a_parameter(model, setting); });
        Q_EMIT taken(qt(setting), qt(parameter));
    });
}

void ShiftsOffer::check(const Table& varied) {
    try {
        for (const auto& [setting, values] : varied) {
            const std::vector<std::string_view> listed = listed_values(values.text);
            refuse_to_drop_shifts(document_.whole(), setting, {listed.begin(), listed.end()});
        }
        hide();
    } catch (const DropsShifts& refusal) {
        setting_ = refusal.setting;
        text_->setText(qt(setting_) +
                       " changes during the run. A plain number in its place would hold around the clock.");
        show();
    }
}

} // namespace takt::ui
