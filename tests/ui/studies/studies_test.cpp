#include "engine/edit/names.hpp"
#include "engine/io/model_file.hpp"
#include "tests/study/models.hpp"
#include "ui/charts/plot.hpp"
#include "ui/studies/install.hpp"
#include "ui/studies/live_status.hpp"
#include "ui/studies/parts.hpp"
#include "ui/studies/studies_tab.hpp"

#include <QAction>
#include <QCompleter>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>
#include <QTabWidget>
#include <QTableWidget>
#include <QTemporaryDir>

using namespace takt;
using namespace takt::test;
using namespace takt::ui;

class StudiesTest : public QObject {
    Q_OBJECT

    /// The one that is in view, of those with this name.
    template <class Widget>
    Widget& shown(const QString& name = {}) {
        for (Widget* widget : window_->findChild<StudiesTab*>()->findChildren<Widget*>(name))
            if (widget->isVisible())
                return *widget;
        throw std::runtime_error("not in view: " + name.toStdString());
    }

    void open(const Model& model, const QString& page) {
        window_->document().reset(model);
        window_->document().check_now();
        window_->findChild<QAction*>(page)->trigger();
    }

    void set(const char* name, const char* value) {
        window_->document().edit("Set", [&](Model& model) { apply_setting(model, name, value); });
    }

    void press(const QString& name) { QTest::mouseClick(&shown<QPushButton>(name), Qt::LeftButton); }
    bool has_results() { return window_->findChild<QPushButton*>("export_study")->isEnabled(); }
    const Model& model() { return window_->document().model(); }
    LiveAnswers& live() { return *window_->findChild<LiveAnswers*>(); }
    bool is_answered() { return !live().is_stale() && !live().job().is_running(); }

    QString table_text(const QString& name) { return static_cast<TableView&>(shown<QTableView>(name)).as_text(); }

    QString exported() {
        const QTemporaryDir folder;
        window_->findChild<StudiesTab*>()->export_to(folder.filePath("a.csv"));
        return QString::fromStdString(read_file(folder.filePath("a.csv").toStdString(), 1 << 24));
    }

    /// Of three who come at once and take 4 each, the mean wait is 4 with one server, 4/3 with two and 0 with three.
    static Model three_at_once() {
        return with_settings(one_station("0", "4", "12"), {{"In.start", 0}, {"In.count", 3}});
    }

    std::unique_ptr<MainWindow> window_;

private Q_SLOTS:
    void init() {
        window_ = std::make_unique<MainWindow>();
        install_studies(*window_);
        window_->resize(1280, 720);
        window_->show();
    }

    void cleanup() { window_.reset(); }

    void answers_follow_each_edit_and_are_never_stale_as_fresh() {
        open(three_at_once(), "show_answers");
        QTRY_VERIFY(is_answered());
        QCOMPARE(live().answers()->annotations["Line"].footer, "wait 4 min");
        QCOMPARE(live().answers()->annotations["Desk"].footer, "100 % busy");
        QCOMPARE(status_of(live()).text, "400 replications, updated as you edit");

        set("Desk.servers", "2");
        QVERIFY(live().is_stale() && !has_results());
        set("Desk.servers", "3");
        QTRY_VERIFY(!live().is_stale());
        QCOMPARE(live().answers()->summary[line_wait].mean, 0);

        set("Desk.time", "nonsense");
        QTRY_VERIFY(status_of(live()).text.contains("problems"));
        QVERIFY(live().is_stale());
        set("Desk.time", "1 - id");
        QTRY_COMPARE(live().faulty_blocks(), std::vector<std::string>{"Desk"});
    }

    void an_overloaded_queue_says_so_in_place_of_a_figure() {
        open(one_station("exponential(1)", "exponential(1.05)", "500"), "show_answers");
        QTRY_VERIFY(is_answered());
        QCOMPARE(live().answers()->annotations["Line"].footer, "grows without bound");
    }

    void each_of_several_sinks_tells_its_share() {
        Model loss = with_settings(three_at_once(), {{"Line.capacity", 1}});
        loss.blocks.push_back({"Lost", BlockKind::sink});
        loss.links.push_back({"In", "Lost"});
        loss.layout["Lost"] = {0, 200};
        open(loss, "show_answers");
        QTRY_VERIFY(is_answered());
        QCOMPARE(live().answers()->annotations["Lost"].footer, "33.3 % leave here");
        QCOMPARE(live().answers()->annotations["Out"].footer, "66.7 % leave here · flow time 6 min");
    }

    void theory_stands_beside_the_simulation_which_can_be_sharpened() {
        open(one_station("exponential(2)", "exponential(1)", "500"), "show_answers");
        QTRY_VERIFY(is_answered());
        QVERIFY(table_text("answers").contains("\t1 min\tM/M/1\n"));
        shown<QTableView>("answers").selectRow(0);
        press("sharpen");
        QTRY_VERIFY_WITH_TIMEOUT(has_results(), 30'000);
        const Estimate wait = live().answers()->summary[line_wait];
        QVERIFY(wait.replications > 400 && wait.half_width <= 0.01 * wait.mean);
        QVERIFY(exported().contains("Desk,,offered_load,,,,0.5,"));
    }

    void scenarios_are_edited_compared_and_exported() {
        open(three_at_once(), "show_compare");
        shown<QTabWidget>("compare_mode").setCurrentIndex(0);
        QTest::keyClicks(&shown<QComboBox>("scenario_setting"), "Desk.servers");
        QTest::keyClick(&shown<QComboBox>("scenario_setting"), Qt::Key_Return);
        shown<QTableWidget>("scenarios").item(1, 0)->setText("=Three");
        shown<QTableWidget>("scenarios").item(1, 1)->setText("3");
        QCOMPARE(model().scenarios["=Three"].table["Desk.servers"].text.c_str(), "3");

        press("compare");
        QTRY_VERIFY(has_results());
        QVERIFY2(table_text("comparison").contains("Three\t4 min\t'-4 min\tbetter"),
                 qPrintable(table_text("comparison")));
        QCOMPARE(shown<Plot>().content().series.size(), 2U);
        QVERIFY(exported().contains("\n'=Three,Line,,wait_mean,0,0,30,-4,0\n"));
        set("Desk.time", "5");
        QVERIFY(!has_results());
    }

    void one_more_of_each_server_is_compared_in_two_clicks() {
        Model with_staff = three_at_once();
        with_staff.parameters.set("fitters", 2);
        with_staff.resources.set("Fitter", "fitters");
        open(with_staff, "show_compare");
        shown<QTabWidget>("compare_mode").setCurrentIndex(0);
        press("one_more");
        press("one_more");
        QVERIFY(model().scenarios == Table({{"As modelled", {}},
                                            {"Desk + 1", Table{{"Desk.servers", 2}}},
                                            {"Fitter + 1", Table{{"fitters", 3}}}}));
        press("compare");
        QTRY_VERIFY(has_results());
        QVERIFY2(exported().contains("\nDesk + 1,Line,,wait_mean,1.33333"), qPrintable(exported()));
    }

    void a_setting_taken_from_the_completions_is_the_only_one_added() {
        open(three_at_once(), "show_compare");
        shown<QTabWidget>("compare_mode").setCurrentIndex(0);
        auto& chooser = shown<QComboBox>("scenario_setting");
        chooser.setFocus();
        QTest::keyClicks(&chooser, "Desk.s");
        QTest::keyClick(chooser.completer()->popup(), Qt::Key_Down);
        QTest::keyClick(chooser.completer()->popup(), Qt::Key_Return);
        QCOMPARE(shown<QTableWidget>("scenarios").columnCount(), 2);
        QCOMPARE(shown<QTableWidget>("scenarios").horizontalHeaderItem(1)->text(), "Desk.servers");
    }

    void a_model_drawn_in_a_new_window_is_offered_a_sweep() {
        window_->document().edit("Draw", [](Model& model) { model = three_at_once(); });
        window_->document().check_now();
        window_->findChild<QAction*>("show_compare")->trigger();
        QCOMPARE(shown<QLineEdit>("sweep_values_1").text(), "1..4");
    }

    void a_sweep_names_the_best_mean_and_gives_the_canvas_its_room_back() {
        open(three_at_once(), "show_compare");
        shown<QLineEdit>("sweep_values_1").setText("1..3");
        press("compare");
        QTRY_VERIFY(has_results());
        const QStringList lines = table_text("comparison").split('\n');
        QVERIFY(lines[2].endsWith("\tbetter") && lines[3].endsWith("\tbest mean"));
        const int height = window_->canvas().height();
        window_->show_problems();
        QTRY_VERIFY(window_->canvas().height() > height);
    }

    void a_model_that_nobody_leaves_is_compared_on_its_waits() {
        open(example("office"), "show_compare");
        QTRY_VERIFY(has_results());
        QCOMPARE(shown<QComboBox>("figure").currentText(), "Queue: Mean wait");
        QVERIFY(table_text("comparison").endsWith("\tbetter\n"));
    }

    void a_cancelled_sweep_keeps_partial_results() {
        open(three_at_once(), "show_compare");
        shown<QLineEdit>("sweep_values_1").setText("1..3");
        shown<QLineEdit>("compare_replications").setText("100000000");
        press("compare");
        QTRY_VERIFY(shown<QLabel>("remark").text().startsWith("Partial"));
        press("cancel_study");
        QTRY_VERIFY(has_results());
        QCOMPARE(exported().count(",partial,"), 3);
    }

    void the_best_of_a_search_is_applied_and_can_be_undone() {
        Model start = three_at_once();
        start.parameters = {{"clerks", 1}};
        open(with_settings(start, {{"Desk.servers", "clerks"}}), "show_search");
        shown<QTableWidget>("ranges").item(0, 2)->setText("6");
        shown<QComboBox>("objective").setEditText("clerks");
        shown<QLineEdit>("constraints").setText("Line.wait_mean < 1");
        press("search");
        QTRY_VERIFY(has_results());
        press("apply_search");
        QCOMPARE(model().parameters["clerks"].text.c_str(), "3");
        window_->document().history().undo();
        QCOMPARE(model().parameters["clerks"].text.c_str(), "1");
    }

    void a_search_is_saved_with_the_model_and_follows_a_new_name() {
        Model start = three_at_once();
        start.block("Line")->fields.set("capacity", 3);
        open(start, "show_search");
        auto& ranges = shown<QTableWidget>("ranges");
        for (const char* name : {"Line.capacity", "Desk.servers"})
            ranges.findItems(name, Qt::MatchExactly).at(0)->setCheckState(Qt::Checked);
        press("share_total");
        QCOMPARE(shown<QLineEdit>("constraints").selectedText(), "4");
        shown<QComboBox>("objective").setEditText("flow_time_mean");
        press("search");
        QTRY_VERIFY(has_results());
        QVERIFY2(table_text("tried").startsWith("flow_time_mean\tLine.capacity\tDesk.servers\tRuns\t\n4 min\t1\t3\t"),
                 qPrintable(table_text("tried")));

        Model saved = parse_model(model_text(model()));
        rename(saved, "Line", "Main line");
        open(saved, "show_search");
        QCOMPARE(shown<QLineEdit>("constraints").text(), "[Main line].capacity + Desk.servers == 4");
        QCOMPARE(ranges.findItems("Main line.capacity", Qt::MatchExactly).at(0)->checkState(), Qt::Checked);
        press("search");
        QTRY_VERIFY(has_results());
        QVERIFY(!window_->document().is_modified());
    }

    void a_scenario_that_stops_leaves_the_others_to_be_compared() {
        open(three_at_once(), "show_compare");
        shown<QComboBox>("sweep_setting_1").setEditText("Desk.time");
        shown<QLineEdit>("sweep_values_1").setText("4, 1 - id, 2");
        press("compare");
        QTRY_VERIFY(has_results() && table_text("comparison").contains("the run stops"));
        const QStringList lines = table_text("comparison").split('\n');
        QCOMPARE(lines[2], "1 - id\t\t\tthe run stops");
        QCOMPARE(lines[3], "2\t4 min\t'-4 min\tbetter");
    }

    void a_sweep_of_two_settings_has_a_column_for_each_and_a_line_for_each_second_value() {
        open(three_at_once(), "show_compare");
        shown<QLineEdit>("sweep_values_1").setText("1, 3");
        shown<QComboBox>("sweep_setting_2").setEditText("Desk.time");
        shown<QLineEdit>("sweep_values_2").setText("2, 4");
        press("compare");
        QTRY_VERIFY(has_results());
        QVERIFY(table_text("comparison").startsWith("Desk.servers\tDesk.time\tMean\t"));
        const PlotContent& chart = shown<Plot>().content();
        QCOMPARE(chart.x.categories, QStringList({"1", "3"}));
        QCOMPARE(chart.series.at(1).name, "4");
        QCOMPARE(chart.series.at(1).points, QList<QPointF>({{0, 8}, {1, 4}}));
    }

    void a_stale_chart_is_faded() {
        open(three_at_once(), "show_compare");
        press("compare");
        QTRY_VERIFY(has_results());
        const auto darkest = [&] {
            const QImage picture = window_->grab({shown<Plot>().mapTo(window_.get(), QPoint()), shown<Plot>().size()})
                                       .toImage()
                                       .convertToFormat(QImage::Format_Grayscale8);
            int least = 255;
            for (int y = 0; y < picture.height(); ++y)
                least =
                    std::min<int>(least, *std::min_element(picture.scanLine(y), picture.scanLine(y) + picture.width()));
            return least;
        };
        QTRY_VERIFY(darkest() < 140);
        set("Desk.time", "5");
        QVERIFY(darkest() > 180);
    }

    void periods_are_charted() {
        open(three_at_once(), "show_periods");
        QTest::keyClicks(&shown<QLineEdit>("period_length"), "6");
        QTest::keyClick(&shown<QLineEdit>("period_length"), Qt::Key_Return);
        QTRY_VERIFY(has_results());
        // One leaves at 4; the others at 8 and 12.
        QCOMPARE(shown<Plot>().content().series.front().points, (QList<QPointF>{{3, 4}, {9, 10}}));
    }

    void samples_are_listed_and_exported() {
        open(three_at_once(), "show_samples");
        QTest::keyClicks(&shown<QLineEdit>("sample_interval"), "5");
        QTest::keyClick(&shown<QLineEdit>("sample_interval"), Qt::Key_Return);
        QTRY_VERIFY(has_results());
        QCOMPARE(table_text("samples"), "Time\tLine\n00:00\t2\n00:05\t1\n00:10\t0\n");
        QVERIFY(exported().endsWith("time,Line\n0,2\n5,1\n10,0\n"));
    }

    void the_warm_up_is_found_and_used() {
        open(one_station("1", "100", "1000", 200), "show_warmup");
        QTRY_VERIFY(has_results());
        QCOMPARE(shown<Plot>().content().marker, std::optional(100.0));
        press("use_warmup");
        QCOMPARE(model().run.warmup.c_str(), "100");
    }

    void the_scenarios_of_a_replaced_model_cannot_be_edited() {
        open(example("office"), "show_compare");
        const QTableWidget& table = *window_->findChild<StudiesTab*>()->findChild<QTableWidget*>("scenarios");
        QTRY_COMPARE(table.rowCount(), 2);
        window_->document().reset(example("office"));
        QCOMPARE(table.rowCount(), 0);
        QTRY_COMPARE(table.rowCount(), 2);
    }

    void closing_during_a_study_ends_it() {
        open(one_station("1", "0.5", "4e9"), "show_warmup");
        QVERIFY(shown<QPushButton>("cancel_study").isEnabled() && live().job().is_running());
    }
};

TAKT_TEST(StudiesTest)
#include "studies_test.moc"
