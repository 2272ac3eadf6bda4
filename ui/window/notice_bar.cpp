#include "ui/window/notice_bar.hpp"

#include "ui/style/text.hpp"

#include <QHBoxLayout>
#include <QLabel>
#include <QPushButton>

namespace takt::ui {

NoticeBar::NoticeBar() {
    setObjectName("notice");
    setProperty("look", "notice");
    (new QHBoxLayout(this))->setContentsMargins(14, 6, 10, 6);
    hide();
}

void NoticeBar::ask(const QString& question, const std::vector<Answer>& answers) {
    dismiss();
    QLabel* label = plain_label(question);
    label->setWordWrap(true);
    static_cast<QHBoxLayout*>(layout())->addWidget(label, 1);
    for (const Answer& answer : answers) {
        auto* button = new QPushButton(answer.text);
        button->setObjectName(answer.text);
        connect(button, &QPushButton::clicked, this, [this, act = answer.act] {
            dismiss();
            act();
        });
        layout()->addWidget(button);
    }
    show();
}

void NoticeBar::dismiss() {
    hide();
    for (QWidget* old : findChildren<QWidget*>()) {
        old->hide();
        old->deleteLater();
    }
}

} // namespace takt::ui
