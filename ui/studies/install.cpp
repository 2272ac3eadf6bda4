#include "ui/studies/install.hpp"

#include "ui/studies/answers_page.hpp"
#include "ui/studies/compare_page.hpp"
#include "ui/studies/live_status.hpp"
#include "ui/studies/periods_page.hpp"
#include "ui/studies/samples_page.hpp"
#include "ui/studies/search_page.hpp"
#include "ui/studies/studies_tab.hpp"
#include "ui/studies/warmup_page.hpp"

#include <QAction>
#include <QMenu>

namespace takt::ui {

void install_studies(MainWindow& window) {
    auto* live = new LiveAnswers(window.document(), &window);
    show_on_canvas(*live, window.canvas());
    QObject::connect(&live->job(), &Job::failed, &window, &MainWindow::note_fault);

    auto* tab = new StudiesTab(window);
    window.add_tab(tab, "Studies", 50);
    const auto add = [&](StudyPage* page, const QString& title, const QString& name, const QString& entry,
                         const QKeySequence& keys) {
        tab->add_page(page, title);
        return window.add_action(MainWindow::Menu::study, name, entry, keys, [tab, page] { tab->open(page); });
    };
    add(new AnswersPage(window, *live), "Answers", "show_answers", "&Answers and theory", {"Ctrl+Shift+A"});
    QAction* compare = add(new ComparePage(window), "Compare", "show_compare", "&Compare scenarios…", {"Ctrl+K"});
    add(new SearchPage(window), "Search", "show_search", "&Search for the best…", {"Ctrl+Shift+K"});
    add(new PeriodsPage(window), "By period", "show_periods", "Report by &period", {"Ctrl+Shift+P"});
    add(new SamplesPage(window), "Samples", "show_samples", "Sampled &queue lengths", {"Ctrl+Shift+Q"});
    add(new WarmupPage(window), "Warm-up", "show_warmup", "Find the &warm-up", {"Ctrl+Shift+U"});
    compare->setIconText("Compare…");
    window.add_button(MainWindow::Slot::toolbar_right, compare);

    window.menu(MainWindow::Menu::study).addSeparator();
    QAction* toggle = window.add_action(MainWindow::Menu::study, "live_answers", "&Live answers", {"Ctrl+Shift+L"},
                                        [live] { live->set_on(!live->is_on()); });
    toggle->setCheckable(true);
    toggle->setChecked(live->is_on());
}

} // namespace takt::ui
