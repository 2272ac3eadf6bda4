#include "ui/results/install.hpp"

#include "ui/answers/live_status.hpp"
#include "ui/results/figures_page.hpp"
#include "ui/results/replications_bar.hpp"
#include "ui/results/results_view.hpp"
#include "ui/results/workbook_export.hpp"
#include "ui/studies/compare_page.hpp"
#include "ui/studies/periods_page.hpp"
#include "ui/studies/samples_page.hpp"
#include "ui/studies/search_page.hpp"
#include "ui/studies/warmup_page.hpp"

#include <QAction>
#include <QMenu>

namespace takt::ui {

void install_results(MainWindow& window) {
    using Menu = MainWindow::Menu;
    auto* live = new LiveAnswers(window.document(), &window);
    show_on_canvas(*live, window.canvas());
    QObject::connect(&live->job(), &Job::failed, &window, &MainWindow::note_fault);

    auto* view = new ResultsView(window);
    window.add_widget(MainWindow::Slot::results, view);
    const auto add = [&](StudyPage* page, const QString& title, const QString& question, const QString& name,
                         const QKeySequence& keys = {}) {
        view->add_page(page, title, question);
        window.add_action(Menu::study, name, title, keys, [view, page] { view->open(page); });
    };

    view->add_section("This design");
    add(new FiguresPage(window, *live), "All figures", "What are the figures, and what does theory say?",
        "show_answers", {"Ctrl+Shift+A"});
    add(new PeriodsPage(window), "By period", "How does a figure change from one period to the next?", "show_periods",
        {"Ctrl+Shift+P"});
    add(new SamplesPage(window), "Samples", "How many wait at each queue, at regular times of one run?", "show_samples",
        {"Ctrl+Shift+Q"});
    add(new WarmupPage(window), "Warm-up", "How long does the model take to fill up?", "show_warmup", {"Ctrl+Shift+U"});

    view->add_section("What if");
    window.menu(Menu::study).addSeparator();
    auto* scenarios = new ScenariosPage(window);
    auto* sweep = new SweepPage(window);
    view->add_page(scenarios, "Compare", "Which of these scenarios is better?");
    window.add_action(Menu::study, "show_compare", "Compare", {"Ctrl+K"}, [=, &window] {
        view->open(window.document().model().scenarios.empty() ? static_cast<StudyPage*>(sweep) : scenarios);
    });
    add(sweep, "Sweep", "How does a figure follow a setting?", "show_sweep");
    add(new SearchPage(window), "Search", "Which values are best?", "show_search", {"Ctrl+Shift+K"});

    window.menu(Menu::study).addSeparator();
    add_replications_bar(window, *live);
    new WorkbookExport(window, *live);
    QAction* toggle = window.add_action(Menu::study, "live_answers", "&Live answers", {"Ctrl+Shift+L"},
                                        [live] { live->set_on(!live->is_on()); });
    toggle->setCheckable(true);
    toggle->setChecked(live->is_on());
}

} // namespace takt::ui
