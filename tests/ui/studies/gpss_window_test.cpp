#include "tests/data/files.hpp"
#include "tests/ui/studies/results_window.hpp"

#include <QDialog>
#include <QDropEvent>
#include <QLineEdit>
#include <QMessageBox>
#include <QMimeData>

using namespace takt;
using namespace takt::test;

class GpssWindowTest : public QObject, ResultsWindow {
    Q_OBJECT

    /// Three come at once and take 4 each.
    static constexpr std::string_view three_clients =
        "GENERATE ,,,3\nQUEUE Line\nSEIZE Desk\nDEPART Line\nADVANCE 4\nRELEASE Desk\nTERMINATE\n";

    void drop(std::string_view program) {
        QMimeData data;
        data.setUrls({QUrl::fromLocalFile(file_with(program, "LAB.GPS").c_str())});
        QDragEnterEvent enter({300, 200}, Qt::CopyAction, &data, Qt::LeftButton, {});
        QDropEvent release({300, 200}, Qt::CopyAction, &data, Qt::LeftButton, {});
        QCoreApplication::sendEvent(&window_->canvas(), &enter);
        QCoreApplication::sendEvent(&window_->canvas(), &release);
    }

private Q_SLOTS:
    void init() { show_window(); }
    void cleanup() { window_.reset(); }

    void a_dropped_program_is_given_an_end_and_reports_as_gpss_does() {
        QVERIFY(!window_->findChild<QAction*>("show_gpss")->isVisible());
        drop(three_clients);
        QTRY_VERIFY(window_->findChild<QDialog*>("gpss preview"));
        auto& dialog = *window_->findChild<QDialog*>("gpss preview");
        QVERIFY(!dialog.findChild<QPushButton*>("accept")->isEnabled());
        dialog.findChild<QLineEdit*>("end")->setText("16");
        dialog.findChild<QPushButton*>("accept")->click();
        QCOMPARE(model().blocks.size(), 4U);
        trigger("show_gpss");
        QTRY_VERIFY_WITH_TIMEOUT(has_results(), 30'000);
        VERIFY_SAYS(table_text("Facility"), "DESK\t3\t0.75\t4\n");
        VERIFY_SAYS(table_text("Queue"), "LINE\t2\t3\t1\t0.75\t4\t6\n");
        VERIFY_SAYS(exported(), "Facility,DESK,Utilization,0.75");
    }

    void a_refusal_names_the_line_and_leaves_the_model() {
        window_->open(file_with(std::string(three_clients) + "PLUS Go()", "lab.gps").c_str());
        QTRY_VERIFY(window_->findChild<QMessageBox*>());
        VERIFY_SAYS(window_->findChild<QMessageBox*>()->text(), "lab.gps, line 8");
        QVERIFY(model().blocks.empty());
    }
};

TAKT_TEST(GpssWindowTest)
#include "gpss_window_test.moc"
