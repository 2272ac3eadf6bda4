#include "engine/io/model_file.hpp"
#include "tests/support/test.hpp"
#include "tests/ui/studies/results_window.hpp"
#include "ui/charts/plot.hpp"
#include "ui/panels/inspector.hpp"
#include "ui/watching/watched_run.hpp"

namespace takt::test {

class CostsTest : public QObject, ResultsWindow {
    Q_OBJECT

private Q_SLOTS:
    void init() { show_window(); }
    void cleanup() { window_.reset(); }

    void costs_are_listed_by_cause_and_for_each_entity() {
        Model model = load_model(TAKT_SOURCE_DIR "/tests/cases/stocks/costs.takt");
        model.currency = "€";
        open(model, "show_costs");
        QTRY_VERIFY(has_results());
        // Two leave. The desk is on duty for 10 at 2, and charges 1 each; one waits 4 at 0.5.
        const QString table = table_text("causes");
        for (const char* line :
             {"All\t24 €\t12 €\t100 %", "Cost of duty\t20 €\t10 €\t83.3 %", "Cost of stays\t2 €\t1 €"})
            QVERIFY2(table.contains(QString::fromUtf8(line)), qPrintable(table));
        QVERIFY(exported().contains("Desk,cost,22,"));
    }

    void one_click_charts_the_sawtooth() {
        window_->document().reset(load_model(TAKT_SOURCE_DIR "/tests/cases/stocks/backorders.takt"));
        window_->document().select({.blocks = {"Steel"}});
        window_->inspector().widget()->findChild<QPushButton*>("chart stock")->click();
        const auto& run = *window_->findChild<ui::WatchedRun*>();
        QTRY_VERIFY(run.is_live() && run.frame().over && run.details().curves.size() == 2 &&
                    run.details().now == to_ticks(20));
        std::vector<double> levels;
        for (const auto& step : run.details().curves.front().steps)
            if (levels.empty() || levels.back() != step.length)
                levels.push_back(step.length);
        QCOMPARE(levels, (std::vector<double>{5, 2, 0, 4}));
    }
};

TAKT_TEST(CostsTest)

} // namespace takt::test

#include "costs_test.moc"
