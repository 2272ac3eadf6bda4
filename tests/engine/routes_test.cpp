#include "engine/edit/structure.hpp"
#include "engine/study/flows.hpp"
#include "engine/waits/deadlock.hpp"
#include "tests/engine/runs.hpp"

namespace takt::test {

class RoutesTest : public QObject {
    Q_OBJECT

    /// One entity of a type with this route. `seen` is a variable.
    static Model on_route(const std::string& steps, const Table& generator = {}) {
        Model model = model_of(R"json("variables": {"seen": 0},
            "types": {"P": {"attributes": {"lot": 3, "passes": 0}, "route": [)json" +
                               steps + R"json(]}},
            "blocks": [{"name": "In", "kind": "generator", "start": 0, "interval": 0, "count": 1, "type": "P"},
                       {"name": "A", "kind": "machine_group", "time": 1}, {"name": "B", "kind": "machine_group", "time": 1},
                       {"name": "C", "kind": "delay"}])json");
        for (const auto& [key, value] : generator)
            model.block("In")->fields.set(key, value);
        return model;
    }

    static std::map<Row, double> run(const Model& model) {
        Simulation simulation(compile_or_throw(model));
        simulation.run_to_end();
        return figures_of(simulation);
    }
    static double seen_in(const Model& model) { return run(model).at({"seen", "", "final"}); }
    static double flow_time(const Model& model) { return run(model).at({"", "", "flow_time_mean"}); }

private Q_SLOTS:
    void a_step_that_is_passed_over_neither_sets_nor_leads() {
        const Model model =
            on_route(R"({"at": "A", "time": 2}, {"at": "B", "when": "lot > 5", "set": {"seen": 9}, "next": 1},
                                        {"at": "C", "time": 4})");
        QCOMPARE(flow_time(model), 6.0);
        QCOMPARE(seen_in(model), 0.0);
    }

    void a_step_sets_before_its_block_and_its_time() {
        Model model = on_route(R"({"at": "A"}, {"at": "B", "time": "lot", "set": {"lot": 7}})");
        model.block("B")->fields.set("set", Table{{"seen", "100 * step_number + 10 * steps_left + lot"}});
        QCOMPARE(flow_time(model), 8.0);
        QCOMPARE(seen_in(model), 217.0);
    }

    void work_left_counts_each_step_once_by_its_mean() {
        // 2 + min(5, 3) + 3 * 2 + (10 + 1) + 4 * 3
        QCOMPARE(seen_in(on_route(R"json({"at": "A", "time": "exponential(2)", "when": "chance(0.5)"},
                                     {"any": [{"at": "A", "time": 5}, {"at": "B", "time": "3 ± 1"}]},
                                     {"at": "C", "time": "lot * uniform(1, 3)", "next": "if(chance(0.1), 1, 4)"},
                                     {"at": "C", "time": "10 + exponential(1)"},
                                     {"at": "C", "time": "each * lot", "set": {"each": 4}})json",
                                  {{"set", Table{{"seen", "work_left"}}}})),
                 34.0);
    }

    void sampling_and_rework_load_the_blocks_as_calculated() {
        // A is visited 1 / (1 - 0.5 * 0.4) = 1.25 times, and B half as often.
        Model model = on_route(R"json({"at": "A", "time": "exponential(0.4)"},
                                  {"at": "B", "time": 0.8, "when": "chance(0.5)", "next": "if(chance(0.4), 1, step_number + 1)"})json",
                               {{"interval", "exponential(1)"}, {"count", ""}});
        model.run.end = "100000";
        const SharedPlan plan = compile_or_throw(model);
        Spreads spreads;
        const std::vector<Flow> flows = solve_flows(*plan, spreads);
        const auto figures = run(model);
        for (const Index block : {1, 2}) {
            QVERIFY(std::abs(flows[plan->blocks[block].exit].work - 0.5) < 1e-9);
            QVERIFY(std::abs(figures.at({model.blocks[block].name, "", "utilization"}) - 0.5) < 0.01);
        }
    }

    void the_next_step_is_settled_once_however_long_it_is_blocked() {
        Model model =
            on_route(R"json({"at": "C"}, {"at": "A", "time": 10, "when": "sequence(1, 1, 0)"})json", {{"count", 6}});
        model.block("A")->fields.set("capacity", 0);
        QCOMPARE(run(model).at({"A", "", "completed"}), 4.0);
    }

    void an_entity_can_start_along_its_route() {
        const std::string steps =
            R"({"at": "A", "time": 1, "next": 4}, {"at": "B", "time": 2, "when": "lot > 5"}, {"at": "C", "time": 4})";
        QCOMPARE(flow_time(on_route(steps, {{"first_step", 2}})), 4.0);
        QCOMPARE(flow_time(on_route(steps, {{"first_step", "lot - 4"}, {"set", Table{{"lot", 6}}}})), 6.0);
        QCOMPARE(seen_in(on_route(steps, {{"first_step", "lot"}, {"set", Table{{"seen", "work_left"}}}})), 4.0);
        VERIFY_SAYS(fault_of(on_route(steps, {{"first_step", 5}})), "the route has no step 5");
    }

    void members_go_on_from_where_their_batch_has_got() {
        // The pair does A twice and skips B. Each then does C alone.
        Model model = on_route(
            R"json({"at": "Pair"}, {"at": "A", "set": {"passes": "passes + 1"}, "next": "if(passes < 2, 2, 3)"},
                                  {"at": "B", "when": "size < 2"}, {"at": "Part"}, {"at": "C", "time": "10 * id"})json",
            {{"count", 2}});
        model.blocks.push_back({"Pair", BlockKind::batch, {{"size", 2}}});
        model.blocks.push_back({"Part", BlockKind::unbatch});
        QCOMPARE(flow_time(model), 17.0);
    }

    void routes_that_block_each_other_are_a_deadlock() {
        Model model =
            on_route(R"json({"any": [{"at": "A"}, {"at": "B"}]}, {"at": "B", "when": "id == 1"}, {"at": "A"})json",
                     {{"count", 2}});
        for (const char* group : {"A", "B"})
            model.block(group)->fields.set("capacity", 0);
        QVERIFY_THROWS_EXCEPTION(Deadlock, run(model));
    }

    void rework_keeps_its_target_when_a_block_is_removed() {
        Model model = on_route(
            R"json({"at": "A"}, {"any": [{"at": "A"}, {"at": "B"}]}, {"at": "C", "next": "if(lot > 2, 2, 4)"})json");
        remove(model, {.blocks = {"A"}});
        QCOMPARE(model.types[0].route.size(), 2U);
        QCOMPARE(model.types[0].route[1].next, "if(lot > 2, 1, 3)");
    }
};

TAKT_TEST(RoutesTest)

} // namespace takt::test

#include "routes_test.moc"
