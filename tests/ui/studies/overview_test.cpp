#include "engine/study/wording.hpp"
#include "tests/ui/studies/results_window.hpp"
#include "ui/answers/live_status.hpp"
#include "ui/charts/plot.hpp"
#include "ui/results/headline_card.hpp"
#include "ui/results/replications_bar.hpp"
#include "ui/window/progress.hpp"

#include <QInputDialog>
#include <QLabel>
#include <QLineEdit>
#include <QMenu>

using namespace takt;
using namespace takt::test;
using namespace takt::ui;

class OverviewTest : public QObject, ResultsWindow {
    Q_OBJECT

    HeadlineCard& card(int place) {
        return *static_cast<HeadlineCard*>(view().findChildren<QAbstractButton*>("headline")[place]);
    }
    QString said(int place) {
        return card(place).accessibleName().trimmed() + " | " + card(place).accessibleDescription();
    }

    void pick_from_menu(int place, const QString& entry) {
        card(place).click();
        QMenu* menu = view().findChildren<QMenu*>().back();
        menu->hide();
        for (QAction* action : menu->actions())
            if (action->text().startsWith(entry))
                action->trigger();
    }

private Q_SLOTS:
    void init() { show_window(); }
    void cleanup() { window_.reset(); }

    void the_overview_says_what_a_model_comes_to() {
        open(with_settings(three_at_once(), {{"Out.target_time", 10}}), "results view");
        QTRY_VERIFY(is_answered());
        QCOMPARE(shown<QLabel>("remark").text(),
                 "Desk is busy 100 % of the time. Waiting takes 50 % of the time inside, all of that at Line.");
        QCOMPARE(said(0), "Out: Within target: 66.7 % | target: 10 min");
        QCOMPARE(said(1), "Mean flow time: 8 min | 95 % within 12 min");
        QCOMPARE(said(3), "Out: Throughput: 15 per h | 3 in a run");
        QCOMPARE(shown<Plot>("stations").content().bars.at(0).to, 100);

        const PlotSeries& inside = shown<Plot>("level").content().series.at(0);
        for (const QPointF point : inside.points)
            QCOMPARE(point.y(), 3 - std::floor(point.x() / 4 + 1e-9));

        // The flow times are 4, 8 and 12, so a third lies beyond the target.
        const auto area = [&](std::size_t series) {
            double percent = 0;
            for (const QPointF bar : shown<Plot>("distribution").content().series.at(series).points)
                percent += bar.y();
            return percent;
        };
        QCOMPARE(area(0), 200.0 / 3);
        QCOMPARE(area(1), 100.0 / 3);
    }

    void the_tornado_needs_no_setting_up() {
        open(with_settings(three_at_once(), {{"Desk.time", "3.5"}}), "results view");
        QTRY_VERIFY(is_answered());
        QTRY_VERIFY(!shown<Plot>("tornado").content().bars.empty());
        // The mean flow time is 7. A second server makes it 14/3, and 10 % of the work time is 0.7 of it.
        const PlotContent chart = shown<Plot>("tornado").content();
        QCOMPARE(chart.marker, std::optional(7.0));
        const auto ends_of = [&](const QString& name) {
            std::set<long> ends;
            for (const PlotBar& bar : chart.bars)
                if (chart.y.categories[bar.row].startsWith(name))
                    ends.insert(std::lround(100 * bar.to));
            return ends;
        };
        QVERIFY(ends_of("Desk, servers") == std::set<long>({467}));
        QVERIFY(ends_of("Desk, work time") == std::set<long>({630, 770}));
        turn_to("What matters");
        QTRY_VERIFY(has_results());
        QVERIFY(table_text("matters").contains("Desk, servers: 2\t"));
        QVERIFY(exported().contains("Desk.servers"));
    }

    void a_headline_is_chosen_saved_and_opened_as_a_chart() {
        open(three_at_once(), "results view");
        QTRY_VERIFY(is_answered());
        pick_from_menu(0, "Show another");
        QTest::keyClicks(&shown<QLineEdit>("picker"), "Line: Longest queue");
        QTest::keyClick(&shown<QLineEdit>("picker"), Qt::Key_Return);
        QVERIFY(said(0).startsWith("Line: Longest queue: 2 |"));
        QVERIFY(is_answered());
        QCOMPARE(parse_model(model_text(model())).shown.headlines.at(0).c_str(), "Line.length_max");
        pick_from_menu(0, "Open as a chart");
        QCOMPARE(shown<Plot>().accessibleName(), "Number waiting at Line");
        QVERIFY(exported().contains("time,mean,low,high\n0,2,2,2\n"));
        turn_to("Overview");
        pick_from_menu(1, "Open as a chart");
        QCOMPARE(shown<Plot>().accessibleName(), "Wait at Line");
        QCOMPARE(shown<Plot>().content().x.title, "Not drawn: 33 % who did not wait");
        QVERIFY(exported().endsWith("\n100,8\n"));
    }

    void a_figure_of_fewer_replications_says_so_everywhere() {
        Model rare = with_settings(one_station("exponential(30)", "1", "10"), {{"Out.target_time", 5}});
        rare.run.replications = 40;
        rare.variables = {{"stock", 3}};
        open(rare, "results view");
        QTRY_VERIFY(is_answered());
        const std::int64_t had = live().answers()->summary[{"Out", "", "within_target"}].replications;
        QVERIFY(had > 0 && had < 40);
        const QString remark = QString("from %1 of 40 replications").arg(had);
        QVERIFY(said(0).endsWith(remark));
        QVERIFY(live().answers()->annotations["Out"].footer.contains(remark));
        turn_to("All figures");
        QVERIFY(table_text("answers").contains("Out\tWithin target\t100 %\t" + remark));
        QVERIFY(table_text("answers").contains("stock\tMean over time\t3\t"));
    }

    void more_raises_the_models_own_number() {
        QCOMPARE(more_replications(1), 10);
        QCOMPARE(more_replications(30), 100);
        QCOMPARE(more_replications(100), 200);
        open(three_at_once(), "results view");
        QTRY_VERIFY(is_answered());
        trigger("more_replications");
        QTRY_VERIFY(is_answered());
        QCOMPARE(model().run.replications, 10);
        QCOMPARE(live().answers()->summary.replications, 10);
        trigger("undo");
        QCOMPARE(window_->view(), MainWindow::View::results);
        QCOMPARE(model().run.replications, 1);
        trigger("step");
        QCOMPARE(window_->view(), MainWindow::View::diagram);
    }

    void long_replications_are_cancelled_and_taken_up_again() {
        QCOMPARE(time_left(41), "about 45 s left");
        QCOMPARE(time_left(601), "about 11 min left");
        Model endless = three_at_once();
        endless.run.replications = 100'000'000;
        open(endless, "results view");
        const auto buttons = window_->findChildren<QPushButton*>("cancel_study");
        QTRY_VERIFY(live().fresh() && std::ranges::any_of(buttons, &QWidget::isVisible));
        (*std::ranges::find_if(buttons, &QWidget::isVisible))->click();
        QTRY_VERIFY(is_answered());
        QVERIFY(status_of(live()).text.startsWith("Cancelled after"));
        QVERIFY(window_->findChild<QLabel*>("replication_count")->text().endsWith(" of 100000000 replications"));
        trigger("more_replications");
        QVERIFY(live().job().is_running() && !window_->document().is_modified());
    }

    void a_sweep_is_saved_listed_opened_and_removed() {
        open(three_at_once(), "show_sweep");
        shown<QLineEdit>("sweep_values_1").setText("1, 3");
        QTimer::singleShot(0, this, [this] {
            window_->findChild<QInputDialog*>()->setTextValue("Desks");
            window_->findChild<QInputDialog*>()->accept();
        });
        press("save_study");
        open(parse_model(model_text(model())), "show_overview");
        turn_to("Desks");
        QTRY_VERIFY(has_results());
        QCOMPARE(shown<Plot>().content().series.at(0).points, QList<QPointF>({{1, 8}, {3, 4}}));
        trigger("remove_study");
        QVERIFY(model().studies.empty());
        QCOMPARE(shown<QListWidget>("result_pages").currentItem()->text(), "Sweep");
    }
};

TAKT_TEST(OverviewTest)
#include "overview_test.moc"
