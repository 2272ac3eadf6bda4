#include "tests/engine/random_models.hpp"
#include "tests/engine/runs.hpp"

namespace takt::test {

/// What must hold in any model, tried on random ones in which all features meet.
class InvariantsTest : public QObject {
    Q_OBJECT

    static constexpr int models = 300;

    static bool is_near(double a, double b) { return std::abs(a - b) <= 1e-9 * std::max(1.0, std::abs(b)); }

private Q_SLOTS:
    void no_entity_or_unit_is_lost_or_made() {
        for (int seed = 0; seed < models; ++seed) {
            const Model model = random_mixed_model(seed);
            Simulation simulation(compile_or_throw(model));
            while (!simulation.finished()) {
                simulation.run_until(simulation.now() + to_ticks(13));
                const auto figures = figures_of(simulation);
                const auto total = [&](const char* statistic) {
                    return figures.contains({"", "", statistic}) ? figures.at({"", "", statistic}) : 0;
                };
                VERIFY_FOR(total("created") + total("copies") ==
                               total("finished") + total("merged") + total("remaining"),
                           model);
                // Beds are held between a seize and its release, and nowhere else.
                double holders = 0;
                for (const Block& block : model.blocks)
                    if (block.kind == BlockKind::seize || block.kind == BlockKind::release)
                        holders += (block.kind == BlockKind::seize ? 1 : -1) * figures.at({block.name, "", "entered"});
                const ResourceView beds = simulation.snapshot().resources[1];
                VERIFY_FOR(beds.in_use == holders && beds.in_use <= beds.units, model);
            }
            const auto figures = figures_of(simulation);
            VERIFY_FOR(figures.at({"", "", "finished"}) == 40 && figures.at({"", "", "remaining"}) == 0, model);
            // Only a repair can still have some of the staff.
            const Snapshot last = simulation.snapshot();
            std::int64_t down = 0;
            for (const BlockView& block : last.blocks)
                down += std::ranges::count(block.servers, ServerView::State::down, &ServerView::state);
            VERIFY_FOR(last.resources[0].in_use >= 0 && last.resources[0].in_use <= down, model);
        }
    }

    void time_shares_sum_to_one_and_littles_law_holds() {
        for (int seed = 0; seed < models; ++seed) {
            const Model model = random_mixed_model(seed);
            Simulation simulation(compile_or_throw(model));
            simulation.run_to_end();
            auto figures = figures_of(simulation);
            const double span = figures.at({"", "", "end_time"});
            VERIFY_FOR(is_near(figures.at({"", "", "wip_mean"}) * span, 40 * figures.at({"", "", "flow_time_mean"})),
                       model);
            for (const Block& block : model.blocks) {
                const auto has = [&](const char* statistic) { return figures.contains({block.name, "", statistic}); };
                const auto of = [&](const char* statistic) {
                    return has(statistic) ? figures.at({block.name, "", statistic}) : 0;
                };
                if (has("utilization")) {
                    double sum = 0;
                    for (const char* share :
                         {"utilization", "setup_share", "down_share", "blocked_share", "idle_share"}) {
                        VERIFY_FOR(of(share) >= 0, model);
                        sum += of(share);
                    }
                    VERIFY_FOR(is_near(sum, 1) && of("waiting_share") <= of("idle_share"), model);
                    if (block.fields["preempt"].text != "restart")
                        VERIFY_FOR(of("completed") == 0 || is_near(of("utilization") * of("duty_time"),
                                                                   of("completed") * of("service_mean")),
                                   model);
                }
                // The wait for a seize is spent in the block before it.
                if (has("wait_mean") && of("entered") > 0 && block.kind != BlockKind::seize)
                    VERIFY_FOR(is_near(of("length_mean") * span, of("entered") * of("wait_mean")), model);
                if (block.kind == BlockKind::delay && of("entered") > 0)
                    VERIFY_FOR(is_near(of("length_mean") * span, of("entered") * of("time_mean")), model);
            }
        }
    }

    void a_record_from_birth_to_leaving_is_the_flow_time() {
        for (int seed = 0; seed < models / 3; ++seed) {
            Model model = random_mixed_model(seed);
            Record whole{.name = "Whole"};
            for (const Block& block : model.blocks) {
                if (block.kind == BlockKind::generator)
                    whole.from.push_back(block.name);
                if (block.kind == BlockKind::sink)
                    whole.at.push_back(block.name);
            }
            model.records.push_back(whole);
            Simulation simulation(compile_or_throw(model));
            simulation.run_to_end();
            const auto figures = figures_of(simulation);
            for (const auto& [own, usual] : {std::pair("mean", "flow_time_mean"),
                                             {"p90", "flow_time_p90"},
                                             {"max", "flow_time_max"},
                                             {"count", "finished"},
                                             {"length_mean", "wip_mean"}})
                VERIFY_FOR(is_near(figures.at({"Whole", "", own}), figures.at({"", "", usual})), model);
            for (const Record& record : model.records)
                VERIFY_FOR(figures.at({record.name, "", "remaining"}) == 0, model);
        }
    }

    void the_shares_of_machines_with_phases_and_stops_sum_to_one() {
        for (int seed = 0; seed < models; ++seed) {
            const Model model = random_tangled_model(seed);
            const SharedPlan plan = compile(model).plan;
            if (!plan || !fault_of(model).empty())
                continue;
            Simulation simulation(plan);
            simulation.run_to_end();
            const auto figures = figures_of(simulation);
            for (const Block& block : model.blocks) {
                const auto of = [&](const char* statistic) {
                    return figures.contains({block.name, "", statistic}) ? figures.at({block.name, "", statistic}) : 0;
                };
                double sum = 0;
                for (const char* share : {"utilization", "handling_share", "setup_share", "planned_share", "down_share",
                                          "blocked_share", "idle_share"}) {
                    VERIFY_FOR(!(of(share) < 0), model);
                    sum += of(share);
                }
                VERIFY_FOR(!(of("duty_time") > 0) || (is_near(sum, 1) && of("waiting_share") <= of("idle_share")),
                           model);
            }
        }
    }

    void moving_watching_pausing_and_copying_change_nothing() {
        for (int seed = 0; seed < models; ++seed) {
            Model model = random_mixed_model(seed);
            Simulation plain(compile_or_throw(model));
            plain.run_to_end();
            for (double place = seed; const Block& block : model.blocks)
                model.layout[block.name] = {place -= 200, -place};
            Simulation watched(compile_or_throw(model), 5);
            watched.run_until(to_ticks(30));
            watched.restart(0);
            watched.set_tracing(true);
            for (int steps = 0; !watched.finished(); ++steps) {
                watched.step();
                if (steps % 16 == 0) {
                    watched.inspect(1 + steps / 16 % 40);
                    watched = Simulation(watched);
                }
            }
            VERIFY_FOR(first_difference(watched, plain).empty(), model);
        }
    }
};

TAKT_TEST(InvariantsTest)

} // namespace takt::test

#include "invariants_test.moc"
