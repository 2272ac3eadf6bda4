#include "engine/edit/names.hpp"
#include "engine/floor/ways.hpp"
#include "engine/model/people.hpp"
#include "tests/engine/random_models.hpp"
#include "tests/engine/runs.hpp"

namespace takt::test {

class TransportTest : public QObject {
    Q_OBJECT

    /// Two parts are sawn by 1 and 2. The truck comes from 1 to 3 and 10 to 15, and carries them from 4 to 9 and 16
    /// to 21.
    static Model forklift() {
        return model_of(R"("floor": {"places": {"Saw": [0, 0], "Drill": [30, 40], "Depot": [0, 20]}},
            "resources": {"Truck": {"units": 1, "speed": 10, "home": "Depot"}}, "blocks": [
            {"name": "In", "kind": "generator", "start": 0, "interval": 0, "count": 2},
            {"name": "Saw", "kind": "machine_group", "time": 1},
            {"name": "Carry", "kind": "transport", "by": "Truck", "load": 1, "unload": 1},
            {"name": "Drill", "kind": "facility", "time": 1}, {"name": "Out", "kind": "sink"}],
            "links": [{"from": "In", "to": "Saw"}, {"from": "Saw", "to": "Carry"}, {"from": "Carry", "to": "Drill"},
                      {"from": "Drill", "to": "Out"}])");
    }

    static Simulation run_to(const Model& model, double time) {
        Simulation simulation(compile_or_throw(model));
        simulation.set_tracing(true);
        simulation.run_until(to_ticks(time));
        return simulation;
    }

    static std::string problems_of(const Model& model) {
        std::string all;
        for (const Problem& problem : compile(model).problems)
            all += problem.text() + '\n';
        return all;
    }

private Q_SLOTS:
    void a_snapshot_and_the_trace_have_each_journey() {
        Simulation simulation = run_to(forklift(), 6);
        const Ways& ways = *outline(*simulation.plan()).ways;
        const int saw = ways.find("Saw"), drill = ways.find("Drill"), depot = ways.find("Depot");
        const Journey fetching{0, 0, depot, saw, to_ticks(1), to_ticks(3)};
        const Journey carrying{0, 0, saw, drill, to_ticks(4), to_ticks(9)};
        const Snapshot snapshot = simulation.snapshot();
        using enum TravellerView::State;
        const std::vector<TravellerView> truck_and_waiting{{carrying, in_use, {1}}, {{-1, 0, saw, saw}, idle, {2}}};
        QVERIFY(snapshot.travellers == truck_and_waiting);
        QVERIFY(
            std::ranges::is_permutation(snapshot.traffic, std::array{Traffic{depot, saw, 1}, Traffic{saw, drill, 1}}));

        std::vector<std::pair<Journey, std::int64_t>> begun;
        for (const TraceEvent& event : simulation.take_trace())
            if (event.kind == TraceEvent::Kind::set_off)
                begun.emplace_back(event.journey, event.entity);
        QVERIFY((begun == std::vector<std::pair<Journey, std::int64_t>>{{fetching, 0}, {carrying, 1}}));
    }

    void says_why_an_entity_waits() {
        Model model = forklift();
        model.block("Drill")->fields.set("time", 30);
        const auto status_at = [&](double time, std::int64_t id) { return run_to(model, time).inspect(id)->status; };
        QCOMPARE(status_at(2, 1), "Truck is coming for it, and is at Saw at 3 min.");
        QCOMPARE(status_at(2, 2), "It waits: no Truck is free. It is first in line.");
        QCOMPARE(status_at(3.5, 1), "It is being loaded at Saw until 4 min.");
        QCOMPARE(status_at(5, 1), "Truck carries it from Saw to Drill, and is there at 9 min.");
        QCOMPARE(status_at(25, 2), "It is there, but keeps Truck: Drill is full.");
    }

    void only_the_part_of_a_journey_that_is_measured_counts() {
        Model model = forklift();
        model.run = {.end = "17", .warmup = "6"};
        const auto figures = figures_of(run_to(model, 17));
        QCOMPARE(figures.at({"Truck", "", "distance"}), 90.0);
        QCOMPARE(figures.at({"Truck", "", "loaded_share"}), 4.0 / 11);
        QCOMPARE(figures.at({"Truck", "", "empty_share"}), 5.0 / 11);
        QCOMPARE(figures.at({"Truck", "", "standing_share"}), 2.0 / 11);
    }

    void the_shares_of_a_fleet_add_up_to_one() {
        int seen = 0;
        for (int seed = 0; seed < 60; ++seed) {
            const Model model = random_moving_model(seed);
            if (!fault_of(model).empty())
                continue;
            auto figures = figures_of(run_to(model, 150));
            const auto share = [&](const char* key) { return figures[{"Cart", "", key}]; };
            const double taken =
                share("loaded_share") + share("empty_share") + share("standing_share") + share("charging_share");
            VERIFY_FOR(std::abs(taken + share("idle_share") - 1) < 1e-9, model);
            // A shift may end on the way to a break.
            VERIFY_FOR(model.resources["Cart"].text == "Crew" ||
                           std::abs(taken - share("utilization") - share("down_share")) < 1e-9,
                       model);
            seen += share("loaded_share") > 0 ? 1 : 0;
        }
        QVERIFY(seen > 10);
    }

    void a_vehicle_that_cannot_unload_is_part_of_a_deadlock() {
        Model model = forklift();
        model.block("Out")->fields.set("place", "Depot");
        model.block("Drill")->fields.set("time", 30);
        model.blocks.push_back({"Away", BlockKind::transport, {{"by", "Truck"}, {"capacity", 0}}});
        model.links.back().to = "Away";
        model.links.push_back({"Away", "Out"});
        const std::string fault = fault_of(model);
        VERIFY_SAYS(fault, "deadlock at 40 min");
        VERIFY_SAYS(fault, R"("Carry" waits for a place in "Drill")");
        VERIFY_SAYS(fault, R"("Drill" waits for "Truck")");
    }

    void what_lacks_a_place_or_a_speed_is_named() {
        Model model = forklift();
        QCOMPARE(problems_of(model), "");
        model.floor.places.erase("Saw");
        VERIFY_SAYS(problems_of(model), R"(block "Saw", place: it has no place on the floor)");
        model.block("Saw")->fields.set("uses", Table{{"Truck", 1}});
        VERIFY_SAYS(problems_of(model), R"("Truck" need not travel to it)");
        model.floor.places.erase("Drill");
        VERIFY_SAYS(fault_of(model), R"(block "Drill", place: "Carry" brings entities here)");
        set_field_of_resource(model, "Truck", "speed", {});
        VERIFY_SAYS(fault_of(model), R"("Truck" does not move)");
    }

    void supply_on_demand_that_would_only_pass_is_refused() {
        Model model = forklift();
        model.run.end = "30";
        model.block("In")->fields = {};
        model.block("Carry")->fields.set("capacity", 1);
        model.links.erase(model.links.begin());
        model.links[0].from = "In";
        VERIFY_SAYS(fault_of(model), "Give it a place of its own");
        model.block("In")->fields.set("place", "Saw");
        QCOMPARE(figures_of(run_to(model, 30)).at({"Out", "", "entered"}), 2.0);
    }

    void names_are_followed_and_saved() {
        Model model = forklift();
        set_breaks(model, "Truck", {{{"between", 5}, {"repair", 3}, {"place", "Depot"}}});
        const Simulation before = run_to(model, 100);
        rename(model, "Truck", "Cart");
        rename(model, "Depot", "Garage");
        QCOMPARE(run_to(parse_model(model_text(model)), 100).now(), before.now());
    }
};

TAKT_TEST(TransportTest)

} // namespace takt::test

#include "transport_test.moc"
