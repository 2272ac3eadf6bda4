#include "engine/edit/aisles.hpp"
#include "engine/edit/floor_plan.hpp"
#include "engine/edit/layout.hpp"
#include "engine/floor/geometry.hpp"
#include "engine/floor/reach.hpp"
#include "engine/floor/ways.hpp"
#include "tests/engine/runs.hpp"

using namespace takt;
using namespace takt::test;

class FloorPlanTest : public QObject {
    Q_OBJECT

    static Model two_machines() {
        return model_of(R"("run": {"end": 50}, "floor": {"places": {"Saw": [0, -5], "Drill": [40, 5]}},
            "blocks": [{"name": "In", "kind": "generator", "interval": "4 ± 2"},
                       {"name": "Saw", "kind": "facility", "time": 1}, {"name": "Drill", "kind": "facility", "time": 1},
                       {"name": "Out", "kind": "sink"}],
            "links": [{"from": "In", "to": "Saw"}, {"from": "Saw", "to": "Drill"}, {"from": "Drill", "to": "Out"}])");
    }

    /// Both machines are 5 m from an aisle that runs from -10 to 50.
    static Model along_an_aisle() {
        Model model = two_machines();
        add_path(model, {-10, 0}, {50, 0}, false);
        join_to_aisle(model, "Saw");
        join_to_aisle(model, "Drill");
        return model;
    }

    static double way(const Model& model, const char* from, const char* to) {
        const Ways ways(model.floor);
        return ways.distance(ways.find(from), ways.find(to));
    }

private Q_SLOTS:
    void a_first_floor_changes_no_result() {
        Model model = two_machines();
        model.floor = {};
        model.blocks[1] = {"Saw", BlockKind::conveyor, {{"item", 1}, {"speed", 2}}};
        model.blocks[2] = {"Drill", BlockKind::conveyor, {{"length", 33}, {"item", 1}, {"speed", 3}}};
        place_unplaced(model);
        Simulation before(compile_or_throw(model));
        draw_first_floor(model);
        QCOMPARE(model.floor.places.size(), 2U);
        QCOMPARE(model.floor.lines.size(), 2U);
        Simulation after(compile_or_throw(model));
        before.run_to_end();
        after.run_to_end();
        QCOMPARE(first_difference(before, after), "");
    }

    void paths_meet_where_they_cross() {
        Model model = two_machines();
        add_path(model, {0, -5}, {0, 20}, false);
        add_path(model, {40, 5}, {-10, 5}, true);
        QCOMPARE(way(model, "Drill", "Saw"), 50.0);
        QCOMPARE(way(model, "Saw", "Drill"), Ways::endless);
        // Drawn again, it replaces the one-way stretch.
        add_path(model, {0, 5}, {40, 5}, false);
        QCOMPARE(way(model, "Saw", "Drill"), 50.0);
        QCOMPARE(model.floor.paths.size(), 4U);
    }

    void a_block_that_is_moved_joins_the_aisle_where_it_is_nearest() {
        Model model = along_an_aisle();
        QCOMPARE(way(model, "Saw", "Drill"), 50.0);
        move_on_floor(model, {"Saw"}, {25, -2});
        QCOMPARE(way(model, "Saw", "Drill"), 7.0 + 15 + 5);
        QCOMPARE(model.floor.places.size(), 6U);
        take_off_floor(model, {.blocks = {"Saw", "Drill"}});
        QCOMPARE(model.floor.paths.size(), 1U);
        QCOMPARE(model.floor.places.size(), 2U);
        QCOMPARE(model.blocks.size(), 4U);
    }

    void a_path_that_was_drawn_otherwise_stretches() {
        Model model = two_machines();
        add_path(model, {-12, 0}, {40, 0}, false);
        add_path(model, {0, -5}, {-12, 0}, false);
        join_to_aisle(model, "Drill");
        move_on_floor(model, {"Saw"}, {0, -4});
        QCOMPARE(way(model, "Saw", "Drill"), 15.0 + 52 + 5);
    }

    void a_drawn_conveyor_is_linked_in_and_follows_its_machines() {
        Model model = two_machines();
        place_unplaced(model);
        const std::string belt = draw_conveyor(model, {{2, -5}, {20, -5}, {20, 5}, {38, 5}}, "", "Saw", "Drill");
        QCOMPARE(model.links[1].to, belt);
        QCOMPARE(model.links[2].from, belt);
        QCOMPARE(drawn_length(model.floor, belt).value_or(0), 46.0);
        move_on_floor(model, {"Drill"}, {4, 0});
        QCOMPARE(drawn_length(model.floor, belt).value_or(0), 50.0);
        take_off_floor(model, {.blocks = {belt}});
        QCOMPARE(draw_conveyor(model, {{2, -5}, {42, -5}}, "", "Saw", "Drill"), belt);
        QCOMPARE(drawn_length(model.floor, belt).value_or(0), 40.0);
        QVERIFY(!model.block(belt)->fields.contains("length"));
    }

    void places_that_are_cut_off_are_told_apart() {
        Model model = along_an_aisle();
        QVERIFY(cut_off_places(model.floor).empty());
        model.floor.places.insert(
            {{"Pit", {50, 9}}, {"Spring", {-10, 9}}, {"Isle", {0, 30}}, {"Rock", {9, 30}}, {"Lone", {9, 40}}});
        add_path(model, {50, 0}, {50, 9}, true);
        add_path(model, {-10, 9}, {-10, 0}, true);
        add_path(model, {0, 30}, {9, 30}, false);
        const decltype(cut_off_places({})) expected{{"Pit", Cutoff::no_way_out},
                                                    {"Spring", Cutoff::no_way_in},
                                                    {"Isle", Cutoff::no_way_at_all},
                                                    {"Rock", Cutoff::no_way_at_all},
                                                    {"Lone", Cutoff::no_path}};
        QVERIFY(cut_off_places(model.floor) == expected);
    }
};

TAKT_TEST(FloorPlanTest)

#include "floor_plan_test.moc"
