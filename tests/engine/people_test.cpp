#include "engine/edit/excerpt.hpp"
#include "engine/edit/names.hpp"
#include "engine/run/replication.hpp"
#include "tests/engine/random_models.hpp"
#include "tests/engine/runs.hpp"

#include <ranges>

namespace takt::test {

class PeopleTest : public QObject {
    Q_OBJECT

    /// The first is with doctor 1 until 2, and back at 7. The second has that doctor from 3 to 13.
    static Model clinic() {
        return model_of(R"json("parameters": {"lunch": 30},
            "resources": {"Doctor": {"units": 2, "failures": [{"at": "12:00", "repair": "lunch"}]}, "Nurse": 1},
            "teams": {"Clinician": ["Doctor", "Nurse"]},
            "blocks": [
              {"name": "In", "kind": "generator", "start": 0, "interval": 3, "count": 2},
              {"name": "Visit", "kind": "machine_group", "machines": 2, "time": "sequence(2, 10)", "uses": {"Doctor": 1}},
              {"name": "Away", "kind": "delay", "time": 5},
              {"name": "Review", "kind": "machine_group", "time": 1, "uses": {"Clinician": {"units": 1, "same": true}}},
              {"name": "Out", "kind": "sink"}],
            "links": [{"from": "In", "to": "Visit"}, {"from": "Visit", "to": "Away"}, {"from": "Away", "to": "Review"},
                      {"from": "Review", "to": "Out"}])json");
    }

    static std::string status_at(const Model& model, double time, std::int64_t id) {
        Simulation simulation(compile_or_throw(model));
        simulation.run_until(to_ticks(time));
        return simulation.inspect(id).value_or(EntityView()).status;
    }

    /// Empty if each unit that is in use is had by just one, and the teams add up.
    static std::string fault_in_the_books(Run& run) {
        const Plan& plan = *run.plan;
        std::vector<std::int64_t> given(plan.resources.size());
        std::set<std::pair<Index, Index>> seen;
        bool is_right = true;
        const auto count = [&](const Taker& taker) {
            for (const Grant& grant : run.staff.grants(taker)) {
                given[grant.resource] += grant.count;
                if (grant.unit == none)
                    continue;
                const Unit& unit = run.staff[grant.resource].units[grant.unit];
                is_right &= seen.emplace(grant.resource, grant.unit).second && unit.state == Unit::in_use &&
                            unit.taker.holder == taker.holder && unit.taker.use == taker.use;
            }
        };
        for (const Entity& entity : run.entities.places())
            for (const Taker::Use use : {Taker::work, Taker::seized})
                if (entity.node != none)
                    count({use, none, entity.index});
        for (Index node = 0; node < plan.size(); ++node)
            for (Index server = 0; server < 3 && plan[node].has_servers; ++server)
                count({Taker::repair, node, server});
        for (Index n = 0; n < plan.resources.size(); ++n) {
            std::int64_t in_use = 0;
            std::int64_t free = 0;
            for (const Index member : plan.suppliers(n)) {
                in_use += given[member];
                free += std::max<std::int64_t>(run.resources[member].free(), 0);
            }
            const Resource& resource = run.resources[n];
            const Roster& roster = run.staff[n];
            const auto on_duty = roster.units | std::views::take(resource.on_duty().value());
            if (!is_right || resource.in_use().value() != in_use ||
                std::max<std::int64_t>(resource.free(), 0) != free ||
                (roster.is_numbered &&
                 (std::ranges::count(roster.units, Unit::in_use, &Unit::state) != in_use ||
                  std::ranges::count(on_duty, Unit::resting, &Unit::state) != resource.resting().value())))
                return plan.resource_name(n);
        }
        return "";
    }

private Q_SLOTS:
    void no_unit_is_lost_made_or_had_twice() {
        constexpr int models = 150;
        int finished = 0;
        for (int seed = 0; seed < models; ++seed) {
            const Model model = with_people(random_mixed_model(seed));
            const SharedPlan plan = compile(model).plan;
            if (!plan || fault_of(model).starts_with("deadlock"))
                continue;
            Replication replication(*plan, 0);
            while (!replication.finished()) {
                replication.run_until(replication.run.now + to_ticks(5), unlimited);
                VERIFY_FOR(fault_in_the_books(replication.run).empty(), model);
            }
            // Whoever was left would be in a deadlock that has not been found.
            VERIFY_FOR(replication.run.population.alive() == 0 && replication.run.staff.loans.empty(), model);
            ++finished;
        }
        QVERIFY2(finished > models * 2 / 3, qPrintable(QString::number(finished)));
    }

    void a_copy_goes_on_as_the_run_does() {
        for (int seed = 0; seed < 40; ++seed) {
            const Model model = with_people(random_mixed_model(seed));
            if (!fault_of(model).empty())
                continue;
            Simulation plain(compile_or_throw(model));
            plain.run_to_end();
            Simulation watched(compile_or_throw(parse_model(model_text(model))));
            for (std::int64_t id = 1; !watched.finished(); id = id % 40 + 1) {
                watched.run_until(watched.now() + to_ticks(3));
                watched.inspect(id);
                watched = Simulation(watched);
            }
            VERIFY_FOR(first_difference(watched, plain).empty(), model);
        }
    }

    void the_card_says_whom_it_waits_for() {
        VERIFY_SAYS(status_at(clinic(), 8, 1), "it needs Doctor 1 again, who is with entity 2");
        Model noon = clinic();
        noon.block("In")->fields.set("start", 725);
        noon.block("Visit")->fields.set("uses", Table{{"Clinician", 2}});
        VERIFY_SAYS(status_at(noon, 726, 1),
                    "fewer than 2 of Clinician (Doctor or Nurse) are free for Visit, with 2 on a break");
        const Model crane = load_model(TAKT_SOURCE_DIR "/tests/cases/people/a-seized-unit-is-taken.takt");
        VERIFY_SAYS(status_at(crane, 5, 1), "a more urgent entity has taken its Crane");
    }

    void each_unit_can_be_seen() {
        using enum UnitView::State;
        Simulation simulation(compile_or_throw(clinic()));
        simulation.run_until(to_ticks(8));
        const std::vector<UnitView> expected{{0, 0, in_use, {2}, 1}, {0, 1, idle}, {1, 0, idle}};
        QVERIFY(simulation.units(10) == expected);
        Model noon = clinic();
        noon.run.end = "800";
        Simulation at_lunch(compile_or_throw(noon));
        at_lunch.run_until(to_ticks(725));
        QVERIFY(at_lunch.units(10).front().state == resting && at_lunch.snapshot().resources[0].units == 0);
    }

    void a_name_is_followed_and_a_copy_brings_its_people() {
        Model model = clinic();
        rename(model, {{"Doctor", "GP"}, {"Clinician", "same"}, {"lunch", "meal"}});
        rename(model, "same", "Anyone");
        const std::string text = model_text(model);
        VERIFY_SAYS(text, R"("Anyone": ["GP", "Nurse"])");
        VERIFY_SAYS(text, R"("GP": {"units": 2, "failures": [{"repair": "meal", "at": "12:00"}]})");
        VERIFY_SAYS(text, R"("uses": {"Anyone": {"units": 1, "same": true}})");
        const Model part = excerpt(model, {.blocks = {"Review"}});
        QVERIFY(part.teams == model.teams && part.resource_fields == model.resource_fields &&
                part.parameters == model.parameters);
    }
};

TAKT_TEST(PeopleTest)

} // namespace takt::test

#include "people_test.moc"
