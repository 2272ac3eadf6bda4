#include "engine/edit/structure.hpp"
#include "engine/model/kinds.hpp"
#include "tests/ui/editing/driver.hpp"
#include "ui/application/application.hpp"
#include "ui/panels/table_editor.hpp"

#include <QAbstractItemModelTester>
#include <QClipboard>
#include <QComboBox>
#include <QLabel>
#include <QListWidget>
#include <QMenu>
#include <QTableWidget>

namespace takt::test {

class InspectorTest : public QObject {
    Q_OBJECT

    /// Adds a row, and types into its first cell.
    static void add_named(const Driver& user, const QString& noun, const QString& name) {
        user.push("add " + noun);
        Driver::type(name);
        Driver::press(Qt::Key_Return);
    }

    static QString shown_text(const Driver& user) {
        QApplication::processEvents();
        QString text;
        for (const QLabel* label : user.window->inspector().findChildren<QLabel*>())
            if (label->isVisible())
                text += label->text() + '\n';
        return text;
    }

private Q_SLOTS:
    void init() { QTest::failOnWarning(QRegularExpression("does not belong to this view")); }

    void a_name_that_is_chosen_in_a_table_can_be_left_by_a_click() {
        const Driver user(workshop());
        user.click(user.middle("In"));
        auto* table = user.part<TableEditor>("type")->findChild<QTableWidget*>();
        table->setFocus();
        table->editItem(table->item(0, 0));
        QVERIFY(qobject_cast<QComboBox*>(Driver::listener()));
        user.canvas.setFocus();
        QApplication::processEvents();
        QVERIFY(!user.document.is_modified());
    }

    void every_field_of_every_kind_has_an_editor_with_an_accessible_name() {
        Model with_floor = blank_model();
        with_floor.floor.places["Door"] = {};
        const Driver user(with_floor);
        for (const Kind& kind : kinds()) {
            add_block(user.document, kind.id, {});
            for (const Field& field : kind.fields) {
                if (kind.id == BlockKind::transport && field.key == "place")
                    continue; // It is wherever its entities are.
                user.window->inspector().focus({.field = std::string(field.key)});
                QVERIFY2(field.type == FieldType::columns || user.part<QWidget>(qt(field.key)), field.key.data());
            }
            for (const QWidget* stop : tab_stops(*user.window->inspector().widget()))
                QVERIFY2(!stop->accessibleName().isEmpty() || !stop->property("text").toString().isEmpty(),
                         stop->metaObject()->className());
        }
    }

    void a_time_is_edited_and_previewed() {
        const Driver user;
        user.click(user.middle("Barber"));
        user.fill("time", "10 ± 5");
        QCOMPARE(user.text("Barber", "time"), "10 ± 5");
        QVERIFY2(shown_text(user).contains(QRegularExpression(R"(mean 10 · 90 % between 5\.[45]\d* and 14\.5)")),
                 qPrintable(shown_text(user)));
    }

    void a_spell_of_typing_is_one_step_of_undo() {
        const Driver user;
        user.click(user.middle("Barber"));
        user.part("servers")->setFocus();
        Driver::type("1");
        Driver::type("2");
        QTRY_COMPARE(user.text("Barber", "servers"), "12");
        Driver::type("3");
        user.trigger("undo");
        QVERIFY(user.model == barbershop());
        QCOMPARE(user.part("servers")->text(), "");
    }

    void a_problem_shows_in_place_and_its_row_leads_to_the_field() {
        const Driver user;
        user.click(user.middle("Barber"));
        user.fill("failures.between", "100");
        user.fill("failures.repair", "nonsense");
        QTRY_VERIFY(user.document.is_checked());
        QVERIFY(shown_text(user).contains("nonsense"));
        QVERIFY(user.canvas.marks().block_problems.contains("Barber"));

        user.activate();
        user.click(user.middle("Out"));
        auto* problems = user.window->findChild<QListWidget*>("problems");
        Q_EMIT problems->itemClicked(problems->item(0));
        QCOMPARE(QApplication::focusWidget(), user.part("failures.repair"));
    }

    void names_are_completed() {
        const Driver user;
        user.click(user.on_link(0));
        user.part("when")->setFocus();
        Driver::type("chai");
        Driver::press(Qt::Key_Tab);
        Driver::type(" < 3");
        Driver::press(Qt::Key_Return);
        QCOMPARE(user.model.links[0].when, "Chairs.length < 3");
        QCOMPARE(word_start("90 s", 4), -1);
    }

    void named_choices_come_before_expressions() {
        const Driver user;
        user.click(user.middle("Chairs"));
        user.choose("order", "Shortest job first");
        QCOMPARE(user.text("Chairs", "order_by"), "step_time");
        QVERIFY(!user.part("order_by")->isVisible());
        user.choose("order", "Last in");
        QVERIFY(user.model.blocks[1].fields == Table({{"order", "lifo"}}));
        user.choose("order", "An expression…");
        user.fill("order_by", "-id");
        QVERIFY(user.model.blocks[1].fields == Table({{"order_by", "-id"}}));
    }

    void the_earliest_due_date_brings_due_dates() {
        const Driver user(workshop());
        user.click(user.middle("Lathe"));
        user.choose("order", "Earliest due date");
        QCOMPARE(user.text("Lathe", "order_by"), "due");
        QVERIFY(user.model.block("In")->fields["set"].table == Table({{"due", "now + 5 * work_left"}}));

        user.document.edit("Own", [](Model& model) { model.block("In")->fields.set("set", Table{{"due", 7}}); });
        user.choose("order", "First in");
        user.choose("order", "Earliest due date");
        QVERIFY(user.model.block("In")->fields["set"].table == Table({{"due", 7}}));
    }

    void a_number_becomes_a_parameter_in_one_click() {
        const Driver user;
        user.click(user.middle("Barber"));
        user.push("parameter:servers");
        QCOMPARE(user.text("Barber", "servers"), "barber_servers");
        user.push("parameter:time");
        user.part<QMenu>({})->actions().at(1)->trigger();
        QCOMPARE(user.text("Barber", "time"), "barber_time_mean ± 4");
        QVERIFY(user.model.parameters == Table({{"barber_servers", 1}, {"barber_time_mean", 16}}));
    }

    void a_number_in_a_table_becomes_a_parameter() {
        Model model = barbershop();
        model.types = {{.name = "Beard", .route = {{"Barber", "90 s"}}}};
        const Driver user(model);
        user.trigger("entity types");
        user.push("parameter step");
        QCOMPARE(user.model.types[0].route[0].time, "barber_time");
        QVERIFY(user.model.parameters == Table({{"barber_time", 1.5}}));
    }

    void a_weight_makes_the_choice_random() {
        Model model = barbershop();
        add_link(model, "Barber", "Chairs");
        const Driver user(model);
        QCOMPARE(user.canvas.diagram().wires()[3].caption, "if full");
        user.document.select({.links = {2}});
        user.fill("weight", "9");
        QCOMPARE(user.text("Barber", "routing"), "random");
        QCOMPARE(user.canvas.diagram().wires()[3].caption, "10 %");
        user.document.select({.links = {3}});
        user.push("earlier");
        QVERIFY(links_of(user.model).endsWith("Barber>Chairs Barber>Out"));
    }

    void blocks_of_one_kind_are_edited_together() {
        Model model = barbershop();
        add_block(model, BlockKind::facility, {0, 200});
        const Driver user(model);
        user.trigger("select all");
        user.push("Facility");
        QCOMPARE(user.part("time")->placeholderText(), "various");
        user.fill("servers", "3");
        user.push("parameter:servers");
        user.push("Resources");
        user.push("add resource");
        for (const char* block : {"Barber", "Facility"}) {
            QCOMPARE(user.text(block, "servers"), "facility_servers");
            QVERIFY(user.model.block(block)->fields["uses"].table == Table({{"Staff", 1}}));
        }
        QCOMPARE(user.text("Barber", "time"), "16 ± 4");
        QCOMPARE(user.text("Facility", "time"), "8 ± 2");
    }

    void a_join_shows_how_many_it_takes_from_each_link() {
        const Driver user;
        add_block(user.document, BlockKind::join, {.at = {300, 200}});
        QVERIFY(!user.part("count"));
        add_link(user.document, "Chairs", "Join");
        user.fill("count", "4");
        QCOMPARE(user.model.links.back().count, "4");
        QVERIFY(shown_text(user).contains("Parts from Chairs"));
    }

    void space_presses_the_button_that_has_the_focus() {
        const Driver user(barbershop(), make_window());
        user.click(user.middle("Barber"));
        user.part<QWidget>("Failures and stops")->setFocus();
        Driver::press(Qt::Key_Space);
        QVERIFY(user.part<QAbstractButton>("Failures and stops")->isChecked());
    }

    void run_settings_refuse_what_is_not_whole() {
        const Driver user;
        user.fill("end", "8 h");
        user.fill("replications", "25");
        user.fill("replications", "2,5");
        QCOMPARE(user.model.run.end, "8 h");
        QCOMPARE(user.model.run.replications, 25);
        QCOMPARE(user.part("replications")->text(), "25");
    }

    void a_parameter_is_added_renamed_and_removed() {
        const Driver user;
        user.trigger("parameters");
        add_named(user, "parameter", "barbers");
        user.document.edit("Use it", [](Model& model) { model.blocks[2].fields.set("servers", "barbers"); });
        user.set_cell(nullptr, 0, 0, "staff");
        user.set_cell(nullptr, 0, 0, "Chairs");
        user.set_cell(nullptr, 0, 1, "2");
        QVERIFY(user.model.parameters == Table({{"staff", 2}}));
        QCOMPARE(user.text("Barber", "servers"), "staff");
        user.push("remove parameter");
        QVERIFY(user.model.parameters.empty());
    }

    void a_type_gets_a_route_which_is_drawn() {
        const Driver user;
        user.trigger("entity types");
        add_named(user, "type", "Beard");
        QCOMPARE(user.text("Clients", "type"), "Beard");
        user.push("add step");
        user.push("add step");
        user.set_cell("route", 1, 1, "5");
        user.push("up step");
        QVERIFY(user.model.types.at(0).route == std::vector<RouteStep>({{"Barber", "5"}, {"Chairs", ""}}));
        QVERIFY(user.canvas.marks().route.visits == (std::map<int, QString>{{2, "step 1"}, {1, "step 2"}}));
        QCOMPARE(user.canvas.marks().route.arrows.size(), 2U);
        user.click(user.middle("Out"));
        QVERIFY(user.canvas.marks().route.arrows.empty());
        QVERIFY(user.canvas.diagram().hops().empty());
        user.document.edit("Unlink", [](Model& model) { model.links.clear(); });
        QCOMPARE(user.canvas.diagram().hops().size(), 2);
    }

    void a_schedule_takes_a_paste_from_a_spreadsheet() {
        const Driver user;
        user.trigger("schedules");
        add_named(user, "schedule", "rush");
        QApplication::clipboard()->setText("From\tRate\r\n00:00\t0,5\r\n\r\n8:30\t12\r\n1:10:00 PM\t3\r\n");
        user.push("paste step");
        QVERIFY(user.model.schedules.at(0) ==
                Schedule({"rush", {{"00:00", "0.5"}, {"8:30", "12"}, {"1:10:00 PM", "3"}}, "1 d"}));
        QVERIFY(user.document.check_now().plan);
    }

    void resources_and_setups_are_edited_as_tables() {
        Model model = barbershop();
        model.types = {{"Long"}, {"Short"}};
        const Driver user(model);
        user.click(user.middle("Barber"));
        user.push("Resources");
        user.push("add resource");
        user.fill("setup", "2");
        user.push("add changeover");
        user.push("add changeover");
        user.set_cell("setup table", 1, 2, "7");
        const Table& fields = user.model.blocks[2].fields;
        QVERIFY(user.model.resources == Table({{"Staff", 1}}));
        QVERIFY(fields["uses"].table == Table({{"Staff", 1}}));
        QCOMPARE(fields["setup"].table["Long"].table["Short"].text, "2");
        QCOMPARE(fields["setup"].table["Short"].table["Long"].text, "7");
        QVERIFY(user.document.check_now().plan);
    }

    void resources_and_types_are_named_where_they_are_used() {
        const Driver user;
        user.click(user.middle("Barber"));
        user.push("Resources");
        add_named(user, "resource", "Razor");
        add_named(user, "resource", "Towel");
        QVERIFY(user.model.resources == Table({{"Razor", 1}, {"Towel", 1}}));
        user.set_cell("uses", 1, 0, "Brush");
        user.set_cell("uses", 1, 0, "Chairs");
        QVERIFY(user.model.blocks[2].fields["uses"].table == Table({{"Razor", 1}, {"Brush", 1}}));
        QCOMPARE(user.model.resources.size(), 3);

        user.click(user.middle("Clients"));
        add_named(user, "type", "Beard");
        QVERIFY(user.model.types == std::vector<EntityType>({{"Beard"}}));
        QCOMPARE(user.text("Clients", "type"), "Beard");
        user.push("define type");
        QVERIFY(user.part<QWidget>("route"));
    }

    void the_table_of_all_blocks_edits_them() {
        const Driver user;
        QAbstractItemModel* table = user.window->findChild<QTableView*>("blocks")->model();
        const QAbstractItemModelTester tester(table);
        QVERIFY(table->setData(table->index(0, 1), "20"));
        QVERIFY(table->setData(table->index(1, 0), "Sofa"));
        QVERIFY(!table->setData(table->index(3, 1), "20"));
        QCOMPARE(user.text("Clients", "interval"), "20");
        QVERIFY(links_of(user.model).startsWith("Clients>Sofa"));
        add_block(user.document, BlockKind::delay, {});
        QCOMPARE(table->rowCount(), 5);
    }
};

TAKT_TEST(InspectorTest)

} // namespace takt::test

#include "inspector_test.moc"
