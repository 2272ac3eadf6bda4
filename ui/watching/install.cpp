#include "ui/watching/install.hpp"

#include "ui/watching/chart_choice.hpp"
#include "ui/watching/chart_page.hpp"
#include "ui/watching/controls.hpp"
#include "ui/watching/entity_card.hpp"
#include "ui/watching/events_page.hpp"
#include "ui/watching/export_csv.hpp"
#include "ui/watching/report_page.hpp"
#include "ui/watching/run_charts.hpp"
#include "ui/watching/run_overlay.hpp"
#include "ui/watching/timeline.hpp"

namespace takt::ui {

namespace {

void add_charts(MainWindow& window, WatchedRun& run) {
    const auto add = [&](const QString& title, int rank, Interest::Topic topic, const QString& subject,
                         ChartPage::Draw draw) {
        auto* page = new ChartPage(run, topic, title, "Press Play to see " + subject + ".", std::move(draw));
        window.add_tab(page, title, rank);
        return page;
    };
    using enum Interest::Topic;
    auto* choice = new ChartChoice(window, run);
    window.add_widget(MainWindow::Slot::beside_tabs, choice);
    ChartPage* levels = add("Chart", 10, lengths, "the queues grow and shrink",
                            [&run](const Details& details) { return lengths_chart(details, run.outline()); });
    QObject::connect(&window, &MainWindow::tab_shown, choice,
                     [=](const QWidget* page) { choice->setVisible(page == levels); });
    window.field_hooks().chart_levels = [&window, &run, levels](const std::vector<std::string>& wanted) {
        window.document().edit_whole("Change the chart", [&](Model& model) { model.shown.chart = wanted; });
        window.show_tab(levels);
        if (!run.is_live())
            run.run_to_end();
    };
    Plot& queues = levels->plot();
    ChartPage* gantt = add("Gantt", 20, spells, "what each server and person works on, and when",
                           [&run](const Details& details) { return gantt_chart(details, run.frame(), run.outline()); });

    QObject::connect(&queues, &Plot::zoomed, &run, [&run, &queues] {
        const std::optional<Range>& zoom = queues.zoom();
        run.set_zoom(zoom ? std::optional(Span{to_ticks(zoom->min), to_ticks(zoom->max)}) : std::nullopt);
    });
    QObject::connect(&gantt->plot(), &Plot::bar_clicked, &run,
                     [&run, gantt](std::size_t bar) { run.follow(token_of_bar(gantt->shown(), bar).id); });

    window.add_action(MainWindow::Menu::file, "export_chart", "Export chart…", {}, [&window] {
        QList<Plot*> plots = window.findChildren<Plot*>();
        std::ranges::stable_partition(plots, &Plot::hasFocus);
        for (Plot* plot : plots)
            if (plot->isVisible() && plot->window() == &window && !plot->is_empty())
                return plot->ask_to_export();
        window.show_message("Play the run and open a chart's tab first.");
    });
}

} // namespace

void install_watching(MainWindow& window) {
    // Qt owns all of these: the window its run and its widgets, and the run its controls and its overlay.
    WatchedRun& run = *new WatchedRun(window.document(), &window);
    new Controls(run, window);
    new RunOverlay(run, window.canvas());
    new EntityCard(run, window.canvas(), [&window](const std::string& block) { window.canvas().reveal({block}); });
    window.add_widget(MainWindow::Slot::timeline, new Timeline(run));
    add_charts(window, run);
    window.add_tab(new ReportPage(run), "This run", 45);
    window.add_tab(new EventsPage(run), "Events", 40);
    new CsvExport(window);
}

} // namespace takt::ui
