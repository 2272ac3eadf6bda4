#include "engine/edit/names.hpp"
#include "engine/io/model_file.hpp"
#include "tests/ui/studies/results_window.hpp"
#include "ui/answers/live_status.hpp"
#include "ui/charts/plot.hpp"

#include <QCompleter>
#include <QLabel>
#include <QLineEdit>
#include <QTableWidget>

using namespace takt;
using namespace takt::test;
using namespace takt::ui;

class StudiesTest : public QObject, ResultsWindow {
    Q_OBJECT

    bool has_finished_searching() { return has_results() && !shown<QLabel>("remark").text().endsWith("so far."); }

private Q_SLOTS:
    void init() { show_window(); }
    void cleanup() { window_.reset(); }

    void answers_follow_each_edit_and_are_never_stale_as_fresh() {
        open(three_at_once(), "show_answers");
        QTRY_VERIFY(is_answered());
        QCOMPARE(live().answers()->annotations["Line"].footer, "wait 4 min");
        QCOMPARE(live().answers()->annotations["Desk"].footer, "100 % busy");
        QCOMPARE(status_of(live()).text, "1 replication, updated as you edit");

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

    void an_overloaded_queue_says_so_beside_its_wait() {
        // One comes each minute from 1 on and takes 2. By 20, ten have started, after waits of 0 to 9, and ten wait.
        open(one_station("1", "2", "20"), "show_answers");
        QTRY_VERIFY(is_answered());
        QCOMPARE(live().answers()->annotations["Line"].footer, "wait 4.5 min, growing · 10 still there");
        QVERIFY(table_text("answers").contains("Mean wait\t4.5 min\tgrows without bound, 10 still there at the end"));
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
        QTRY_VERIFY_WITH_TIMEOUT(model().run.replications > 1 && is_answered(), 30'000);
        const Estimate wait = live().answers()->summary[line_wait];
        QVERIFY(wait.replications > 400 && wait.half_width <= 0.01 * wait.mean);
        QVERIFY(exported().contains("Desk,,offered_load,,,,0.5,"));
    }

    void scenarios_are_edited_compared_and_exported() {
        open(three_at_once(), "show_compare");
        turn_to("Compare");
        QTest::keyClicks(&shown<QComboBox>("scenario_setting"), "Desk.servers");
        QTest::keyClick(&shown<QComboBox>("scenario_setting"), Qt::Key_Return);
        shown<QTableWidget>("scenarios").item(1, 0)->setText("=Three");
        shown<QTableWidget>("scenarios").item(1, 1)->setText("3");
        QCOMPARE(model().scenarios["=Three"].table["Desk.servers"].text.c_str(), "3");

        press("compare");
        QTRY_VERIFY(has_results());
        QVERIFY2(table_text("comparison").contains("Three\t4 min\t'-4 min\tbetter"),
                 qPrintable(table_text("comparison")));
        QCOMPARE(shown<Plot>().content().y.categories, QStringList{"=Three"});
        QCOMPARE(shown<Plot>().content().bars.at(0).to, -4);
        QVERIFY(exported().contains("\n'=Three,Line,,wait_mean,0,0,30,-4,0,better\n"));
        set("Desk.time", "5");
        QVERIFY(!has_results());
    }

    void one_more_of_each_server_is_compared_in_two_clicks() {
        Model with_staff = three_at_once();
        with_staff.parameters.set("fitters", 2);
        with_staff.resources.set("Fitter", "fitters");
        open(with_staff, "show_compare");
        turn_to("Compare");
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
        turn_to("Compare");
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

    void a_sweep_names_the_best_mean() {
        open(three_at_once(), "show_compare");
        shown<QLineEdit>("sweep_values_1").setText("1..3");
        press("compare");
        QTRY_VERIFY(has_results());
        const QStringList lines = table_text("comparison").split('\n');
        QVERIFY(lines[2].endsWith("\tbetter") && lines[3].endsWith("\tbest mean"));
    }

    void a_model_that_nobody_leaves_is_compared_on_its_waits() {
        open(example("office"), "show_compare");
        QTRY_VERIFY(has_results());
        QCOMPARE(shown<QComboBox>("figure").currentText(), "Queue: Mean wait");
        QVERIFY(table_text("comparison").endsWith("\tbetter\n"));
    }

    void a_cancelled_sweep_keeps_partial_results() {
        Model endless = three_at_once();
        endless.run.replications = 100'000'000;
        live().set_on(false);
        open(endless, "show_compare");
        shown<QLineEdit>("sweep_values_1").setText("1..3");
        press("compare");
        QTRY_VERIFY(shown<QLabel>("remark").text().startsWith("Partial") && can_cancel());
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
        QTRY_VERIFY(has_finished_searching());
        const PlotContent& chart = shown<Plot>().content();
        QCOMPARE(chart.marker, 1);
        QCOMPARE(chart.series.front().points, (QList<QPointF>{{0, 3}, {4.0 / 3, 2}, {4, 1}}));
        QCOMPARE(chart.series.back().points, (QList<QPointF>{{0, 3}}));
        press("apply_search");
        QCOMPARE(model().parameters["clerks"].text.c_str(), "3");
        window_->document().history().undo();
        QCOMPARE(model().parameters["clerks"].text.c_str(), "1");
    }

    void a_search_takes_decimal_steps() {
        Model start = with_settings(three_at_once(), {{"Desk.time", "work"}});
        start.parameters = {{"work", 2.5}};
        open(start, "show_search");
        shown<QComboBox>("direction").setCurrentText("Maximize");
        shown<QComboBox>("objective").setEditText("work");
        shown<QLineEdit>("constraints").setText("Line.wait_mean < 1.9");
        press("search");
        QTRY_VERIFY(has_finished_searching());
        QCOMPARE(model().studies.at(0).vary["work"].text.c_str(), "1.2..3.8:0.2");
        QVERIFY(shown<QLabel>("verdict").text().startsWith("Best: work=1.8,"));
    }

    void a_resource_on_shifts_is_varied_by_a_parameter() {
        Model start = three_at_once();
        start.schedules = {{"day", {{"0", "1"}, {"8", "0"}}}};
        start.resources = {{"Crew", "2 * day"}};
        open(start, "show_compare");
        shown<QComboBox>("sweep_setting_1").setEditText("Crew");
        shown<QLineEdit>("sweep_values_1").setText("1..3");
        press("compare");
        QVERIFY(shown<QLabel>("remark").text().contains("around the clock") && !has_results());
        press("make_parameter");
        QCOMPARE(shown<QComboBox>("sweep_setting_1").currentText(), "crew_units");
        QCOMPARE(setting_value(model(), "Crew").c_str(), "crew_units * day");
        press("compare");
        QTRY_VERIFY(has_results());

        open(start, "show_search");
        auto& ranges = shown<QTableWidget>("ranges");
        ranges.findItems("Crew", Qt::MatchExactly).at(0)->setCheckState(Qt::Checked);
        press("make_parameter");
        shown<QComboBox>("objective").setEditText("crew_units");
        press("search");
        QTRY_VERIFY(has_finished_searching());
        QVERIFY(shown<QLabel>("verdict").text().startsWith("Best: crew_units=1,"));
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
        QTRY_VERIFY(has_finished_searching());
        QVERIFY2(table_text("tried").startsWith("flow_time_mean\tLine.capacity\tDesk.servers\tRuns\t\n4 min\t1\t3\t"),
                 qPrintable(table_text("tried")));

        Model saved = parse_model(model_text(model()));
        rename(saved, "Line", "Main line");
        open(saved, "show_search");
        QCOMPARE(shown<QLineEdit>("constraints").text(), "[Main line].capacity + Desk.servers == 4");
        QCOMPARE(ranges.findItems("Main line.capacity", Qt::MatchExactly).at(0)->checkState(), Qt::Checked);
        press("search");
        QTRY_VERIFY(has_finished_searching());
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
        QVERIFY(chart.x.categories.empty());
        QCOMPARE(chart.series.at(2).name, "Desk.time = 4");
        QCOMPARE(chart.series.at(2).points, QList<QPointF>({{1, 8}, {3, 4}}));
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
        const QTableWidget& table = *view().findChild<QTableWidget*>("scenarios");
        QTRY_COMPARE(table.rowCount(), 2);
        window_->document().reset(example("office"));
        QCOMPARE(table.rowCount(), 0);
        trigger("show_compare");
        QTRY_COMPARE(table.rowCount(), 2);
    }

    void closing_during_a_study_ends_it() {
        open(one_station("1", "0.5", "4e9"), "show_warmup");
        QTRY_VERIFY(can_cancel() && live().job().is_running());
    }
};

TAKT_TEST(StudiesTest)
#include "studies_test.moc"
