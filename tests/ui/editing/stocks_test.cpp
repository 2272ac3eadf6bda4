#include "engine/io/model_file.hpp"
#include "tests/ui/editing/driver.hpp"
#include "ui/canvas/commands.hpp"

namespace takt::test {

class StockEditingTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void a_take_brings_its_stock_and_every_policy_runs() {
        const Driver user;
        add_block(user.document, BlockKind::take, {.link = 0});
        QCOMPARE(user.canvas.diagram().ties().size(), 1);
        user.document.select({.blocks = {"Stock"}});
        for (const char* policy : {"Reorder point", "Periodic review", "Only by puts", "Kanban"}) {
            user.choose("policy", policy);
            QVERIFY2(user.document.check_now().plan, policy);
            QCOMPARE(user.part<QComboBox>("policy")->currentText(), policy);
        }
        QVERIFY(user.part("reorder.cards")->isVisible() && !user.part("reorder.at")->isVisible());

        user.push("make orders");
        QVERIFY(user.document.check_now().problems.empty());
        QCOMPARE(user.canvas.diagram().ties().size(), 3);
        QCOMPARE(user.text("Stock", "reorder.lead_time"), "");
        QVERIFY(parse_model(model_text(user.model)) == user.model);
        user.trigger("undo");
        QCOMPARE(user.canvas.diagram().ties().size(), 1);
    }

    void a_resource_gets_its_wage() {
        Model model = barbershop();
        model.resources = {{"Crew", 2}};
        const Driver user(model);
        user.trigger("resources");
        user.push("Costs");
        user.push("add cost");
        user.set_cell("costs", 0, 1, "in use");
        QCOMPARE(qt(user.model.resource_fields["Crew"].table["cost.stay"].text), "30 / 1 h");
        QVERIFY(parse_model(model_text(user.model)) == user.model);
    }

    void a_measure_keeps_its_unit_when_it_is_renamed() {
        const Driver user;
        user.trigger("measures");
        user.push("add measure");
        user.set_cell({}, 0, 2, "%");
        user.set_cell({}, 0, 0, "share");
        QVERIFY(user.model.measure_units == Table({{"share", "%"}}));
    }
};

TAKT_TEST(StockEditingTest)

} // namespace takt::test

#include "stocks_test.moc"
