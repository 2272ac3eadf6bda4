#include "ui/floor/floor_figures.hpp"

#include "engine/study/wording.hpp"
#include "ui/answers/headlines.hpp"
#include "ui/answers/live_status.hpp"
#include "ui/style/text.hpp"

#include <QEvent>

namespace takt::ui {
namespace {

/// As labels and values: all the travel in a run, and the headlines that a layout may change.
std::vector<std::pair<QString, QString>> floor_figures(const Answers& answers, const Shown& shown) {
    constexpr std::size_t most = 3;
    std::vector<std::pair<QString, QString>> figures;
    double metres = 0;
    for (const Entry& resource : answers.summary.outline().model.resources)
        if (const double distance = answers.summary[{resource.name, "", "distance"}].mean; distance > 0)
            metres += distance;
    if (metres > 0)
        figures.emplace_back(
            "Travel", qt(metres < 2000 ? with_decimals(metres, 0) + " m" : with_decimals(metres / 1000, 1) + " km"));
    for (const Headline& headline : headlines_of(answers, shown)) {
        const qsizetype rate = headline.interval.indexOf("per");
        if (figures.size() < most)
            figures.emplace_back(headline.label,
                                 rate < 0 ? headline.value : headline.value + ' ' + headline.interval.mid(rate));
    }
    return figures;
}

QString figures_line(const Answers& answers, const Answers* before, const Shown& shown) {
    QHash<QString, QString> earlier;
    if (before)
        for (const auto& [label, value] : floor_figures(*before, shown))
            earlier[label] = value;
    QStringList parts;
    for (const auto& [label, value] : floor_figures(answers, shown)) {
        const QString was = earlier.value(label, value);
        parts << label + ": " + value + (was == value ? QString() : " (was " + was.section(" per", 0, 0) + ')');
    }
    return parts.join("  ·  ");
}

} // namespace

FloorFigures::FloorFigures(FloorView& view, LiveAnswers& live, const Canvas& canvas)
    : QObject(&live), view_(view), live_(live), canvas_(canvas) {
    Document& document = view.document();
    connect(&live, &LiveAnswers::changed, this, &FloorFigures::follow_answers);
    connect(&view, &FloorView::layers_changed, this, &FloorFigures::follow_traffic);
    connect(&document, &Document::changed, this, [this](Document::Change change) {
        if (change != Document::Change::layout)
            counter_.abandon();
        if (change == Document::Change::replaced)
            whole_ = before_ = nullptr;
    });
    // A whole drag is one step, so it is compared with where it began.
    connect(&document.history(), &QUndoStack::indexChanged, this, [this](int step) {
        if (std::exchange(step_, step) != step && live_.is_stale())
            before_ = whole_;
    });
    view.installEventFilter(this);
}

bool FloorFigures::eventFilter(QObject*, QEvent* event) {
    if (event->type() == QEvent::Show)
        follow_answers();
    return false;
}

void FloorFigures::follow_answers() {
    if (live_.fresh() && !live_.fresh()->summary.partial)
        whole_ = live_.answers();
    if (!view_.isVisible())
        return;
    view_.set_figures(canvas_.marks(), live_.fault());
    LiveStatus status = status_of(live_);
    const Answers* answers = live_.answers().get();
    if (answers && answers->summary.replications > 0 && status.dot != Role::warning && status.dot != Role::danger) {
        // Figures of fewer replications would differ from the earlier ones by chance.
        const bool is_whole = answers == whole_.get() && !live_.is_stale();
        const QString line = figures_line(*answers, is_whole ? before_.get() : nullptr, view_.document().model().shown);
        status.text = is_whole && !line.isEmpty() ? line : line + "  ·  " + status.text;
    }
    view_.set_status(status.text, status.dot);
    follow_traffic();
}

void FloorFigures::follow_traffic() {
    const SharedPlan plan = view_.document().compiled().plan;
    if (!live_.fresh() || !plan || plan == counted_.lock() || !view_.shows(FloorView::Layer::traffic))
        return;
    counted_ = plan;
    counter_.start(
        [this, plan](Crew& crew, const Job::Deliver& deliver) {
            deliver([this, counts = count_traffic(crew, plan)] { view_.set_traffic(counts); });
        },
        1);
}

} // namespace takt::ui
