#include "engine/waits/deadlock.hpp"
#include "tests/engine/oracle.hpp"
#include "tests/engine/random_calendars.hpp"
#include "tests/engine/random_models.hpp"
#include "tests/engine/random_stocks.hpp"
#include "tests/engine/runs.hpp"

#include <ranges>

namespace takt::test {

class OracleTest : public QObject {
    Q_OBJECT

    static int models() {
        return qEnvironmentVariableIsSet("TAKT_MODELS") ? qEnvironmentVariableIntValue("TAKT_MODELS") : 400;
    }

    static bool are_identical(const Figures& a, const Figures& b) {
        return std::ranges::equal(a, b, [](double x, double y) { return x == y || (std::isnan(x) && std::isnan(y)); });
    }

    /// Nothing if the run ends without one.
    static std::optional<Deadlock> deadlock_in(Simulation& simulation) {
        try {
            simulation.run_to_end();
            return std::nullopt;
        } catch (const Deadlock& deadlock) {
            return deadlock;
        }
    }

    /// Whether an entity that was in the deadlock's blocks when it formed is in the same place much later.
    static bool lasts(const Deadlock& deadlock, Oracle& oracle) {
        oracle.run_until(deadlock.formed + to_ticks(300));
        return std::ranges::any_of(oracle.run.entities.places(), [&](const Entity& entity) {
            return entity.node != none && entity.entered <= deadlock.formed &&
                   std::ranges::count(deadlock.blocks, oracle.run.plan->name_of(entity.node)) > 0;
        });
    }

    /// Counts the model if it ends without a deadlock.
    static void compare(const Model& model, int& compared) {
        const SharedPlan plan = compile(model).plan;
        if (!plan)
            return;
        Simulation watched(plan);
        Simulation unseen(plan);
        watched.number_units();
        watched.set_tracing(true);
        const std::optional<Deadlock> deadlock = deadlock_in(watched);
        VERIFY_FOR(deadlock_in(unseen).has_value() == deadlock.has_value(), model);
        Oracle oracle(*plan);
        oracle.run_until(watched.now());
        VERIFY_FOR(watched.take_trace() == oracle.run.trace, model);
        VERIFY_FOR(are_identical(watched.report(), oracle.report()), model);
        VERIFY_FOR(first_difference(watched, unseen).empty(), model);
        VERIFY_FOR(!deadlock || lasts(*deadlock, oracle), model);
        compared += deadlock ? 0 : 1;
    }

private Q_SLOTS:
    void the_engine_makes_the_same_moves_and_figures_data() {
        QTest::addColumn<bool>("of_waiting");
        QTest::newRow("tangled") << false;
        QTest::newRow("waiting") << true;
    }

    void the_engine_makes_the_same_moves_and_figures() {
        QFETCH(bool, of_waiting);
        const int count = of_waiting ? models() / 2 : models();
        int compared = 0;
        // Rare ones: a deadlock as the warm-up ends, a load whose first changes, pre-emption behind `shortest`, and a
        // setup at the instant at which the first server comes on duty.
        std::vector seeds{1509, 3263, 3966, 4026};
        seeds.append_range(std::views::iota(0, count));
        for (const int seed : seeds) {
            Model model = of_waiting ? random_waiting_model(seed) : random_tangled_model(seed);
            if (!of_waiting && seed % 3 == 1)
                model = with_random_stocks(model, seed);
            compare(model, compared);
            if (QTest::currentTestFailed())
                return;
        }
        QVERIFY2(compared > count / 2, qPrintable(QString::number(compared)));
    }

    void so_it_does_with_teams_breaks_and_units_that_are_taken() {
        int compared = 0;
        constexpr std::array makers{random_tangled_model, random_risky_model, random_waiting_model};
        for (int seed = 0; seed < models() / 2 && !QTest::currentTestFailed(); ++seed) {
            const Model model = with_people(makers[seed % makers.size()](seed));
            compare(seed % 4 == 0 ? with_random_stocks(model, seed) : model, compared);
        }
        QVERIFY2(compared > models() / 6, qPrintable(QString::number(compared)));
    }

    void so_it_does_by_the_calendar() {
        int compared = 0;
        for (int seed = 0; seed < models() / 4 && !QTest::currentTestFailed(); ++seed)
            compare(with_calendar(random_tangled_model(seed), seed), compared);
        QVERIFY2(compared > models() / 10, qPrintable(QString::number(compared)));
    }

    void so_it_does_with_belts_vehicles_and_walking() {
        int compared = 0;
        for (int seed = 0; seed < models() / 2 && !QTest::currentTestFailed(); ++seed)
            compare(seed % 3 == 0 ? with_people(random_moving_model(seed)) : random_moving_model(seed), compared);
        QVERIFY2(compared > models() / 6, qPrintable(QString::number(compared)));
    }

    void no_frozen_model_ends_silently_and_every_deadlock_is_one() {
        int deadlocks = 0;
        for (int seed = 0; seed < models(); ++seed) {
            const Model model = random_risky_model(seed);
            Simulation simulation(compile_or_throw(model));
            if (const std::optional<Deadlock> deadlock = deadlock_in(simulation)) {
                Oracle oracle(*simulation.plan());
                VERIFY_FOR(lasts(*deadlock, oracle), model);
                ++deadlocks;
                continue;
            }
            // Those who wait behind the members of a batch that are left over would have filled it.
            const auto figures = figures_of(simulation);
            double left_over = 0;
            for (const Block& block : model.blocks)
                if (block.kind == BlockKind::batch)
                    left_over +=
                        std::min(figures.at({block.name, "", "remaining"}), std::stod(block.fields["size"].text) - 1);
            VERIFY_FOR(figures.at({"", "", "remaining"}) == 0 || left_over > 0, model);
        }
        QVERIFY2(deadlocks > models() / 10 && deadlocks < models() * 9 / 10, qPrintable(QString::number(deadlocks)));
    }
};

TAKT_TEST(OracleTest)

} // namespace takt::test

#include "oracle_test.moc"
