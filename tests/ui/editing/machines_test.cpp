#include "engine/model/stops.hpp"
#include "tests/ui/editing/driver.hpp"
#include "ui/panels/week_grid.hpp"

#include <QLabel>

namespace takt::test {

/// Shifts, stops and scrap, as they are entered in the inspector.
class MachinesTest : public QObject {
    Q_OBJECT

    static void drag(const Driver& user, int day, double hour, int last_day, double last_hour) {
        auto* grid = user.part<WeekGrid>("week grid");
        QTest::mousePress(grid, Qt::LeftButton, {}, grid->point_at(day, qRound(hour * 3600)));
        QTest::mouseRelease(grid, Qt::LeftButton, {}, grid->point_at(last_day, qRound(last_hour * 3600)));
    }

    static std::vector<Table> stops(const Driver& user) { return stops_of(*user.model.block("Barber")); }

private Q_SLOTS:
    void a_usual_week_is_made_when_it_is_first_chosen() {
        Model model = barbershop();
        model.resources = {{"Crew", 2}};
        model.run.end = "480";
        const Driver user(model);
        user.click(user.middle("Barber"));
        user.push("Shifts and interruptions");
        user.choose("shift", "Two shifts");
        QCOMPARE(user.text("Barber", "shift"), "Two shifts");
        QCOMPARE(user.model.run.end, "1 week");
        user.trigger("resources");
        user.set_cell({}, 0, 2, "Two shifts");
        user.set_cell({}, 0, 0, "Team");
        QCOMPARE(user.model.schedules.size(), 1);
        QVERIFY(user.model.resource_fields == Table({{"Team", Table{{"shift", "Two shifts"}}}}));
        QVERIFY(user.document.check_now().plan);
        user.push("remove resource");
        QVERIFY(user.model.resource_fields.empty());
    }

    void shifts_and_breaks_are_dragged_on_the_week() {
        const Driver user;
        user.trigger("schedules");
        user.push("add week");
        drag(user, 2, 16.5, 2, 18);
        drag(user, 5, 22, 6, 30);
        drag(user, 4, 15, 3, 14);
        const std::vector<ScheduleStep> drawn{{"Mon-Fri 08:00-18:00", "1"},
                                              {"Mon-Fri 12:00-12:30", "0"},
                                              {"Sat,Sun 22:00-06:00", "1"},
                                              {"Thu,Fri 14:00-15:00", "0"}};
        QVERIFY(user.model.schedules.at(0).week == drawn);
        // 5 × 9.5 + 2 × 8 - 2
        QVERIFY(user.part<WeekGrid>("week grid")->accessibleDescription().startsWith("61.5 h a week"));
        drag(user, 0, 6, 0, 4);
        QCOMPARE(user.model.schedules[0].week[2].from, "Sat,Sun 22:00-04:00");
        user.document.history().undo();
        QVERIFY(user.model.schedules[0].week == drawn);

        user.push("add holiday");
        const SharedPlan plan = user.document.check_now().plan;
        QVERIFY(plan);
        QCOMPARE(WallClock{.start = outline(*plan).start}.first_weekday(), 0);
    }

    void failures_are_typed_as_means_or_as_an_availability() {
        const Driver user;
        user.click(user.middle("Barber"));
        user.push("Failures and stops");
        user.fill("failures.mttr", "10");
        user.fill("failures.availability", "95 %");
        QVERIFY(stops(user) == std::vector<Table>({{{"repair", "exponential(10)"}, {"between", "exponential(190)"}}}));
        user.fill("failures.repair", "10 ± 5");
        user.fill("failures.mttr", "0.5 h");
        QCOMPARE(user.text("Barber", "failures.repair"), "30 ± 15");
        user.fill("failures.mtbf", "90");
        QCOMPARE(user.part("failures.availability")->text(), "75");
    }

    void several_stops_are_edited_one_at_a_time() {
        Model model = barbershop();
        set_stops(*model.block("Barber"), {{{"between", 100}, {"repair", 5}}});
        const Driver user(model);
        user.click(user.middle("Barber"));
        user.push("add stop");
        Driver::type("Cleaning");
        Driver::press(Qt::Key_Return);
        user.choose(".clock", "At set times of the week");
        user.fill(".at", "Mon-Fri 12:00");
        user.fill(".repair", "20");
        QCOMPARE(user.text("Barber", "failures.repair"), "5");
        QVERIFY(user.document.check_now().plan);

        user.push("up stop");
        QCOMPARE(user.text("Barber", "failures.name"), "Cleaning");
        QCOMPARE(user.part("failures.at")->text(), "Mon-Fri 12:00");
        user.push("remove stop");
        QCOMPARE(stops(user).size(), 1);
        QCOMPARE(user.text("Barber", "failures.between"), "100");
        user.push("remove only stop");
        QVERIFY(user.model.blocks == barbershop().blocks);
    }

    void a_link_from_a_machine_can_carry_scrap() {
        const Driver user;
        user.document.select({.links = {0}});
        QVERIFY(!user.part<QWidget>("scrap"));
        user.document.select({.links = {2}});
        user.choose("scrap", "Scrap");
        QVERIFY(user.model.links[2].scrap);
    }
};

TAKT_TEST(MachinesTest)

} // namespace takt::test

#include "machines_test.moc"
