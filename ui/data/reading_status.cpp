#include "ui/data/reading_status.hpp"

#include "engine/data/series.hpp"
#include "ui/style/text.hpp"

#include <QHBoxLayout>
#include <QLabel>
#include <QPushButton>

namespace takt::ui {

ReadingStatus::ReadingStatus(QWidget* parent) : QFrame(parent), label_(plain_label()), buttons_(new QHBoxLayout) {
    setMinimumHeight(44);
    label_->setWordWrap(true);
    label_->setTextInteractionFlags(Qt::TextSelectableByMouse);
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins({});
    row->addWidget(label_, 1);
    row->addLayout(buttons_);
}

ReadingStatus::~ReadingStatus() {
    reader_.clear();
    reader_.wait();
}

void ReadingStatus::start(const std::function<Delivery()>& work) {
    reading_ = true;
    show_text("Reading…", "muted");
    reader_.clear();
    reader_.start([this, work, attempt = ++attempts_] {
        Delivery deliver;
        try {
            deliver = work();
        } catch (const std::exception&) {
            deliver = [this, failure = std::current_exception()] { show_failure(failure); };
        }
        QMetaObject::invokeMethod(this, [this, deliver, attempt] {
            if (attempt != attempts_)
                return;
            reading_ = false;
            deliver();
        });
    });
}

void ReadingStatus::report(const std::string& summary, const std::vector<std::string>& notes) {
    QString text = qt(summary);
    for (const std::string& note : notes)
        text += '\n' + qt(note);
    show_text(text.trimmed(), "");
    for (const auto& [key, value] : answers) {
        Table without = answers;
        without.set(key, {});
        offer(QString("Read with %1: %2. Change…").arg(qt(key), qt(value.text)), "link", without);
    }
}

QString ReadingStatus::text() const {
    return label_->text();
}

void ReadingStatus::show_text(const QString& text, const char* look) {
    label_->setText(text);
    set_look(*label_, look);
    while (const std::unique_ptr<QLayoutItem> item{buttons_->takeAt(0)}) {
        item->widget()->hide();
        item->widget()->deleteLater();
    }
}

void ReadingStatus::show_failure(const std::exception_ptr& failure) {
    try {
        std::rethrow_exception(failure);
    } catch (const Ambiguity& doubt) {
        show_text(QString("What does this mean?\n%1").arg(qt(doubt.cell)), "strong");
        for (const auto& [value, meaning] : doubt.answers) {
            Table chosen = answers;
            chosen.set(doubt.key, value);
            offer(qt(meaning), "primary", chosen);
        }
    } catch (const std::exception& error) {
        show_text(qt(error.what()), "error");
        if (!answers.empty())
            offer("Forget my answers", "link", {});
    }
}

void ReadingStatus::offer(const QString& text, const char* look, const Table& new_answers) {
    auto* button = new QPushButton(text);
    button->setAutoDefault(false);
    set_look(*button, look);
    buttons_->addWidget(button);
    button->show();
    connect(button, &QPushButton::clicked, this, [this, new_answers] {
        answers = new_answers;
        Q_EMIT answers_changed();
    });
}

} // namespace takt::ui
