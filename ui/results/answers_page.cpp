#include "ui/results/answers_page.hpp"

#include "ui/answers/live_status.hpp"
#include "ui/charts/titled_plot.hpp"
#include "ui/studies/parts.hpp"

#include <QBoxLayout>
#include <QComboBox>
#include <QLabel>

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

void AnswersPage::lay_out_chart(QComboBox* chooser, TitledPlot* plot) {
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(12);
    layout->addLayout(row_of({chooser, nullptr}));
    layout->addWidget(plot, 1);
    layout->addWidget(remark());
    fade_with_results(&plot->plot());
    connect(chooser, &QComboBox::currentIndexChanged, this, &AnswersPage::show_answers);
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
