#include "ui/results/install.hpp"

#include "engine/import/gpss/report.hpp"
#include "ui/answers/live_status.hpp"
#include "ui/answers/result_charts.hpp"
#include "ui/publishing/report_export.hpp"
#include "ui/results/charts_page.hpp"
#include "ui/results/costs_page.hpp"
#include "ui/results/figures_page.hpp"
#include "ui/results/gpss_page.hpp"
#include "ui/results/oee_page.hpp"
#include "ui/results/overview_page.hpp"
#include "ui/results/replications_bar.hpp"
#include "ui/results/saved_studies.hpp"
#include "ui/results/workbook_export.hpp"
#include "ui/studies/compare_page.hpp"
#include "ui/studies/matters_page.hpp"
#include "ui/studies/periods_page.hpp"
#include "ui/studies/samples_page.hpp"
#include "ui/studies/search_page.hpp"
#include "ui/studies/warmup_page.hpp"

#include <QAction>
#include <QMenu>

namespace takt::ui {
namespace {

/// Only a model with GPSS's measures has this page.
void add_gpss_page(MainWindow& window, ResultsView& view, LiveAnswers& live) {
    auto* page = new GpssPage(window, live);
    view.add_page(page, "GPSS report", "What would GPSS say of the facilities, storages, queues and tables?");
    QAction* show =
        window.add_action(MainWindow::Menu::study, "show_gpss", "GPSS report", {}, [&view, page] { view.open(page); });
    const auto follow = [&window, &view, page, show] {
        show->setVisible(!gpss::report_tables(window.document().model()).empty());
        view.set_listed(page, show->isVisible());
    };
    QObject::connect(&window.document(), &Document::changed, page, follow);
    follow();
}

} // namespace

void install_results(MainWindow& window) {
    using Menu = MainWindow::Menu;
    auto* live = new LiveAnswers(window.document(), &window);
    show_on_canvas(*live, window.canvas());
    QObject::connect(&live->job(), &Job::failed, &window, &MainWindow::note_fault);

    auto* view = new ResultsView(window);
    window.add_widget(MainWindow::Slot::results, view);
    const auto add = [&](StudyPage* page, const QString& title, const QString& question, const QString& name,
                         const QKeySequence& keys = {}, QWidget* extra = nullptr) {
        view->add_page(page, title, question, extra);
        window.add_action(Menu::study, name, title, keys, [view, page] { view->open(page); });
    };

    view->add_section("This design");
    auto* matters = new MattersPage(window);
    auto* overview = new OverviewPage(window, *live, *matters);
    auto* figures = new FiguresPage(window, *live);
    auto* levels = new ChartsPage(window, *live, ChartsPage::Subject::levels);
    auto* distributions = new ChartsPage(window, *live, ChartsPage::Subject::distributions);
    view->add_bare_page(overview, "Overview");
    window.add_action(Menu::study, "show_overview", "Overview", {"Ctrl+Shift+O"}, [=] { view->open(overview); });
    add_gpss_page(window, *view, *live);
    add(figures, "All figures", "What are the figures, and what does theory say?", "show_answers", {"Ctrl+Shift+A"});
    add(levels, "Over time", "How does a queue, a stock, a resource or a variable rise and fall?", "show_levels");
    add(distributions, "Distributions", "How long are the short and the long waits, flow times and records?",
        "show_distributions");
    add(new OeePage(window, *live), "OEE",
        "How much of a machine's time goes into good work, and where is the rest lost?", "show_oee");
    add(new CostsPage(window, *live), "Costs", "What does a run cost, what for, and how much for each entity?",
        "show_costs");
    const auto open_chart = [=](const Row& figure) {
        if (const std::optional<Row> row = live->fresh() ? charted_row(live->fresh()->summary, figure) : std::nullopt) {
            ChartsPage* page = live->fresh()->summary.levels.contains(*row) ? levels : distributions;
            view->open(page);
            page->choose(*row);
        }
    };
    QObject::connect(
        &window.document(), &Document::selection_changed, distributions, [=, &document = window.document()] {
            for (const int record : document.selection().records)
                distributions->choose({document.flat_name(document.model().records[record].name), "", "mean"});
        });
    QObject::connect(overview, &OverviewPage::chart_wanted, view, open_chart);
    QObject::connect(figures, &FiguresPage::chart_wanted, view, open_chart);
    add(new PeriodsPage(window), "By period", "How does a figure change from one period to the next?", "show_periods",
        {"Ctrl+Shift+P"});
    add(new SamplesPage(window), "Samples", "How many wait at each queue, at regular times of one run?", "show_samples",
        {"Ctrl+Shift+Q"});
    add(new WarmupPage(window), "Warm-up", "How long does the model take to fill up?", "show_warmup", {"Ctrl+Shift+U"});

    view->add_section("What if");
    window.menu(Menu::study).addSeparator();
    using enum Study::Kind;
    auto* saved = new SavedStudies(window, *view);
    add(matters, "What matters", "Which settings change a figure most?", "show_matters", {},
        saved->serve(matters, [](const Study& study) { return study.kind == sensitivity; }));
    auto* scenarios = new ScenariosPage(window);
    auto* sweep = new SweepPage(window);
    view->add_page(
        scenarios, "Compare", "Which of these scenarios is better?",
        saved->serve(scenarios, [](const Study& study) { return study.kind == compare && study.vary.empty(); }));
    window.add_action(Menu::study, "show_compare", "Compare", {"Ctrl+K"}, [=, &window] {
        view->open(window.document().whole().scenarios.empty() ? static_cast<StudyPage*>(sweep) : scenarios);
    });
    add(sweep, "Sweep", "How does a figure follow a setting?", "show_sweep", {},
        saved->serve(sweep, [](const Study& study) { return study.kind == compare && !study.vary.empty(); }));
    auto* searching = new SearchPage(window);
    add(searching, "Search", "Which values are best?", "show_search", {"Ctrl+Shift+K"},
        saved->serve(searching, [](const Study& study) { return study.kind == Study::Kind::search; }));

    window.menu(Menu::study).addSeparator();
    add_replications_bar(window, *live);
    new WorkbookExport(window, *live);
    new ReportExport(window, *live);
    QAction* toggle = window.add_action(Menu::study, "live_answers", "&Live answers", {"Ctrl+Shift+L"},
                                        [live] { live->set_on(!live->is_on()); });
    toggle->setCheckable(true);
    toggle->setChecked(live->is_on());
}

} // namespace takt::ui
