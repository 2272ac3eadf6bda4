#include "engine/io/files.hpp"
#include "tests/ui/floor/floor_driver.hpp"
#include "ui/animation/animation.hpp"
#include "ui/floor/floor_sheet.hpp"

#include <QImageReader>
#include <QTemporaryDir>

using namespace takt;
using namespace takt::test;

class FloorWatchingTest : public QObject {
    Q_OBJECT

    static bool is_near(QPointF one, QPointF other) { return QLineF(one, other).length() < 0.01; }

    static QPointF truck(const FloorDriver& user) {
        return user.view.to_diagram(user.view.stage().travellers().at(0).centre);
    }

private Q_SLOTS:
    /// It stops 0.8 m clear of each block, so from 3 to 7 it is drawn along 27.2 m east and 7.7 m south.
    void a_vehicle_goes_by_the_clock_also_backwards() {
        const FloorDriver user(truck_model());
        user.go_to(6.6);
        QVERIFY(is_near(truck(user), {30, 0.9 * 34.9 - 27.2}));
        user.go_to(5);
        QVERIFY(is_near(truck(user), {2.8 + 34.9 / 2, 0}));
        QCOMPARE(user.view.stage().travellers().at(0).traveller.load.id, 1);
        user.go_to(1.5);
        QVERIFY(is_near(truck(user), {30 - 27.2 / 2, 0}));
        QCOMPARE(user.view.stage().travellers().at(0).traveller.load.id, 0);
    }

    void parts_close_up_behind_a_stop() {
        const FloorDriver user(parse_model(R"({"takt": 2, "run": {"end": 100},
            "floor": {"lines": {"Belt": [[0, 0], [8, 0], [8, 2]]}},
            "blocks": [{"name": "In", "kind": "generator", "start": 0, "interval": 4, "count": 4},
                       {"name": "Belt", "kind": "conveyor", "item": 2, "speed": 1},
                       {"name": "Slow", "kind": "facility", "time": 90}, {"name": "Out", "kind": "sink"}],
            "links": [{"from": "In", "to": "Belt"}, {"from": "Belt", "to": "Slow"}, {"from": "Slow", "to": "Out"}]})"));
        const auto part = [&](std::size_t n) { return user.view.to_diagram(user.view.stage().tokens().at(n).centre); };
        user.go_to(6);
        QVERIFY(is_near(part(0), {5, 0}) && is_near(part(1), {1, 0}));
        user.go_to(50);
        QVERIFY(is_near(part(0), {8, 1}) && is_near(part(1), {7, 0}) && is_near(part(2), {5, 0}));
        user.click_at(part(1));
        user.settle();
        QCOMPARE(user.run.details().interest.entity, 3);
        QVERIFY(user.view.findChild<QWidget*>("entity_card")->isVisible());
    }

    void traffic_and_trails_follow_the_journeys() {
        const FloorDriver user(truck_model());
        const Ways ways(user.model.floor);
        const LegCounts whole{{std::minmax({ways.find("In"), ways.find("Corner")}), 2},
                              {std::minmax({ways.find("Out"), ways.find("Corner")}), 1}};
        QTRY_VERIFY_WITH_TIMEOUT(user.view.marks().traffic == whole, 30'000);
        user.push_button("Trails");
        user.go_to(5);
        user.click_at(truck(user));
        user.settle();
        QCOMPARE(user.view.trail().size(), 2U);
        QVERIFY(is_near(user.view.trail().front().front(), {30, 0}));
        QVERIFY(is_near(user.view.trail().back().back(), truck(user)));
    }

    void play_stays_on_the_floor() {
        const FloorDriver user(truck_model());
        user.trigger("results view");
        user.trigger("step");
        QCOMPARE(user.window->view(), MainWindow::View::floor);
    }

    void either_view_exports_as_an_animation() {
        const QTemporaryDir folder;
        const FloorDriver user(truck_model());
        const SharedPlan plan = compile_or_throw(user.model);
        const QString path = folder.filePath("run.gif");
        Animation animation{true, to_ticks(1), to_ticks(4), 0.2};
        QVERIFY(!export_animation(user.model, plan, animation, path, [](double done) { return done < 0.5; }));
        QVERIFY(!QFile::exists(path));
        for (const bool is_of_the_floor : {true, false}) {
            animation.is_of_the_floor = is_of_the_floor;
            QVERIFY(export_animation(user.model, plan, animation, path));
            QImageReader reader(path);
            QCOMPARE(reader.imageCount(), 5);
            const QImage first = reader.read();
            QCOMPARE(first.pixelColor(1, 1), color(Role::canvas));
            QVERIFY(first != reader.read());
        }
        animation.to = animation.from;
        QVERIFY_THROWS_EXCEPTION(InputError, export_animation(user.model, plan, animation, path));
    }

    void the_floor_exports_as_an_image_but_never_over_its_picture() {
        const QTemporaryDir folder;
        Model model = truck_model();
        model.folder = folder.path().toStdString();
        export_floor(model, {}, folder.filePath("floor.png"));
        QCOMPARE(QImage(folder.filePath("floor.png")).width(), 2800);
        model.floor.image = "floor.png";
        QVERIFY_THROWS_EXCEPTION(OutputError, export_floor(model, {}, folder.filePath("floor.png")));
    }
};

TAKT_TEST(FloorWatchingTest)

#include "floor_watching_test.moc"
