#include "engine/edit/structure.hpp"
#include "tests/ui/editing/driver.hpp"
#include "ui/application/application.hpp"

#include <QListWidget>
#include <QMenu>
#include <QPlainTextEdit>
#include <QSignalSpy>

namespace takt::test {

class GesturesTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void a_block_is_dragged_from_the_palette() {
        const Driver user(blank_model());
        auto* palette = user.window->findChild<QListWidget*>("palette");
        const QModelIndex queue = palette->indexFromItem(palette->findItems("Queue", {}).first());
        user.drop(palette->model()->mimeData({queue}), {290, 160});
        QCOMPARE(user.model.blocks.at(0).kind, BlockKind::queue);
        QVERIFY(user.model.layout.at("Queue") == Position({200, 100}));
        QVERIFY(user.document.selection().blocks.contains("Queue"));
        QVERIFY(!user.window->findChild<QWidget*>("start")->isVisible());
    }

    void a_line_is_built_with_the_keyboard_alone() {
        const Driver user(blank_model());
        for (const char* kind : {"gen", "q", "fac", "sink"}) {
            Driver::press(Qt::Key_Tab);
            Driver::type(kind);
            Driver::press(Qt::Key_Return);
        }
        QCOMPARE(links_of(user.model), "Generator>Queue Queue>Facility Facility>Sink");
        QVERIFY(user.document.check_now().plan);

        Driver::press(Qt::Key_Left);
        Driver::press(Qt::Key_L, Qt::ControlModifier);
        Driver::type("que");
        Driver::press(Qt::Key_Return);
        QVERIFY(links_of(user.model).endsWith("Facility>Queue"));

        const Position before = user.model.layout.at("Facility");
        Driver::press(Qt::Key_Down, Qt::ControlModifier);
        QCOMPARE(user.model.layout.at("Facility").y, before.y + 10);
    }

    void a_drag_from_a_port_links() {
        const Driver user;
        user.drag(user.card("Chairs").output(), user.middle("Out"));
        QVERIFY(links_of(user.model).endsWith("Chairs>Out"));
    }

    void an_illegal_link_says_why() {
        const Driver user;
        const QSignalSpy refused(&user.canvas, &Canvas::refused);
        user.drag(user.card("Barber").output(), user.middle("Clients"));
        user.drag(user.card("Clients").output(), user.middle("Chairs"));
        QVERIFY(user.model == barbershop());
        QCOMPARE(refused.at(0).at(0), "A generator takes no entities.");
        QCOMPARE(refused.at(1).at(0), "Clients already leads to Chairs.");
    }

    void a_link_dropped_on_the_ground_adds_a_block_there() {
        const Driver user;
        user.drag(user.card("Clients").output(), {300, 260});
        Driver::type("delay");
        Driver::press(Qt::Key_Return);
        QVERIFY(links_of(user.model).endsWith("Clients>Delay"));
        QVERIFY(user.model.layout.at("Delay") == Position({300, 200}));
    }

    void a_block_dropped_on_a_link_is_inserted_and_deleting_it_heals() {
        const Driver user;
        user.drop(mime_data_for(BlockKind::delay), user.on_link(0));
        QCOMPARE(links_of(user.model), "Clients>Delay Delay>Chairs Chairs>Barber Barber>Out");
        QCOMPARE(user.canvas.diagram().cards_in(user.card("Delay").rect).size(), 1);
        Driver::press(Qt::Key_Delete);
        QCOMPARE(links_of(user.model), links_of(barbershop()));
    }

    void a_loose_block_dragged_onto_a_link_is_inserted() {
        const Driver user;
        user.drop(mime_data_for(BlockKind::delay), {90, 260});
        user.drag(user.middle("Delay"), user.on_link(1));
        QCOMPARE(links_of(user.model), "Clients>Chairs Chairs>Delay Delay>Barber Barber>Out");
    }

    void a_rubber_band_selects_and_the_selection_moves_on_the_grid() {
        const Driver user;
        user.drag({-15, -15}, {400, 50});
        QVERIFY(user.document.selection() == Selection({{"Clients", "Chairs"}}));
        const QSignalSpy changed(&user.document, &Document::changed);
        user.drag(user.middle("Chairs"), user.middle("Chairs") + QPointF(22, 48));
        QVERIFY(user.model.layout.at("Clients") == Position({20, 50}));
        QVERIFY(user.model.layout.at("Chairs") == Position({320, 50}));
        QCOMPARE(changed.size(), 1);
        QCOMPARE(changed[0][0].value<Document::Change>(), Document::Change::layout);
    }

    void escape_gives_up_a_drag() {
        const Driver user;
        user.hold(user.middle("Chairs"), {300, 260});
        QVERIFY(user.card("Chairs").rect.top() > 100);
        Driver::press(Qt::Key_Escape);
        QCOMPARE(user.card("Chairs").rect.top(), 0);
        QVERIFY(!user.document.is_modified());
    }

    void shift_adds_to_the_selection_and_a_link_is_deleted() {
        const Driver user;
        user.click(user.on_link(0));
        user.click(user.middle("Out"), Qt::ShiftModifier);
        user.trigger("delete");
        QCOMPARE(links_of(user.model), "Chairs>Barber");
        QCOMPARE(user.model.blocks.size(), 3);
    }

    void a_click_on_a_caption_selects_its_link() {
        Model model = barbershop();
        model.layout["Chairs"] = {230, 0};
        model.links[0].when = "now > 5";
        const Driver user(model);
        user.click(user.canvas.diagram().wires()[0].caption_centre());
        QVERIFY(user.document.selection() == Selection{.links = {0}});
    }

    void a_block_dropped_at_the_edge_pushes_no_other_out_of_view() {
        const Driver user;
        user.drop(mime_data_for(BlockKind::queue), user.canvas.visible_area().bottomLeft() + QPointF(5, -5));
        QVERIFY(user.canvas.visible_area().contains(user.canvas.diagram().bounds()));
    }

    void the_wheel_zooms_at_the_pointer_and_the_view_pans() {
        const Driver user;
        const QPointF at = user.pixel(user.middle("Barber"));
        const double zoom = user.canvas.zoom();
        QWheelEvent wheel(at, at, {}, {0, 600}, Qt::NoButton, {}, Qt::NoScrollPhase, false);
        QApplication::sendEvent(&user.canvas, &wheel);
        QVERIFY(user.canvas.zoom() > 1.9 * zoom);
        QVERIFY((user.pixel(user.middle("Barber")) - at).manhattanLength() <= 3);

        user.drag(user.middle("Barber"), user.canvas.to_diagram({100, 100}), Qt::MiddleButton);
        QVERIFY((user.pixel(user.middle("Barber")) - QPoint(100, 100)).manhattanLength() <= 3);

        auto* minimap = user.window->findChild<QWidget*>("minimap");
        QVERIFY(minimap->isVisible());
        QTest::mouseClick(minimap, Qt::LeftButton);
        QVERIFY(QLineF(user.canvas.visible_area().center(), user.canvas.diagram().bounds().center()).length() < 15);

        user.trigger("fit");
        QCOMPARE(user.canvas.zoom(), zoom);
        QVERIFY(!minimap->isVisible());
        QVERIFY(!user.document.is_modified());
    }

    void a_model_in_view_stays_in_view_when_the_canvas_shrinks() {
        const Driver user;
        user.drag(user.middle("Out"), user.middle("Out") + QPointF(0, 10));
        user.canvas.setFixedHeight(200);
        QVERIFY(user.canvas.visible_area().contains(user.canvas.diagram().bounds()));
    }

    void blocks_are_copied_between_windows_and_duplicated() {
        const Driver one;
        one.canvas.reveal({"Chairs", "Barber"});
        Driver::press(Qt::Key_C, Qt::ControlModifier);
        const Driver other(blank_model());
        Driver::press(Qt::Key_V, Qt::ControlModifier);
        Driver::press(Qt::Key_D, Qt::ControlModifier);
        QCOMPARE(links_of(other.model), "Chairs>Barber Chairs 2>Barber 2");
        QCOMPARE(other.text("Barber 2", "time"), "16 ± 4");
        QCOMPARE(other.canvas.diagram().cards_in(other.card("Barber 2").rect).size(), 1);
    }

    void a_block_is_renamed_in_place() {
        const Driver user;
        user.click(user.middle("Barber"));
        Driver::press(Qt::Key_F2);
        Driver::type("Figaro");
        Driver::press(Qt::Key_Tab);
        QCOMPARE(links_of(user.model), "Clients>Chairs Chairs>Figaro Figaro>Out");
        QCOMPARE(QApplication::focusWidget()->objectName(), "servers");
        user.fill("name", "Chairs");
        QCOMPARE(user.part("name")->text(), "Figaro");
        Driver::press(Qt::Key_Z, Qt::ControlModifier);
        QVERIFY(user.model == barbershop());
        QVERIFY(user.document.selection().blocks.contains("Barber"));
    }

    void a_note_is_added_and_written() {
        const Driver user;
        user.trigger("add note");
        Driver::type("Ask Ann");
        QCOMPARE(user.model.labels.at(0).text, "Ask Ann");
        user.trigger("undo");
        QCOMPARE(user.model.labels.at(0).text, "Note");
    }

    void the_context_menu_acts_on_the_block_under_the_pointer() {
        const Driver user;
        QTest::mouseClick(&user.canvas, Qt::RightButton, {}, user.pixel(user.middle("Chairs")));
        auto* menu = user.canvas.findChild<QMenu*>();
        const QList<QAction*> actions = menu->actions();
        (*std::ranges::find(actions, "delete", &QAction::objectName))->trigger();
        menu->close();
        QCOMPARE(links_of(user.model), "Clients>Barber Barber>Out");
    }

    void tidy_is_one_step_of_undo() {
        const Driver user;
        user.trigger("tidy");
        QCOMPARE(user.model.layout.at("Out").y, user.model.layout.at("Clients").y);
        user.trigger("undo");
        QVERIFY(user.model == barbershop());
    }

    void no_key_has_two_meanings() {
        const Driver user(barbershop(), make_window());
        user.click(user.middle("Barber"));
        QHash<QKeySequence, const QAction*> owners;
        for (const QAction* action : user.window->findChildren<QAction*>()) {
            for (const QKeySequence& keys : action->shortcuts()) {
                const QAction* other = std::exchange(owners[keys], action);
                const auto is_local = [](const QAction* each) { return each->shortcutContext() != Qt::WindowShortcut; };
                QVERIFY2(!other || (is_local(action) && is_local(other)), qPrintable(keys.toString()));
            }
        }
    }

    void the_start_screen_opens_an_example() {
        const Driver user(blank_model());
        user.window->findChild<QAbstractButton*>("Job shop")->click();
        QCOMPARE(user.model.name, "Job shop");
        QVERIFY(!user.document.is_modified());
    }
};

TAKT_TEST(GesturesTest)

} // namespace takt::test

#include "gestures_test.moc"
