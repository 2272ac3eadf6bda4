#include "engine/edit/names.hpp"
#include "engine/io/run_files.hpp"
#include "tests/ui/watching/watched_window.hpp"
#include "ui/charts/plot.hpp"
#include "ui/report/report_model.hpp"
#include "ui/report/table_view.hpp"
#include "ui/style/text.hpp"
#include "ui/watching/export_csv.hpp"

#include <QComboBox>
#include <QLabel>
#include <QLineEdit>
#include <QListWidget>
#include <QMessageBox>
#include <QProgressDialog>
#include <QPushButton>
#include <QSignalSpy>
#include <QSlider>
#include <QTemporaryDir>
#include <QTextBrowser>
#include <QTextDocumentFragment>
#include <QToolTip>

using namespace takt;
using namespace takt::ui;
using namespace takt::test;

namespace {

Figures reported(WatchedWindow& window) {
    return static_cast<ReportModel*>(window.findChild<QAbstractTableModel*>("report_model"))->means();
}

std::vector<std::int64_t> tokens_on(WatchedWindow& window, int card) {
    std::vector<std::int64_t> ids;
    for (const Stage::PlacedToken& placed : window.overlay().stage().tokens())
        if (window.canvas().diagram().cards()[card].rect.contains(placed.centre))
            ids.push_back(placed.token.id);
    return ids;
}

} // namespace

class WatchingTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void tokens_glide_and_then_stand_where_they_are() {
        WatchedWindow window(five_clients());
        window.go_to(9);
        bool glided = false;
        connect(&window.run(), &WatchedRun::frame_arrived, &window, [&] { glided |= window.overlay().is_gliding(); });
        window.trigger("step");
        QVERIFY(glided);
        QCOMPARE(window.run().frame().time, to_ticks(10));
        QCOMPARE(tokens_on(window, 1), (std::vector<std::int64_t>{3, 4, 5}));
        QCOMPARE(tokens_on(window, 2), (std::vector<std::int64_t>{2}));
        QCOMPARE(window.findChild<QLabel*>("clock")->text(), "Day 1 00:10");
        window.trigger("step_back");
        QCOMPARE(tokens_on(window, 1), (std::vector<std::int64_t>{3, 4}));
        window.trigger("reset");
        QVERIFY(window.overlay().stage().tokens().empty());
    }

    void rewinding_restores_canvas_chart_and_report() {
        WatchedWindow window(example("job-shop"));
        const auto pictures = [&] {
            const QImage chart = window.open_tab<Plot>("Chart").grab().toImage();
            const QString report = window.open_tab<TableView>("report").as_text();
            return std::tuple(window.canvas().grab().toImage(), chart, report);
        };
        auto& timeline = *window.findChild<QSlider*>("timeline");
        QTRY_VERIFY(timeline.isEnabled());
        const auto click_timeline = [&](int x) {
            QTest::mouseClick(&timeline, Qt::LeftButton, {}, {x, timeline.height() / 2});
            window.settle();
        };
        click_timeline(200);
        const auto before = pictures();
        click_timeline(timeline.width());
        QVERIFY(window.run().frame().over);
        QVERIFY(pictures() != before);
        click_timeline(200);
        QVERIFY(pictures() == before);
    }

    void the_animated_run_reports_what_the_command_line_does() {
        Model model = example("barbershop");
        const SharedPlan plan = compile_or_throw(model);
        WatchedWindow window(model);
        window.open_tab<TableView>("report");
        window.findChild<QSlider*>("speed")->triggerAction(QSlider::SliderSingleStepAdd);
        window.run().set_speed(to_ticks(2000));
        window.trigger("play");
        QVERIFY(window.run().frame().over);
        QVERIFY(same_figures(reported(window), unwatched_figures(plan)));
    }

    void charts_show_the_run() {
        WatchedWindow window(five_clients());
        window.trigger("run_to_end");
        const PlotSeries lengths = window.open_tab<Plot>("Chart").content().series.at(0);
        QCOMPARE(lengths.name, "Chairs");
        std::vector<std::pair<long, long>> steps;
        for (const QPointF point : lengths.points)
            steps.emplace_back(std::lround(point.x()), std::lround(point.y()));
        const decltype(steps) expected{{0, 0},  {4, 1},  {6, 2},  {7, 1},  {8, 2},
                                       {10, 3}, {12, 2}, {17, 1}, {22, 0}, {30, 0}};
        QVERIFY(steps == expected);

        Plot& gantt = window.open_tab<Plot>("Gantt");
        QCOMPARE(gantt.content().bars.size(), 5U);
        QCOMPARE(gantt.content().describe_bar(2), "Entity 3\nWorking for 5 min\n00:12 to 00:17");
        QTest::mouseClick(gantt.viewport(), Qt::LeftButton, {}, gantt.scale().at({14, 0}).toPoint());
        QCOMPARE(window.run().interest().entity, 3);
    }

    void a_click_on_a_token_tells_why_it_waits() {
        Model model = five_clients();
        model.blocks[0].fields.set("set", Table{{"weight", 7}});
        model.blocks[2].name = model.links[1].to = model.links[2].from = "<b>x</b>";
        model.layout["<b>x</b>"] = model.layout.extract("Barber").mapped();
        WatchedWindow window(model);
        window.go_to(11);
        const auto placed = std::ranges::find(window.overlay().stage().tokens(), 3,
                                              [](const Stage::PlacedToken& token) { return token.token.id; });
        QTest::mouseClick(&window.canvas(), Qt::LeftButton, {}, window.canvas().to_widget(placed->centre).toPoint());
        window.settle();
        auto& card = *window.findChild<QFrame*>("entity_card");
        QVERIFY(card.isVisible());
        const QString story = card.findChild<QTextBrowser*>()->toPlainText();
        for (const char* part : {"<b>x</b>", "weight", "00:06", "enters Chairs"})
            QVERIFY2(story.contains(part), qPrintable(story));
        QTest::keyClick(&window.canvas(), Qt::Key_Escape);
        window.settle();
        QVERIFY(!card.isVisible());
    }

    void a_server_shows_its_state_and_says_why_others_wait() {
        // The first client is served from 2 to 5 and from 6 to 8, around a repair. The second needs a setup until 10.
        Model model = five_clients();
        model.types = {{"Shave"}, {"Cut"}};
        model.schedules = {{.name = "open", .steps = {{"0", "1"}, {"14", "0"}}}};
        model.blocks[0].fields.set("set", Table{{"type", R"(if(id == 1, "Shave", "Cut"))"}});
        model.blocks[2].fields = {{"servers", "open"},
                                  {"time", 5},
                                  {"setup", 2},
                                  {"failures.between", "sequence(3, 100)"},
                                  {"failures.repair", 1}};
        WatchedWindow window(model);
        std::vector<QImage> looks;
        for (const auto& [time, state, entity, reason] : {std::tuple(4.5, "working", 2, "Barber is full"),
                                                          {5.5, "down", 2, "Barber is down"},
                                                          {9, "in setup", 3, "1 in setup"},
                                                          {16, "off shift", 3, "nobody is on duty"}}) {
            window.go_to(time);
            const QRectF server = window.canvas().diagram().cards()[2].server_boxes(1)[0];
            const QString tip = window.overlay().tooltip(server.topLeft() + QPointF(3, 16));
            QVERIFY2(tip.startsWith(QString("Barber: ") + state), qPrintable(tip));
            const QImage look = window.canvas().grab(window.canvas().transform().mapRect(server).toRect()).toImage();
            QCOMPARE(std::ranges::count(looks, look), 0);
            looks.push_back(look);
            window.run().follow(entity);
            window.settle();
            const std::string status = window.run().details().entity.value().status;
            QVERIFY2(status.contains(reason), status.c_str());
            window.run().follow(0);
        }
    }

    void a_batch_is_one_token_with_its_count() {
        Model model = five_clients();
        model.blocks[1] = {"Chairs", BlockKind::batch, {{"size", 3}}};
        WatchedWindow window(model);
        window.go_to(7);
        QCOMPARE(window.overlay().stage().tokens().size(), 1U);
        QVERIFY(window.overlay().tooltip(window.overlay().stage().tokens()[0].centre).contains("batch of 3"));
    }

    void the_gantt_chart_of_a_run_that_ends_at_night_shows_the_evening() {
        WatchedWindow window(example("production-line"));
        window.trigger("run_to_end");
        const double end_of_last_shift = (7 * 24 + 22) * 60;
        const Range shown = window.open_tab<Plot>("Gantt").scale().x;
        QVERIFY(shown.min < end_of_last_shift && end_of_last_shift < shown.max);
    }

    void any_level_goes_on_the_chart_and_the_run_stays_where_it_is() {
        Model model = five_clients();
        model.resources = {{"Scissors", 2}};
        model.blocks[2].fields.set("uses", Table{{"Scissors", 1}});
        WatchedWindow window(model);
        window.go_to(11);
        window.findChild<QPushButton*>("add_to_chart")->click();
        QTest::keyClicks(window.focusWidget(), "Scissors");
        QTest::keyClick(window.focusWidget(), Qt::Key_Return);
        QCOMPARE(window.document().model().shown.chart, (std::vector<std::string>{"Chairs.length", "Scissors.in_use"}));
        window.document().edit("Chart", [](Model& edited) {
            edited.shown.chart.insert(edited.shown.chart.end(), {"Gone.length", "-Chairs.length / 2", "in_system"});
        });
        window.settle();
        QCOMPARE(window.run().frame().time, to_ticks(11));
        QStringList legend;
        for (const PlotSeries& series : window.open_tab<Plot>("Chart").content().series)
            legend << series.name + '=' + series.value;
        QCOMPARE(legend, QStringList({"Chairs=3", "Scissors, in use=1", "-Chairs.length / 2=-1.5", "In system=4"}));
        const QPointF taken = window.open_tab<Plot>("Chart").content().series[1].points.at(1);
        QVERIFY(std::abs(taken.x() - 2) < 0.05 && taken.y() == 1);

        Model saved = parse_model(model_text(window.document().model()));
        rename(saved, "Chairs", "Sofa");
        QCOMPARE(saved.shown.chart.at(3).c_str(), "-Sofa.length / 2");
    }

    void the_gantt_chart_shades_time_off_shift() {
        Model model = five_clients();
        model.schedules = {{.name = "open", .steps = {{"0", "1"}, {"8", "2"}, {"14", "0"}, {"20", "2"}}}};
        model.blocks[2].fields.set("servers", "open");
        WatchedWindow window(model);
        using Shades = std::vector<std::tuple<int, double, double>>;
        const auto shades_at = [&](double time) {
            window.go_to(time);
            Shades shades;
            for (const PlotBar& shade : window.open_tab<Plot>("Gantt").content().shades)
                shades.emplace_back(shade.row, shade.from, shade.to);
            return shades;
        };
        QVERIFY(shades_at(16) == (Shades{{1, 0, 8}, {0, 14, 16}, {1, 14, 16}}));
        QVERIFY(shades_at(25) == (Shades{{1, 0, 8}, {0, 14, 20}, {1, 14, 20}}));
        QVERIFY(shades_at(10) == (Shades{{1, 0, 8}}));
    }

    void the_gantt_chart_has_a_row_for_each_person() {
        WatchedWindow window(load_model(TAKT_SOURCE_DIR "/tests/cases/people/lunch-waits-for-the-patient.takt"));
        using Bars = std::set<std::tuple<QString, double, double, QString>>;
        const auto bars_at = [&](double time) {
            window.go_to(time);
            const PlotContent& chart = window.open_tab<Plot>("Gantt").content();
            Bars bars;
            for (const PlotBar& bar : chart.bars)
                if (bar.row >= 2)
                    bars.emplace(chart.y.categories[bar.row], bar.from, bar.to, bar.label);
            return bars;
        };
        QVERIFY(
            bars_at(55) ==
            (Bars{
                {"Nurse 1", 5, 15, "1"}, {"Nurse 1", 15, 45, ""}, {"Nurse 2", 10, 40, ""}, {"Nurse 2", 40, 50, "2"}}));
        QVERIFY(bars_at(12) == (Bars{{"Nurse 1", 5, 12, "1"}, {"Nurse 2", 10, 12, ""}}));
    }

    void an_order_keeps_its_name_after_it_has_left() {
        WatchedWindow window(load_model(TAKT_SOURCE_DIR "/tests/cases/data/orders.takt"));
        window.trigger("run_to_end");
        window.run().follow(1);
        window.settle();
        QCOMPARE(window.findChild<QFrame*>("entity_card")->findChild<QLabel*>()->text(), "Order A-1");
    }

    void the_gantt_chart_holds_a_whole_order_book() {
        Model model = five_clients();
        model.run.end.clear();
        model.links.clear();
        model.blocks = {{"Clients", BlockKind::generator, {{"interval", 30}, {"count", 300}, {"type", "Order"}}},
                        {"Chairs", BlockKind::machine_group},
                        {"Barber", BlockKind::machine_group}};
        model.types = {{"Order"}};
        for (int step = 0; step < 20; ++step)
            model.types[0].route.push_back({step % 2 == 0 ? "Chairs" : "Barber", "1"});
        WatchedWindow window(model);
        window.trigger("run_to_end");
        const Plot& gantt = window.open_tab<Plot>("Gantt");
        QCOMPARE(gantt.content().bars.size(), 300U * 20);
        QCOMPARE(gantt.scale().x, (Range{0, 300 * 30 + 20}));
    }

    void names_stay_text_in_tooltips_and_tables() {
        Model model = five_clients();
        const std::string name = "<b>%1 &amp; %2</b>";
        model.blocks[1].name = model.links[0].to = model.links[1].from = name;
        model.blocks[2].name = model.links[1].to = model.links[2].from = "=1+1";
        model.layout[name] = model.layout.extract("Chairs").mapped();
        model.layout["=1+1"] = model.layout.extract("Barber").mapped();
        WatchedWindow window(model);
        window.go_to(11);
        Plot& lengths = window.open_tab<Plot>("Chart");
        const QPointF at = lengths.scale().at({9, 1});
        QMouseEvent hover(QEvent::MouseMove, at, lengths.mapToGlobal(at), {}, {}, {});
        QCoreApplication::sendEvent(lengths.viewport(), &hover);
        QVERIFY(QTextDocumentFragment::fromHtml(QToolTip::text()).toPlainText().endsWith(qt(name) + ": 2"));
        QVERIFY(
            window.open_tab<TableView>("Past events").as_text().contains("\t'=1+1\tEntity 1\tcomes from " + qt(name)));
        TableView& report = window.open_tab<TableView>("report");
        report.filter("&amp;");
        const QString tip = report.model()->index(0, 0).data(Qt::ToolTipRole).toString();
        QCOMPARE(QTextDocumentFragment::fromHtml(tip).toPlainText(), qt(name));
    }

    void lists_past_and_pending_events() {
        WatchedWindow window(five_clients());
        window.go_to(3);
        QVERIFY(window.open_tab<TableView>("Past events")
                    .as_text()
                    .contains("00:02\tBarber\tEntity 1\tstarts work on server 1\n"));
        QVERIFY(window.open_tab<TableView>("Pending events").as_text().contains("00:07\tBarber\tEntity 1\t"));
    }

    void breakpoints_are_typed_checked_and_obeyed() {
        WatchedWindow window(five_clients());
        auto& text = *window.findChild<QLineEdit*>("breakpoint_text");
        const auto add = [&](WrittenBreakpoint::Kind kind, const QString& written) {
            window.findChild<QComboBox*>("breakpoint_kind")->setCurrentIndex(static_cast<int>(kind));
            text.setText(written);
            QTest::keyClick(&text, Qt::Key_Return);
            return window.findChild<QLabel*>("breakpoint_error")->text();
        };
        using enum WrittenBreakpoint::Kind;
        QVERIFY(add(condition, "Chair.length > 2").contains("Chair"));
        QVERIFY(add(block, "Nowhere").contains("Nowhere"));
        QVERIFY(add(time, "exponential(3)").contains("fixed time"));
        QCOMPARE(add(condition, "Chairs.length > 2") + add(time, "90 s") + add(time, "Day 1 00:11:30"), "");
        window.document().select({.blocks = {"Out"}});
        window.trigger("toggle_breakpoint");
        for (const double pause : {1.5, 7.0, 10.0, 11.5, 12.0}) {
            window.trigger("run_to_end");
            QCOMPARE(to_units(window.run().frame().time), pause);
        }
    }

    void a_fault_selects_its_blocks() {
        WatchedWindow window(faulty());
        window.trigger("run_to_end");
        QVERIFY(window.document().selection().blocks.contains("Barber"));
        const auto* problems = window.findChild<QListWidget*>("problems");
        QVERIFY(problems->isVisible() && problems->item(0)->text().contains("Barber"));
        QCOMPARE(window.findChild<QPushButton*>("problem count")->text(), "The run stops");
        window.document().reset(five_clients());
        QCOMPARE(window.findChild<QPushButton*>("problem count")->text(), "No problems");
    }

    void a_model_with_errors_does_not_play() {
        Model model = five_clients();
        model.blocks[2].fields.set("time", "4 ± 6");
        WatchedWindow window(model);
        window.trigger("play");
        QVERIFY(!window.run().is_live());
        QCOMPARE(window.findChild<QAction*>("play")->text(), "Play");
    }

    void editing_and_closing_during_a_run_are_safe() {
        WatchedWindow window(single_server("1e9"));
        for (const char* tab : {"Chart", "Gantt", "report", "Past events"}) {
            window.open_tab<QWidget>(tab);
            window.run().run_to_end();
            QTRY_VERIFY(window.run().frame().time > 0);
            window.document().edit("Move", [](Model& model) { model.layout["Out"].y += 10; });
            QVERIFY(window.run().is_moving());
            window.document().edit("Clear", [](Model& model) { model = {}; });
            QVERIFY(!window.run().is_live());
            QTest::qWait(20);
            window.document().history().undo();
        }
        window.run().run_to_end();
        QTRY_VERIFY(window.run().is_live());
    }

    void exports_the_files_of_the_command_line() {
        const QTemporaryDir folder;
        Model model = example("job-shop");
        model.run.replications = 3;
        Crew crew;
        run_into_files(crew, compile_or_throw(model),
                       {.folder = folder.filePath("expected").toStdString(), .log = true});
        WatchedWindow window(model);
        auto& exporter = *window.findChild<CsvExport*>();
        exporter.export_to(folder.filePath("got"), true);
        QVERIFY(QSignalSpy(&exporter, &CsvExport::exported).wait(30'000));
        for (const QString name : {"summary.csv", "replications.csv", "samples.csv", "entities.csv", "events.csv"})
            QVERIFY(read_file(folder.filePath("got/" + name).toStdString(), 1 << 30) ==
                    read_file(folder.filePath("expected/" + name).toStdString(), 1 << 30));

        exporter.export_to(folder.filePath("got/summary.csv/below"), false);
        QTRY_VERIFY(window.findChild<QMessageBox*>());
    }

    void a_long_export_can_be_cancelled() {
        const QTemporaryDir folder;
        WatchedWindow window(single_server("4e9"));
        auto& exporter = *window.findChild<CsvExport*>();
        exporter.export_to(folder.path(), false);
        window.findChild<QProgressDialog*>()->findChild<QPushButton*>()->click();
        QVERIFY(QSignalSpy(&exporter, &CsvExport::exported).wait(30'000));
        QVERIFY(QDir(folder.path()).isEmpty());
    }
};

TAKT_TEST(WatchingTest)
#include "watching_test.moc"
