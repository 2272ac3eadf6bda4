#include "engine/model/stops.hpp"
#include "engine/study/diagnosis.hpp"
#include "engine/study/levers.hpp"
#include "engine/study/oee.hpp"
#include "tests/study/models.hpp"

using namespace takt;
using namespace takt::test;

class OeeTest : public QObject {
    Q_OBJECT

    /// In its 16 hours the mill makes 8 pieces of 1.5 h, of which 2 are scrap, and has 2 tool changes of 2 h.
    static Model mill() {
        return parse_model(R"({"takt": 2, "unit": "h", "run": {"end": 24},
            "schedules": {"Days": {"week": [["00:00-16:00", 1]]}},
            "blocks": [{"name": "In", "kind": "generator"},
                       {"name": "Mill", "kind": "facility", "time": 1, "load": {"time": 0.5}, "shift": "Days",
                        "failures": [{"between": 1000, "repair": 1},
                                     {"name": "Tool", "clock": "count", "between": 4, "repair": 2, "planned": true}]},
                       {"name": "Bin", "kind": "sink"}, {"name": "Out", "kind": "sink"}],
            "links": [{"from": "In", "to": "Mill"}, {"from": "Mill", "to": "Bin", "when": "id % 4 == 0", "scrap": true},
                      {"from": "Mill", "to": "Out"}]})");
    }

private Q_SLOTS:
    void the_waterfall_leads_from_calendar_time_to_good_work() {
        const Summary summary = replicate(compile_or_throw(mill()));
        const Waterfall waterfall = waterfall_of(summary, "Mill");
        QStringList steps;
        for (const Waterfall::Step& step : waterfall.steps)
            steps << QString("%1 %2").arg(std::string(step.name).c_str()).arg(step.time);
        QCOMPARE(steps.join("; "), "Calendar time 24; Off shift 8; On duty 16; Planned stops 4; "
                                   "Loading, working, unloading 12; Scrap 3; Good work 9");
        QCOMPARE(waterfall.oee(), 9.0 / 16);
        QCOMPARE((summary[{"Mill", "", "oee"}].mean), 9.0 / 16);
    }

    void a_plain_desk_loses_only_idle_time() {
        const Summary summary = replicate(compile_or_throw(one_station("10", "4", "110", 2)));
        QVERIFY(!has_machine_losses(summary, "Desk"));
        QCOMPARE(waterfall_of(summary, "Desk").steps.front().time, 220.0);
        QCOMPARE(waterfall_of(summary, "Desk").oee(), 40.0 / 220);
    }

    void handling_and_planned_stops_strain_a_station() {
        QVERIFY(findings_text(replicate(compile_or_throw(mill())), {}).starts_with("Mill is busy or stopped 100 %"));
    }

    void every_stop_and_phase_is_an_input() {
        QStringList inputs;
        Model moved = mill();
        for (const Lever& lever : levers_of(mill())) {
            inputs << lever.label.c_str();
            lever.higher.make(moved);
        }
        QVERIFY(inputs.contains("Mill, Tool: pieces between"));
        QCOMPARE(moved.blocks[1].fields["load.time"].text, "0.55");
        QCOMPARE(stops_of(moved.blocks[1])[0]["between"].text, "1100");
        QCOMPARE(stops_of(moved.blocks[1])[1]["between"].text, "5");
        QCOMPARE(stops_of(moved.blocks[1])[1]["repair"].text, "2.2");
    }
};

TAKT_TEST(OeeTest)
#include "oee_test.moc"
