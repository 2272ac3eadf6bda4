#include "engine/data/catalogue.hpp"
#include "engine/edit/data_tables.hpp"
#include "engine/import/import.hpp"
#include "engine/io/overwriting.hpp"
#include "engine/plan/compile.hpp"
#include "tests/data/files.hpp"

using namespace takt;
using namespace takt::test;

class LinkedTablesTest : public QObject {
    Q_OBJECT

    static Model routed_by(std::string_view csv) {
        const std::filesystem::path file = file_with(csv, "steps.csv");
        return {.blocks = {{"In", BlockKind::generator, {{"interval", 1}, {"count", 1}, {"type", "Gear"}}},
                           {"Saw", BlockKind::machine_group}},
                .folder = file.parent_path(),
                .tables = {{.name = "Steps", .file = "steps.csv"}},
                .routes_from = "Steps"};
    }

private Q_SLOTS:
    void files_as_they_are_saved_give_the_same_steps() {
        const std::vector<RouteStep> expected{{"Saw", "(4.5 ± 1) * 1 s"}, {"Saw", "1.5"}, {"Saw", "2"}};
        for (const char* csv : {"type,at,time (s)\nGear,Saw,4.5 ± 1\nGear,Saw,90\nGear,Saw,120\n",
                                "\xEF\xBB\xBFRoutings;;\r\nExported:;2027-01-04;\r\n\r\nType;At;Time "
                                "[s]\r\nGear;saw;4,5 ± 1\r\nGEAR;Saw;90,0\r\nGear;Saw;120\r\n",
                                ",type,step,at,time (s)\n,Gear,100,Saw,120\n,Gear,9,Saw,4.5 ± 1\n,Gear,20,Saw,90\n"}) {
            Model model = routed_by(csv);
            QVERIFY2(Catalogue(model).types().at(0).route == expected, csv);
            model.tables[0] = with_own_cells(model, model.tables[0]);
            QVERIFY2(Catalogue(model).types().at(0).route == expected, csv);
        }
    }

    void a_matrix_may_have_numbers_for_headers_and_an_empty_corner() {
        const auto sheet = load_table_sheet(file_with(",101,102\n101,0,5 ± 1\n102,2,0\n"), {});
        QCOMPARE(sheet->rows(), 2U);
        QCOMPARE(sheet->column("102")[0], "5 ± 1");
    }

    void a_bad_cell_names_its_file_and_line() {
        VERIFY_SAYS(refusal([] { compile_or_throw(routed_by("Routings\ntype,at,time\nGear,Saw,1\nGear,Saw,soon\n")); }),
                    R"(steps.csv, line 4, column "time": nothing is called "soon")");
    }

    void a_slip_in_a_type_does_not_drop_its_step_unnoticed() {
        const Model model = routed_by("type,at,time\nGear,Saw,1\nGaer,Saw,2\n");
        VERIFY_SAYS(compile(model).problems.at(0).text().c_str(),
                    R"(line 3, column "type": no generator creates "Gaer")");
    }

    void a_linked_file_is_neither_overwritten_nor_left_behind_by_a_new_name() {
        Model model = routed_by("type,at,time\nGear,Saw,1\n");
        QVERIFY_THROWS_EXCEPTION(OutputError, protect_data_files(model.folder / "steps.csv", model));
        VERIFY_SAYS(refusal([&] { rename_block(model, 1, "Band saw"); }), "steps.csv");
        VERIFY_SAYS(refusal([&] { rename_type(model, "Gear", "Cog"); }), "steps.csv");
        QCOMPARE(model.blocks[1].name, "Saw");
    }

    void routings_under_other_headers_become_a_shop() {
        const std::filesystem::path file = file_with("Part number,Op,Work centre,Run time (min),Description\n"
                                                     "Gear,10,Saw,3,cut\nGear,20,Drill,1,\nShaft,10,Saw,14,\n");
        const Imported shop = import_model(file, file.parent_path());
        QCOMPARE(shop.warnings, std::vector<std::string>());
        // The saw has (3 + 14) / 2 for each order, and is to be 85 % busy.
        QCOMPARE(shop.model.block("Orders")->fields["interval"].text, "exponential(10)");
        QVERIFY(Catalogue(shop.model).types().at(0).route ==
                std::vector<RouteStep>({{"Saw", "3"}, {"Drill", "1"}, {"Shipped"}}));
        QVERIFY(!has_routings(file_with("order,product,machine,time\n1,Gear,Saw,3\n")));
    }
};

TAKT_TEST(LinkedTablesTest)
#include "linked_tables_test.moc"
