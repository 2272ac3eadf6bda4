#include "engine/data/guess.hpp"
#include "engine/import/import.hpp"
#include "engine/import/paths.hpp"
#include "engine/library/models.hpp"
#include "tests/data/files.hpp"

using namespace takt;
using namespace takt::test;

class ImportTest : public QObject {
    Q_OBJECT

    static Imported imported(std::string_view bytes, const Table& columns = {}) {
        const auto file = file_with(bytes);
        return import_model(file, file.parent_path(), columns);
    }

private Q_SLOTS:
    void a_job_shop_gives_the_makespans_worked_by_hand() {
        // Shortest first: M0 does job 1 (0-1) and job 0 (1-4), M1 does job 1 (1-5) and job 0 (5-7).
        // Longest first: M0 does job 0 (0-3) and job 1 (3-4), M1 does job 0 (3-5) and job 1 (5-9).
        Model model =
            imported(" +++++\r\n instance two\r\n# a remark\r\n 2 2\r\n 0 3\t1 2\r\n\r\n 0 1  1 4\r\n +++++").model;
        QCOMPARE(model.layout.size(), 4U);
        QCOMPARE(run_model(model)("", "makespan"), 7.0);
        model.parameters.set("rule", 2);
        QCOMPARE(run_model(model)("", "makespan"), 9.0);
    }

    void a_faulty_job_shop_names_its_line() {
        VERIFY_SAYS(refusal([] { imported("2 2\n0 3 1 2\n"); }), "ends after 1 of its 2 jobs");
        VERIFY_SAYS(refusal([] { imported("1 2\n0 3 1\n"); }), "line 2: the last machine has no time");
        VERIFY_SAYS(refusal([] { imported("1 2\n0 3 7 1\n"); }), "line 2: 7 is not one of the 2 machines");
        VERIFY_SAYS(refusal([] { imported("1 2\n0 x 1 1\n"); }), R"(line 2: "x" is not a number)");
        VERIFY_SAYS(refusal([] { imported("1 2\n0 1 1 1\n1 1 0 1\n"); }), "line 3: there are more than the 1 jobs");
        VERIFY_SAYS(refusal([] { imported("99999999999 2\n"); }), "the limits are");
        VERIFY_SAYS(imported("1 1\n0 1\nnext\n1 1\n0 2\n").warnings.at(0).c_str(), "only the first shop");
    }

    void an_event_log_runs_with_the_machines_that_it_shows() {
        const Model model = imported("Case ID;Activity;Start Timestamp;Complete Timestamp;Orders\n"
                                     "a;Orders;14.03.2026 08:00;14.03.2026 08:30;x\n"
                                     "a;End;14.03.2026 09:00;14.03.2026 09:10;x\n"
                                     "b;Orders;14.03.2026 08:10;14.03.2026 08:35;y\n"
                                     "b;End;14.03.2026 09:10;14.03.2026 09:30;y\n")
                                .model;
        QCOMPARE(model.blocks.front().fields["file"].text, "data.csv");
        QCOMPARE(model.block("Orders")->fields["machines"].text, "2");
        QCOMPARE(model.block("End")->fields["machines"].text, "1");
        const Results results = run_model(model);
        QCOMPARE(results("", "finished"), 2.0);
        QCOMPARE(results("", "end_time"), 9 * 60.0);
        VERIFY_SAYS(refusal([] { imported("time,work\n1,2\n"); }), R"(Say which column is "order")");
    }

    void columns_are_guessed_from_headers_and_cells() {
        const auto guessed = [](std::string_view text) { return guess_columns(parse_sheet(text, "")); };
        QVERIFY((guessed("id,Date,q_start,vru_entry,Type\n1,990228,8:10,8:00,A\n") ==
                 Table{{"time", "vru_entry"}, {"date", "Date"}, {"type", "Type"}}));
        QVERIFY((guessed("Job,Machine,Release,ProcessingTime\n1,Saw,0,4\n") ==
                 Table{{"time", "Release"}, {"order", "Job"}, {"at", "Machine"}, {"duration", "ProcessingTime"}}));
        QVERIFY(
            (guessed("Came in,priority\n2026-03-14 8:00,high\n") == Table{{"time", "Came in"}, {"priority", "none"}}));
    }

    void paths_follow_the_model_and_its_files() {
        const auto file = file_with("time\n1\n", "a.csv");
        const auto folder = file.parent_path();
        std::ofstream(folder / "b.csv") << "work\n1\n";
        Model model{.blocks = {{"In", BlockKind::generator, {{"file", "old/a.csv"}}},
                               {"Work", BlockKind::delay, {{"time", R"(2 * sample("old/b.csv", "work"))"}}}},
                    .folder = folder};
        relocate(model, "old/a.csv", file);
        QCOMPARE(data_paths(model), (std::set<std::string>{"a.csv", "b.csv"}));
        move_to_folder(model, folder / "models");
        QCOMPARE(model.blocks[0].fields["file"].text, "../a.csv");
        QCOMPARE(model.blocks[1].fields["time"].text, R"(2 * sample("../b.csv", "work"))");

        Model unsaved{.blocks = {{"In", BlockKind::generator, {{"file", path_from({}, file)}}}}};
        move_to_folder(unsaved, folder);
        QCOMPARE(unsaved.blocks[0].fields["file"].text, "a.csv");
    }

    void a_bad_cell_matters_only_if_the_model_reads_its_column() {
        const auto file = file_with("time,Work,note\n1,2,x\n2,n/a,y\n");
        Model model{.folder = file.parent_path()};
        add_chain(model, {{"In", BlockKind::generator, {{"file", "data.csv"}}},
                          {"Desk", BlockKind::delay, {{"time", R"(if(note == "y", 5, 1))"}}},
                          {"Out", BlockKind::sink}});
        QCOMPARE(run_model(model)("", "end_time"), 7.0);
        model.block("Desk")->fields.set("time", "work");
        VERIFY_SAYS(refusal([&] { run_model(model); }), R"(data.csv, line 3, column "Work": "n/a" is not a number)");
        model.block("In")->fields.set("file", "absent.csv");
        QCOMPARE(compile(model).problems.size(), 1U);
    }
};

TAKT_TEST(ImportTest)
#include "import_test.moc"
