#include "engine/edit/names.hpp"
#include "engine/edit/patch.hpp"
#include "engine/edit/structure.hpp"
#include "engine/floor/geometry.hpp"
#include "engine/floor/ways.hpp"
#include "tests/engine/runs.hpp"

#include <random>

using namespace takt;
using namespace takt::test;

class WaysTest : public QObject {
    Q_OBJECT

    static Model hall(const std::string& more = "") {
        return model_of(R"json("floor": {"image": "hall.png", "width": 120,
            "places": {"Saw": [0, 0], "Corner": [30, 0], "Drill": [30, 40], "Island": [9, 9]},
            "paths": [{"from": "Saw", "to": "Corner"}, {"from": "Corner", "to": "Drill"},
                      {"from": "Drill", "to": "Saw", "one_way": true}, {"from": "Belt (end)", "to": "Drill"}],
            "footprints": {"Saw": {"size": [6, 2.5], "turn": 90}}, "lines": {"Belt": [[0, 36], [0, 40], [20, 40]]})json" +
                        more + R"(},
            "parameters": {"far": 80}, "run": {"end": 10},
            "tables": {"Metres": {"columns": ["From", "saw", "Yard"], "rows": [["Saw", "-", 12], ["Yard", "far", ""]]}},
            "blocks": [{"name": "In", "kind": "generator", "interval": 1, "place": "Corner"},
                       {"name": "Saw", "kind": "delay", "time": 1}, {"name": "Belt", "kind": "delay", "time": 1},
                       {"name": "Out", "kind": "sink"}],
            "links": [{"from": "In", "to": "Saw"}, {"from": "Saw", "to": "Belt"}, {"from": "Belt", "to": "Out"}])");
    }

    static double metres(const Model& model, const char* from, const char* to) {
        const auto ways = outline(*compile_or_throw(model)).ways;
        return ways->distance(ways->find(from), ways->find(to));
    }

private Q_SLOTS:
    void a_way_follows_the_paths_and_without_any_is_straight() {
        Model model = hall();
        QCOMPARE(metres(model, "Saw", "Drill"), 70.0);
        QCOMPARE(metres(model, "Drill", "Saw"), 50.0);
        QCOMPARE(metres(model, "Saw", "Island"), Ways::endless);
        model.floor.paths.clear();
        QCOMPARE(metres(model, "Saw", "Drill"), 50.0);
    }

    void a_block_stands_at_its_name_its_place_or_along_its_line() {
        const Model model = hall();
        const Ways ways(model.floor);
        QCOMPARE(ways.place_of(*model.block("In")), ways.find("Corner"));
        QCOMPARE(ways.exit_of(*model.block("Saw")), ways.find("Saw"));
        QCOMPARE(ways.place_of(*model.block("Out")), Ways::nowhere);
        QCOMPARE(ways.distance(ways.exit_of(*model.block("Belt")), ways.find("Drill")), 10.0);
        QCOMPARE(drawn_length(model.floor, "Belt").value_or(0), 24.0);
    }

    void a_table_gives_distances_from_row_to_column() {
        const Model model = hall(R"(, "distances": "Metres")");
        QCOMPARE(metres(model, "Saw", "Yard"), 12.0);
        QCOMPARE(metres(model, "Yard", "Saw"), 80.0);
        QCOMPARE(metres(model, "Saw", "Drill"), Ways::endless);
    }

    void unknown_names_are_refused() {
        Model model = hall();
        model.block("In")->fields.set("place", "Cornr");
        VERIFY_SAYS(fault_of(model), R"(block "In", place: there is no place "Cornr" on the floor. Did you mean)");
        VERIFY_SAYS(fault_of(hall(R"(, "distances": "Miles")")), R"(floor, distances: there is no table "Miles")");
    }

    void the_floor_is_saved_renamed_and_undone() {
        const Model before = hall(R"(, "distances": "Metres")");
        QVERIFY(parse_model(model_text(before)) == before);
        Model model = before;
        rename(model, "Saw", "Band saw");
        rename(model, "Corner", "Bend");
        rename(model, "Belt", "Track");
        QCOMPARE(metres(model, "Band saw", "Yard"), 12.0);
        QCOMPARE(model.floor.footprints.at("Band saw").turn, 90.0);
        QVERIFY_THROWS_EXCEPTION(InputError, rename(model, "Band saw", "Island"));
        model.floor.distances.clear();
        QCOMPARE(metres(model, "Track (end)", "Band saw"), 60.0);
        remove(model, {.blocks = {"Track"}});
        QCOMPARE(metres(model, "Track (end)", "Band saw"), 60.0);
        QVERIFY(model.floor.lines.empty());
        Patch(model, before).apply(model);
        QVERIFY(model == before);
    }

    void ways_are_as_short_as_by_floyd_and_warshall() {
        std::mt19937 random(1);
        constexpr int count = 25;
        for (int round = 0; round < 20; ++round) {
            Floor floor;
            const auto name = [](int n) { return std::string(1, static_cast<char>('a' + n)); };
            std::vector best(count, std::vector(count, Ways::endless));
            for (int n = 0; n < count; ++n) {
                floor.places[name(n)] = {static_cast<double>(random() % 9), static_cast<double>(random() % 9)};
                best[n][n] = 0;
            }
            for (int n = 0; n < 35; ++n) {
                const int from = static_cast<int>(random() % count), to = static_cast<int>(random() % count);
                floor.paths.push_back({name(from), name(to), random() % 2 == 0});
                best[from][to] = metres_between(floor.places[name(from)], floor.places[name(to)]);
                if (!floor.paths.back().one_way)
                    best[to][from] = best[from][to];
            }
            for (int via = 0; via < count; ++via)
                for (auto& row : best)
                    for (int to = 0; to < count; ++to)
                        row[to] = std::min(row[to], row[via] + best[via][to]);
            const Ways ways(floor);
            for (int from = 0; from < count; ++from) {
                for (int to = 0; to < count; ++to) {
                    std::vector<Position> line;
                    for (const int place : ways.way(from, to))
                        line.push_back(floor.places[name(place)]);
                    for (const double found : {ways.distance(from, to), line.empty() ? Ways::endless : length_of(line)})
                        QVERIFY(found == best[from][to] || std::abs(found - best[from][to]) < 1e-8);
                }
            }
        }
    }
};

TAKT_TEST(WaysTest)

#include "ways_test.moc"
