#include "engine/import/import.hpp"
#include "engine/import/log_week.hpp"
#include "engine/io/model_file.hpp"
#include "engine/library/models.hpp"
#include "engine/run/simulation.hpp"
#include "tests/data/files.hpp"

#include <fmt/format.h>

using namespace takt;
using namespace takt::test;

/// A known model writes a log, and the model that is made of that must behave like it.
class GeneralizeTest : public QObject {
    Q_OBJECT

    /// With a row for each start and end of work. `who` names the resource that a block's work is put down to.
    static std::string log_of(const Model& model, const std::map<std::string, std::string>& who) {
        using enum TraceEvent::Kind;
        Simulation run(compile_or_throw(model));
        run.set_tracing(true);
        run.run_to_end();
        std::string log = "case,activity,lifecycle,timestamp,resource\n";
        for (const TraceEvent& event : run.take_trace()) {
            if (event.kind != created && event.kind != work_started && event.kind != work_ended)
                continue;
            const std::string& block = model.blocks[event.block].name;
            log +=
                fmt::format("{},{},{},{},{}\n", event.entity, block, event.kind == work_started ? "start" : "complete",
                            to_units(event.time), who.contains(block) ? who.at(block) : "");
        }
        return log;
    }

    static Imported generalized(const std::string& log) {
        const auto file = file_with(log);
        return import_model(file, file.parent_path(), {{"generalize", "true"}});
    }

    static void verify_near(double value, double wanted, double share) {
        QVERIFY2(std::abs(value / wanted - 1) < share, fmt::format("{} is not near {}", value, wanted).c_str());
    }

private Q_SLOTS:
    void a_shop_with_rework_and_a_delay() {
        const Model known = parse_model(R"json({"takt": 2, "blocks": [
            {"name": "In", "kind": "generator", "interval": "exponential(10)", "count": 4000},
            {"name": "Saw", "kind": "machine_group", "machines": 2, "time": "lognormal(11, 5)"},
            {"name": "Cool", "kind": "delay", "time": "uniform(10, 30)"},
            {"name": "Test", "kind": "machine_group", "time": "triangular(2, 4, 8)", "routing": "random"},
            {"name": "Out", "kind": "sink"}],
            "links": [{"from": "In", "to": "Saw"}, {"from": "Saw", "to": "Cool"}, {"from": "Cool", "to": "Test"},
                      {"from": "Test", "to": "Saw", "weight": 1}, {"from": "Test", "to": "Out", "weight": 4}]})json");
        const Imported imported = generalized(log_of(known, {}));
        const Results truth = run_model(known);
        const Results made = run_model(imported.model);
        QVERIFY(imported.model.schedules.empty());
        QVERIFY(!imported.model.block("Before Saw"));
        for (const char* group : {"Saw", "Test"})
            verify_near(made(group, "utilization"), truth(group, "utilization"), 0.05);
        verify_near(made("", "flow_time_mean"), truth("", "flow_time_mean"), 0.15);
        QCOMPARE(imported.likeness.at(0).figure, "Mean flow time");
        verify_near(std::stod(imported.likeness[0].log), truth("", "flow_time_mean"), 0.001);
    }

    void an_office_with_hours() {
        const Model known = parse_model(R"json({"takt": 2, "resources": {"Clerks": {"units": 2, "shift": "Day"}},
            "schedules": {"Day": {"week": [["Mon-Fri 08:00-12:00", 1], ["Mon-Fri 13:00-17:00", 1]]},
                          "Post": {"week": [["Mon-Fri 06:00-10:00", 8], ["Mon-Fri 10:00-17:00", 3]]}},
            "blocks": [{"name": "In", "kind": "generator", "rate": "Post / 1 h", "stop": "70 d"},
                       {"name": "Read", "kind": "machine_group", "machines": 2, "time": "uniform(5, 11)", "uses": {"Clerks": 1}},
                       {"name": "File", "kind": "machine_group", "machines": 2, "time": "exponential(5)", "uses": {"Clerks": 1}},
                       {"name": "Out", "kind": "sink"}],
            "links": [{"from": "In", "to": "Read"}, {"from": "Read", "to": "File"}, {"from": "File", "to": "Out"}]})json");
        const Model model = generalized(log_of(known, {{"Read", "Clerks"}, {"File", "Clerks"}})).model;
        QVERIFY2(model.schedules.back().week == known.schedules[0].week, model_text(model).c_str());
        QCOMPARE(model.resources["Clerks"].text, "2");
        const Results truth = run_model(known);
        const Results made = run_model(model);
        verify_near(made("Clerks", "utilization"), truth("Clerks", "utilization"), 0.05);
        verify_near(made("", "flow_time_mean"), truth("", "flow_time_mean"), 0.15);
    }

    void a_few_stamps_show_no_pattern() {
        WeekTally tally(0, 0, to_ticks(7 * 1440));
        for (const int hour : {9, 11, 34, 60, 85, 106})
            tally.add(to_ticks(60 * hour));
        QVERIFY(tally.active_among(WeekHours().set()).all());
    }

    void a_list_of_orders_is_refused() {
        VERIFY_SAYS(refusal([] { generalized("order,time,at,duration\nA,0,Saw,4\nA,,Drill,3\n"); }),
                    "only be replayed");
    }
};

TAKT_TEST(GeneralizeTest)
#include "generalize_test.moc"
