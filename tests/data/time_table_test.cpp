#include "engine/fit/rates.hpp"
#include "engine/import/import.hpp"
#include "engine/library/models.hpp"
#include "tests/data/files.hpp"

#include <fmt/format.h>

using namespace takt;
using namespace takt::test;
using namespace std::chrono_literals;

class TimeTableTest : public QObject {
    Q_OBJECT

    static QString text_of(const Schedule& schedule) {
        std::string text;
        for (const auto& [from, value] : schedule.steps)
            text += fmt::format("{}: {}, ", from, value);
        return QString::fromStdString(text + (schedule.repeat.empty() ? "once" : schedule.repeat));
    }
    static DailyRates counted(const std::string& stamps, int period = 60) {
        return count_rates(file_with("time\n" + stamps), {}, period);
    }
    static Model imported(std::string_view bytes, const Table& options = {}) {
        const auto file = file_with(bytes);
        return import_model(file, file.parent_path(), options).model;
    }
    static QString schedule_of(std::string_view bytes, const Table& options = {}) {
        return text_of(imported(bytes, options).schedules.at(0));
    }

private Q_SLOTS:
    void a_rate_is_the_count_over_the_periods_covered() {
        // The log ends before the second day's 8:30.
        const DailyRates rates = counted("2026-03-02 8:10\n2026-03-02 8:40\n2026-03-03 8:29\n2026-03-03 8:00\n", 30);
        QCOMPARE(text_of(rates.with_closed_days().schedule("")), "0 h: 0, 8 h: 3, 8.5 h: 2, 9 h: 0, 1 d");
        QCOMPARE(rates.day.notes.back(), "4 arrivals over 2 days.");
        std::string noon_to_noon;
        for (int hour = 12; hour < 36; ++hour)
            noon_to_noon += fmt::format("2026-03-0{} {}:15\n", 2 + hour / 24, hour % 24);
        QCOMPARE(text_of(counted(noon_to_noon).day.schedule("")), "0 h: 1, 1 d");
        VERIFY_SAYS(refusal([] { counted("1\n", 7); }), "periods of 7 minutes");
    }

    void rates_follow_the_clock_as_written() {
        QCOMPARE(text_of(counted("2026-03-28T09:10+01:00\n2026-03-29T09:10+02:00\n").day.schedule("")),
                 "0 h: 0, 9 h: 1, 10 h: 0, 1 d");
        QCOMPARE(text_of(count_rates(file_with("time\n9.5\n"), {}, 60, TimeUnit::hour).day.schedule("")),
                 "0 h: 0, 9 h: 1, 10 h: 0, 1 d");
    }

    void a_weekday_without_arrivals_is_closed_but_a_quiet_day_counts() {
        // Three Mondays, of which the second was quiet.
        const DailyRates rates = counted("2026-03-02 9:00\n2026-03-02 9:30\n2026-03-16 9:00\n");
        QCOMPARE(text_of(rates.with_closed_days().schedule("")), "0 h: 0, 9 h: 1, 10 h: 0, 7 d");
        VERIFY_SAYS(rates.day.notes.back().c_str(), "Closed on Tue, Wed, Thu, Fri, Sat, Sun");
        const std::chrono::sys_days sunday = 2026y / 3 / 1;
        QCOMPARE(text_of(rates.with_closed_days().schedule("", sunday)), "0 h: 0, 33 h: 1, 34 h: 0, 7 d");
    }

    void rates_and_counts_under_slots_become_arrivals() {
        QCOMPARE(schedule_of("period,arrival_rate\n11AM-12PM,2.5\n12PM-1PM,4\n11PM-12AM,1\n"),
                 "0 h: 0, 11 h: 2.5, 12 h: 4, 13 h: 0, 23 h: 1, 1 d");
        QCOMPARE(schedule_of("Slot;Anrufe\n10:20 - 10:30;5\n10:30 - 11:00;3\n"),
                 "0 h: 0, 620 min: 30, 10.5 h: 6, 11 h: 0, 1 d");
        QCOMPARE(schedule_of("from,to,rate per minute\n8:00,9:30,0.5\n"), "0 h: 0, 8 h: 30, 9.5 h: 0, 1 d");
        QCOMPARE(schedule_of("when,Mon,Tue\n6-7 pm,2,3\n"), "0 h: 0, 18 h: 2, 19 h: 0, 42 h: 3, 43 h: 0, 7 d");
        QCOMPARE(schedule_of("hour,n\n8,2\n9,3\n", {{"table", "rates"}, {"time", "hour"}, {"value", "n"}}),
                 "0 h: 0, 8 h: 2, 9 h: 3, 10 h: 0, 1 d");
    }

    void dated_counts_happen_once() {
        Model model = imported("stamp,arrivals\n2026-03-02 23:00,0\n2026-03-02 23:30,40\n2026-03-03 00:00,60\n");
        QCOMPARE(text_of(model.schedules.at(0)), "0 h: 0, 23.5 h: 80, 24 h: 120, 24.5 h: 0, once");
        QCOMPARE(model.run.start, "2026-03-02");
        model.run.replications = 100;
        // The mean of 100 Poisson counts of 100 has a standard deviation of 1.
        QVERIFY(std::abs(run_model(model)("Arrivals", "created") - 100) < 4);
    }

    void shifts_add_up_and_cross_midnight() {
        const char* shifts = "Shift,Start,End,Staff\nEarly,6:00,14:00,3\nDay,9:00,17:00,1\nNight,22:00,6:00,2\n";
        QCOMPARE(schedule_of(shifts), "0 h: 2, 6 h: 3, 9 h: 4, 14 h: 1, 17 h: 0, 22 h: 2, 1 d");
        QCOMPARE(imported(shifts).resources["Staff"].text, "on_duty");
        QCOMPARE(schedule_of("Days,Hours,Nurses\nSat-Sun,20:00-04:00,2\n"),
                 "0 h: 2, 4 h: 0, 140 h: 2, 148 h: 0, 164 h: 2, 7 d");
    }

    void a_faulty_table_names_its_cell() {
        VERIFY_SAYS(refusal([] { imported("slot,calls\n8-9am,2\n8-9am,3\n"); }),
                    R"(line 3, column "slot": "8-9am" comes a second time)");
        VERIFY_SAYS(refusal([] { imported("slot,calls\n8-9am,2\n9-10am,-3\n"); }),
                    R"(line 3, column "calls": "-3" is not a number of arrivals)");
        VERIFY_SAYS(refusal([] { imported("slot,calls\n8-9am,2\n9-10am,3\nlater,1\n"); }),
                    R"(line 4, column "slot": "later")");
        VERIFY_SAYS(refusal([] { imported("slot,calls\n8-9am,n/a\n9-10am,3\n10-11am,1\n"); }),
                    R"(line 2, column "calls": "n/a")");
    }
};

TAKT_TEST(TimeTableTest)
#include "time_table_test.moc"
