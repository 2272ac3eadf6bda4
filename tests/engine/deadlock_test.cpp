#include "engine/library/models.hpp"
#include "tests/engine/runs.hpp"

namespace takt::test {

class DeadlockTest : public QObject {
    Q_OBJECT

    /// Two presses are blocked from 2 and 7 by an oven that they block from 3. Elsewhere, a clock ticks on.
    static SharedPlan shop(double tick) {
        Model model;
        model.run.end = "10000";
        model.types = {{.name = "X", .route = {{"Press", "2"}, {"Oven", "1"}}},
                       {.name = "Y", .route = {{"Oven", "3"}, {"Press", "1"}}},
                       {.name = "Z", .route = {{"Press", "7"}, {"Oven", "1"}}}};
        for (const EntityType& type : model.types)
            model.blocks.push_back(
                {type.name, BlockKind::generator, {{"interval", 0}, {"count", 1}, {"type", type.name}}});
        model.blocks.push_back({"Press", BlockKind::facility, {{"servers", 2}}});
        model.blocks.push_back({"Oven", BlockKind::facility});
        add_chain(model, {{"Ticks", BlockKind::generator, {{"interval", tick}}}, {"Out", BlockKind::sink}});
        return compile_or_throw(model);
    }

    static std::string fault_in(Simulation& simulation, Tick step) {
        try {
            while (!simulation.finished())
                simulation.run_until(std::min(simulation.now() + step, never));
        } catch (const RunFault& fault) {
            return fault.what();
        }
        return "";
    }

private Q_SLOTS:
    void the_clock_stops_where_it_formed() {
        for (const auto& [tick, ticks_by_7] : {std::pair(0.001, 7000), {2.0, 3}, {1e6, 0}}) {
            for (const Tick step : {to_ticks(0.3), to_ticks(100), never}) {
                Simulation simulation(shop(tick));
                simulation.set_tracing(step != never);
                QCOMPARE(
                    fault_in(simulation, step),
                    std::string(
                        R"(deadlock at 7 min: "Press" waits for a place in "Oven"; "Oven" waits for a place in )"
                        R"("Press". Put a queue without a limit somewhere in this loop, or let fewer entities into it.)"));
                QVERIFY(simulation.finished());
                QCOMPARE(simulation.now(), to_ticks(7));
                QCOMPARE(figures_of(simulation).at({"Out", "", "entered"}), ticks_by_7);
                const std::vector<TraceEvent> trace = simulation.take_trace();
                QVERIFY(step == never || trace.back().time == to_ticks(7));
            }
        }
    }

    void the_way_back_to_it_can_be_interrupted() {
        Simulation simulation(shop(0.0001));
        simulation.rush_until(to_ticks(6.95), 1'000'000);
        int returns = 0;
        try {
            for (; !simulation.finished(); ++returns)
                simulation.run_until(never, 1000);
            QFAIL("no deadlock was found");
        } catch (const RunFault&) {
            // It takes 70,000 events to get there again, and only 1,000 to get there the first time.
            QVERIFY(returns > 60);
        }
        QCOMPARE(simulation.now(), to_ticks(7));
    }

    void the_statistics_stay_cleared() {
        Simulation simulation(shop(1));
        simulation.run_until(to_ticks(4));
        simulation.clear_statistics();
        const std::string fault = fault_in(simulation, never);
        VERIFY_SAYS(fault, "deadlock at 7 min");
        QCOMPARE(figures_of(simulation).at({"Out", "", "entered"}), 3);
    }
};

TAKT_TEST(DeadlockTest)

} // namespace takt::test

#include "deadlock_test.moc"
