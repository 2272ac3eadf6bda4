#include "engine/io/model_file.hpp"
#include "tests/ui/editing/driver.hpp"
#include "ui/application/application.hpp"
#include "ui/watching/run_overlay.hpp"

#include <QLabel>
#include <QListWidget>
#include <QPlainTextEdit>
#include <QPushButton>

namespace takt::test {
namespace {

/// The barbershop's chairs and barber become "Shop", in three copies.
void make_three_shops(const Driver& user) {
    user.document.select({.blocks = {"Chairs", "Barber"}});
    user.trigger("make component");
    user.fill("name", "Shop");
    user.fill("copies", "3");
}

} // namespace

class ComponentEditingTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void one_edit_inside_goes_to_every_copy_and_is_undone_there() {
        const Driver user;
        make_three_shops(user);
        QTest::mouseDClick(&user.canvas, Qt::LeftButton, {}, user.pixel(user.middle("Shop")));
        QVERIFY(user.document.within() == CopyPath({{"Shop", 1}}));
        QVERIFY(user.window->findChild<QWidget*>("breadcrumb")->isVisible());
        user.drop(mime_data_for(BlockKind::delay), user.on_link(1));
        QCOMPARE(user.part<QLabel>("banner")->text(), "Editing every copy of Shop");
        const Model& flat = outline(*user.document.check_now().plan).model;
        QVERIFY(flat.block("Shop 1/Delay") && flat.block("Shop 3/Delay"));
        QVERIFY(parse_model(model_text(*user.document.snapshot())) == user.document.whole());

        user.canvas.setFocus();
        user.press(Qt::Key_Escape);
        user.press(Qt::Key_Escape);
        QVERIFY(user.document.within().empty() && user.document.selection().blocks.contains("Shop"));
        user.trigger("undo");
        QVERIFY(user.document.within().size() == 1 && !user.model.block("Delay"));
        while (user.document.history().canUndo())
            user.trigger("undo");
        QVERIFY(user.model.components.empty() && user.model.blocks == barbershop().blocks);
    }

    void a_component_stands_in_the_palette_and_can_be_unpacked() {
        const Driver user;
        make_three_shops(user);
        user.choose("sharing", "At random");
        QCOMPARE(user.text("Clients", "routing"), "random");
        user.trigger("unpack");
        QVERIFY(user.model.block("Barber 3") && user.model.components.empty() && user.document.check_now().plan);
        user.trigger("undo");
        user.document.select({});
        QApplication::processEvents();
        auto* palette = user.window->findChild<QListWidget*>("palette");
        Q_EMIT palette->itemClicked(palette->findItems("Shop", Qt::MatchExactly).at(0));
        QCOMPARE(user.text("Shop B", "of"), "Shop");
    }

    void a_setting_inside_a_copy_is_listed_and_can_be_removed() {
        const Driver user;
        make_three_shops(user);
        QVERIFY(user.part<QPushButton>("clear overrides")->isHidden());
        user.document.edit("Set", [](Model& model) { model.overrides.set("Shop 2/Barber.time", 1); });
        QVERIFY(!user.part<QPushButton>("clear overrides")->isHidden());
        user.push("clear overrides");
        QVERIFY(user.model.overrides.empty());
    }

    void a_problem_leads_to_its_field_in_its_copy() {
        const Driver user;
        make_three_shops(user);
        user.document.go_into("Shop");
        user.document.edit("Spoil", [](Model& model) { model.block("Barber")->fields.set("time", "1 - copy"); });
        user.document.go_to({});
        const Problem problem = user.document.check_now().problems.at(0);
        QVERIFY(user.canvas.marks().block_problems.contains("Shop"));
        user.window->show_place(problem.place);
        QVERIFY(prefix_of(user.document.within()) == "Shop 2/" &&
                user.canvas.marks().block_problems.contains("Barber"));
        QCOMPARE(QApplication::focusWidget(), user.part("time"));
    }

    void a_breakpoint_leads_to_the_copy_that_was_entered() {
        const Driver user(barbershop(), make_window());
        make_three_shops(user);
        QCOMPARE(user.text("Clients", "routing"), "cycle");
        auto& run = *user.window->findChild<WatchedRun*>();
        run.toggle({WrittenBreakpoint::Kind::block, "Shop 2/Barber"});
        run.run_to_end();
        QTRY_VERIFY_WITH_TIMEOUT(prefix_of(user.document.within()) == "Shop 2/", 30'000);
        const auto& overlay = *user.window->findChild<RunOverlay*>();
        QTRY_VERIFY_WITH_TIMEOUT(!overlay.is_gliding(), 30'000);
        user.canvas.repaint();
        QCOMPARE(overlay.stage().tokens().size(), 1U);
        QCOMPARE(overlay.stage().tokens()[0].token.id, 2);
        QVERIFY(user.card("Barber").rect.contains(overlay.stage().tokens()[0].centre));
    }

    void a_long_expression_is_shown_and_edited_whole() {
        const Driver user;
        user.document.select({.blocks = {"Barber"}});
        QVERIFY(user.part<QPushButton>("whole:time")->isHidden());
        user.fill("time", "triangular(10, 15, 20) + exponential(2) + uniform(1, 2)");
        user.push("whole:time");
        user.part<QPlainTextEdit>("whole expression")->setPlainText("1 +\n2");
        QCOMPARE(user.text("Barber", "time"), "1 + 2");
    }
};

TAKT_TEST(ComponentEditingTest)

} // namespace takt::test

#include "components_test.moc"
