#include "ui/studies/search_page.hpp"

#include "engine/io/study_sheets.hpp"
#include "engine/study/saved.hpp"
#include "engine/study/wording.hpp"
#include "ui/charts/plot.hpp"
#include "ui/studies/range_editor.hpp"
#include "ui/studies/search_results.hpp"
#include "ui/style/text.hpp"
#include "ui/style/theme.hpp"

#include <QBoxLayout>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>

namespace takt::ui {

SearchPage::SearchPage(MainWindow& window)
    : StudyPage(window, "search.csv"), ranges_(new RangeEditor(document())), direction_(new QComboBox),
      objective_(typing_box("objective", "What to optimize", "A figure or a sum")), constraints_(new LineField),
      verdict_(plain_label({}, "strong")), apply_(button("apply_search", "Apply", [this] { apply(); })),
      traded_(new QComboBox), plot_(new Plot), table_(new ResultTable("Designs that were tried")) {
    ranges_->setFixedWidth(330);
    traded_->setObjectName("traded");
    traded_->setAccessibleName("The constraint that the chart shows");
    plot_->setAccessibleName("Chart of the objective against a constraint");
    direction_->setObjectName("direction");
    direction_->setAccessibleName("Direction");
    direction_->addItems({"Minimize", "Maximize"});
    constraints_->setObjectName("constraints");
    constraints_->setAccessibleName("Constraints");
    constraints_->setPlaceholderText("Optional, such as Calls.within_target >= 0.8");
    constraints_->complete_from(model(), Scope::report);
    constraints_->setToolTip("Join several with \"and\".");
    verdict_->setObjectName("verdict");
    verdict_->setWordWrap(true);
    apply_->setToolTip("Put the best values in the model");
    table_->setObjectName("tried");

    QBoxLayout* asking = row_of({direction_, objective_, plain_label("subject to", "muted"), constraints_,
                                 button("search", "Search", [this] { run_search(); }, "primary")});
    asking->setStretchFactor(objective_, 2);
    asking->setStretchFactor(constraints_, 3);
    auto* showing = new QVBoxLayout;
    showing->setSpacing(8);
    showing->addLayout(row_of({verdict_, apply_}, 0));
    showing->addWidget(traded_, 0, Qt::AlignLeft);
    showing->addWidget(plot_, 3);
    showing->addWidget(table_, 2);
    showing->addWidget(remark());
    auto* below = new QHBoxLayout;
    below->setSpacing(16);
    auto* varying = new QVBoxLayout;
    varying->setSpacing(2);
    varying->addWidget(ranges_, 1);
    QPushButton* share = button("share_total", "Share a total among them", [this] { share_a_total(); }, "link");
    share->setToolTip("The ticked settings must add up to a fixed number, as when 20 buffer places are shared out");
    varying->addWidget(share, 0, Qt::AlignLeft);
    below->addLayout(varying);
    below->addLayout(showing, 2);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(12);
    layout->addLayout(asking);
    layout->addLayout(below, 1);
    fade_with_results(verdict_);
    fade_with_results(plot_);
    fade_with_results(table_);

    connect(this, &StudyPage::results_changed, this, [this] { apply_->setEnabled(is_fresh() && result_.best); });
    connect(traded_, &QComboBox::activated, this, &SearchPage::draw);
    connect(&Theme::instance(), &Theme::changed, this, &SearchPage::draw);
    connect(&job(), &Job::progressed, this, &SearchPage::invite);
    connect(constraints_, &QLineEdit::returnPressed, this, &SearchPage::run_search);
    SearchPage::forget();
}

Sheet SearchPage::sheet() const {
    return search_sheet(goal_, result_);
}

void SearchPage::follow_model() {
    ranges_->follow_model();
    if (const SharedPlan& plan = document().compiled().plan) {
        QStringList figures;
        for (const Entry& parameter : model().parameters)
            figures << qt(row_expression({.statistic = parameter.name}));
        for (const QString& name : ranges_->settings())
            if (!model().parameters.contains(name.toStdString()))
                figures << setting_expression(model(), name.toStdString());
        for (const Row& row : headline_rows(outline(*plan)))
            figures << qt(row_expression(row));
        offer_in(*objective_, figures);
    }
    show_saved();
}

void SearchPage::invite() {
    if (is_fresh() || !result_.tried.empty())
        return;
    verdict_->setText(job().is_running() ? "Searching…" : "Tick what to vary, say what is best, and press Search.");
    set_look(*verdict_, "muted");
}

void SearchPage::forget() {
    ranges_->forget();
    objective_->clearEditText();
    constraints_->clear();
    saved_ = {};
    result_ = {};
    invite();
    apply_->setEnabled(false);
    draw();
}

Study SearchPage::study() const {
    return {.kind = Study::Kind::search,
            .vary = ranges_->ranges(),
            .objective = objective_->currentText().trimmed().toStdString(),
            .maximize = direction_->currentIndex() == 1,
            .constraints = constraints_->text().trimmed().toStdString()};
}

void SearchPage::show_saved() {
    const std::vector<Study>& all = model().studies;
    auto found = std::ranges::find(all, saved_.name.empty() ? unnamed_search : saved_.name, &Study::name);
    if (found == all.end())
        found = std::ranges::find(all, Study::Kind::search, &Study::kind);
    if (found != all.end() && found->kind == Study::Kind::search && *found != saved_)
        open(*found);
}

void SearchPage::open(const Study& study) {
    saved_ = study;
    ranges_->set_ranges(study.vary);
    direction_->setCurrentIndex(saved_.maximize ? 1 : 0);
    objective_->setEditText(qt(saved_.objective));
    constraints_->setText(qt(saved_.constraints));
}

/// Adds the constraint that the ticked settings add up to what they do now, with that number ready to be typed over.
void SearchPage::share_a_total() {
    QStringList terms;
    double total = 0;
    for (const Entry& range : study().vary) {
        terms << setting_expression(model(), range.name);
        total += model_value(model(), qt(range.name)).toDouble();
    }
    if (terms.size() < 2)
        return say("First tick the settings that are to share a total.", "error");
    const QString others = constraints_->text().trimmed();
    const QString sum = (others.isEmpty() ? "" : others + " and ") + terms.join(" + ") + " == ";
    constraints_->setText(sum + QString::number(total, 'g', 12));
    constraints_->setFocus();
    constraints_->setSelection(static_cast<int>(sum.size()), static_cast<int>(constraints_->text().size()));
}

void SearchPage::run_search() {
    start([this](const SharedPlan& plan) -> Job::Work {
        Study wanted = study();
        if (wanted.vary.empty())
            throw InputError("Tick at least one setting to vary.");
        if (wanted.objective.empty())
            throw InputError("Choose or type what to minimize or maximize.");
        const Goal goal = goal_of(wanted);
        // The last question is kept with the model, but never in the place of one that the user has named.
        const auto asks_the_same = [&](Study other) {
            other.name.clear();
            if (std::ranges::is_permutation(other.vary, wanted.vary))
                other.vary = wanted.vary;
            return other == wanted;
        };
        if (std::ranges::none_of(model().studies, asks_the_same)) {
            wanted.name = unnamed_search;
            document().edit_whole("Change the search", [&](Model& model) { save_study(model, saved_ = wanted); });
        }
        return [this, plan, goal](Crew& crew, const Job::Deliver& deliver) {
            const auto pass_on = [&](const SearchResult& result, bool is_final) {
                deliver([this, goal, result, is_final] { take(goal, result, is_final); });
            };
            pass_on(search(crew, outline(*plan).written(), goal,
                           [&](const SearchResult& so_far) { pass_on(so_far, false); }),
                    true);
        };
    });
}

void SearchPage::take(const Goal& goal, const SearchResult& result, bool is_final) {
    goal_ = goal;
    result_ = result;
    QStringList constraints;
    for (const Constraint& constraint : result.constraints)
        constraints << qt(constraint.text);
    const int traded = static_cast<int>(constraints.indexOf(traded_->currentText()));
    offer_in(*traded_, constraints);
    traded_->setCurrentIndex(std::max(traded, 0));
    draw();
    verdict_->setText(qt(is_final ? search_verdict(result) : best_so_far(result)));
    set_look(*verdict_, "strong");
    show_results(qt("Tried " + counted(std::ssize(result.tried), "design") + " with " +
                    counted(result.replications, "replication") + (is_final ? "." : " so far.")));
}

void SearchPage::draw() {
    const bool has_designs = !result_.tried.empty();
    traded_->setVisible(result_.constraints.size() > 1);
    table_->setVisible(has_designs);
    apply_->setVisible(has_designs);
    if (!has_designs)
        return plot_->set({.placeholder = "The designs that are tried will show here."});
    plot_->set(trade_chart(goal_, result_, std::max(traded_->currentIndex(), 0), model()));
    list_in(*table_, model(), goal_, result_);
}

void SearchPage::apply() {
    const Table best = result_.best->settings;
    document().edit_whole("Apply the search's result", [&](Model& model) { model = with_settings(model, best); });
    say("The model now has " + qt(settings_text(best)) + '.');
}

} // namespace takt::ui
