#include "engine/io/model_file.hpp"
#include "engine/library/models.hpp"
#include "tests/data/files.hpp"
#include "ui/charts/plot.hpp"
#include "ui/data/arrivals_dialog.hpp"
#include "ui/data/fit_dialog.hpp"
#include "ui/data/install.hpp"
#include "ui/data/reading_status.hpp"
#include "ui/style/text.hpp"
#include "ui/window/main_window.hpp"
#include "ui/window/model_files.hpp"

#include <QAction>
#include <QComboBox>
#include <QDropEvent>
#include <QFileDialog>
#include <QLineEdit>
#include <QMessageBox>
#include <QMimeData>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QSortFilterProxyModel>
#include <QTableWidget>

using namespace takt;
using namespace takt::test;
using namespace takt::ui;

class DataToolsTest : public QObject {
    Q_OBJECT

    std::unique_ptr<MainWindow> window_;

    const Model& model() const { return window_->document().model(); }

    /// The open dialog of this class, once it has read its data.
    template <class Dialog>
    Dialog& shown() const {
        Dialog* found = nullptr;
        const bool ready = QTest::qWaitFor(
            [&] {
                for (Dialog* dialog : window_->findChildren<Dialog*>())
                    found = dialog->isVisible() ? dialog : found;
                const auto* status = found ? found->template findChild<ReadingStatus*>() : nullptr;
                return found && !(status && status->is_reading());
            },
            30'000);
        if (!ready)
            throw std::runtime_error("the dialog did not appear");
        return *found;
    }

    static void press(QWidget& parent, const QString& text) {
        for (QPushButton* button : parent.findChildren<QPushButton*>())
            if (button->text() == text && !button->isHidden() && button->isEnabled())
                return button->click();
        QFAIL(qPrintable("no button " + text));
    }

    static void choose(QWidget& parent, const QString& field, const QString& text) {
        auto* choice = parent.findChild<QComboBox*>(field);
        choice->setCurrentText(text);
        Q_EMIT choice->activated(choice->currentIndex());
    }

    void choose_file(const std::filesystem::path& file) const {
        auto& chooser = shown<QFileDialog>();
        chooser.findChild<QLineEdit*>("fileNameEdit")->setText(file.c_str());
        static_cast<QDialog&>(chooser).accept();
    }

    void drop(const std::filesystem::path& file, QPointF at = {300, 200}) const {
        QMimeData data;
        data.setUrls({QUrl::fromLocalFile(file.c_str())});
        QDragEnterEvent enter(at.toPoint(), Qt::CopyAction, &data, Qt::LeftButton, {});
        QDropEvent release(at, Qt::CopyAction, &data, Qt::LeftButton, {});
        QCoreApplication::sendEvent(&window_->canvas(), &enter);
        QCoreApplication::sendEvent(&window_->canvas(), &release);
    }

    /// Opens a model whose generator `In` reads data.csv beside it, and returns the folder.
    std::filesystem::path open_replay(const std::string& path = "data.csv") const {
        auto folder = file_with("time\n1\n2\n").parent_path();
        Model replay;
        add_chain(replay, {{"In", BlockKind::generator, {{"file", path}}}, {"Out", BlockKind::sink}});
        save_model(replay, folder / "replay.takt");
        window_->open((folder / "replay.takt").c_str());
        return folder;
    }

private Q_SLOTS:
    void init() {
        window_ = std::make_unique<MainWindow>();
        install_data_tools(*window_);
        window_->show();
    }
    void cleanup() { window_.reset(); }

    void dropped_routings_become_a_shop_that_follows_their_file() {
        const auto file = file_with("Product,Machine,Time\nGear,Saw,3\nGear,Drill,1\nShaft,Saw,2\n", "plant.csv");
        drop(file);
        press(shown<QDialog>(), "Make the shop");
        QVERIFY(window_->document().check_now().plan);
        QCOMPARE(model().block("Drill")->kind, BlockKind::machine_group);
        std::ofstream(file, std::ios::app) << "Shaft,Oven,4\n";
        QTRY_VERIFY(!window_->document().compiled().plan);
        VERIFY_SAYS(qt(window_->document().compiled().problems.at(0).text()), R"(plant.csv, line 5, column "Machine")");
    }

    void a_dropped_file_is_previewed_asked_about_and_corrected() {
        drop(file_with("Booked;Came in;Grade\n01/04/2026 9:00;03/04/2026 8:00;A\n01/04/2026 9:30;04/04/2026 8:00;B\n",
                       "visits.CSV"));
        auto& dialog = shown<ArrivalsDialog>();
        QCOMPARE(dialog.findChild<QTableWidget*>()->item(1, 2)->text(), "B");
        QCOMPARE(dialog.findChild<QComboBox*>("time")->currentText(), "Booked");
        choose(dialog, "time", "Came in");
        choose(dialog, "type", "Grade");
        QVERIFY(!shown<ArrivalsDialog>().findChild<QPushButton*>("accept")->isEnabled());
        press(dialog, "3 April 2026");
        VERIFY_SAYS(shown<ArrivalsDialog>().findChild<ReadingStatus*>()->text(), "2 arrivals from 480 to 1920 min");
        press(dialog, "Add generator");
        QVERIFY((model().block("visits")->fields["columns"].table ==
                 Table{{"time", "Came in"}, {"type", "Grade"}, {"dates", "day first"}}));
        window_->document().history().undo();
        QVERIFY(model().blocks.empty());
    }

    void counts_can_be_spread() {
        drop(file_with("Came in,Grade,How many\n8:00,A,2\n8:00,B,1\n8:30,A,4\n"));
        auto& dialog = shown<ArrivalsDialog>();
        choose(dialog, "use", "Replay its rows");
        choose(dialog, "count", "How many");
        dialog.findChild<QAbstractButton*>("spread")->click();
        VERIFY_SAYS(shown<ArrivalsDialog>().findChild<ReadingStatus*>()->text(), "7 arrivals");
        press(dialog, "Add generator");
        QCOMPARE(model().blocks.at(0).fields["columns"].table["spread"].text, "true");
    }

    void a_dropped_log_can_be_generalized() {
        drop(file_with("case,activity,worker,start,end\n1,Cut,Ann,8:00,8:10\n1,Sew,Bob,8:10,8:30\n2,Cut,Ann,9:00,9:10\n"
                       "2,Sew,Bob,9:10,9:30\n"));
        choose(shown<ArrivalsDialog>(), "use", "Generalize a log: its rates, routes, times and shifts");
        const QAbstractItemModel& figures = *shown<ArrivalsDialog>().findChild<QSortFilterProxyModel*>();
        QCOMPARE(figures.index(0, 1).data().toString(), "30 min");
        QCOMPARE(figures.index(0, 2).data().toString(), "30 min");
        press(shown<ArrivalsDialog>(), "Open as a new model");
        QVERIFY(!model().blocks.at(0).fields.contains("file"));
        QCOMPARE(model().block("Sew")->fields["time"].text, "20");
    }

    void a_file_dropped_on_a_generator_can_give_it_rates() {
        open_replay();
        const Position corner = model().layout.at("In");
        drop(file_with("when\n8:10\n8:20\n9:05\n"), window_->canvas().to_widget({corner.x + 40, corner.y + 40}));
        choose(shown<ArrivalsDialog>(), "use", "Random arrivals at its hourly rates");
        press(shown<ArrivalsDialog>(), "Apply");
        QVERIFY((model().block("In")->fields == Table{{"rate", "arrivals_per_hour / 1 h"}}));
        QVERIFY((model().schedules.at(0).steps[1] == ScheduleStep{"8 h", "2"}));
        QVERIFY(window_->document().check_now().plan);
    }

    void the_inspector_changes_and_removes_a_file() {
        open_replay();
        const std::unique_ptr<QWidget> editor(window_->field_hooks().data_file_editor("In"));
        press(*editor, "Columns…");
        QTest::keyClicks(shown<ArrivalsDialog>().findChild<QLineEdit*>("where"), "time > 1");
        press(shown<ArrivalsDialog>(), "Apply");
        QCOMPARE(run_model(model())("In", "created"), 1.0);
        press(*editor, "Remove");
        QVERIFY(model().block("In")->fields.empty());
    }

    void a_fit_goes_into_the_field() {
        std::string field;
        window_->field_hooks().fit_to_data([&](const std::string& expression) { field = expression; });
        shown<FitDialog>().findChild<QPlainTextEdit*>()->setPlainText("10 11 12 13 14 15 16 17 18 19");
        const auto plots = shown<FitDialog>().findChildren<Plot*>();
        double counted = 0;
        for (const QPointF& bar : plots[0]->content().series.at(0).points)
            counted += bar.y();
        QCOMPARE(counted, 10.0);
        QCOMPARE(plots[1]->content().series.at(1).points.front(), QPointF(10.45, 10));
        press(shown<FitDialog>(), "Use in the field");
        QCOMPARE(field, "uniform(10, 19)");
    }

    void a_column_can_be_drawn_from_as_it_is() {
        const auto folder = open_replay();
        std::ofstream(folder / "work.csv") << "id,Work (s)\n1,30\n2,60\n3,90\n4,45\n5,50\n";
        std::string field;
        window_->field_hooks().fit_to_data([&](const std::string& expression) { field = expression; });
        press(shown<FitDialog>(), "Choose a file…");
        choose_file(folder / "work.csv");
        auto* ranking = shown<FitDialog>().findChild<QTableWidget*>();
        ranking->selectRow(ranking->rowCount() - 1);
        press(shown<FitDialog>(), "Use in the field");
        QCOMPARE(field, "sample(\"work.csv\", \"Work (s)\")");
    }

    void a_job_shop_and_an_event_log_are_imported() {
        window_->findChild<QAction*>("import")->trigger();
        choose_file(file_with("2 2\n0 3 1 2\n0 1 1 4\n", "shop"));
        QCOMPARE(run_model(model())("", "makespan"), 7.0);
        init();
        window_->findChild<QAction*>("import")->trigger();
        choose_file(file_with("case,activity,start,end\na,Saw,8:00,8:30\na,Drill,9:00,9:05\n"));
        press(shown<ArrivalsDialog>(), "Import");
        QCOMPARE(run_model(model())("", "end_time"), 545.0);
    }

    void an_import_asks_in_one_preview_and_compares_with_the_log() {
        window_->findChild<QAction*>("import")->trigger();
        choose_file(file_with("case,Schritt,Beginn,Ende\na,Saw,8:00,8:30\na,Drill,9:00,9:05\n"));
        choose(shown<ArrivalsDialog>(), "order", "case");
        const auto status = [&] { return shown<ArrivalsDialog>().findChild<ReadingStatus*>()->text(); };
        VERIFY_SAYS(status(), "Which column names the activity or machine?\nHow long does a step take");
        choose(shown<ArrivalsDialog>(), "at", "Schritt");
        choose(shown<ArrivalsDialog>(), "duration", "From Beginn to Ende");
        VERIFY_SAYS(status(), "65 min in the log, 65 min in the model");
    }

    void a_file_with_several_shops_asks_which() {
        window_->findChild<QAction*>("import")->trigger();
        choose_file(file_with("instance one\n1 1\n0 4\ninstance two\n1 1\n0 7\n", "shops.txt"));
        auto* shops = window_->findChild<QComboBox*>("shop");
        shops->setCurrentIndex(1);
        press(*shops->window(), "Import");
        QCOMPARE(run_model(model())("", "makespan"), 7.0);
    }

    void a_workbook_offers_its_sheets() {
        const std::filesystem::path file = TAKT_SOURCE_DIR "/tests/data/workbooks/plant.ods";
        drop(file);
        QCOMPARE(shown<ArrivalsDialog>().findChild<QComboBox*>("sheet")->currentText(), "Sheet: Orders");
        choose(shown<ArrivalsDialog>(), "sheet", "Sheet: Cover");
        VERIFY_SAYS(shown<ArrivalsDialog>().findChild<ReadingStatus*>()->text(), "has no rows of data");
        choose(shown<ArrivalsDialog>(), "sheet", "Sheet: Orders");
        press(shown<ArrivalsDialog>(), "Add generator");
        QVERIFY((model().block("plant")->fields["columns"].table == Table{{"sheet", "Orders"}}));

        window_->field_hooks().fit_to_data([](const std::string&) {});
        shown<FitDialog>().open_file(file);
        choose(shown<FitDialog>(), "sheet", "Sheet: Repairs");
        QCOMPARE(shown<FitDialog>().findChild<QComboBox*>("column")->currentText(), "hours");
    }

    void tables_of_time_become_arrivals_and_shifts() {
        drop(file_with("period,rate\n6AM-7AM,2\n7AM-8AM,3\n", "calls.csv"));
        press(shown<ArrivalsDialog>(), "Add generator");
        QVERIFY((model().block("calls")->fields == Table{{"rate", "arrivals_per_hour / 1 h"}}));
        QVERIFY((model().schedules.at(0).steps[2] == ScheduleStep{"7 h", "3"}));
        drop(file_with("Shift,Start,End,Staff\nEarly,6:00,14:00,3\n"));
        press(shown<ArrivalsDialog>(), "Add resource");
        QCOMPARE(model().resources["Staff"].text, "on_duty");
        QCOMPARE(model().blocks.size(), 1U);
    }

    void a_moved_file_is_asked_for() {
        const auto folder = open_replay("gone/data.csv");
        VERIFY_SAYS(shown<QMessageBox>().text(), "data.csv");
        press(shown<QMessageBox>(), "Find it…");
        choose_file(folder / "data.csv");
        QCOMPARE(model().block("In")->fields["file"].text, "data.csv");
    }

    void save_as_keeps_the_path_working() {
        const auto elsewhere = open_replay() / "models";
        std::filesystem::create_directory(elsewhere);
        QVERIFY(window_->files().save_as((elsewhere / "copy.takt").c_str()));
        QCOMPARE(run_model(load_model(elsewhere / "copy.takt"))("In", "created"), 2.0);
    }

    void a_changed_file_is_read_again() {
        const auto folder = open_replay();
        QVERIFY(window_->document().check_now().plan);
        std::ofstream(folder / "data.csv", std::ios::app) << "soon\n";
        QTRY_VERIFY(!window_->document().compiled().plan);
    }
};

TAKT_TEST(DataToolsTest)
#include "data_tools_test.moc"
