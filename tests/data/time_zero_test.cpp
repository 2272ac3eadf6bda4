#include "engine/data/arrivals.hpp"
#include "engine/io/model_file.hpp"
#include "engine/plan/compile.hpp"
#include "tests/data/files.hpp"

using namespace takt;
using namespace takt::test;
using namespace std::chrono;

class TimeZeroTest : public QObject {
    Q_OBJECT

    static Model replaying(const std::vector<std::string>& files, const std::string& start = {},
                           const Table& columns = {}) {
        Model model{.run = {.start = start}};
        for (const std::string& bytes : files) {
            const std::string name = "In " + std::to_string(model.blocks.size());
            model.blocks.push_back(
                {name, BlockKind::generator, {{"file", file_with(bytes).string()}, {"columns", columns}}});
            model.links.push_back({name, "Out"});
        }
        model.blocks.push_back({"Out", BlockKind::sink});
        return model;
    }
    static std::vector<double> first_arrivals(const Model& model) {
        const SharedPlan plan = compile_or_throw(model);
        std::vector<double> times;
        for (const auto& file : outline(*plan).files)
            times.push_back(to_units(file->times.front()));
        return times;
    }

private Q_SLOTS:
    void files_share_the_midnight_before_the_earliest_arrival() {
        const Model model = replaying({"time\n2026-03-05 08:00\n", "time\n2026-03-02 08:00\n", "time\n7\n"});
        QCOMPARE(first_arrivals(model), (std::vector<double>{3 * 1440 + 480, 480, 7}));
        QVERIFY(outline(*compile_or_throw(model)).start == sys_days(2026y / March / 2));
        QVERIFY(!outline(*compile_or_throw(replaying({"time\n7\n"}))).start);
    }

    void zones_are_brought_to_that_of_the_earliest() {
        QCOMPARE(first_arrivals(replaying({"time\n2026-03-02T20:00+09:00\n", "time\n2026-03-02T01:00:00-05:00\n",
                                           "time\n2026-03-02 09:00\n"})),
                 (std::vector<double>{360, 60, 540}));
    }

    void a_filter_does_not_move_it() {
        const char* file = "time,kind\n2026-03-02 08:00,a\nnever,a\n2026-03-04 08:00,b\n";
        QCOMPARE(first_arrivals(replaying({file}, {}, {{"where", R"(kind == "b")"}})), std::vector{2 * 1440 + 480.0});
    }

    void the_run_may_name_its_first_day() {
        const char* file = "time\n2026-03-02 08:00\n";
        QCOMPARE(first_arrivals(replaying({file}, "2026-03-01")), std::vector{1440 + 480.0});
        QCOMPARE(first_arrivals(replaying({file}, "2026-03-03")), std::vector{0.0});
        for (const char* wrong : {"2026-02-30", "03/04/2026", "2026-03-01 08:00", "5"})
            VERIFY_SAYS(refusal([&] { compile_or_throw(replaying({file}, wrong)); }), "is not a date like 2027-03-01");
    }

    void due_dates_count_from_it() {
        const auto due = [](const Model& model) {
            return outline(*compile_or_throw(model)).files[0]->attributes.at(0).cells().values;
        };
        QCOMPARE(due(replaying({"time,due\n5,2026-03-03\n"}, "2026-03-01")), std::vector{2880.0});
        QCOMPARE(due(replaying({"time,due\n2026-03-02T08:00+01:00,2026-03-03\n"})), std::vector{1440.0});
    }

    void the_first_day_is_saved() {
        const std::filesystem::path file = file_with("", "model.takt");
        save_model(replaying({}, "2027-03-01"), file);
        QCOMPARE(load_model(file).run.start, "2027-03-01");
    }
};

TAKT_TEST(TimeZeroTest)
#include "time_zero_test.moc"
