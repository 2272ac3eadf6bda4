#include "engine/study/periods.hpp"
#include "engine/study/remarks.hpp"
#include "engine/study/warmup.hpp"
#include "engine/study/wording.hpp"
#include "tests/study/models.hpp"

#include <thread>

using namespace takt;
using namespace takt::test;

class ReplicationsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void the_interval_is_students() {
        Average average;
        QVERIFY(std::isnan(average.estimate().mean));
        average.add(1e9 + 1);
        QVERIFY(std::isnan(average.estimate().half_width));
        for (const double value : {2.0, no_figure, 3.0, 4.0, 5.0})
            average.add(1e9 + value);
        QCOMPARE(average.estimate().replications, 5);
        QCOMPARE(average.estimate().mean, 1e9 + 3);
        VERIFY_NEAR(average.estimate().half_width, 2.776445 * std::sqrt(2.5 / 5), 1e-6);
    }

    void tasks_are_taken_in_order_up_to_the_lowest_fault() {
        for (const int threads : {1, 2, 7}) {
            std::int64_t taken = 0;
            const auto task = [](Worker&, std::int64_t number, Figures& figures) {
                if (number == 3000)
                    std::this_thread::sleep_for(std::chrono::milliseconds(20));
                if (number >= 3000)
                    throw RunFault(std::to_string(number), {});
                figures = {static_cast<double>(number)};
            };
            std::string fault;
            try {
                Crew(threads).run(5000, task, [&](std::int64_t number, const Figures& figures) {
                    return number == taken++ && figures[0] == number;
                });
            } catch (const RunFault& error) {
                fault = error.what();
            }
            QCOMPARE(fault.c_str(), "3000");
            QCOMPARE(taken, 3000);
            QVERIFY(Crew(threads).run(5000, task, [](std::int64_t number, const Figures&) { return number < 2999; }));
        }
    }

    void a_cancelled_comparison_keeps_whole_rounds() {
        Crew crew(3);
        const auto cancel = [&](const Design&, std::int64_t replication, const Figures&) {
            if (replication == 20)
                crew.cancel();
        };
        const Model office = example("office");
        const auto summaries = replicate(crew, designs_for(office, named_scenarios(office)),
                                         {.replications = 1'000'000, .on_replication = cancel});
        QVERIFY(summaries[0].partial && summaries[0].replications > 20);
        for (const Summary& summary : summaries)
            QCOMPARE((summary[{"Queue", "", "wait_mean"}].replications), summaries[0].replications);
    }

    void intervals_cover_the_true_wait_95_times_in_100() {
        Model model = one_station("exponential(2)", "exponential(1)", "4100");
        model.run.warmup = "100";
        model.run.replications = 10;
        int covered = 0;
        for (model.run.seed = 1; model.run.seed <= 1000; ++model.run.seed) {
            const Estimate wait = replicate(compile_or_throw(model))[line_wait];
            covered += wait.low() <= 1 && 1 <= wait.high();
        }
        VERIFY_NEAR(covered, 950, 20);
    }

    void precision_adds_replications_up_to_the_cap() {
        Crew crew;
        const std::vector<Design> designs{
            {"", compile_or_throw(one_station("exponential(2)", "exponential(1)", "1000"))}};
        Request request{.precisions = {parse_precision("Line.wait_mean = 2 %")}};
        const Summary enough = replicate(crew, designs, request).front();
        VERIFY_NEAR(enough[line_wait].half_width / enough[line_wait].mean, 0.019, 0.001);
        QVERIFY(!enough.imprecise);
        request.replication_cap = 50;
        const Summary capped = replicate(crew, designs, request).front();
        QVERIFY(capped.imprecise && capped.replications == 50);
    }

    void a_half_width_of_0_is_a_precision_only_without_draws() {
        Crew crew;
        Model model = one_station("1", "if(chance(0.001), 2, 0.5)", "3");
        const Request request{.precisions = {parse_precision("Line.wait_mean=0.1")}};
        const Summary rare = replicate(crew, {{"", compile_or_throw(model)}}, request).front();
        QVERIFY(rare[line_wait].mean > 0 && rare.replications > 10 && !rare.imprecise);
        const Summary fixed = replicate(crew, designs_for(model, {{"", {{"Desk.time", 0.5}}}}), request).front();
        QVERIFY(fixed.replications == 10 && !fixed.imprecise);
    }

    void a_figure_of_few_replications_says_so() {
        Model model = one_station("1", "if(chance(0.03), 1.5, 0.5)", "2.9");
        model.run.replications = 100;
        const Summary summary = replicate(compile_or_throw(model));
        // Only the second entity can wait, and so the sum of those who did is the number of such replications.
        const double waited = 100 * (2 - summary[{"Line", "", "no_wait"}].mean);
        QCOMPARE(figure_remark(summary, find_row(summary.rows(), {"Line", "", "wait_mean_nonzero"})).c_str(),
                 QString("from %1 of 100 replications").arg(waited));
        QCOMPARE(figure_remark(summary, find_row(summary.rows(), line_wait)).c_str(), "");
    }

    /// Last in, first out, those who are served by the overloaded desk hardly wait, and the others never end theirs.
    void a_verdict_counts_those_still_inside() {
        Crew crew;
        const Model model = one_station("exponential(1)", "exponential(0.9)", "500");
        const auto both =
            replicate(crew, designs_for(model, {{"Now"}, {"Slow", {{"Desk.time", 4}, {"Line.order", "lifo"}}}}),
                      {.replications = 30});
        for (const Row& row : {line_wait, Row{"Line", "", "wait_p90"}}) {
            QCOMPARE(judge(row, both[1].difference(row)), Verdict::better);
            QCOMPARE(change_text(both[1].change(row)).c_str(), "worse, counting those still inside");
            QVERIFY(both[1].change(row).difference.mean > 100);
        }
    }

    void scenarios_share_their_random_numbers() {
        Crew crew;
        const Model model = one_station("exponential(2)", "exponential(1)", "1000");
        const auto scenarios =
            swept({{}}, parse_sweep("Desk.time=exponential(1), exponential(0.98), exponential(1.0)"));
        const auto summaries = replicate(crew, designs_for(model, scenarios), {.replications = 20});
        QVERIFY(summaries[1].difference(line_wait).half_width < summaries[1][line_wait].half_width / 5);
        QCOMPARE(judge(line_wait, summaries[1].difference(line_wait)), Verdict::better);
        QCOMPARE(judge(line_wait, summaries[2].difference(line_wait)), Verdict::same);
        QCOMPARE(judge(line_wait, {0.5, 0.6}), Verdict::too_close);
        QCOMPARE(judge({"Out", "", "throughput"}, {-1, 0.5}), Verdict::worse);
        QCOMPARE(judge({"", "", "cost"}, {1, 0.5}), Verdict::worse);
        QCOMPARE(judge({"", "", "score"}, {1, 0.5}), Verdict::higher);
    }

    void sweeps_and_figures_are_read_as_typed() {
        using Texts = std::vector<std::string>;
        QCOMPARE(parse_sweep("a=0.1..0.3:0.1").values, (Texts{"0.1", "0.2", "0.3"}));
        QCOMPARE(parse_sweep(" a = -1..1, uniform(1, 2)").values, (Texts{"-1", "0", "1", "uniform(1, 2)"}));
        QVERIFY_THROWS_EXCEPTION(InputError, parse_sweep("a=0.5..0.9"));
        for (const Row& row : {Row{"On hold", "Big one", "wait_mean"},
                               {"", "Gear", "flow_time_mean"},
                               {"", "", "my cost"},
                               {"a.b", "", "left"}})
            QVERIFY(parse_row(row_expression(row)) == row);

        Model shop = with_settings(example("job-shop"), {{"*.order", "due"}, {"Saws.order", "lifo"}});
        QVERIFY((shop.block("Lathes")->fields["order_by"].text == "due" &&
                 !shop.block("Saws")->fields.contains("order_by")));
    }

    void figures_are_rounded_to_their_interval() {
        QCOMPARE(estimate_text(line_wait, {31.234, 2.2}, TimeUnit::minute).c_str(), "31 ± 2 min");
        QCOMPARE(estimate_text({"", "", "utilization"}, {0.7512, 0.0123}, TimeUnit::minute).c_str(), "75.1 ± 1.2 %");
        QCOMPARE(estimate_text({"", "", "cost"}, {2.5, 0}, TimeUnit::minute).c_str(), "2.5");
    }

    void periods_start_at_the_warm_up() {
        Model model = one_station("1", "0.5", "10");
        model.run.warmup = "3";
        model.run.report_every = "4";
        Crew crew;
        const SharedPlan plan = compile_or_throw(model);
        QStringList seen;
        for (const Period& period : report_by_period(crew, plan, 2))
            seen << QString("%1-%2: %3")
                        .arg(to_units(period.from))
                        .arg(to_units(period.to))
                        .arg(period.estimates[find_row(outline(*plan).rows, {"In", "", "created"})].mean);
        QCOMPARE(seen.join(", "), "3-4: 1, 4-8: 4, 8-10: 2");
    }

    void mser_cuts_off_the_rise() {
        std::vector<double> series(100, 7.1);
        QCOMPARE(mser5(series), 0U);
        std::fill_n(series.begin(), 18, 2);
        QCOMPARE(mser5(series), 20U);

        // A delay of 100 is full after exactly 100.
        Model model{.run = {.end = "1000"},
                    .blocks = {{"In", BlockKind::generator, {{"interval", 1}}},
                               {"Belt", BlockKind::delay, {{"time", 100}}},
                               {"Out", BlockKind::sink}},
                    .links = {{"In", "Belt"}, {"Belt", "Out"}}};
        Crew crew;
        QCOMPARE(find_warmup(crew, model)->time, 100);
        QVERIFY(find_warmup(crew, model)->settled);
        QVERIFY(!find_warmup(crew, one_station("1", "2", "1000"))->settled);
    }
};

TAKT_TEST(ReplicationsTest)
#include "replications_test.moc"
