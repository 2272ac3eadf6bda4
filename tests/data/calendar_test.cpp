#include "engine/data/cells.hpp"
#include "engine/data/week.hpp"
#include "engine/edit/excerpt.hpp"
#include "engine/edit/names.hpp"
#include "engine/io/model_file.hpp"
#include "engine/run/preview.hpp"
#include "engine/run/simulation.hpp"
#include "engine/study/settings.hpp"
#include "tests/support/test.hpp"

#include <random>
#include <set>

using namespace takt;

class CalendarTest : public QObject {
    Q_OBJECT

    static Model in_hours(const char* start) { return {.unit = TimeUnit::hour, .run = {.start = start}}; }

    static Model shop() {
        return parse_model(R"({"takt": 2, "unit": "h", "run": {"start": "2027-03-03", "end": "1 week"},
            "parameters": {"open": 1},
            "schedules": {"Days": {"week": [["Mon-Fri 06:00-14:00", "open"]], "closed": ["2027-03-04"]},
                          "Nights": {"week": [["22:00-06:00", 1]]}},
            "resources": {"Crew": {"units": 2, "shift": "Days"}},
            "blocks": [{"name": "In", "kind": "generator", "interval": 1},
                       {"name": "Mill", "kind": "machine_group", "time": 0.5, "shift": "Days", "uses": {"Crew": 1}},
                       {"name": "Out", "kind": "sink"}],
            "links": [{"from": "In", "to": "Mill"}, {"from": "Mill", "to": "Out"}]})");
    }

    static double duty_of(const Model& model, const char* name) {
        Simulation simulation(compile_or_throw(model));
        simulation.run_to_end();
        const std::vector<Row>& rows = outline(*simulation.plan()).rows;
        return simulation.report()[std::ranges::find(rows, Row{name, "", "duty_time"}) - rows.begin()];
    }

private Q_SLOTS:
    void moments_are_times() {
        // The third of March 2027 is a Wednesday.
        for (const auto& [start, text, hours] : std::initializer_list<std::tuple<const char*, const char*, double>>{
                 {"", "Mon 6:00", 6},
                 {"", "friday 14:30 + 1 h", 111.5},
                 {"", "Day 2 08:00", 32},
                 {"", "Day 3", 48},
                 {"", "Week 2 Tue 00:30", 192.5},
                 {"", "2 weeks", 336},
                 {"", "2000-10-5", 1985},
                 {"2027-03-03", "Wed 6:00", 6},
                 {"2027-03-03", "Mon 6:00", 126},
                 {"2027-03-03", "2027-04-01 12:00", 708}})
            QCOMPARE(preview(in_hours(start), text, true).mean, hours);
        QCOMPARE(preview(in_hours(""), "2 ± 1 weeks", true).mean, 336.0);
    }

    void wrong_moments_say_why() {
        for (const auto& [text, cause] :
             std::initializer_list<std::pair<const char*, const char*>>{{"Day 0 08:00", "count from 1"},
                                                                        {"Mon 25:00", "end of the day"},
                                                                        {"2027-02-30", "not a date"},
                                                                        {"2027-03-01", "needs one as its start"},
                                                                        {"weekday == Fri", "weekday == 5"},
                                                                        {"1:30", "1 h + 30 min"}})
            QVERIFY2(preview(in_hours(""), text, false).error.contains(cause), text);
    }

    void the_clock_tells_days_as_the_model_knows_them() {
        const Tick time = to_ticks(199.5);
        QCOMPARE(WallClock{TimeUnit::hour}.text(time), "Day 9 07:30");
        QCOMPARE((WallClock{TimeUnit::hour, {}, true}.text(time)), "Week 2 Tue 07:30");
        QCOMPARE((WallClock{TimeUnit::hour, parse_date("2027-03-03")}.text(time)), "Thu 11 Mar 07:30");
        QCOMPARE((WallClock{TimeUnit::hour, parse_date("2027-12-31")}.text(time)), "Sat 8 Jan 2028 07:30");
    }

    void weekday_and_time_of_day_are_exact_in_any_unit() {
        for (const TimeUnit unit : {TimeUnit::millisecond, TimeUnit::minute, TimeUnit::hour, TimeUnit::day}) {
            Model model = shop();
            model.unit = unit;
            model.blocks[0].fields.set("interval", "1 h");
            Simulation simulation(compile_or_throw(model));
            simulation.run_until(ticks_in_a_day(unit) / 3 * 13);
            QCOMPARE(Watch(*simulation.plan(), "weekday").value(simulation), 7.0);
            QCOMPARE(Watch(*simulation.plan(), "time_of_day == 8:00").value(simulation), 1.0);
        }
    }

    void spans_and_times_of_the_week_are_read_and_written() {
        QCOMPARE(parse_span("Sat, Sun 22:00 - 6:00"), (WeekSpan{0b1100000, 22 * 3600, 30 * 3600}));
        for (const char* text : {"Mon-Fri 06:00-22:00", "Mon,Tue,Thu-Sun 22:30-06:00", "Sat 00:00-24:00"})
            QCOMPARE(span_text(parse_span(text)), text);
        QCOMPARE(times_of_week("Sun-Mon 14:00", TimeUnit::hour), (std::vector{to_ticks(14), to_ticks(158)}));
        for (const char* wrong : {"", "Mo 06:00-14:00", "Mon 6-14", "Mon 06:00", "Mon 06:00-25:00"})
            QVERIFY_THROWS_EXCEPTION(InputError, parse_span(wrong));
        QVERIFY_THROWS_EXCEPTION(InputError, times_of_week("Fri", TimeUnit::hour));
    }

    /// Against asking each span about each hour.
    void a_weekly_schedule_has_the_value_of_its_last_span() {
        std::mt19937 random(1);
        const auto below = [&](int limit) { return static_cast<int>(random() % limit); };
        for (int trial = 0; trial < 28; ++trial) {
            const std::chrono::sys_days start = *parse_date("2027-03-01") + std::chrono::days(trial % 7);
            Model model = shop();
            model.run = {.end = "6 weeks", .start = date_text(start)};
            Schedule& schedule = model.schedules[0] = {"Days"};
            std::vector<WeekSpan> spans;
            for (int n = below(4); n >= 0; --n) {
                const int from = below(24) * 3600;
                spans.push_back({Weekdays(1 + below(127)), from, from + (1 + below(24)) * 3600});
                schedule.week.push_back({span_text(spans.back()), std::to_string(below(3))});
            }
            std::set<int> closed;
            for (int n = below(4); n > 0; --n)
                schedule.closed.push_back(date_text(start + std::chrono::days(*closed.insert(below(20) - 2).first)));
            Simulation simulation(compile_or_throw(model));
            const Watch value(*simulation.plan(), "Days");
            for (int hour = 0; hour < 6 * 168; ++hour) {
                double expected = 0;
                for (std::size_t n = 0; n < spans.size(); ++n)
                    for (const int day : {hour / 24 - 1, hour / 24})
                        if (const int second = (hour - 24 * day) * 3600;
                            spans[n].days[(trial + day + 7) % 7] && !closed.contains(day) && spans[n].from <= second &&
                            second < spans[n].to)
                            expected = std::stod(schedule.week[n].value);
                simulation.run_until(to_ticks(hour));
                QVERIFY2(value.value(simulation) == expected, model_text(model).c_str());
            }
        }
    }

    void shifts_outlast_saving_renaming_and_pasting() {
        Model model = shop();
        QCOMPARE(parse_model(model_text(model)), model);
        model.scenarios.set("At night", Table{{"Crew.shift", "Nights"}});
        rename(model, {{"Days", "Early shift"}, {"Nights", "Late"}, {"Crew", "Team"}, {"open", "staffed"}});
        // Four working days of eight hours.
        QCOMPARE(duty_of(model, "Mill"), 32.0);
        QCOMPARE(duty_of(model, "Team"), 64.0);
        QCOMPARE(duty_of(with_settings(model, model.scenarios["At night"].table), "Team"), 112.0);

        Model other = {.unit = model.unit, .run = model.run};
        paste(other, excerpt(model, {.blocks = {"In", "Mill", "Out"}}), {});
        QCOMPARE(duty_of(other, "Team"), 64.0);
    }

    void a_wrong_calendar_names_its_place() {
        const auto first_problem = [](const auto& change) {
            Model model = shop();
            change(model);
            return compile(model).problems.at(0).text();
        };
        QCOMPARE(first_problem([](Model& m) { m.schedules[0].week[0].from = "Mon 6"; }),
                 R"(schedule "Days", span 1: "Mon 6" is not a span like Mon-Fri 06:00-14:00)");
        QVERIFY(first_problem([](Model& m) { m.run.start.clear(); }).starts_with(R"(schedule "Days", closed: )"));
        QCOMPARE(first_problem([](Model& m) { m.run.end = "6 h"; }),
                 R"(schedule "Days", week: it is 0 until Wed 3 Mar 06:00, and the run has ended by then)");
        QVERIFY(first_problem([](Model& m) { m.schedules[0].repeat = "1 d"; }).contains("either a week"));
        QCOMPARE(first_problem([](Model& m) { m.blocks[1].fields.set("shift", "Day"); }),
                 R"(block "Mill", shift: there is no schedule "Day". Did you mean "Days"?)");
    }
};

TAKT_TEST(CalendarTest)
#include "calendar_test.moc"
