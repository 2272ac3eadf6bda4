#include "engine/import/import.hpp"
#include "engine/library/models.hpp"
#include "tests/data/files.hpp"

#include <fmt/format.h>
#include <rapidcheck.h>

using namespace takt;
using namespace takt::test;

class LogTest : public QObject {
    Q_OBJECT

    static Imported imported(std::string_view bytes, const Table& columns = {}) {
        const auto file = file_with(bytes);
        return import_model(file, file.parent_path(), columns);
    }
    static double flow_time(std::string_view bytes, const Table& columns = {}) {
        return run_model(imported(bytes, columns).model)("", "flow_time_mean");
    }
    static std::string machines(std::string_view bytes, const std::string& group) {
        return imported(bytes).model.block(group)->fields["machines"].text;
    }

private Q_SLOTS:
    void one_log_in_many_forms_data() {
        QTest::addColumn<QByteArray>("bytes");
        const auto row = [](const char* name, const QByteArray& bytes) { QTest::newRow(name) << bytes; };
        row("standard headers",
            "case:startDate,concept:name,time:timestamp,start_timestamp,case:concept:name\n"
            "2026-01-01,Cut,2026-03-02 08:10,2026-03-02 08:00,1\n2026-01-01,Sew,2026-03-02 08:30,2026-03-02 08:10,1\n");
        row("start and complete, backwards",
            "case,activity,lifecycle:transition,timestamp\n1,Sew,COMPLETE,8:30\n1,Sew,START,8:10\n"
            "1,Sew,SCHEDULE,8:05\n1,Cut,COMPLETE,8:10\n1,Cut,START,8:00\n");
        row("status", "Ticket,Task,Status,When\n1,Cut,started,8:00\n1,Cut,finished,8:10\n1,Sew,started,8:10\n1,Sew,"
                      "finished,8:30\n");
        row("one stamp", "case,activity,timestamp\n1,Order,8:00\n1,Cut,8:10\n1,Sew,8:30\n");
        row("some with starts", "case,activity,transition,timestamp\n1,Cut,start,8:00\n1,Note,complete,8:04\n1,Cut,"
                                "complete,8:10\n1,Sew,complete,8:30\n");
        row("durations", "job,machine,start,duration_s\n1,Cut,8:00,600\n1,Sew,8:10,1200\n");
        row("XES",
            R"(<log><trace><event><string key="concept:name" value="Order"/><date key="time:timestamp" value="2026-03-02T08:00:00Z"/></event>
            <event><string key="concept:name" value="Cut"/><date key="time:timestamp" value="2026-03-02T09:10:00+01:00"/></event>
            <event><string key="concept:name" value="Sew"/><date key="time:timestamp" value="2026-03-02T08:30:00.000Z"/></event></trace></log>)");
    }
    void one_log_in_many_forms() {
        QFETCH(QByteArray, bytes);
        const Imported log = imported(bytes.toStdString());
        const Results results = run_model(log.model);
        QCOMPARE(results("Cut", "service_mean"), 10.0);
        QCOMPARE(results("Sew", "service_mean"), 20.0);
        QCOMPARE(results("", "end_time"), 510.0);
        QCOMPARE(log.notes.back(), "Mean flow time: 30 min in the log, 30 min in the model.");
    }

    void machines_are_those_at_work_at_once() {
        QCOMPARE(machines("case,activity,start,end\n1,Desk,8:00,8:10\n2,Desk,8:01,8:11\n3,Desk,8:02,8:12\n", "Desk"),
                 "3");
        QCOMPARE(machines("case,activity,start,duration\n1,Desk,8:00,10\n2,Desk,8:01,10\n", "Desk"), "2");
        QCOMPARE(machines("order,at,release,duration\n1,Desk,0,10\n2,Desk,0,10\n", "Desk"), "1");
        QCOMPARE(
            machines("case,activity,start,end\n1,Pack,8:00:00.827036,8:05:00.220153\n2,Pack,8:05:00.220153,8:10:00\n",
                     "Pack"),
            "1");
        QCOMPARE(machines("case,activity,start,duration\n1,Pack,8:00:00,5.67\n2,Pack,8:05:40,1\n", "Pack"), "1");
    }

    void a_gap_is_a_wait_while_the_machines_were_busy_and_else_a_delay() {
        // Order 1 is ready at 8:10. The drill is free until 8:30, and then busy until 9:00.
        const char* log = "case,activity,start,end\n1,Saw,8:00,8:10\n2,Drill,8:30,9:00\n1,Drill,9:00,9:10\n";
        const Results results = run_model(imported(log).model);
        QCOMPARE(results("Between steps", "time_mean"), 20.0);
        QCOMPARE(flow_time("case,activity,start,end\n1,Saw,8:00,8:10\n2,Drill,8:05,9:00\n1,Drill,9:00,9:10\n"),
                 (70 + 55) / 2.0);
        QVERIFY(!imported("case,activity,start,end\n1,Saw,8:00,8:10\n2,Drill,8:05,9:00\n1,Drill,9:00,9:10\n")
                     .model.block("Between steps"));
        QCOMPARE(flow_time(log, {{"gaps", "none"}}), (20 + 30) / 2.0);
    }

    void resources_become_teams() {
        // Ann is busy until 8:30, but Bob could have sewn from 8:20: order 2 waits for 5 and is then held up for 10.
        const char* log = "case,activity,resource,start,end\n1,Sew,Ann,8:00,8:30\n3,Cut,Bob,8:15,8:20\n"
                          "2,Cut,Bob,8:05,8:15\n2,Sew,Bob,8:30,8:40\n4,Sew,Ann,9:00,9:10\n4,Dry,,9:10,9:20\n";
        const Model model = imported(log).model;
        QVERIFY(model.teams == (std::vector<Team>{{"Sew team", {"Ann", "Bob"}}}));
        QVERIFY(model.block("Cut")->fields["uses"].table == (Table{{"Bob", 1}}));
        QVERIFY(!model.block("Dry")->fields.contains("uses"));
        QCOMPARE(run_model(model)("Between steps", "time_mean"), 10.0);
        QVERIFY(imported(log, {{"resource", "none"}}).model.resources.empty());
    }

    void a_resource_does_as_much_at_once_as_the_log_shows() {
        const Model model =
            imported("case,activity,resource,start,end\n1,Scan,Scan,8:00,8:30\n2,Scan,Scan,8:10,8:20\n").model;
        QVERIFY(model.resources == (Table{{"Scan 2", 2}}));
        QCOMPARE(run_model(model)("", "flow_time_mean"), 20.0);
    }

    void a_step_without_start_or_end_is_left_out() {
        const Imported log =
            imported("case,activity,start,end\n1,Cut,8:00,8:10\n1,Sew,8:30,\n2,Cut,,9:10\n2,Sew,9:10,9:20\n");
        VERIFY_SAYS(log.warnings.at(0).c_str(), "2 steps are left out for lack of a start or an end: line 3, line 4.");
        QCOMPARE(run_model(log.model)("", "flow_time_mean"), 10.0);
        VERIFY_SAYS(
            imported("case,activity,lifecycle,timestamp\n1,Cut,start,8:00\n1,Cut,complete,8:10\n2,Cut,complete,9:00\n")
                .warnings.at(0)
                .c_str(),
            "1 step is left out for lack of a start or an end: line 4.");
    }

    void overlapping_steps_are_counted() {
        const Imported log = imported("case,activity,start,end\n1,Cut,8:00,8:30\n1,Sew,8:20,8:40\n");
        VERIFY_SAYS(log.warnings.at(0).c_str(), "1 step overlaps an earlier step of the same order");
        VERIFY_SAYS(log.warnings.at(0).c_str(), "by 25.0 %");
        VERIFY_SAYS(log.notes.back().c_str(), "40 min in the log, 50 min in the model (+25.0 %)");
        VERIFY_SAYS(log.notes.back().c_str(), "adds 10 min");
    }

    void all_open_questions_come_at_once() {
        const char* log = "Akte;Schritt;Beginn;Ende\n1;Säge;03.04.26 8:00;03.04.26 8:20\n";
        try {
            imported("Akte,Schritt,Beginn,Ende\n1,Saw,03/04/2026 8:00,03/04/2026 8:20\n");
            QFAIL("nothing was asked");
        } catch (const OpenQuestions& open) {
            std::vector<std::string> keys(open.questions.size());
            std::ranges::transform(open.questions, keys.begin(), &Question::key);
            QCOMPARE(keys, (std::vector<std::string>{"order", "at", "duration", "dates"}));
            VERIFY_SAYS(open.what(), R"("Schritt": "Saw")");
        }
        VERIFY_SAYS(refusal([] { imported("case;activity;start;duration\n1;Saw;03/04/2026 8:00;1.500\n"); }),
                    "Set the option \"dates\".\ndata.csv, line 2, column \"duration\": \"1.500\" is ambiguous");
        VERIFY_SAYS(refusal([&] { imported(log, {{"order", "Akte"}, {"at", "Schritt"}}); }),
                    "How long does a step take");
        QCOMPARE(flow_time(log, {{"order", "Akte"}, {"at", "Schritt"}, {"duration", "Ende - Beginn"}}), 20.0);
    }

    void a_log_of_a_line_that_serves_in_turn_replays_exactly() {
        QVERIFY(rc::check([] {
            std::string log = "case,activity,start,end\n";
            std::array<int, 3> free{};
            const int orders = *rc::gen::inRange(1, 20);
            double total = 0;
            for (int order = 0; order < orders; ++order) {
                const int first = free[0] + *rc::gen::inRange(0, 9);
                int now = first;
                for (std::size_t machine = 0; machine < free.size(); ++machine) {
                    const int start = std::max(now, free[machine]);
                    now = free[machine] = start + *rc::gen::inRange(1, 9);
                    log += fmt::format("{},M{},{},{}\n", order, machine, start, now);
                }
                total += now - first;
            }
            RC_ASSERT(std::abs(flow_time(log) - total / orders) < 1e-9);
        }));
    }
};

TAKT_TEST(LogTest)
#include "log_test.moc"
