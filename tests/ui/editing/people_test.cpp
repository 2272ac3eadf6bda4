#include "engine/model/people.hpp"
#include "tests/ui/editing/driver.hpp"
#include "ui/panels/week_grid.hpp"

namespace takt::test {

/// Rosters, breaks and teams, as they are entered in the inspector.
class PeopleEditingTest : public QObject {
    Q_OBJECT

    static Model staffed() {
        Model model = barbershop();
        model.resources = {{"Nurse", 2}, {"Doctor", 1}};
        model.block("Barber")->fields.set("uses", Table{{"Nurse", 1}});
        return model;
    }

private Q_SLOTS:
    void a_roster_is_drawn_on_the_week() {
        const Driver user(staffed());
        user.trigger("resources");
        user.push("Roster");
        user.push("add roster");
        auto* grid = user.part<WeekGrid>("week grid");
        QTest::mousePress(grid, Qt::LeftButton, {}, grid->point_at(5, 9 * 3600));
        QTest::mouseRelease(grid, Qt::LeftButton, {}, grid->point_at(5, 12 * 3600));
        user.set_cell("week", 1, 1, "1");
        QCOMPARE(user.model.resources["Nurse"].text, "nurse_on_duty");
        const std::vector<ScheduleStep> drawn{{"Mon-Fri 08:00-17:00", "2"}, {"Sat 09:00-12:00", "1"}};
        QVERIFY(user.model.schedules.at(0).week == drawn);
        QVERIFY(user.document.check_now().plan);
    }

    void breaks_belong_to_the_selected_resource() {
        const Driver user(staffed());
        user.trigger("resources");
        user.push("Breaks");
        user.push("add break");
        user.push("add break");
        user.choose("clock", "After a number of uses");
        user.set_cell({}, 0, 0, "Sister");
        const std::vector<Table> breaks = breaks_of(user.model, "Sister");
        QCOMPARE(breaks.size(), 2);
        QCOMPARE(breaks[0]["at"].text, "12:00");
        QCOMPARE(breaks[1]["clock"].text + ' ' + breaks[1]["between"].text, "count 10");
        QVERIFY(breaks_of(user.model, "Doctor").empty());
        QVERIFY(user.document.check_now().plan);
    }

    void a_team_is_made_and_asked_for_again() {
        const Driver user(staffed());
        user.trigger("resources");
        user.push("Teams");
        user.push("add team");
        user.set_cell("teams", 0, 0, "Clinician");
        user.push("down member");
        QVERIFY(user.model.teams == (std::vector<Team>{{"Clinician", {"Doctor", "Nurse"}}}));
        user.click(user.middle("Barber"));
        user.set_cell("uses", 0, 0, "Clinician");
        user.set_cell("uses", 0, 2, "The same");
        user.set_cell("uses", 0, 1, "2");
        QVERIFY(user.model.block("Barber")->fields["uses"].table == Table({{"Clinician", claim_of("2", true)}}));
        user.trigger("resources");
        user.push("remove resource");
        QVERIFY(user.model.teams.at(0).members == std::vector<std::string>{"Doctor"});
        user.document.history().undo();
        QCOMPARE(user.model.teams.at(0).members.size(), 2);
    }
};

TAKT_TEST(PeopleEditingTest)

} // namespace takt::test

#include "people_test.moc"
