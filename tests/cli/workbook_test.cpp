#include "tests/cli/calls.hpp"
#include "tests/support/workbook.hpp"

using namespace takt::test;

class WorkbookTest : public QObject, Scratch {
    Q_OBJECT

    StoredWorkbook workbook_of(const QStringList& study) const {
        const Reply reply = call(study + QStringList{"--xlsx", path_});
        if (reply.status != 0)
            throw std::runtime_error(reply.err.toStdString());
        return StoredWorkbook(path_);
    }

    QString path_ = folder_.filePath("results.xlsx");

private Q_SLOTS:
    void a_run_has_numbers_with_units() {
        const StoredWorkbook book = workbook_of({"run", desk(), "--set", "clerks=2", "--replications", "2"});
        QCOMPARE(book.names, (QStringList{"Summary", "Periods", "Replications", "Samples", "About"}));
        const auto wait = book.row("Summary", {{"clerks", 2.0}, {"figure", "Mean wait"}, {"unit", "min"}});
        QCOMPARE(wait["mean"].toDouble(), 4.0 / 3);
        // 12 minutes of work for two clerks who are there for 12.
        QVERIFY(!book.row("Summary", {{"statistic", "utilization"}, {"mean", 0.5}, {"unit", "share"}}).isEmpty());
        QVERIFY(!book.row("Replications", {{"replication", 2.0}, {"Desk.wait_max (min)", 4.0}}).isEmpty());
        QVERIFY(!book.row("Samples", {{"time (min)", 0.0}, {"Desk", 1.0}}).isEmpty());
        QVERIFY(!book.row("Periods", {{"from (min)", 6.0}, {"statistic", "finished"}, {"mean", 1.0}}).isEmpty());
    }

    void a_comparison_has_a_column_for_each_setting() {
        const StoredWorkbook book = workbook_of({"compare", desk(), "--scenario", "Two", "--set", "Desk.order=lifo"});
        QCOMPARE(book.names.front(), "Scenarios");
        // The first scenario does not set the clerks, and has the model's.
        QVERIFY(
            !book.row("Scenarios", {{"clerks", 1.0}, {"Desk.order", "lifo"}, {"Desk.wait_max (min)", 8.0}}).isEmpty());
        QVERIFY(!book.row("Summary", {{"clerks", 2.0}, {"statistic", "wait_max"}, {"difference", -4.0}}).isEmpty());
    }

    void a_search_has_the_units_of_its_objective_and_constraints() {
        const StoredWorkbook book = workbook_of({"optimize", desk(), "--vary", "clerks=1..3", "--minimize",
                                                 "Desk.wait_max", "--subject-to", "Desk.utilization >= 0.5"});
        QCOMPARE(book.names.front(), "Search");
        QVERIFY(!book.row("Search", {{"status", "best"},
                                     {"clerks", 2.0},
                                     {"objective (min)", 4.0},
                                     {"Desk.utilization >= 0.5 (share)", 0.5}})
                     .isEmpty());
        QVERIFY(!book.row("Summary", {{"clerks", 2.0}, {"statistic", "wait_max"}, {"mean", 4.0}}).isEmpty());
    }

    void what_matters_has_the_unit_of_its_figure() {
        // With two clerks the last waits 4, and not 8.
        const StoredWorkbook book = workbook_of({"sensitivity", desk(), "--show", "Desk.wait_max"});
        QVERIFY(
            !book.row("Sensitivity", {{"setting", "clerks"}, {"unit", "min"}, {"higher_difference", -4.0}}).isEmpty());
    }

    void names_stay_text() {
        const QString model = written(
            "names.takt",
            QByteArray(desk_model).replace("Desk", "=1+1 <é> &").replace("Out", "1.5").replace("Two", "\\uffff"));
        const StoredWorkbook book = workbook_of({"compare", model});
        QCOMPARE(book.formulas, 0);
        for (const char* name : {"=1+1 <é> &", "1.5"})
            QVERIFY2(!book.row("Summary", {{"block", name}}).isEmpty(), name);
    }

    void each_of_many_models_has_its_own() {
        QCOMPARE(call({"run", desk(), written("till.takt", desk_model), "--xlsx", folder_.filePath("all.xlsx")}).status,
                 0);
        QCOMPARE(QDir(folder_.path()).entryList({"all*"}), (QStringList{"all-desk.xlsx", "all-till.xlsx"}));
    }

    /// The limits lie below, among and above the sizes of its parts.
    void a_write_that_fails_anywhere_leaves_the_old_file_whole() {
        const QStringList study{"compare", desk(), "--sweep", "clerks=1..9", "--replications", "2", "--xlsx", path_};
        QCOMPARE(call(study).status, 0);
        const auto whole = StoredWorkbook(path_).sheets;
        QSet<int> statuses;
        for (int bytes = 500; bytes < 1 << 21; bytes *= 2) {
            statuses << call(QStringList{QString("--fsize=%1").arg(bytes), TAKT_CLI} + study, "prlimit").status;
            QVERIFY(StoredWorkbook(path_).sheets == whole);
        }
        QCOMPARE(statuses, (QSet{0, 1}));
    }
};

TAKT_TEST(WorkbookTest)
#include "workbook_test.moc"
