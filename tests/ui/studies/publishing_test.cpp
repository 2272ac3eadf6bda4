#include "engine/edit/names.hpp"
#include "engine/study/wording.hpp"
#include "tests/support/workbook.hpp"
#include "tests/ui/studies/results_window.hpp"
#include "ui/publishing/findings.hpp"
#include "ui/publishing/report_export.hpp"
#include "ui/results/workbook_export.hpp"
#include "ui/style/text.hpp"
#include "ui/watching/export_csv.hpp"

#include <QLabel>
#include <QProcess>
#include <QSignalSpy>
#include <QTextDocumentFragment>

using namespace takt;
using namespace takt::test;
using namespace takt::ui;

class PublishingTest : public QObject, ResultsWindow {
    Q_OBJECT

    /// Its exit status and what it printed, with no display to use.
    static std::pair<int, QString> run(const QString& program, const QStringList& arguments) {
        QProcess process;
        QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
        for (const char* name : {"DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"})
            environment.remove(name);
        process.setProcessEnvironment(environment);
        process.start(program, arguments);
        const bool ended = process.waitForFinished(120'000) && process.exitStatus() == QProcess::NormalExit;
        return {ended ? process.exitCode() : -1, QString(process.readAllStandardOutput()).simplified()};
    }

    QString path(const QString& name) const { return folder_->filePath(name); }
    QString contents(const QString& name) const { return qt(read_file(path(name).toStdString(), 1 << 26)); }

    QString words_in(const QString& report) const {
        return report.endsWith(".pdf") ? run("pdftotext", {"-layout", path(report), "-"}).second
                                       : QTextDocumentFragment::fromHtml(contents(report)).toPlainText().simplified();
    }

    int report_by_command(const Model& model, const QString& name) {
        save_model(model, path("model.takt").toStdString());
        return run(TAKT_PROGRAM, {path("model.takt"), "--report", path(name)}).first;
    }

    void report_by_window(const QString& name) {
        auto& exporter = *window_->findChild<ReportExport*>();
        exporter.export_to(path(name), reportable_studies(model()));
        QVERIFY(QSignalSpy(&exporter, &ReportExport::exported).wait(60'000));
    }

    std::optional<QTemporaryDir> folder_;

private Q_SLOTS:
    void init() {
        folder_.emplace();
        show_window();
    }
    void cleanup() { window_.reset(); }

    void a_figure_is_the_same_on_its_block_in_the_results_in_each_export_and_on_the_command_line() {
        Model shop = example("barbershop");
        shop.run.replications = 37;
        shop.run.seed = 5;
        QCOMPARE(report_by_command(shop, "command.pdf"), 0);
        const QString printed = run(TAKT_CLI, {"run", path("model.takt"), "--out", path("command")}).second;
        const QString rounded = QRegularExpression(R"(Mean wait (\S+ ± \S+ min))").match(printed).captured(1);
        const QString exact =
            QRegularExpression("\nChairs,,wait_mean,[^,]+,[^,]+,37").match(contents("command/summary.csv")).captured();
        QVERIFY2(!rounded.isEmpty() && !exact.isEmpty(), qPrintable(printed));

        open(shop, "results view");
        QTRY_VERIFY(is_answered());
        QCOMPARE(window_->canvas().marks().annotations["Chairs"].footer, "wait " + rounded);
        const QString on_card = QString("%1 min ± %2").arg(rounded.section(' ', 0, 0), rounded.section(' ', 2, 2));
        QCOMPARE(view().findChildren<QAbstractButton*>("headline")[1]->accessibleName(),
                 "Chairs: Mean wait: " + on_card);
        turn_to("Distributions");
        shown<QComboBox>("figure").setCurrentText("Wait at Chairs");
        QVERIFY(shown<QLabel>("remark").text().contains("Mean wait: " + rounded));
        turn_to("All figures");
        QVERIFY(table_text("answers").contains("Chairs\tMean wait\t" + rounded));
        QVERIFY(exported().contains(exact));

        auto& exporter = *window_->findChild<CsvExport*>();
        exporter.export_to(path("window"), false);
        QVERIFY(QSignalSpy(&exporter, &CsvExport::exported).wait(60'000));
        QVERIFY(contents("window/summary.csv").contains(exact));
        auto& workbook = *window_->findChild<WorkbookExport*>();
        workbook.export_to(path("window.xlsx"));
        QVERIFY(QSignalSpy(&workbook, &WorkbookExport::exported).wait(60'000));
        const auto stored =
            StoredWorkbook(path("window.xlsx")).row("Summary", {{"block", "Chairs"}, {"statistic", "wait_mean"}});
        QCOMPARE(qt(csv_number(stored["mean"].toDouble())), exact.section(',', 3, 3));
        report_by_window("window.pdf");
        report_by_window("window.html");
        for (const char* report : {"command.pdf", "window.pdf", "window.html"})
            QVERIFY2(words_in(report).contains("Chairs " + rounded) && words_in(report).contains(on_card), report);
    }

    void a_report_has_the_question_the_studies_every_input_and_the_seed() {
        Model model = with_settings(three_at_once(), {{"Desk.time", "4 +- 1"}, {"Line.patience", "exponential(500)"}});
        model.links.push_back({.from = "Line", .to = "Out", .on = LinkRole::timeout});
        model.notes = "Is one desk enough?";
        model.run.seed = 4711;
        model.scenarios = {{"Three desks", Table{{"Desk.servers", 3}}}};
        model.studies = {{.name = "Fewest desks",
                          .kind = Study::Kind::search,
                          .vary = {{"Desk.servers", "1..4"}},
                          .objective = "Desk.servers",
                          .constraints = "Line.wait_mean < 0.5"},
                         {.name = "Broken", .vary = {{"Nowhere.time", "1..2"}}}};
        for (const char* name : {"a.pdf", "a.html"}) {
            QCOMPARE(report_by_command(model, name), 0);
            for (const char* part :
                 {"Is one desk enough?", "matters most", "“Three desks” is better", "Desk.servers=3",
                  "“Broken” could not be worked out", "Work time 4 ± 1: anything from 3 to 5 min",
                  "random, 500 min on average", "Out (on giving up)", "Seed 4711", "Model model.takt"})
                QVERIFY2(words_in(name).contains(part), qPrintable(part + (" in " + words_in(name))));
        }
        QVERIFY(!contents("a.html").contains(QRegularExpression("(src|href)=.(?!data:)")));
    }

    void the_users_text_stays_text() {
        Model model = three_at_once();
        const std::string name = "<b>%1 &amp; \"x\"</b>";
        rename(model, "Line", name);
        model.name = "</title><script>1</script>";
        model.notes = "<img src=x> größer";
        for (const char* report : {"a.pdf", "a.html"}) {
            QCOMPARE(report_by_command(model, report), 0);
            for (const std::string& text : {name, model.name, model.notes})
                QVERIFY2(words_in(report).contains(qt(text)), text.c_str());
        }
        QVERIFY(!contents("a.html").contains(QRegularExpression("<script|<b>%|<img src=x")));
    }

    void a_report_is_light_whatever_the_theme() {
        open(three_at_once(), "results view");
        report_by_window("light.html");
        Theme::instance().apply(true);
        report_by_window("dark.html");
        QVERIFY(Theme::instance().is_dark());
        Theme::instance().apply(false);
        QVERIFY(contents("light.html") == contents("dark.html"));
    }

    void a_report_that_fails_leaves_the_old_file_whole() {
        write_file(path("old.pdf").toStdString(), "old");
        QCOMPARE(report_by_command(with_settings(three_at_once(), {{"Desk.time", "1 - id"}}), "old.pdf"), 3);
        QCOMPARE(report_by_command(with_settings(three_at_once(), {{"Desk.time", "nonsense"}}), "old.pdf"), 2);
        QCOMPARE(report_by_command(three_at_once(), "model.takt"), 2);
        QCOMPARE(report_by_command(three_at_once(), "gone/a.pdf"), 1);
        QCOMPARE(run("sh", {"-c", "trap '' XFSZ; ulimit -f 4; exec \"$0\" \"$1\" --report \"$2\"", TAKT_PROGRAM,
                            path("model.takt"), path("old.pdf")})
                     .first,
                 1);
        QCOMPARE(contents("old.pdf"), "old");
        QCOMPARE(QDir(folder_->path()).entryList(QDir::Files | QDir::Hidden), QStringList({"model.takt", "old.pdf"}));
    }
};

TAKT_TEST(PublishingTest)
#include "publishing_test.moc"
