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
        VERIFY_SAYS(refusal([] { imported("2 3\nTimes\n1 2 3\n4 5\nMachines\n1 2 3\n1 2 3\n"); }),
                    "line 4: it has 2 numbers");
        VERIFY_SAYS(refusal([] { imported("2 3 1.3\n1 1 3 2\n2 1 1 3\n"); }), "line 3: it ends before the job's last");
        VERIFY_SAYS(refusal([] { imported("2 3 1.3\n1 1 3 2\n1 1 1 3 4\n"); }), "line 3: it goes on after");
        VERIFY_SAYS(refusal([] { imported("1 3 2\n1 2 3 2 3 4\n"); }), "line 2: an operation names machine 3 twice");
    }

    void a_flexible_job_takes_a_free_machine_and_else_the_quicker() {
        // Job 0 takes machine 2 for 3. Job 1 finds that taken, has machine 1 for 6, and then machine 2 for 1.
        for (const char* size : {"2 2 1.7\n", "Two jobs\r\n2\t2\r\n"}) {
            const Model model = imported(size + std::string("1 2 1 5 2 3\n2 2 1 6 2 4 1 2 1\n")).model;
            QCOMPARE(run_model(model)("", "makespan"), 7.0);
            QCOMPARE(run_model(model)("M2", "completed"), 2.0);
        }
    }

    void first_in_goes_by_the_time_of_joining_the_queue() {
        // M2 does job 2 until 5. Job 1 has waited for it since 1 and job 0 since 2, so job 0 ends at 5 + 3 + 1 + 9.
        Model model = imported("3 4\n0 2 2 1 3 9\n1 1 2 3\n2 5\n").model;
        model.parameters.set("rule", 4);
        QCOMPARE(run_model(model)("", "makespan"), 18.0);
    }

    void taillards_shops_are_those_of_the_pairs() {
        const auto types = [](std::string_view text) { return imported(text).model.types; };
        const auto job_shop = types("2 3\n1 3 2 2 3 1\n2 4 1 1 3 2\n");
        QVERIFY(
            types("Nb of jobs, Nb of Machines, Time seed, Machine seed, Upper bound, Lower bound\r\n 2 3 11 22 8 8\r\n"
                  "Times\r\n3 2 1\r\n4 1 2\r\nMachines\r\n1 2 3\r\n2 1 3\r\n") == job_shop);
        QVERIFY(types("2\t3\n3 2 1\n4 1 2\n1 2 3\n2 1 3\n") == job_shop);
        // With twice as many jobs as machines, a row of times is as long as one of pairs.
        const auto flow_shop = types("4 2\n1 5 2 1\n1 6 2 2\n1 7 2 3\n1 8 2 4\n");
        QVERIFY(types("number of jobs, number of machines, initial seed, upper bound and lower bound :\n4 2 99 27 27\n"
                      "processing times :\n5 6 7 8\n1 2 3 4\n") == flow_shop);
        QVERIFY(types("4 2\n5 6 7 8\n1 2 3 4\n") == flow_shop);
    }

    void a_file_with_several_shops_asks_which() {
        const char* shops = " instance one\n +++\n 1 1\n 0 4\n +++\n instance two\n 2 1\n 0 2\n 0 5\n";
        VERIFY_SAYS(refusal([&] { imported(shops); }), "Which of its 2 shops?");
        VERIFY_SAYS(refusal([&] { imported(shops, {{"shop", "3"}}); }), R"(no shop "3")");
        QCOMPARE(run_model(imported(shops, {{"shop", "1"}}).model)("", "makespan"), 4.0);
        QCOMPARE(run_model(imported(shops, {{"shop", "TWO"}}).model)("", "makespan"), 7.0);
    }

    void an_unknown_kind_of_file_is_told_what_can_be_imported() {
        std::string noise;
        for (unsigned n = 1; noise.size() < 3000; n = n * 1'103'515'245 + 12'345)
            noise += static_cast<char>(n >> 16);
        for (const std::string& bytes :
             {noise, "\x89PNG\r\n\x1A\n" + noise, std::string("%PDF-1.4\n1 2\n"),
              std::string("Dear all\nsee you soon\n"), std::string("<?xml version=\"1.0\"?><svg/>")})
            QVERIFY2(refusal([&] {
                         imported(bytes);
                     }).startsWith("data.csv is not a kind of file that Takt can import. It reads"),
                     qPrintable(refusal([&] { imported(bytes); })));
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
        QCOMPARE(results("", "flow_time_mean"), (70 + 80) / 2.0);
    }

    void columns_are_guessed_from_headers_and_cells() {
        const auto guessed = [](std::string_view text) { return guess_columns(parse_sheet(text, "")); };
        QVERIFY((guessed("id,Date,q_start,vru_entry,Type\n1,990228,8:10,8:00,A\n") ==
                 Table{{"time", "vru_entry"}, {"date", "Date"}, {"type", "Type"}}));
        QVERIFY((guessed("Job,Machine,Release,ProcessingTime\n1,Saw,0,4\n") ==
                 Table{{"time", "Release"}, {"order", "Job"}, {"at", "Machine"}, {"duration", "ProcessingTime"}}));
        QVERIFY(
            (guessed("Came in,priority\n2026-03-14 8:00,high\n") == Table{{"time", "Came in"}, {"priority", "none"}}));
        for (const char* cell : {"4", "0:04"})
            QVERIFY((guessed(std::string("Job,Machine,Qty,Processing time\n1,Saw,7,") + cell) ==
                     Table{{"time", "none"}, {"order", "Job"}, {"at", "Machine"}, {"duration", "Processing time"}}));
        QVERIFY((guessed("service_time_seconds,came\n90,4\n") == Table{{"time", "came"}}));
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
