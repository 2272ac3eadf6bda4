#include "engine/data/arrivals.hpp"
#include "engine/data/cells.hpp"
#include "engine/data/series.hpp"
#include "tests/data/files.hpp"

#include <fmt/format.h>
#include <rapidcheck.h>

using namespace takt;
using namespace takt::test;

/// What a cell or a header could be taken for, and is not.
class CellsTest : public QObject {
    Q_OBJECT

    using Values = std::vector<double>;
    using Texts = std::vector<std::string>;

    static Values minutes(const std::string& header, const std::string& cells) {
        return *load_sample(file_with(fmt::format("id\t{}\n1\t{}\n", header, cells)), header, TimeUnit::minute);
    }
    static Values times(std::string_view bytes, const Table& columns = {}) {
        Values result;
        for (const Tick time : load_arrivals(file_with(bytes), columns, TimeUnit::minute)->times)
            result.push_back(to_units(time));
        return result;
    }
    static Values last_attribute(std::string_view bytes) {
        return load_arrivals(file_with(bytes), {}, TimeUnit::minute)->attributes.back().cells().values;
    }
    static Texts last_column(std::string_view bytes) {
        const DataSheet sheet = read_sheet(file_with(bytes));
        Texts cells{sheet.columns.back().header};
        for (std::size_t row = 0; row < sheet.rows(); ++row)
            cells.emplace_back(sheet.columns.back()[row]);
        return cells;
    }

private Q_SLOTS:
    void the_last_word_of_a_header_may_be_a_unit() {
        for (const char* header :
             {"talk_seconds", "HandleTimeSec", "Talk in seconds", "talk.s", "TALK-SECS", "Seconds", "Talk (in s)"})
            QCOMPARE(minutes(header, "90"), Values{1.5});
        QCOMPARE(minutes("Stay in hours", "2"), Values{120});
        for (const char* header : {"calls per hour", "parts/h", "min_wait", "Tests", "Men's"})
            QCOMPARE(minutes(header, "90"), Values{90});
        QCOMPARE(last_attribute("time,talk_seconds\n1,90\n"), Values{1.5});
    }

    void a_day_is_a_label_unless_a_time_is_asked_for() {
        for (const char* header : {"Day", "WeekDay", "start_hour", "Line D"})
            QCOMPARE(last_attribute(fmt::format("time,{}\n1,2\n", header)), Values{2});
        QCOMPARE(times("start_hour\n2\n", {{"time", "start_hour"}}), Values{120});
    }

    void seconds_since_1970_are_still_asked_about() {
        QVERIFY_THROWS_EXCEPTION(Ambiguity, times("epoch_s\n1772438400\n", {{"time", "epoch_s"}}));
        QCOMPARE(times("epoch_ms\n1772438400000\n", {{"time", "epoch_ms"}, {"dates", "unix"}}), Values{480});
    }

    void two_parts_may_be_minutes_and_seconds() {
        for (const char* header : {"Talk (mm:ss)", "talk_mm_ss", "Talk [min:sec]", "Talk (min)"})
            QCOMPARE(minutes(header, "3:30\n2\t1:00:30"), (Values{3.5, 60.5}));
        for (const char* header : {"Talk", "Talk (hh:mm:ss)", "Talk (h:min)"})
            QCOMPARE(minutes(header, "3:30"), Values{210});
        QCOMPARE(minutes("Talk", "2:15\n2\t46:30.0"), (Values{2.25, 46.5}));
    }

    void a_time_may_have_a_point_after_a_date() {
        QCOMPARE(times("time\n14.03.2026 8.42\n14.03.2026 9.00.30\n"), (Values{522, 540.5}));
        QCOMPARE(times("date,time\n2026-03-14,8.42\n"), Values{522});
        VERIFY_SAYS(refusal([] { times("date,time\n2026-03-14,8.50\n", {{"date", "date"}}); }), "or have a unit");
    }

    void a_percentage_is_a_share() {
        QCOMPARE(last_attribute("time;scrap\n1;25%\n2;12,5 %\n3;0\n"), (Values{0.25, 0.125, 0}));
        QVERIFY(!parse_number("%", '.') && !parse_number("5%%", '.'));
    }

    void a_slot_is_no_time_zone() {
        QCOMPARE(times("time\n2026-03-02 08:00-08:30\n2026-03-02 08:30-09:00\n2026-03-02 13:00-14:00\n"),
                 (Values{480, 510, 780}));
        QCOMPARE(times("time\n2026-03-02T08:00-09:00\n2026-03-02T09:00-10:00\n"), (Values{480, 540}));
        QCOMPARE(times("time\n2026-03-02 8:00 - 8:30\n2026-03-02 1:00–1:30 pm\n2026-03-02 23:30-00:00\n"),
                 (Values{480, 780, 1410}));
        QCOMPARE(times("date,time\n2026-03-02,8:00-8:30\n2026-03-03,9am-10am\n"), (Values{480, 1980}));
        // New York, over the night in which its clocks go forward.
        QCOMPARE(times("time\n2026-03-07 12:00-05:00\n2026-03-08 12:00-04:00\n"), (Values{720, 720 + 23 * 60}));
        QCOMPARE(*load_sample(file_with("in,out\n2026-03-02 07:30-08:00,2026-03-02 08:10-08:00\n"), "out - in",
                              TimeUnit::minute),
                 Values{40});
        QVERIFY(!parse_stamp("2026-03-02 08:00+") && !parse_stamp("2026-03-02 08:00+25:00"));
    }

    void other_columns_never_make_thousands_alone() {
        QCOMPARE(times("time;Pos\n1,250;1.1\n"), Values{1.25});
        QCOMPARE(times("time;share\n1.200;2,5\n"), Values{1200});
        QCOMPARE(times("time;share\n1.200;0.5\n"), Values{1.2});
        for (const char* text : {"time\tPos\n1,250\t1.1\n", "time;Pos\n1.250;1.1\n", "time;share\n1,250;0.5\n",
                                 "time,parts\n1.250,\"1,2\"\n"})
            QVERIFY_THROWS_EXCEPTION(Ambiguity, times(text));
    }

    void a_stray_quote_swallows_nothing() {
        QCOMPARE(last_column("time,note\n1,\"rush\" order\n2,5\" pipe\n3,\"a, \"\"b\"\"\"\n4,\"c\nd, e\"\n"),
                 (Texts{"note", "rush order", "5\" pipe", "a, \"b\"", "c\nd, e"}));
        for (const char* text : {"time,note\n1,\"rush\n2,x\n3,\"ok\"\n", "time,note\n1,\"rush\n2,x\n3,5\"\n",
                                 "time,note\n1,\"\n2,\"\n", "time,a,b\n1,\"x,\"y\"\n2,x,y\n3,x,y\n"})
            VERIFY_SAYS(refusal([&] { last_column(text); }), "line 2: a quote");
    }

    void any_cell_in_quotes_comes_back() {
        QVERIFY(rc::check([] {
            const std::string cell =
                'x' + *rc::gen::container<std::string>(rc::gen::elementOf(std::string("a\",; \n"))) + 'x';
            const std::string quoted = QString::fromStdString(cell).replace('"', "\"\"").toStdString();
            RC_ASSERT(last_column("time,note\n1,\"" + quoted + "\"\n2,b\n") == (Texts{"note", cell, "b"}));
        }));
    }

    void a_short_file_is_the_same_in_any_encoding() {
        for (const char* name : {"Fr\xE4se \x80", "Fräse €", "Fra\u0308se €"})
            QCOMPARE(last_column(fmt::format("time,type\n1,{}\n", name)).back(), "Fräse €");
        for (const QString& header : {QString("Größe"), QString("Qté"), QString("Año"), QString("Inspection époxy")}) {
            const QString text = header + "\r\n1\r\n2\r\n";
            const QByteArray wide(reinterpret_cast<const char*>(text.utf16()), text.size() * 2);
            for (const QByteArray& bytes :
                 {text.toUtf8(), "\xEF\xBB\xBF" + text.toUtf8(), text.toLatin1(), "\xFF\xFE" + wide, wide})
                QCOMPARE(last_column(bytes.toStdString()), (Texts{header.toStdString(), "1", "2"}));
        }
        QCOMPARE(last_column("time;type\n1;\xD1\xE2\xE5\xF0\xEB\xE5\xED\xE8\xE5\n2;\xD0\xE5\xE7\xEA\xE0\n").back(),
                 "Резка");
    }

    void one_accent_among_much_english_is_still_utf8() {
        std::string text = "time,type\n";
        for (int n = 0; n < 500; ++n)
            text += "1,Inspection of the testing\n";
        QCOMPARE(last_column(text + "2,Café\n").back(), "Café");
    }
};

TAKT_TEST(CellsTest)
#include "cells_test.moc"
