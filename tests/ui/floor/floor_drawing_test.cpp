#include "engine/floor/geometry.hpp"
#include "tests/ui/floor/floor_driver.hpp"
#include "ui/floor/floor_commands.hpp"

#include <QDialog>
#include <QListWidget>
#include <QTemporaryDir>

using namespace takt;
using namespace takt::test;

class FloorDrawingTest : public QObject {
    Q_OBJECT

    static QString picture_in(const QTemporaryDir& folder) {
        QImage picture(200, 100, QImage::Format_RGB32);
        picture.fill(Qt::gray);
        picture.save(folder.filePath("hall.png"));
        return folder.filePath("hall.png");
    }

    static QMimeData* dragged_file(const QString& path) {
        auto* data = new QMimeData;
        data->setUrls({QUrl::fromLocalFile(path)});
        return data;
    }

private Q_SLOTS:
    void one_click_makes_a_first_floor_and_a_block_can_leave_and_return() {
        const FloorDriver user(barbershop());
        user.push_button("first floor");
        QCOMPARE(user.model.floor.places.size(), user.model.blocks.size());
        user.click_at(as_point(user.model.floor.places.at("Barber")));
        user.press(Qt::Key_Delete);
        QVERIFY(user.model.block("Barber"));
        QTRY_COMPARE(user.window->findChild<QListWidget*>("unplaced")->count(), 1);
        user.drop_at(mime_data_for_placing("Barber"), {10, 8});
        QCOMPARE(as_point(user.model.floor.places.at("Barber")), QPointF(10, 8));
    }

    void a_drag_edits_as_it_goes_and_is_one_step() {
        const FloorDriver user(truck_model());
        user.hold_at({30, 10}, {20, 10});
        QCOMPARE(as_point(user.model.floor.places.at("Out")), QPointF(20, 10));
        user.press(Qt::Key_Escape);
        QVERIFY(user.model.floor == truck_model().floor);
        QCOMPARE(user.document.history().count(), 0);
        user.drag_to({30, 10}, {20, 10});
        QCOMPARE(user.document.history().count(), 1);
    }

    void sizing_and_turning_leave_the_run_alone() {
        const FloorDriver user(truck_model());
        user.go_to(2);
        user.click_at({30, 10});
        user.drag_to({32, 11.5}, {33, 12});
        user.press(Qt::Key_R);
        const Footprint footprint = user.model.floor.footprints.at("Out");
        QVERIFY(std::abs(footprint.width - 6) < 0.15 && std::abs(footprint.depth - 4) < 0.15);
        QCOMPARE(footprint.turn, 90.0);
        QVERIFY(user.run.is_live());
    }

    void a_path_snaps_and_can_be_one_way() {
        const FloorDriver user(truck_model());
        user.push_button("One-way path");
        user.click_at({15, 0.1});
        user.click_at({15.1, 10.1});
        user.click_at({29, 10.5});
        const Ways ways(user.model.floor);
        const int bend = ways.find("Point 2");
        QCOMPARE(ways.distance(bend, ways.find("Out")), 15.0);
        QCOMPARE(ways.distance(ways.find("Out"), bend), 10.0 + 15 + 10);
        user.press(Qt::Key_Escape);
        user.click_at({15, 5});
        user.choose("one_way", "Both ways");
        QCOMPARE(std::ranges::count(user.model.floor.paths, true, &FloorPath::one_way), 1);
    }

    void a_point_gets_its_name_at_once() {
        const FloorDriver user(truck_model());
        user.push_button("Point");
        user.click_at({15, 6});
        user.type("Charger");
        user.press(Qt::Key_Return);
        QCOMPARE(as_point(user.model.floor.places.at("Charger")), QPointF(15, 6));
        QVERIFY(user.document.selection().points.contains("Charger"));
    }

    void a_conveyor_runs_from_edge_to_edge() {
        Model model = truck_model();
        model.links = {{"In", "Out"}};
        const FloorDriver user(model);
        user.push_button("Conveyor");
        for (const QPointF corner : {QPointF(0, 0), QPointF(30, 0), QPointF(30, 10)})
            user.click_at(corner);
        QCOMPARE(drawn_length(user.model.floor, "Conveyor").value_or(0), 40 - 2 - 1.5);
        QCOMPARE(user.model.links[0].to, "Conveyor");
    }

    void a_dropped_picture_gets_its_scale_from_two_points() {
        const QTemporaryDir folder;
        const FloorDriver user(truck_model());
        user.drop_at(dragged_file(picture_in(folder)), {5, 5});
        QCOMPARE(user.view.backdrop().area(user.model.floor), QRectF(0, 0, 60, 30));
        user.click_at({10, 20});
        user.click_at({50, 20});
        QTRY_VERIFY(user.window->findChild<QDialog*>("scale"));
        auto* dialog = user.window->findChild<QDialog*>("scale");
        dialog->findChild<QLineEdit*>()->setText("80");
        dialog->accept();
        QVERIFY(std::abs(user.model.floor.width - 120) < 0.5);
        QVERIFY(user.model.floor.places == truck_model().floor.places);
    }

    void a_picture_that_has_moved_is_asked_for_and_the_model_runs() {
        const QTemporaryDir folder;
        Model model = truck_model();
        model.folder = folder.path().toStdString();
        model.floor.image = "old/hall.png";
        model.floor.width = 45;
        const FloorDriver user(model);
        auto* notice = user.window->findChild<QWidget*>("picture notice");
        QVERIFY(notice->isVisible());
        user.go_to(2);
        QVERIFY(user.run.is_live());
        user.drop_at(dragged_file(picture_in(folder)), {5, 5});
        QVERIFY(!notice->isVisible());
        QCOMPARE(user.model.floor.image, "hall.png");
        QCOMPARE(user.model.floor.width, 45.0);
        QCOMPARE(user.view.tool(), FloorTool::Sort::select);
    }

    void a_place_without_a_path_is_marked_once_it_is_needed() {
        const FloorDriver user(truck_model());
        const auto mark = [&] { return cutoff_text(*user.view.scene().site_named("Out"), user.view.marks()); };
        QCOMPARE(mark(), "");
        user.click_at({30, 5});
        user.press(Qt::Key_Delete);
        QTRY_COMPARE_WITH_TIMEOUT(mark(), "No path leads here", 30'000);
    }
};

TAKT_TEST(FloorDrawingTest)

#include "floor_drawing_test.moc"
