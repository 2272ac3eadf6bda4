#include "ui/results/answers_page.hpp"

#include "ui/answers/live_status.hpp"

namespace takt::ui {

AnswersPage::AnswersPage(MainWindow& window, LiveAnswers& live, QString file_name)
    : StudyPage(window, std::move(file_name)), live_(live) {
    connect(&live, &LiveAnswers::changed, this, &AnswersPage::show_answers);
    connect(&live.job(), &Job::progressed, this, [this] {
        if (!live_.fresh())
            show_answers();
    });
    connect(&Theme::instance(), &Theme::changed, this, [this] {
        if (isVisible())
            draw();
    });
}

void AnswersPage::showEvent(QShowEvent* event) {
    StudyPage::showEvent(event);
    show_answers();
}

void AnswersPage::show_answers() {
    if (!isVisible())
        return;
    if (live_.fresh()) {
        answers_ = live_.answers();
        return show_results(draw());
    }
    if (!live_.answers()) {
        answers_.reset();
        draw();
    }
    if (!live_.fault().isEmpty())
        say(live_.fault(), "error");
    else if (model().blocks.empty())
        say("Build or open a model, and its results appear here.");
    else
        say(live_.is_on() ? status_of(live_).text : "Live answers are turned off in the Study menu.");
    Q_EMIT results_changed();
}

} // namespace takt::ui
