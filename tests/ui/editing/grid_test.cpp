#include "tests/ui/editing/driver.hpp"

#include <QClipboard>
#include <QComboBox>
#include <QTableView>

namespace takt::test {

class GridTest : public QObject {
    Q_OBJECT

    static QTableView& grid_of(const Driver& user) { return *user.window->findChild<QTableView*>("grid"); }

    static void go_to(const Driver& user, int row, int column) {
        grid_of(user).setFocus();
        grid_of(user).selectionModel()->setCurrentIndex(grid_of(user).model()->index(row, column),
                                                        QItemSelectionModel::ClearAndSelect);
    }

    static void paste(const QString& text) {
        QApplication::clipboard()->setText(text);
        Driver::press(Qt::Key_V, Qt::ControlModifier);
    }

    static void command(const Driver& user, const char* name) {
        user.window->findChild<QWidget*>("grid pane")->findChild<QAbstractButton*>(name)->click();
    }

    static Model with_table() {
        Model model = barbershop();
        model.tables = {{"Steps", {"type", "at", "time"}, {{"Beard", "Barber", "5"}, {"Beard", "Barbre", "1"}}}};
        return model;
    }

private Q_SLOTS:
    void copied_cells_are_read_as_spreadsheets_write_them() {
        QCOMPARE(cells_in("\ta\t\"two\nlines, \"\"so\"\"\"\r\n\"\"\t\t5\" nail\r\n"),
                 (Rows{{"", "a", "two lines, \"so\""}, {"\"\"", "", "5\" nail"}}));
        QCOMPARE(cells_in(""), Rows());
    }

    void a_new_table_takes_a_matrix_and_then_a_range() {
        const Driver user;
        user.window->inspector().show_part(Place::Part::table);
        user.push("add table");
        user.press(Qt::Key_Escape);
        go_to(user, 0, 0);
        paste("\tGear\tShaft\nGear\t0\t5\nShaft\t2,5\t0\n");
        QCOMPARE(user.model.tables.at(0).columns, (Cells{"", "Gear", "Shaft"}));
        go_to(user, 1, 2);
        paste("7\t8\n9\t10\n");
        QCOMPARE(user.model.tables[0].rows,
                 (Rows{{"Gear", "0", "5"}, {"Shaft", "2,5", "7", "8"}, {"", "", "9", "10"}}));
        user.document.history().undo();
        QCOMPARE(grid_of(user).model()->columnCount(), 3);
    }

    void keys_in_the_grid_edit_cells_and_not_the_diagram() {
        const Driver user(with_table());
        user.window->inspector().show_part(Place::Part::table);
        go_to(user, 0, 2);
        user.type("4 + 1");
        user.press(Qt::Key_Return);
        QTRY_COMPARE(grid_of(user).currentIndex().row(), 1);
        user.press(Qt::Key_Delete);
        QCOMPARE(user.model.tables[0].rows, (Rows{{"Beard", "Barber", "4 + 1"}, {"Beard", "Barbre", ""}}));
        command(user, "Remove rows");
        QCOMPARE(user.model.tables[0].rows.size(), 1U);
        QCOMPARE(user.model.blocks, barbershop().blocks);
    }

    void a_problem_leads_to_its_cell() {
        Model model = with_table();
        model.routes_from = "Steps";
        const Driver user(model);
        user.window->show_place(user.document.check_now().problems.at(0).place);
        QVERIFY(grid_of(user).isVisible());
        QCOMPARE(grid_of(user).currentIndex().data().toString(), "Barbre");
        QVERIFY(grid_of(user).currentIndex().data(Qt::ToolTipRole).toString().contains("Did you mean"));
    }

    void a_table_of_steps_may_have_other_headers() {
        Model model = with_table();
        model.routes_from = "Steps";
        model.tables[0].columns[1] = "Work centre";
        model.tables[0].rows.pop_back();
        const Driver user(model);
        user.window->inspector().show_part(Place::Part::table);
        QVERIFY(!user.document.check_now().plan);
        QCOMPARE(user.part<QComboBox>("header time")->currentText(), "time");
        Q_EMIT user.part<QComboBox>("header at")->textActivated("Work centre");
        QVERIFY(user.document.check_now().plan);
    }

    void a_route_gets_alternatives_and_keeps_its_rework() {
        Model model = barbershop();
        model.types = {{.name = "Beard", .route = {{"Chairs"}, {"Barber", "5"}}}};
        const Driver user(model);
        user.window->inspector().show_part(Place::Part::type);
        QVERIFY(!grid_of(user).isVisible());
        user.push("route grid");
        go_to(user, 1, 3);
        paste("if(chance(0.1), 2, 3)\tpasses = 1; oven = \"a;b\"");
        go_to(user, 0, 0);
        command(user, "Add step");
        command(user, "Add alternative");
        const std::vector<RouteStep>& route = user.model.types[0].route;
        QCOMPARE(route.size(), 3U);
        QCOMPARE(route[1].any.size(), 2U);
        QCOMPARE(route[2].next, "if(chance(0.1), 3, 4)");
        QCOMPARE(route[2].set["oven"].text, "\"a;b\"");
        QCOMPARE(user.canvas.marks().route.focused.size(), 2U);
    }
};

TAKT_TEST(GridTest)

} // namespace takt::test

#include "grid_test.moc"
