#include "tests/support/test.hpp"
#include "ui/dialogs/decimal_choice.hpp"
#include "ui/report/figures.hpp"
#include "ui/report/report_model.hpp"
#include "ui/report/table_view.hpp"

#include <QAbstractItemModelTester>
#include <QMenu>
#include <QProcess>

#include <cmath>

using namespace takt;
using namespace takt::ui;

class ReportTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void figures_are_rounded_to_their_intervals() {
        const auto text = [](const char* statistic, double mean, double half_width) {
            return figure_text({"B", "", statistic}, mean, half_width, TimeUnit::minute);
        };
        QCOMPARE(text("wait_mean", 31.2749, 2.31), "31 ± 2 min");
        QCOMPARE(text("wait_mean", 1.9372, 0.1149), "1.94 ± 0.11 min");
        QCOMPARE(text("wait_mean", 12345.6, 432), "12300 ± 400 min");
        QCOMPARE(text("utilization", 0.75321, 0.0042), "75.3 ± 0.4 %");
        QCOMPARE(text("utilization", 0.75321, NAN), "75.3 %");
        QCOMPARE(text("throughput", 0.055512, NAN), "0.05551 per min");
        QCOMPARE(text("entered", 1234567, 0), "1234567");
        QCOMPARE(text("end_time", 480, 1e-14), "480 min");
        QCOMPARE(text("profit", -0.001, 0.3), "0.0 ± 0.3");
        QCOMPARE(text("wait_mean", NAN, NAN), "–");
    }

    void times_read_like_a_clock() {
        QCOMPARE(clock_text(to_ticks(312), TimeUnit::minute), "05:12");
        QCOMPARE(clock_text(to_ticks(31.5025), TimeUnit::hour), "Day 2 07:30:09");
        QCOMPARE(clock_text(to_ticks(90.25), TimeUnit::second), "90.25 s");
        QCOMPARE(running_clock_text(to_ticks(312.9), TimeUnit::minute), "Day 1 05:12");
        QCOMPARE(running_clock_text(to_ticks(4e9), TimeUnit::day), "Day 4000000001 00:00");
        QCOMPARE(clock_step(47, TimeUnit::minute), 60.0);
        QCOMPARE(clock_step(30, TimeUnit::hour), 48.0);
    }

    void the_table_sorts_by_value_and_copies_as_text() {
        ReportModel model;
        const QAbstractItemModelTester tester(&model);
        TableView view;
        view.setModel(&model);
        view.hideColumn(ReportModel::meaning);
        const std::vector<Row> rows{{"=1+1", "", "wait_mean"}, {"a\tb", "Gear", "wait_mean"}, {"", "", "profit"}};
        model.show(rows, {1, 2, 3}, TimeUnit::hour);
        model.show(rows, {10, 9, -5}, TimeUnit::hour);
        view.sortByColumn(ReportModel::value, Qt::AscendingOrder);
        QCOMPARE(view.as_text(), "Block\tType\tStatistic\tValue\tUnit\n"
                                 "Whole model\t\tprofit\t-5\t\n"
                                 "a b\tGear\tMean wait\t9\th\n"
                                 "'=1+1\t\tMean wait\t10\th\n");
        view.selectRow(1);
        QCOMPARE(view.as_text().count('\n'), 2);
        view.filter("PROF");
        QCOMPARE(view.source_row(view.model()->index(0, 0)), 2);
    }

    /// Starts itself in another process, since Qt reads the locale only once.
    void copied_figures_have_the_decimal_mark_of_the_locale_or_the_chosen_one() {
        if (qgetenv("LC_ALL") != "de_DE.UTF-8") {
            QCOMPARE(QProcess::execute("env", {"LC_ALL=de_DE.UTF-8", QCoreApplication::applicationFilePath(),
                                               "ReportTest", QTest::currentTestFunction()}),
                     0);
            return;
        }
        ReportModel model;
        TableView view;
        view.setModel(&model);
        model.show({{"2.1 Mill", "", "wait_mean"}}, {1.234}, TimeUnit::hour);
        QVERIFY(view.as_text().contains("\n2.1 Mill\t\tMean wait\t1,234\t"));
        QMenu menu;
        add_decimal_choice(menu);
        menu.findChild<QMenu*>()->actions()[1]->trigger();
        QVERIFY(view.as_text().contains("\t1.234\t"));
        menu.findChild<QMenu*>()->actions()[0]->trigger();
        QVERIFY(view.as_text().contains("\t1,234\t"));
    }
};

TAKT_TEST(ReportTest)
#include "report_test.moc"
