#include "engine/study/diagnosis.hpp"
#include "engine/study/formulas.hpp"
#include "engine/study/theory.hpp"
#include "tests/study/models.hpp"

#include <random>

using namespace takt;
using namespace takt::test;

namespace {

using Growing = std::vector<std::string>;

double exact_value(const Model& model, const Row& row) {
    const Theory theory = apply_theory(*compile_or_throw(model));
    const auto found = std::ranges::find(theory.values, row, &ExactValue::row);
    return found == theory.values.end() ? no_figure : found->value;
}

/// Four stations with feedback, of which some keep the formulas' assumptions and some break them.
Model random_network(unsigned seed) {
    std::mt19937 random(seed);
    const auto pick = [&](const Growing& texts) { return texts[random() % texts.size()]; };
    Model model{.run = {.end = "6000", .warmup = "200", .replications = 12, .seed = seed}};
    model.blocks = {{"In",
                     BlockKind::generator,
                     {{"interval", pick({"exponential(3)", "exponential(3)", "exponential(3)", "3 ± 1"})}}}};
    model.links = {{"In", "0"}};
    for (int n = 0; n < 4; ++n) {
        const std::string name = std::to_string(n);
        const bool is_delay = random() % 4 == 0;
        Block& block = model.blocks.emplace_back(Block{name, is_delay ? BlockKind::delay : BlockKind::machine_group});
        block.fields.set("time", pick({"exponential(1)", "exponential(1.4)", "exponential(0.7)", "1 ± 1"}));
        block.fields.set("routing", pick({"random", "random", "random", "cycle"}));
        if (!is_delay) {
            block.fields.set("machines", pick({"1", "1", "2"}));
            block.fields.set("order", pick({"fifo", "lifo", "random"}));
        }
        model.links.push_back({name, n == 3 ? "Out" : std::to_string(n + 1)});
        if (random() % 3 == 0)
            model.links.push_back({name, block.fields["routing"].text == "cycle" ? "Out" : std::to_string(random() % 4),
                                   "", block.fields["routing"].text == "cycle" ? "" : "0.2"});
    }
    model.blocks.push_back({"Out", BlockKind::sink});
    return model;
}

} // namespace

class TheoryTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void formulas_give_the_known_values() {
        VERIFY_NEAR(erlang_b(2, 1), 0.2, 1e-12);
        VERIFY_NEAR(erlang_c(2, 1), 1.0 / 3, 1e-12);
        VERIFY_NEAR(limited_queue(1, 2, 1).lost, 0.25, 1e-12);
        VERIFY_NEAR(exact_value(example("single-server"), line_wait), 9, 1e-9);
        VERIFY_NEAR(exact_value(one_station("exponential(2)", "1", "10"), line_wait), 0.5, 1e-9);
        VERIFY_NEAR(exact_value(solved_case("erlang-loss"), {"Diverted", "", "throughput"}), 0.294743, 1e-6);
        VERIFY_NEAR(exact_value(solved_case("jackson-feedback"), {"", "", "flow_time_mean"}), 6, 1e-9);
        VERIFY_NEAR(exact_value(solved_case("machine-repair"), {"Broken", "", "wait_mean"}), 0.636071, 1e-6);
        const Model calls = with_settings(one_station("exponential(6 s)", "exponential(240 s)", "10", 46),
                                          {{"Line.target_wait", "20 s"}});
        VERIFY_NEAR(exact_value(calls, {"Line", "", "within_target"}), 0.839, 0.0005);
    }

    void offered_loads_follow_the_routes() {
        const Theory theory = apply_theory(*compile_or_throw(solved_case("law-kelton-shop")));
        const std::vector<double> loads{2.88, 1.98, 2.9, 2.92, 0.8};
        QCOMPARE(theory.loads.size(), loads.size());
        for (std::size_t n = 0; n < loads.size(); ++n)
            VERIFY_NEAR(theory.loads[n].load, loads[n], 1e-9);
    }

    void no_formula_is_shown_where_an_assumption_fails() {
        const Model plain = one_station("exponential(2)", "exponential(1)", "10");
        const std::vector<Table> breaches{{{"In.interval", "2 ± 1"}},
                                          {{"In.group", 2}},
                                          {{"In.count", 5}},
                                          {{"Line.capacity", 3}},
                                          {{"Line.order", "-born"}},
                                          {{"Desk.time", "exponential(2)"}},
                                          {{"Desk.time", "exponential(1 + Line.length)"}},
                                          {{"Desk.time", "1"}, {"Desk.servers", 2}},
                                          {{"Desk.setup", 1}},
                                          {{"Desk.failures.between", 9}, {"Desk.failures.repair", 1}}};
        for (const Table& settings : breaches)
            QVERIFY2(std::isnan(exact_value(with_settings(plain, settings), line_wait)),
                     settings_text(settings).c_str());
        for (const char* name : {"barbershop", "office", "call-centre", "intensive-care", "production-line"})
            QVERIFY2(std::ranges::all_of(apply_theory(*compile_or_throw(example(name))).values,
                                         [](auto& exact) { return exact.formula == "Flow balance"; }),
                     name);
    }

    void every_exact_value_agrees_with_the_simulation() {
        int compared = 0;
        for (unsigned seed = 1; seed <= 40; ++seed) {
            const Model model = random_network(seed);
            const Summary summary = replicate(compile_or_throw(model));
            for (const auto& [row, value, formula] : apply_theory(*compile_or_throw(model)).values) {
                const Estimate simulated = summary[row];
                QVERIFY2(std::abs(simulated.mean - value) <= 2.5 * simulated.half_width + 0.002,
                         qPrintable(QString("seed %1, %2 %3: %4, not %5")
                                        .arg(seed)
                                        .arg(row.block.c_str(), row.statistic.c_str())
                                        .arg(simulated.mean)
                                        .arg(value)));
                ++compared;
            }
        }
        QVERIFY(compared > 150);
    }

    void only_overloaded_queues_are_said_to_grow() {
        const Crew crew;
        const Model server = example("single-server");
        QCOMPARE(find_growing(with_settings(server, {{"load", 0.99}}), crew), Growing{});
        QCOMPARE(find_growing(with_settings(server, {{"load", 1}}), crew), Growing{"Line"});
        QCOMPARE(find_growing(one_station("1", "1", "10"), crew), Growing{});

        // Down for a tenth as long as it works, the server can take a load of 1 / 1.1.
        const Model failing =
            with_settings(server, {{"Server.failures.between", "exponential(50)"}, {"Server.failures.repair", 5}});
        QCOMPARE(find_growing(with_settings(failing, {{"load", 0.87}}), crew), Growing{});
        QCOMPARE(find_growing(with_settings(failing, {{"load", 0.96}}), crew), Growing{"Line"});
        QCOMPARE(find_growing(with_settings(server, {{"load", 2}, {"Line.capacity", 5}}), crew), Growing{"Arrivals"});
        for (const char* name : {"office", "call-centre", "production-line", "intensive-care", "job-shop"})
            QCOMPARE(find_growing(example(name), crew), Growing{});
    }
};

TAKT_TEST(TheoryTest)
#include "theory_test.moc"
