#include "tests/support/workbook.hpp"
#include "tests/ui/studies/results_window.hpp"
#include "ui/results/workbook_export.hpp"

#include <QMessageBox>
#include <QSignalSpy>

namespace takt::test {

class WorkbookExportTest : public QObject, ResultsWindow {
    Q_OBJECT

    ui::WorkbookExport& exporter() { return *window_->findChild<ui::WorkbookExport*>(); }

    StoredWorkbook workbook() {
        exporter().export_to(path_);
        QSignalSpy(&exporter(), &ui::Export::exported).wait(30000);
        return StoredWorkbook(path_);
    }

    QTemporaryDir folder_;
    QString path_ = folder_.filePath("results.xlsx");

private Q_SLOTS:
    void init() { show_window(); }
    void cleanup() { window_.reset(); }

    void it_has_the_figures_that_the_window_shows() {
        open(example("barbershop"), "show_answers");
        QTRY_VERIFY(is_answered());
        const Estimate shown = live().fresh()->summary[{"Chairs", "", "wait_mean"}];
        for (const bool is_live : {true, false}) {
            live().set_on(is_live);
            QTRY_VERIFY(!is_live || is_answered());
            const auto wait = workbook().row("Summary", {{"block", "Chairs"}, {"statistic", "wait_mean"}});
            QCOMPARE(wait["mean"].toDouble(), shown.mean);
            QCOMPARE(wait["half_width"].toDouble(), shown.half_width);
            QCOMPARE(wait["replications"].toInt(), shown.replications);
        }
    }

    void it_has_the_studies_of_the_present_model_only() {
        Model model = three_at_once();
        model.scenarios = {{"Two", Table{{"Desk.servers", 2}}}};
        open(model, "show_compare");
        QTRY_VERIFY(has_results());
        QVERIFY(!workbook().row("Comparison", {{"Desk.servers", 2.0}, {"Line.wait_max (min)", 4.0}}).isEmpty());
        trigger("show_answers");
        set("Desk.time", "3");
        const StoredWorkbook later = workbook();
        QVERIFY(!later.names.contains("Comparison"));
        QVERIFY(!later.row("Summary", {{"statistic", "wait_max"}, {"mean", 6.0}}).isEmpty());
    }

    void it_does_not_replace_the_models_data() {
        Model model = three_at_once();
        const std::string data = folder_.filePath("work.csv").toStdString();
        write_file(data, "work\n4\n");
        model.folder = folder_.path().toStdString();
        apply_setting(model, "Desk.time", "sample(\"work.csv\", \"work\")");
        open(model, "show_answers");
        exporter().export_to(data.c_str());
        QTRY_VERIFY(window_->findChild<QMessageBox*>());
        QCOMPARE(read_file(data, 100), "work\n4\n");
    }
};

TAKT_TEST(WorkbookExportTest)

} // namespace takt::test

#include "workbook_export_test.moc"
