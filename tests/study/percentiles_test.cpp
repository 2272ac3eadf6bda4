#include "engine/study/periods.hpp"
#include "engine/study/pool.hpp"
#include "engine/study/remarks.hpp"
#include "tests/study/models.hpp"

#include <random>

using namespace takt;
using namespace takt::test;

namespace {

const Row flow_p95{"Out", "", "flow_time_p95"};

/// Ten entities a day. On a slow day each takes 100, and on any other 1.
Model slow_days(const std::string& chance) {
    return {.variables = {{"slow", "chance(" + chance + ")"}},
            .blocks = {{"In", BlockKind::generator, {{"interval", 1}, {"count", 10}}},
                       {"Work", BlockKind::delay, {{"time", "if(slow, 100, 1)"}}},
                       {"Out", BlockKind::sink}},
            .links = {{"In", "Work"}, {"Work", "Out"}}};
}

Summary summary_of(const Model& model, const Request& request, int threads = 0) {
    Crew crew(threads);
    return replicate(crew, {{"", compile_or_throw(model)}}, request).front();
}

} // namespace

class PercentilesTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    /// The days' own 95th percentiles average 10.9, which a tenth of all entities exceed.
    void a_percentile_is_that_of_all_values_together() {
        Model model = slow_days("0.1");
        model.measures = {{"late", "Out.flow_time_p95 - 1"}, {"later", "2 * late"}, {"done", "Out.entered"}};
        const Summary summary = summary_of(model, {.replications = 2000});
        QCOMPARE(summary[flow_p95].mean, 100);
        QCOMPARE((summary[{"", "", "flow_time_p50"}].mean), 1);
        VERIFY_NEAR(summary[{.statistic = "late"}].mean, 9.9, 2);
        const std::size_t rows = summary.rows().size();
        QCOMPARE(figure_remark(summary, rows - 2).c_str(), "averages each replication's own percentile");
        QCOMPARE(figure_remark(summary, rows - 1).c_str(), "");
    }

    void periods_pool_their_percentiles() {
        Model model = slow_days("0.1");
        model.run = {.end = "400", .report_every = "200"};
        const SharedPlan plan = compile_or_throw(model);
        Crew crew;
        QCOMPARE(report_by_period(crew, plan, 1000).front().estimates[find_row(outline(*plan).rows, flow_p95)].mean,
                 100);
    }

    void comparisons_pair_the_pooled_percentiles() {
        Crew crew;
        const auto both =
            replicate(crew, designs_for(slow_days("0.1"), {{"Now"}, {"Quicker", {{"Work.time", "if(slow, 60, 2)"}}}}),
                      {.replications = 1000});
        QCOMPARE(both[1].difference(flow_p95).mean, -40);
        QCOMPARE(both[1].change(flow_p95).verdict, Verdict::better);
    }

    void a_pool_agrees_with_sorting() {
        std::mt19937_64 random(1);
        for (int trial = 0; trial < 60; ++trial) {
            // A third are zeros, and a fifth take exactly 16.
            const std::size_t bytes = trial % 2 == 0 ? 1 << 30 : 100'000;
            Pool pool;
            std::vector<double> all;
            for (int replication = 0; replication <= trial; ++replication) {
                SignedTally tally;
                for (std::uint64_t n = 1 + random() % 300; n > 0; --n) {
                    const std::uint64_t kind = random() % 15;
                    const Tick time = to_ticks(kind < 5   ? 0
                                               : kind < 8 ? 16
                                                          : std::exponential_distribution(0.1)(random));
                    tally.add(time);
                    all.push_back(to_units(time));
                }
                Figures figures;
                Pool::pack(tally, figures);
                Packed packed = figures;
                pool.add(packed, replication);
                pool.keep_within(bytes);
                QVERIFY(packed.empty());
            }
            std::ranges::sort(all);
            const Histogram whole = pool.distribution();
            QCOMPARE(whole.count(), all.size());
            QCOMPARE(whole.count_up_to(0), std::ranges::count(all, 0));
            for (const std::size_t percent : {10, 50, 80, 90, 95, 100}) {
                const double sorted = all[(all.size() * percent + 99) / 100 - 1];
                VERIFY_NEAR(whole.percentile(percent / 100.0), sorted, sorted * (trial % 2 == 0 ? 0.008 : 0.032));
            }
            if (trial % 2 == 0 && trial > 5)
                QCOMPARE(whole.percentile(0.8), 16);
        }
    }

    void one_replication_keeps_its_own_percentiles() {
        const SharedPlan plan = compile_or_throw(one_station("exponential(2)", "exponential(1)", "5000"));
        Simulation simulation(plan);
        simulation.run_to_end();
        const Estimate pooled = replicate(plan)[flow_p95];
        QCOMPARE(pooled.mean, simulation.report()[find_row(outline(*plan).rows, flow_p95)]);
        QVERIFY(std::isnan(pooled.half_width));
    }

    /// In M/M/1 the flow time is exponential, here with the mean 2. A quicker server makes that 1.8 / 1.1.
    void intervals_cover_the_true_percentile_and_its_difference() {
        Model model = one_station("exponential(2)", "exponential(1)", "350");
        model.run.warmup = "50";
        Crew crew;
        for (const std::int64_t replications : {10, 50}) {
            int covered = 0;
            int difference_covered = 0;
            for (model.run.seed = 1; model.run.seed <= 200; ++model.run.seed) {
                const auto both =
                    replicate(crew, designs_for(model, {{"Now"}, {"Quicker", {{"Desk.time", "exponential(0.9)"}}}}),
                              {.replications = replications});
                const Estimate level = both[0][flow_p95];
                const Estimate difference = both[1].difference(flow_p95);
                covered += std::abs(level.mean - 2 * std::log(20)) <= level.half_width;
                difference_covered +=
                    std::abs(difference.mean - (1.8 / 1.1 - 2) * std::log(20)) <= difference.half_width;
            }
            VERIFY_NEAR(covered, 190, 8);
            QVERIFY(difference_covered >= 182);
        }
    }

    void threads_change_no_percentile_and_no_band() {
        const Model model = one_station("exponential(2)", "exponential(1.5)", "200");
        const Request request{.replications = 500, .levels = true};
        const Summary one = summary_of(model, request, 1);
        const Summary many = summary_of(model, request, 5);
        QVERIFY(one[flow_p95].mean == many[flow_p95].mean && one[flow_p95].half_width == many[flow_p95].half_width);
        QCOMPARE(one.levels.at({"Line", "", "length_mean"}).high, many.levels.at({"Line", "", "length_mean"}).high);
        QVERIFY(summary_of(model, {.replications = 500})[flow_p95].mean == one[flow_p95].mean);
    }

    void a_precision_narrows_the_pooled_interval() {
        const Summary summary = summary_of(one_station("exponential(2)", "exponential(1)", "100"),
                                           {.precisions = {parse_precision("Out.flow_time_p95=3%")}});
        VERIFY_NEAR(summary[flow_p95].half_width / summary[flow_p95].mean, 0.025, 0.005);
    }

    /// Arrivals at 1, 2, ... 10 stay for 1 or for 100, so the first of a slow day leaves at 101.
    void levels_and_distributions_come_with_the_summary() {
        Model model = slow_days("0.3");
        model.run.end = "120";
        const Summary summary = summary_of(model, {.replications = 200, .distributions = true, .levels = true});
        const double slow = summary[{"slow", "", "mean"}].mean;
        const Band& inside = summary.levels.at({"", "", "wip_mean"});
        QCOMPARE(inside.step, 0.5);
        QCOMPARE(inside.mean.size(), 241U);
        QCOMPARE(inside.mean[100], 10 * slow);
        QVERIFY(inside.low[100] == 0 && inside.high[100] == 10 && inside.high[202] == 9 && inside.high.back() == 0);
        QCOMPARE(summary.levels.at({"slow", "", "mean"}).mean.back(), slow);

        const Histogram& times = summary.distributions.at({"", "", "flow_time_mean"});
        QCOMPARE(times.count(), 2000);
        QCOMPARE(times.count_up_to(50), 2000 * (1 - slow));
        QCOMPARE(times.largest(), 100);
    }

    void a_run_without_an_end_has_levels_too() {
        const Band inside = summary_of(slow_days("1"), {.levels = true}).levels.at({"Work", "", "length_mean"});
        VERIFY_NEAR(inside.step * static_cast<double>(inside.mean.size() - 1), 110, 0.5);
        QVERIFY(std::ranges::max(inside.mean) == 10 && inside.mean.back() == 0);
    }
};

TAKT_TEST(PercentilesTest)
#include "percentiles_test.moc"
