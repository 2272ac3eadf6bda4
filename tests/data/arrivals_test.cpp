#include "engine/data/arrivals.hpp"
#include "engine/data/cells.hpp"
#include "engine/data/series.hpp"
#include "engine/library/models.hpp"
#include "tests/data/files.hpp"

#include <fmt/format.h>
#include <rapidcheck.h>

#include <cmath>

using namespace takt;
using namespace takt::test;
using Numbers = std::vector<double>;
using Words = std::vector<std::string>;

class ArrivalsTest : public QObject {
    Q_OBJECT

    static Arrivals load(std::string_view bytes, const Table& columns = {}) {
        return *load_arrivals(file_with(bytes), columns, TimeUnit::minute);
    }
    static Numbers times(std::string_view bytes, const Table& columns = {}) {
        Numbers result;
        for (const Tick time : load(bytes, columns).times)
            result.push_back(to_units(time));
        return result;
    }
    static QString refused(std::string_view bytes, const Table& columns = {}) {
        return refusal([&] { load(bytes, columns); });
    }

private Q_SLOTS:
    void a_row_is_as_many_as_its_count() {
        QCOMPARE(times("Time;Count\n5;2\n9;0\n7;1\n"), (Numbers{5, 5, 7}));
        QCOMPARE(times("time,count\n5,2\n", {{"count", "none"}}), (Numbers{5}));
        QCOMPARE(load("order,time,at,count\nA,0,Saw,2\nA,,Drill,\n").steps.size(), 4UZ);
        for (const std::string cell : {"1.5", "-1", ""})
            VERIFY_SAYS(refused("time,count\n1,3\n5," + cell + "\n"), R"(line 3, column "count")");
        VERIFY_SAYS(refused("time,count\n1,1e15\n"), "past the limit");
    }

    void in_format_1_the_new_keys_name_attributes() {
        for (const auto& [header, columns, name] : {std::tuple{"count", "{}", "count"},
                                                    {"pieces", R"({"count": "pieces"})", "count"},
                                                    {"no", R"({"sheet": "no"})", "sheet"}}) {
            Model model = parse_model(fmt::format(
                R"({{"takt": 1, "links": [{{"from": "In", "to": "Wait"}}, {{"from": "Wait", "to": "Out"}}], "blocks": [
                {{"name": "In", "kind": "generator", "file": "data.csv", "columns": {}}},
                {{"name": "Wait", "kind": "delay", "time": "{}"}}, {{"name": "Out", "kind": "sink"}}]}})",
                columns, name));
            model = parse_model(model_text(model));
            model.folder = file_with(fmt::format("time,{}\n5,3\n", header)).parent_path();
            QCOMPARE(run_model(model)("", "created"), 1.0);
            QCOMPARE(run_model(model)("", "end_time"), 8.0);
        }
    }

    void spread_arrivals_are_uniform_before_the_next_row() {
        // Each leaves at 100. Of 3 in 0 to 10 and 1 in 40 to 70, the mean time is 17.5; the last row is 30 long too.
        Model model{.run = {.replications = 1000}, .folder = file_with("time,count\n0,3\n10,0\n40,1\n").parent_path()};
        add_chain(model, {{"In", BlockKind::generator, {{"file", "data.csv"}, {"columns", Table{{"spread", "true"}}}}},
                          {"Wait", BlockKind::delay, {{"time", "100 - now"}}},
                          {"Out", BlockKind::sink}});
        const Results results = run_model(model);
        QCOMPARE(results("", "created"), 4.0);
        const Estimate stay = results.estimate("", "flow_time_mean");
        QVERIFY(std::abs(stay.mean - 82.5) < 2 * stay.half_width);
        // The variance of the mean of the four is (3 * 100 + 900) / 12 / 16.
        QVERIFY(std::abs(stay.half_width / (1.96 * 2.5 / std::sqrt(1000)) - 1) < 0.1);
    }

    void reads_a_table_however_it_is_saved_data() {
        QTest::addColumn<QByteArray>("bytes");
        const auto row = [](const char* name, const QByteArray& bytes) { QTest::newRow(name) << bytes; };
        row("plain", "time,work\n10,2\n30,1200.5\n");
        row("unsorted, no last line end", "time,work\n30,1200.5\n10,2");
        row("German", "\xEF\xBB\xBFTime;Work\r\n10;2\r\n30;1.200,5\r\n;\r\n");
        row("semicolons and points", "time;work\n10;2\n30;1200.5\n");
        row("French", "time\twork\r10\t2\r30\t1\u202F200,5\r");
        row("quoted", "\"time\", \"work\"\n\" 10\", \"2\"\n\"30\", \"1,200.5\"\n");
        row("title", "Arrivals, week 3\n\ntime,work\n10,2\n  \n30,1.2005e3\n\n");
        row("export details", "sep=;\nTime;12:00\nBy;Ann\n\ntime;work;\n10;2;\n30;1200,5;\n");
        row("totals", "work,time\n2,10\n1200.5,30\nTotal,40\n");
        row("clock", "time,work\n0:10,0:02\n12:30:00 AM,20:00:30\n");
        row("units", "Time (s),work [h]\n600,0.0333333333333333333\n1800,20.00833333333333333\n");
        const QString wide = QString::fromUtf8("time\twork\r\n10\t2\r\n30\t1200.5\r\n").prepend(QChar::ByteOrderMark);
        row("UTF-16", QByteArray(reinterpret_cast<const char*>(wide.utf16()), wide.size() * 2));
    }
    void reads_a_table_however_it_is_saved() {
        QFETCH(QByteArray, bytes);
        const Arrivals arrivals = load(bytes.toStdString());
        QCOMPARE(arrivals.times, (std::vector{to_ticks(10), to_ticks(30)}));
        QCOMPARE(arrivals.attributes.at(0).cells().values.at(0), 2.0);
        QCOMPARE(arrivals.attributes.at(0).cells().values.at(1), 1200.5);
    }

    void one_column_may_have_decimal_commas() { QCOMPARE(times("time\n1,5\n2,25\n"), (Numbers{1.5, 2.25})); }

    void dates_count_from_the_first_midnight() {
        for (const char* pair :
             {"2026-02-28T08:00:00.000\n2026-03-01 00:30", "28/02/2026 8:00\n01/03/2026 0:30",
              "2/28/26 8:00 AM\n3/1/26 12:30 am", "28.02.26 08:00\n01.03.26 00:30", "28-Feb-26 8:00\n1 March 2026 0:30",
              "\"Sat, Feb 28, 2026 8:00\"\nMar 1st 2026 0:30", "2026/02/28 08:00+01:00\n2026/02/28 23:30Z"})
            QCOMPARE(times(fmt::format("time\n{}\n", pair)), (Numbers{480, 1470}));
        QCOMPARE(times("day,in\n990301,0:30\n990228,8:00\n", {{"date", "day"}, {"time", "in"}}), (Numbers{480, 1470}));
        const Arrivals orders = load("date,time,due\n2026-02-28,8:00,2026-03-01\n");
        QCOMPARE(orders.attributes.at(0).cells().values, Numbers{1440});
    }

    void doubt_is_a_question() {
        const char* dates = "time\n03/04/2026\n04/04/2026\n";
        VERIFY_SAYS(refused(dates), R"("dates" to "day first" (3 April 2026) or "month first" (4 March 2026))");
        QVERIFY_THROWS_EXCEPTION(Ambiguity, load(dates));
        QCOMPARE(times(dates, {{"dates", "day first"}}), (Numbers{0, 1440}));
        QCOMPARE(times(dates, {{"dates", "month first"}}), (Numbers{0, 31 * 1440}));
        VERIFY_SAYS(refused("time;n\n1.234;1\n"), R"("point" (1.234) or "comma" (1234))");
        QCOMPARE(times("time;n\n1.234;1\n", {{"decimal", "comma"}}), Numbers{1234});
        QCOMPARE(times("time;n\n1,234;1\n"), Numbers{1.234});
        VERIFY_SAYS(refused("time\n46095.25\n"), "14 March 2026");
        QCOMPARE(times("time\n46095.25\n", {{"dates", "spreadsheet"}}), Numbers{360});
        QCOMPARE(times("time\n46095.25\n", {{"dates", "none"}}), Numbers{46095.25});
    }

    void rows_of_an_order_make_a_route() {
        const Arrivals arrivals =
            load("Case,Start,End,Step,type\n"
                 "B,9:00,9:05,Saw,\nA,23:50,0:10,Drill,\nA,8:00,8:30,Saw,Gear\n",
                 {{"order", "case"}, {"time", "Start"}, {"at", "Step"}, {"duration", "End - Start"}});
        QCOMPARE(arrivals.times, (std::vector{to_ticks(480), to_ticks(540)}));
        QCOMPARE(arrivals.route_starts, (std::vector<std::uint32_t>{0, 2, 3}));
        QCOMPARE(arrivals.places, (Words{"Saw", "Drill"}));
        QCOMPARE(arrivals.place_lines, (std::vector<std::size_t>{2, 3}));
        QCOMPARE(arrivals.steps[0].time, to_ticks(30));
        QCOMPARE(arrivals.steps[1].at, 1U);
        QCOMPARE(arrivals.steps[1].time, to_ticks(20));
        QCOMPARE(arrivals.type_names.at(arrivals.types.at(0)), "Gear");
    }

    void a_gap_between_counted_dates_is_a_time() {
        const char* log = "order,at,in,out\nA,Saw,46095.25,46095.5\n";
        const Table columns{{"time", "in"}, {"duration", "out - in"}, {"dates", "spreadsheet"}};
        QCOMPARE(load(log, columns).steps.at(0).time, to_ticks(360));
        QVERIFY(refusal([&] { load_sample(file_with(log), "out - in", TimeUnit::minute); }).contains("ambiguous"));
    }

    void names_that_look_alike_get_a_warning() {
        QCOMPARE(load("time,type\n1,Gear\n2,Shaft\n").warnings, Words{});
        VERIFY_SAYS(load("time,type\n1,Shaft\n2,Gear\n3,GEAR.\n").warnings.at(0).c_str(), "\"GEAR.\" look alike");
    }

    void a_filter_says_what_it_left_out() {
        const char* calls = "time,outcome,talk time\n1,Done,90\n2,lost,30\n3,done,0\n4,done,\n";
        const Arrivals arrivals =
            load(calls, {{"where", R"(outcome == "done" and [talk time] > 0)"}, {"work", "talk time in s"}});
        QCOMPARE(arrivals.attributes.at(0).cells().values, Numbers{1.5});
        VERIFY_SAYS(arrivals.warnings.at(0).c_str(), "3 of 4 rows");
        QCOMPARE(times("time\n2026-01-01\n2026-01-02 1:00\n", {{"where", R"(not time < "2026-01-02")"}}),
                 Numbers{1500});
        VERIFY_SAYS(refused(calls, {{"where", "time > 9"}}), "no row where time > 9");
        VERIFY_SAYS(refused(calls, {{"where", "outcome == done"}}), "Compare a column with a value");
    }

    void a_column_of_words_is_no_error_yet() {
        const auto attribute = load("time,work\n1,2\n2,n/a\n3,\n").attributes.at(0).cells();
        QCOMPARE(attribute.words, (Words{"2", "n/a"}));
        QVERIFY(std::isnan(attribute.values[2]));
        QCOMPARE(attribute.not_numbers, R"(data.csv, line 3, column "work": "n/a" is not a number.)");
    }

    void a_refusal_names_place_and_cause() {
        VERIFY_SAYS(refused("Title\n\ntime,note\n1,\"a\r\nb\"\r\nsoon,c\n"),
                    R"(data.csv, line 6, column "time": "soon")");
        VERIFY_SAYS(refused("time,work\n1,2\n2,1,5\n"), "line 3: \"5\" lies beyond the last header");
        VERIFY_SAYS(refused("time,note\n1,\"a\n2,b\n"), "line 2: a quote is never closed");
        VERIFY_SAYS(refused("time,work\n,2\n"), "the empty cell is not a time");
        VERIFY_SAYS(refused("time\n-1e12\n"), "beyond the range of the clock");
        VERIFY_SAYS(refused("time\n2026-02-30\n"), "is not a date");
        VERIFY_SAYS(refused("time,Time\n1,2\n"), "two columns");
        VERIFY_SAYS(refused("when,work\n1,2\n"), R"("columns": {"time": "when"})");
        VERIFY_SAYS(refused("when,work\n1,2\n", {{"time", "wehn"}}), "Did you mean");
        VERIFY_SAYS(refused("time\n"), "no rows");
        VERIFY_SAYS(refused(""), "no rows");
        VERIFY_SAYS(refusal([] { load_arrivals("absent.csv", {}, TimeUnit::minute); }), "Cannot read absent.csv");
    }

    void a_file_is_read_again_only_when_it_changed() {
        const auto file = file_with("time\n1\n");
        const auto first = load_arrivals(file, {}, TimeUnit::minute);
        QCOMPARE(load_arrivals(file, {}, TimeUnit::minute), first);
        std::ofstream(file, std::ios::app) << "2\n";
        QCOMPARE(load_arrivals(file, {}, TimeUnit::minute)->times.size(), 2U);
    }

    void a_sample_takes_units_and_options() {
        const auto file = file_with("id,work\n1,30\n2,\n3,0\n4,90\n");
        QCOMPARE(*load_sample(file, "Work", TimeUnit::minute), (Numbers{30, 0, 90}));
        QCOMPARE(*load_sample(file, "work in s; where: work > 0", TimeUnit::minute), (Numbers{0.5, 1.5}));
    }

    void any_number_comes_back_with_either_mark() {
        QVERIFY(rc::check([](double number) {
            std::string text = fmt::to_string(number);
            RC_ASSERT(parse_number(text, '.') == number);
            std::ranges::replace(text, '.', ',');
            RC_ASSERT(parse_number(text, ',') == number);
        }));
    }

    void any_text_is_read_or_refused() {
        QVERIFY(rc::check([] {
            const auto body = *rc::gen::container<std::string>(rc::gen::elementOf(std::string("012.,;:/-\" \n\n\ra")));
            const QString outcome = refused("time,order,at\n" + body);
            RC_ASSERT(outcome == "(accepted)" || outcome.startsWith("data.csv"));
        }));
    }
};

TAKT_TEST(ArrivalsTest)
#include "arrivals_test.moc"
