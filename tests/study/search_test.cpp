#include "engine/study/search.hpp"
#include "tests/study/models.hpp"

using namespace takt;
using namespace takt::test;

namespace {

QString best_of(const Model& model, const Goal& goal) {
    Crew crew;
    const SearchResult result = search(crew, model, goal);
    return QString::fromStdString(result.best ? settings_text(result.best->settings) : search_verdict(result));
}

Model idle_model() {
    Model model = one_station("1", "0.5", "2");
    model.parameters = {{"a", 0}, {"b", 0}, {"c", 0}};
    return model;
}

} // namespace

class SearchTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    /// By Erlang C, 46 agents answer 83.9 % in time and 45 answer 77.5 %.
    void the_call_centre_needs_46_agents() {
        Model model = one_station("exponential(6 s)", "exponential(240 s)", "660");
        model.run.warmup = "60";
        model.parameters = {{"agents", 50}};
        model = with_settings(model, {{"Desk.servers", "agents"}, {"Line.target_wait", "20 s"}});
        for (model.run.seed = 1; model.run.seed <= 3; ++model.run.seed)
            QCOMPARE(best_of(model, {{{"agents", 40, 60}}, "agents", false, {"Line.within_target >= 0.8"}}),
                     "agents=46");
    }

    void buffers_are_shared_no_worse_than_evenly() {
        Model line = example("production-line");
        line.run.end = "6 h";
        line.run.warmup = "";
        Goal goal{.objective = "Shipped.throughput",
                  .maximize = true,
                  .constraints = {"buffer1 + buffer2 + buffer3 + buffer4 + buffer5 == 20"}};
        for (const Entry& buffer : line.parameters)
            goal.ranges.push_back({buffer.name, 0, 10});
        Crew crew;
        const SearchResult result = search(crew, line, goal);
        QVERIFY(result.best);
        const auto both = replicate(crew, designs_for(line, {{"Even"}, {"Found", result.best->settings}}),
                                    {.replications = 400, .first = 5000});
        QVERIFY(both[1].difference({"Shipped", "", "throughput"}).mean >= 0);
    }

    void a_large_space_is_climbed() {
        const std::vector<SearchRange> ranges{{"a", 0, 1000}, {"b", -500, 500}, {"c", 0, 50}};
        const std::string bowl = "(a - 321)^2 + (b + 77)^2 + (c - 50)^2";
        QCOMPARE(best_of(idle_model(), {ranges, bowl}), "a=321, b=-77, c=50");
        QCOMPARE(best_of(idle_model(), {ranges, bowl, false, {"(a + b) * 2 == 2 * (200) and c < 10"}}),
                 "a=299, b=-99, c=9");
    }

    void expressions_read_varied_fields_and_resources() {
        Model model = idle_model();
        model.resources = {{"Crew", 1}};
        QCOMPARE(best_of(model, {{{"Desk.servers", 1, 9}, {"Crew", 1, 9}},
                                 "([Desk].servers - 2)^2 + Out.entered",
                                 false,
                                 {"Desk.servers + Crew == 7"}}),
                 "Desk.servers=2, Crew=5");
    }

    void values_that_cannot_run_are_passed_over() {
        const Model model = with_settings(idle_model(), {{"Desk.time", "a + 0 * id"}});
        QCOMPARE(best_of(model, {{{"a", -3, 3}}, "a"}), "a=0");
        QVERIFY_THROWS_EXCEPTION(RunFault, best_of(model, {{{"a", -3, -1}}, "a"}));
    }

    void impossible_constraints_are_named_as_such() {
        for (const char* constraint : {"a > 5", "Out.entered > 100"})
            QVERIFY(best_of(idle_model(), {{{"a", 1, 5}}, "a", false, {constraint}})
                        .startsWith("Nothing in these ranges meets"));
    }
};

TAKT_TEST(SearchTest)
#include "search_test.moc"
