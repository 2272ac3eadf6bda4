#include "engine/study/search.hpp"
#include "tests/study/models.hpp"

#include <numeric>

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

/// Poisson arrivals, one a minute, pass a row of stations with these exponential work times and servers.
Model stations(const std::vector<std::pair<std::string, std::string>>& times_and_servers, const std::string& end) {
    Model model{.run = {.end = end, .warmup = "100"},
                .parameters = {{"a", 1}, {"b", 1}, {"c", 1}},
                .blocks = {{"In", BlockKind::generator, {{"interval", "exponential(1)"}}}}};
    for (const auto& [time, servers] : times_and_servers)
        model.blocks.push_back({"S" + std::to_string(model.blocks.size()),
                                BlockKind::machine_group,
                                {{"time", "exponential(" + time + ")"}, {"machines", servers}}});
    model.blocks.push_back({"Out", BlockKind::sink});
    for (std::size_t n = 1; n < model.blocks.size(); ++n)
        model.links.push_back({model.blocks[n - 1].name, model.blocks[n].name});
    return model;
}

/// The chances of 0, 1, 2... entities at a station that holds at most so many, with one arrival a minute.
std::vector<double> chances_of_each_number(double work, double servers, double most) {
    std::vector<double> chances{1};
    for (int n = 1; n <= most; ++n)
        chances.push_back(chances.back() * work / std::min<double>(n, servers));
    const double sum = std::accumulate(chances.begin(), chances.end(), 0.0);
    for (double& chance : chances)
        chance /= sum;
    return chances;
}

double mean_wait(double work, double servers) {
    double waiting = 0;
    for (int n = 0; const double chance : chances_of_each_number(work, servers, 200))
        waiting += chance * std::max(n++ - servers, 0.0);
    return waiting;
}

/// By how much the true cost of what the search finds exceeds the least of all, for the worst of a few seeds. A design
/// that truly misses a constraint costs infinitely much.
double worst_excess(Model model, const Goal& goal, const std::function<double(const std::vector<double>&)>& true_cost) {
    double least = std::numeric_limits<double>::infinity();
    std::vector<double> values(goal.ranges.size());
    const std::function<void(std::size_t)> enumerate = [&](std::size_t n) {
        if (n == values.size())
            least = std::min(least, true_cost(values));
        for (std::int64_t step = 0; n < values.size() && step <= goal.ranges[n].steps(); ++step) {
            values[n] = goal.ranges[n].low + goal.ranges[n].step * static_cast<double>(step);
            enumerate(n + 1);
        }
    };
    enumerate(0);
    double worst = 0;
    Crew crew;
    for (model.run.seed = 1; model.run.seed <= 3; ++model.run.seed) {
        const SearchResult result = search(crew, model, goal);
        if (!result.best || result.exhaustive || result.replications > 4000)
            return std::numeric_limits<double>::infinity();
        std::ranges::transform(result.best->settings, values.begin(),
                               [](const Entry& each) { return std::stod(each.value.text); });
        worst = std::max(worst, true_cost(values) / least - 1);
    }
    return worst;
}

constexpr double misses = std::numeric_limits<double>::infinity();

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
        line.run.end = "Mon 12:00";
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

    void three_stations_get_the_cheapest_staff() {
        const Model model = stations({{"2.5", "a"}, {"6.4", "b"}, {"4.2", "c"}}, "600");
        const std::vector<SearchRange> ranges{{"a", 1, 30}, {"b", 1, 30}, {"c", 1, 30}};
        const auto wages = [](const auto& staff) { return 3 * staff[0] + 2 * staff[1] + staff[2]; };
        const auto wait = [](const auto& staff) {
            return mean_wait(2.5, staff[0]) + mean_wait(6.4, staff[1]) + mean_wait(4.2, staff[2]);
        };
        const std::string waits = "S1.wait_mean + S2.wait_mean + S3.wait_mean";
        QCOMPARE(worst_excess(model, {ranges, "3 * a + 2 * b + c + 4 * (" + waits + ')'},
                              [&](const auto& staff) { return wages(staff) + 4 * wait(staff); }),
                 0);
        QCOMPARE(worst_excess(model, {ranges, "3 * a + 2 * b + c", false, {waits + " <= 0.6"}},
                              [&](const auto& staff) { return wait(staff) <= 0.6 ? wages(staff) : misses; }),
                 0);
    }

    void servers_are_traded_against_waiting_places() {
        Model model = with_settings(stations({{"8", "a"}}, "650"), {{"S1.capacity", "b"}});
        model.blocks.push_back({"Lost", BlockKind::sink});
        model.links.push_back({"In", "Lost"});
        const auto cost = [](const auto& x) {
            return chances_of_each_number(8, x[0], x[0] + x[1]).back() <= 0.023 ? 5 * x[0] + x[1] : misses;
        };
        QCOMPARE(worst_excess(
                     model, {{{"a", 1, 40}, {"b", 0, 40}}, "5 * a + b", false, {"Lost.entered / In.created <= 0.023"}},
                     cost),
                 0);
    }

    void decimal_ranges_are_searched_by_their_steps() {
        const auto cost = [](const auto& x) { return 4 / x[0] + 1 / x[1] + x[0] / (1 - x[0]) + x[1] / (1 - x[1]); };
        const Goal goal{{parse_range("a=0.05..0.95:0.01"), parse_range("b=0.05..0.95:0.01")},
                        "4 / a + 1 / b + flow_time_mean"};
        VERIFY_NEAR(worst_excess(stations({{"a", "1"}, {"b", "1"}}, "1100"), goal, cost), 0, 0.001);
        QCOMPARE(parse_range("a=-0.3..0.35:0.1").value(3) + parse_range("a=0.1..0.7:0.1").value(6),
                 std::string("00.7"));
        for (const char* range : {"a=0.5..3", "a=1..2:0", "a=2..1", "a=1..2:5", "a=0..1:1e-300", "a=1:2..3", "a=x"})
            QVERIFY_THROWS_EXCEPTION(InputError, parse_range(range));
    }

    /// With one day in ten slow, the 95th percentile is the slow day's, whatever the days' own come to on average.
    void percentiles_are_pooled_also_within_an_expression() {
        Model model = with_settings(one_station("1", "if(slow, a, 1)", "200", 10), {{"In.count", 10}});
        model.parameters = {{"a", 1}};
        model.variables = {{"slow", "chance(0.1)"}};
        for (const char* constraint :
             {"Out.flow_time_p95 <= 30 min", "((Out.entered + 0) * 2) + (1 + flow_time_p95) * 3 < 114"})
            QCOMPARE(best_of(model, {{{"a", 10, 100, 10}}, "a", true, {constraint}}), "a=30");
    }

    /// The load is 4. With one server the few ordinary entities that are served at all come first and have no wait.
    void those_who_are_never_served_count() {
        Model model = one_station("exponential(1)", "exponential(4)", "480");
        model.types = {{"Urgent", "1"}, {"Ordinary"}};
        model.block("In")->fields.set("type", Table{{"Urgent", 9}, {"Ordinary", 1}});
        for (const char* constraint : {"Line[Ordinary].wait_mean < 5", "Line[Ordinary].wait_p90 < 10"})
            QCOMPARE(best_of(model, {{{"Desk.servers", 1, 10}}, "Desk.servers", false, {constraint}}),
                     "Desk.servers=6");
    }

    /// The figure scatters so widely that now and then a winner fails on fresh random numbers.
    void after_a_winner_has_failed_a_safer_one_is_found() {
        Model model = idle_model();
        model.variables = {{"luck", "a / 1000 + normal(0, 1)"}};
        Crew crew;
        int refutations = 0;
        for (model.run.seed = 1; model.run.seed <= 30; ++model.run.seed) {
            const SearchResult result = search(crew, model, {{{"a", 0, 1000}}, "a", false, {"luck.final >= 0.3"}});
            QVERIFY(result.best && result.best->sides[0].mean >= 0.3);
            VERIFY_NEAR(result.best->objective.mean, 400, 130);
            refutations += static_cast<int>(std::ranges::count(result.tried, true, &Contender::refuted));
        }
        QVERIFY(refutations > 0);
    }

    void ten_replications_without_a_rare_event_prove_nothing() {
        Model model = idle_model();
        model.variables = {{"mishap", "chance(if(a < 3, 0.03, 0))"}};
        for (model.run.seed = 1; model.run.seed <= 5; ++model.run.seed)
            QCOMPARE(best_of(model, {{{"a", 1, 5}}, "a", false, {"mishap.final < 0.005"}}), "a=3");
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
