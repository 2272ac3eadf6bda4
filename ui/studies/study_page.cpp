#include "ui/studies/study_page.hpp"

#include "engine/study/wording.hpp"
#include "ui/style/text.hpp"

#include <QGraphicsOpacityEffect>
#include <QGraphicsView>
#include <QLabel>
#include <QPushButton>

namespace takt::ui {

StudyPage::StudyPage(MainWindow& window, QString file_name)
    : window_(window), file_name_(std::move(file_name)), remark_(plain_label({}, "muted")) {
    remark_->setParent(this);
    remark_->setObjectName("remark");
    remark_->setWordWrap(true);
    remark_->setTextInteractionFlags(Qt::TextSelectableByMouse);
    connect(&document(), &Document::changed, this, [this](Document::Change change) {
        if (change == Document::Change::layout)
            return;
        job_.abandon();
        is_behind_ = true;
        if (change == Document::Change::replaced) {
            set_state(State::empty);
            forget();
        } else if (state_ != State::empty) {
            set_state(State::stale);
        }
        say(state_ == State::stale ? "The model has changed since these results." : "");
    });
    connect(&document(), &Document::checked, this, &StudyPage::catch_up);
    connect(&job_, &Job::failed, this, [this](const QString& message, const std::vector<std::string>& blocks) {
        if (state_ == State::fresh)
            set_state(State::stale);
        say(message, "error");
        if (!blocks.empty())
            window_.canvas().reveal(blocks);
    });
}

void StudyPage::start(const std::function<Job::Work(const SharedPlan&)>& prepare) {
    const Compiled& compiled = document().check_now();
    try {
        if (model().blocks.empty())
            throw InputError("Build or open a model first.");
        if (!compiled.plan) {
            const auto error = std::ranges::find(compiled.problems, Problem::Severity::error, &Problem::severity);
            throw InputError("The model cannot run yet. " + error->text());
        }
        Job::Work work = prepare(compiled.plan);
        if (state_ == State::fresh)
            set_state(State::stale);
        say({});
        job_.start(std::move(work));
    } catch (const InputError& error) {
        say(error.what(), "error");
    }
}

void StudyPage::show_results(const QString& remark) {
    say(remark);
    set_state(State::fresh);
}

void StudyPage::say(const QString& text, const char* look) {
    constexpr int longest = 400;
    remark_->setText(text.size() > longest ? text.left(longest) + "…" : text);
    set_look(*remark_, look ? look : remark_look_);
}

void StudyPage::fade_with_results(QWidget* widget) {
    auto* fade = new QGraphicsOpacityEffect(widget);
    fade->setOpacity(0.35);
    fade->setEnabled(false);
    // A chart paints its viewport past any effect on the whole.
    auto* chart = qobject_cast<QGraphicsView*>(widget);
    (chart ? chart->viewport() : widget)->setGraphicsEffect(fade);
    fades_ << fade;
}

QPushButton* StudyPage::button(const QString& name, const QString& text, const std::function<void()>& act,
                               const char* look) {
    auto* made = new QPushButton(text, this);
    made->setObjectName(name);
    set_look(*made, look);
    connect(made, &QPushButton::clicked, this, act);
    return made;
}

LineField* StudyPage::run_field(const QString& name, const QString& label, std::string RunSettings::* setting) {
    auto* field = new LineField;
    field->setObjectName(name);
    field->setAccessibleName(label);
    field->setFixedWidth(110);
    const auto follow = [this, field, setting] {
        const std::string& text = model().run.*setting;
        field->setText(qt(text));
        field->set_suffix(text.empty() || parse_number<double>(text) ? qt(symbol(model().unit)) : "");
    };
    connect(&document(), &Document::changed, field, follow);
    follow();
    connect(field, &QLineEdit::editingFinished, this, [this, field, setting] {
        if (field->isModified())
            document().edit_whole("Change the run settings",
                                  [&](Model& model) { model.run.*setting = field->text().trimmed().toStdString(); });
    });
    return field;
}

void StudyPage::set_state(State state) {
    state_ = state;
    for (QGraphicsEffect* fade : fades_)
        fade->setEnabled(state == State::stale);
    Q_EMIT results_changed();
}

void StudyPage::showEvent(QShowEvent* event) {
    QWidget::showEvent(event);
    catch_up();
}

void StudyPage::catch_up() {
    if (isVisible() && document().is_checked() && std::exchange(is_behind_, false))
        follow_model();
}

} // namespace takt::ui
