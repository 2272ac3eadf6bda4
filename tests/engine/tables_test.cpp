#include "engine/edit/data_tables.hpp"
#include "engine/edit/excerpt.hpp"
#include "engine/edit/structure.hpp"
#include "engine/study/levers.hpp"
#include "tests/engine/runs.hpp"

namespace takt::test {

class TablesTest : public QObject {
    Q_OBJECT

    /// One Gear, which is delayed by `time`.
    static Model delayed_by(const std::string& time, const std::string& members = {}) {
        Model model = model_of(members + R"json("parameters": {"pace": 2},
            "tables": {"Products": {"columns": ["type", "Cycle (s)", "work", "colour", "range"], "rows": [
                           ["gear", 90, "pace * 3", "red", "4-6"], ["Shaft", "60 ± 30", "", "blue", 5]]},
                       "Miles": {"columns": ["from", "1", "2"], "rows": [[1, "-", 7], [2, 8, "-"]]}},
            "blocks": [{"name": "In", "kind": "generator", "start": 0, "interval": 0, "count": 1, "type": "Gear"},
                       {"name": "Wait", "kind": "delay"}, {"name": "Out", "kind": "sink"}],
            "links": [{"from": "In", "to": "Wait"}, {"from": "Wait", "to": "Out"}])json");
        model.block("Wait")->fields.set("time", time);
        return model;
    }

    static double figure(const Model& model, const Row& row = {"", "", "flow_time_mean"}) {
        Simulation simulation(compile_or_throw(model));
        simulation.run_to_end();
        return figures_of(simulation).at(row);
    }

    static Model shop() {
        return model_of(R"json("run": {"end": 500}, "parameters": {"pace": 2},
            "tables": {"Products": {"columns": ["type", "Share", "priority", "route"],
                                    "rows": [["Gear", 3], ["Shaft", 1, 1], ["Rush", 1, 2, "gear"]]},
                       "Routings": {"columns": ["type", "step", "at", "time", "when", "next", "notes"], "rows": [
                           ["Gear", 20, "Drill", "exponential(1)", "", "if(chance(0.1), 1, 3)"],
                           ["gear", 10, "saw", "pace ± 1", "", "", "Saw"],
                           ["Shaft", 10, "Saw", 1, "chance(0.5)"], ["Shaft", 10, "Drill", 2]]},
                       "Changeover": {"columns": ["from", "Gear", "Shaft", "Rush"],
                                      "rows": [["Gear", "", 0.5], ["Shaft", 0.25]]}},
            "types_from": "Products", "routes_from": "Routings",
            "blocks": [{"name": "In", "kind": "generator", "interval": "exponential(4)", "mix": "share"},
                       {"name": "Saw", "kind": "machine_group", "setup": "Changeover(last_type, type, 0)"},
                       {"name": "Drill", "kind": "machine_group"}])json");
    }

private Q_SLOTS:
    void a_lookup_gives_its_cell_data() {
        QTest::addColumn<QString>("time");
        QTest::addColumn<double>("value");
        for (const auto& [time, value] : std::initializer_list<std::pair<const char*, double>>{
                 {R"(Products(type, "cycle"))", 1.5},
                 {R"x(Products("GEAR", "Cycle (s)"))x", 1.5},
                 {R"x(Products(type, if(id == 1, "work", "colour")))x", 6},
                 {R"(Products("Shaft", "work", 4))", 4},
                 {R"(Products(id, "work", 5))", 5},
                 {R"(if(Products(type, "colour") == "red", 1, 2))", 1},
                 {"Miles(id, id + 1) + Miles(2, 1) + Miles(id, id, 100)", 115}})
            QTest::newRow(time) << time << value;
    }
    void a_lookup_gives_its_cell() {
        QFETCH(QString, time);
        QFETCH(double, value);
        QCOMPARE(figure(delayed_by(time.toStdString())), value);
    }

    void a_cell_that_draws_is_drawn_at_each_reading() {
        Model model = delayed_by(R"(Products(type, "cycle"))");
        model.block("In")->fields = {{"interval", 1}, {"count", 4000}, {"type", "Shaft"}};
        QVERIFY(std::abs(figure(model) - 1) < 0.02);
        QVERIFY(figure(model, {"Out", "", "flow_time_max"}) > 1.49);
    }

    void no_value_is_made_up() {
        VERIFY_SAYS(fault_of(delayed_by(R"(Products(id, "work"))")),
                    R"(table "Products" has no row 1, to read "work")");
        VERIFY_SAYS(fault_of(delayed_by("Miles(id, id)")), "nothing in row 1, column 1");
        VERIFY_SAYS(fault_of(delayed_by(R"(Products(type, "wrok"))")), R"(Did you mean "work"?)");
        VERIFY_SAYS(fault_of(delayed_by(R"(Products("Shaft", "range"))")),
                    R"(row 1, column "range": "4-6" is not a number)");
        VERIFY_SAYS(fault_of(delayed_by(R"x(Products(type, if(id == 1, "colour", "work")))x")),
                    R"("red" is not a number)");
        VERIFY_SAYS(fault_of(delayed_by("1 + colour", R"("types_from": "Products", )")), R"("red" is not a number)");
        VERIFY_SAYS(fault_of(delayed_by(R"(Prodcuts(type, "work"))")), R"(Did you mean "Products"?)");
    }

    void a_key_may_be_repeated_unless_the_table_is_looked_up() {
        Model model = delayed_by("1");
        model.tables[0].rows.push_back({"GEAR"});
        QCOMPARE(fault_of(model), "");
        model.block("Wait")->fields.set("time", R"(Products(type, "work"))");
        VERIFY_SAYS(fault_of(model), R"(row 3, column "type": "GEAR" is also in row 1)");
    }

    void types_from_tables_run_as_if_they_were_spelled_out() {
        Model tabled = shop();
        tabled.tables[0].rows.pop_back();
        Model spelled = tabled;
        spelled.types_from = spelled.routes_from = "";
        spelled.types = model_of(R"json("types": {
            "Gear": {"attributes": {"share": 3}, "route": [{"at": "Saw", "time": "pace ± 1"},
                     {"at": "Drill", "time": "exponential(1)", "next": "if(chance(0.1), 1, 3)"}]},
            "Shaft": {"priority": 1, "attributes": {"share": 1}, "route": [
                     {"when": "chance(0.5)", "any": [{"at": "Saw", "time": 1}, {"at": "Drill", "time": 2}]}]}})json")
                            .types;
        QCOMPARE(figure(tabled), figure(spelled));
        QVERIFY(parse_model(model_text(tabled)) == tabled);
        QVERIFY(parse_model(model_text(spelled)) == spelled);
    }

    void a_bad_step_names_its_cell() {
        const auto with_cell = [](std::size_t row, std::size_t column, const char* text) {
            Model model = shop();
            model.tables[1].rows[row][column] = text;
            return fault_of(model);
        };
        VERIFY_SAYS(with_cell(1, 2, "Sawe"), R"(table "Routings", row 2, column "at": there is no block "Sawe")");
        VERIFY_SAYS(with_cell(3, 3, "6-4"), R"(row 4, column "time": "6-4" is not a time)");
        VERIFY_SAYS(with_cell(3, 3, "1 - id"), R"(row 4, column "time", entity)");
        VERIFY_SAYS(with_cell(2, 0, "Shatf"), R"(row 3, column "type": the table "Products" has no type "Shatf")");
        VERIFY_SAYS(with_cell(0, 5, "4"), R"(row 1, column "next": the route has no step 4)");
        Model model = shop();
        model.tables[1].columns.back() = "tmie";
        VERIFY_SAYS(compile(model).problems.at(0).text(), R"(nothing reads. Did you mean "time"?)");
    }

    void names_follow_into_the_tables_that_a_model_owns() {
        Model model = shop();
        rename(model, "Saw", "Band saw");
        rename(model, "pace", "speed");
        rename_type(model, "Gear", "Cog");
        rename_table(model, "Changeover", "Set up");
        rename_column(model, "Products", 1, "demand");
        QCOMPARE(model.tables[1].rows[1],
                 (std::vector<std::string>{"Cog", "10", "Band saw", "speed ± 1", "", "", "Saw"}));
        QCOMPARE(model.tables[0].rows[2].back(), "Cog");
        QCOMPARE(model.tables[2].columns[1], "Cog");
        QCOMPARE(model.tables[2].rows[0][0], "Cog");
        QCOMPARE(model.blocks[1].fields["setup"].text, "[Set up](last_type, type, 0)");
        QCOMPARE(model.blocks[0].fields["mix"].text, "demand");
        QVERIFY(compile(model).problems.empty());
    }

    void pasted_blocks_bring_their_tables() {
        const Model original = shop();
        Model model{.run = original.run};
        paste(model, parse_model(model_text(excerpt(original, everything_in(original)))), {});
        QCOMPARE(figure(model), figure(original));
    }

    void what_matters_scales_the_times_in_a_table() {
        Model model = shop();
        const std::vector<Lever> levers = levers_of(model);
        const auto drill = std::ranges::find(levers, "Drill.time", &Lever::setting);
        QVERIFY(drill != levers.end());
        drill->higher.make(model);
        QCOMPARE(model.tables[1].rows[3][3], "2.2");
        QCOMPARE(model.tables[1].rows[2][3], "1");
    }
};

TAKT_TEST(TablesTest)

} // namespace takt::test

#include "tables_test.moc"
