#include "engine/edit/excerpt.hpp"
#include "engine/edit/layout.hpp"
#include "engine/edit/names.hpp"
#include "engine/model/stocks.hpp"
#include "engine/study/settings.hpp"
#include "engine/waits/deadlock.hpp"
#include "tests/engine/random_models.hpp"
#include "tests/engine/random_stocks.hpp"
#include "tests/engine/runs.hpp"

namespace takt::test {

class StocksTest : public QObject {
    Q_OBJECT

    /// Three come at 1, 2 and 3, and each wants 4.
    static Model shop(const std::string& stock, const std::string& more = "") {
        return model_of(more + R"("run": {"end": 20}, "stocks": {"Steel": )" + stock + R"(}, "blocks": [
            {"name": "In", "kind": "generator", "interval": 1, "count": 3},
            {"name": "Pick", "kind": "take", "stocks": {"Steel": 4}}, {"name": "Out", "kind": "sink"}],
            "links": [{"from": "In", "to": "Pick"}, {"from": "Pick", "to": "Out"}])");
    }

    /// What the takes, or else the puts, of a model have moved of a stock for the entities that this figure counts.
    static double moved(const Model& model, const std::map<Row, double>& figures, const std::string& stock,
                        BlockKind kind, const char* statistic) {
        double sum = 0;
        for (const Block& block : model.blocks)
            if (const Row row{block.name, "", statistic};
                block.kind == kind && block.fields["stocks"].table.contains(stock) && figures.contains(row))
                sum += figures.at(row) * std::stod(block.fields["stocks"].table[stock].text);
        return sum;
    }

private Q_SLOTS:
    void no_stock_is_made_or_lost() {
        int checked = 0;
        for (int seed = 0; seed < 120; ++seed) {
            Model model = with_random_stocks(random_mixed_model(seed), seed);
            model.run.end = "100";
            const SharedPlan plan = compile(model).plan;
            if (!plan)
                continue;
            Simulation simulation(plan);
            for (int time = 0; time <= 100; time += 20) {
                try {
                    simulation.run_until(to_ticks(time));
                } catch (const Deadlock&) {
                    time = 100;
                }
                const auto figures = figures_of(simulation);
                const Snapshot snapshot = simulation.snapshot(0, 10);
                for (std::size_t n = model.blocks.size() - 2; n < model.blocks.size(); ++n) {
                    const auto& [name, kind, fields] = model.blocks[n];
                    const std::vector<StockView>& views = snapshot.blocks[n].stock;
                    const StockView& all = views.front();
                    // Each unit that is ordered costs 1.
                    const double bought =
                        fields.contains("reorder.lead_time") ? figures.at({name, "", "cost_each"}) - all.on_order : 0;
                    const double initial =
                        std::stod(fields["initial"].text) * (is_kept_by_type(model.blocks[n]) ? 2 : 1);
                    const double taken = moved(model, figures, name, BlockKind::take, "entered") -
                                         moved(model, figures, name, BlockKind::take, "timed_out") - all.backlog;
                    VERIFY_FOR(all.level ==
                                   initial + bought + moved(model, figures, name, BlockKind::put, "entered") - taken,
                               model);
                    double of_types = 0;
                    for (const StockView& one : std::span(views).subspan(views.size() > 1 ? 1 : 0)) {
                        VERIFY_FOR(one.level >= 0 && one.on_order >= 0 && one.backlog >= 0, model);
                        VERIFY_FOR(one.level == 0 || one.backlog == 0, model);
                        VERIFY_FOR(!one.reorder_at || fields.contains("reorder.every") ||
                                       one.level + one.on_order - one.backlog >= *one.reorder_at,
                                   model);
                        of_types += one.level;
                    }
                    VERIFY_FOR(of_types == all.level, model);
                    checked += taken > 0 ? 1 : 0;
                }
            }
        }
        QVERIFY2(checked > 400, qPrintable(QString::number(checked)));
    }

    void a_wait_for_stock_is_explained() {
        Simulation simulation(
            compile_or_throw(shop(R"({"initial": 5, "reorder": {"at": 2, "quantity": 12, "lead_time": 10}})")));
        simulation.run_until(to_ticks(4));
        QCOMPARE(simulation.inspect(2)->status,
                 std::string("It lacks 3 of 4 from Steel (12 on order; the next delivery at 11 min)."));
        QCOMPARE(simulation.inspect(3)->status,
                 std::string("It lacks 4 from Steel (1 is ahead of it; 12 on order; the next delivery at 11 min)."));
    }

    void a_stock_that_runs_out_for_good_is_no_deadlock() {
        QCOMPARE(fault_of(shop(R"({"initial": 5})")), std::string());
    }

    void a_stock_is_set_renamed_and_copied() {
        Model model = shop(R"({"reorder": {"cards": 2, "quantity": "lot", "lead_time": 5}})",
                           R"("parameters": {"lot": 4}, "currency": "€",
                              "measures": {"served": {"value": "Steel.fill_rate", "unit": "%"}},)");
        const auto served = [&] {
            Simulation simulation(compile_or_throw(model));
            simulation.run_to_end();
            return simulation.report().back();
        };
        QCOMPARE(served(), 2.0 / 3);
        rename(model, "Steel", "Iron");
        rename(model, "served", "filled");
        apply_setting(model, "Iron.reorder.cards", "3");
        QCOMPARE(served(), 1.0);
        QCOMPARE(model.measure_units["filled"].text, std::string("%"));
        QVERIFY(parse_model(model_text(model)) == model);

        // A take brings its stock to a model that lacks it, and shares it otherwise.
        place_unplaced(model);
        const Model part = excerpt(model, {.blocks = {"Pick"}});
        Model other;
        paste(other, part, {});
        QVERIFY(other.block("Iron") && other.parameters.contains("lot") && other.layout.contains("Iron"));
        paste(model, part, {});
        QCOMPARE(std::ranges::count_if(model.blocks, is_stock), 1);
        paste(model, excerpt(model, {.blocks = {"Pick", "Iron"}}), {});
        QVERIFY(model.block("Pick 3")->fields["stocks"].table.contains("Iron 2"));
    }
};

TAKT_TEST(StocksTest)

} // namespace takt::test

#include "stocks_test.moc"
