#include "engine/leap/plain.hpp"
#include "tests/engine/random_models.hpp"
#include "tests/engine/runs.hpp"

namespace takt::test {

class LeapTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    // A traced run never leaps.
    void agrees_with_the_general_loop_at_every_pause() {
        const int models = qEnvironmentVariableIsSet("TAKT_MODELS") ? qEnvironmentVariableIntValue("TAKT_MODELS") : 400;
        for (int seed = 0; seed < models; ++seed) {
            const Model model = random_plain_model(seed);
            const SharedPlan plan = compile_or_throw(model);
            VERIFY_FOR(as_plain_model(*plan).has_value(), model);
            Simulation leaping(plan);
            Simulation general(plan);
            general.set_tracing(true);
            Stream pauses(seed);
            for (Tick time = 0; !general.finished();
                 time += to_ticks(static_cast<double>(pauses() % (seed % 4 == 0 ? 200 : 9000)) / 2)) {
                leaping.run_until(time);
                general.run_until(time);
                general.take_trace();
                const std::string difference = first_difference(leaping, general);
                if (!difference.empty())
                    QFAIL((difference + model_text(model)).c_str());
                QCOMPARE(leaping.events(), general.events());
                QCOMPARE(leaping.finished(), general.finished());
                const auto peaks = [](Simulation& simulation) {
                    std::vector<std::int64_t> all;
                    for (const QueueLength& length : simulation.take_lengths())
                        all.push_back(length.peak);
                    return all;
                };
                VERIFY_FOR(peaks(leaping) == peaks(general), model);
            }
        }
    }

    void the_general_loop_can_take_over() {
        for (int seed = 1000; seed < 1100; ++seed) {
            const Model model = random_plain_model(seed);
            Simulation mixed(compile_or_throw(model));
            Simulation leaping = mixed;
            for (int turn = 0; !mixed.finished(); ++turn) {
                mixed.set_tracing(turn % 2 == 1);
                mixed.run_until(mixed.now() + to_ticks(37));
                mixed = Simulation(mixed);
            }
            leaping.run_to_end();
            VERIFY_FOR(first_difference(mixed, leaping).empty(), model);
        }
    }

    void attributes_that_nothing_reads_change_no_figure_and_are_there_to_be_inspected() {
        for (int seed = 0; seed < 40; ++seed) {
            Model model = random_plain_model(seed);
            Simulation bare(compile_or_throw(model));
            bare.run_to_end();
            for (Block& block : model.blocks)
                block.fields.set("set", Table{{"due", "now + exponential(9)"}});
            const SharedPlan plan = compile_or_throw(model);
            VERIFY_FOR(as_plain_model(*plan).has_value(), model);
            Simulation rushed(plan);
            rushed.rush_until(never, unlimited);
            VERIFY_FOR(first_difference(rushed, bare).empty(), model);

            Simulation inspected(plan);
            inspected.run_until(to_ticks(250));
            for (const BlockView& block : inspected.snapshot().blocks)
                for (const Token& token : block.tokens)
                    VERIFY_FOR(inspected.inspect(token.id)->facts.at(1).first == "due", model);
        }
    }

    void any_other_feature_rules_it_out_data() {
        QTest::addColumn<QString>("fields");
        for (const char* fields :
             {R"("time": 1, "capacity": 5)", R"("time": 1, "order": "lifo")", R"("time": 0)",
              R"j("time": "discrete(0, 1, 1, 1)")j", R"("time": 1, "set": {"priority": "id"})",
              R"("time": 1, "set": {"share": "1 / id"})", R"("time": 1, "failures": {"between": 9, "repair": 1})"})
            QTest::newRow(fields) << fields;
    }

    void any_other_feature_rules_it_out() {
        QFETCH(QString, fields);
        const Model model = model_of(
            QString(R"("run": {"end": 9}, "links": [{"from": "In", "to": "Shop"}, {"from": "Shop", "to": "Out"}],
            "blocks": [{"name": "In", "kind": "generator", "interval": 2}, {"name": "Out", "kind": "sink"},
                       {"name": "Shop", "kind": "machine_group", %1}])")
                .arg(fields)
                .toStdString());
        QVERIFY(!as_plain_model(*compile_or_throw(model)));
    }
};

TAKT_TEST(LeapTest)

} // namespace takt::test

#include "leap_test.moc"
