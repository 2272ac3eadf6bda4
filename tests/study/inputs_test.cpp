#include "engine/edit/names.hpp"
#include "engine/study/levers.hpp"
#include "engine/study/saved.hpp"
#include "engine/study/search.hpp"
#include "engine/study/sensitivity.hpp"
#include "engine/study/shifts.hpp"
#include "tests/study/models.hpp"

using namespace takt;
using namespace takt::test;

namespace {

/// Endless work of 1 each for a crew that is there for the first 4 of every 10, and then for 1 more at half strength.
Model crew_on_shifts(const std::string& units) {
    return {
        .run = {.end = "19.5"},
        .schedules = {{"day", {{"0", "1"}, {"4", "0"}}, "10"}, {"roster", {{"0", "2"}, {"4", "1"}, {"5", "0"}}, "10"}},
        .resources = {{"Crew", units}},
        .blocks = {{"In", BlockKind::generator},
                   {"Desk", BlockKind::facility, {{"time", 1}, {"servers", 9}, {"uses", Table{{"Crew", 1}}}}},
                   {"Out", BlockKind::sink}},
        .links = {{"In", "Desk"}, {"Desk", "Out"}}};
}

double output_of(const Model& model) {
    return replicate(compile_or_throw(model))[{"Out", "", "entered"}].mean;
}

/// Such as "Desk.servers: 1 | 3".
QStringList moves_of(const Model& model) {
    QStringList all;
    for (const Lever& lever : levers_of(model))
        all << QString::fromStdString(lever.setting + ": " + lever.lower.value + " | " + lever.higher.value);
    return all;
}

Model moved_up(Model model, const std::string& setting) {
    for (const Lever& lever : levers_of(model))
        if (lever.setting == setting)
            lever.higher.make(model);
    return model;
}

} // namespace

/// Varying a model's inputs: what matters, shifts, and the studies that are saved.
class InputsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void a_parameter_moves_by_one_where_it_counts() {
        Model model = one_station("exponential(gap)", "erlang(work, phases)", "100");
        model.parameters = {{"gap", 10},  {"work", 4}, {"phases", 2}, {"staff", 1}, {"desks", "2 * staff"},
                            {"limit", 3}, {"none", 0}};
        model.links[0].when = "Line.length < limit";
        model = with_settings(model, {{"Desk.servers", "desks"}, {"Line.capacity", 1}, {"Line.patience", "5 ± 1"}});
        QCOMPARE(moves_of(model), (QStringList{"gap: 10 % less | 10 % more", "work: 10 % less | 10 % more",
                                               "phases: 1 | 3", "staff:  | 2", "desks: 1 | 3", "limit: 2 | 4",
                                               "Line.capacity: 0 | 2", "Line.patience: 10 % less | 10 % more"}));
    }

    void a_time_is_scaled_as_a_whole() {
        for (const auto& [time, longer] : {std::pair{"60 ± 30 s", "1.1 ± 0.55"},
                                           {"weibull(10, 2)", "weibull(11, 2)"},
                                           {"2 + exponential(1)", "(2 + exponential(1)) * 1.1"},
                                           {"poisson(3)", "(poisson(3)) * 1.1"}})
            QCOMPARE(setting_value(moved_up(one_station("1", time, "9"), "Desk.time"), "Desk.time").c_str(), longer);
        Model routed = one_station("1", "", "9");
        routed.types = {{.name = "Gear", .route = {{"Desk", "2"}, {"Other", "2"}}}};
        QVERIFY(moved_up(routed, "Desk.time").types[0].route ==
                (std::vector<RouteStep>{{"Desk", "2.2"}, {"Other", "2"}}));
    }

    /// In M/M/1 with the mean gap a and the mean work s, the mean wait is s² / (a - s).
    void effects_agree_with_the_formula() {
        Model model = one_station("exponential(2)", "exponential(1)", "10100");
        model.run.warmup = "100";
        model.parameters = {{"unused", 5}};
        Crew crew;
        const std::vector<Effect> effects = find_sensitivity(crew, model, 40).effects_on(line_wait);
        QCOMPARE(effects.size(), 4U);
        QCOMPARE(effects[0].setting + ' ' + effects[1].label + ' ' + effects[2].setting,
                 std::string("Desk.servers Desk, work time In.interval"));
        for (const auto& [side, wait] : {std::pair{effects[0].higher, 1.0 / 15},
                                         {effects[1].lower, 0.81 / 1.1},
                                         {effects[1].higher, 1.21 / 0.9},
                                         {effects[2].lower, 1 / 0.8},
                                         {effects[2].higher, 1 / 1.2}}) {
            VERIFY_NEAR(side.change.difference.mean, wait - 1, 2 * side.change.difference.half_width);
            // On different random numbers, those of the times would be 14 to 20 % of their effects.
            QVERIFY(side.change.difference.half_width < 0.1 * std::abs(wait - 1));
        }
        QCOMPARE(effects[3].remark().c_str(), "no effect");
    }

    void a_side_that_cannot_run_leaves_the_others() {
        Model model = one_station("2", "1 - cut + 0 * id", "10");
        // Enough to need a second turn, in which the one that fails comes.
        for (int n = 0; n < 40; ++n)
            model.parameters.set("unused_" + std::to_string(n), 1.5);
        model.parameters.set("cut", 0.95);
        Crew crew;
        const Sensitivity found = find_sensitivity(crew, model, 2);
        const Effect cut = found.effects_on({"Desk", "", "service_mean"}).front();
        QVERIFY(found.inputs.size() == 43 && !found.base.partial && cut.setting == "cut");
        VERIFY_NEAR(cut.lower.change.difference.mean, 0.095, 1e-9);
        QVERIFY(!cut.higher.failure.empty() && !cut.higher.change.is_clear());
    }

    void numbers_never_replace_shifts() {
        const Model model = crew_on_shifts("2 * day");
        QVERIFY_THROWS_EXCEPTION(DropsShifts, scenarios_of(model, {.vary = {{"Crew", "2..4"}}}));
        Crew crew;
        QVERIFY_THROWS_EXCEPTION(DropsShifts, search(crew, model, {{{"Crew", 1, 3}}, "Crew"}));
        for (const char* setting : {"Desk.servers", "*.servers", "In.rate"})
            QVERIFY_THROWS_EXCEPTION(
                DropsShifts, scenarios_of(with_settings(model, {{setting, "roster"}}), {.vary = {{setting, "1, 2"}}}));
        QCOMPARE(scenarios_of(model, {.vary = {{"Crew", "2 * day, 2"}}}).size(), 2U);
    }

    void the_number_on_a_shift_becomes_a_parameter() {
        for (const auto& [units, name, three, before, after] : {std::tuple{"2 * day", "crew_units", 3, 16, 24},
                                                                {"if(day, 2, 0)", "crew_units", 3, 16, 24},
                                                                {"roster", "crew_extra", 1, 18, 28}}) {
            Model model = crew_on_shifts(units);
            QCOMPARE(output_of(with_settings(model, one_more_of_each(model)["Crew + 1"].table)), after);
            QCOMPARE(output_of(moved_up(model, "Crew")), after);
            QCOMPARE(make_number_a_parameter(model, "Crew").c_str(), name);
            QCOMPARE(make_number_a_parameter(model, "Crew").c_str(), name);
            QCOMPARE(output_of(model), before);
            QCOMPARE(output_of(with_settings(model, {{name, three}})), after);
        }
    }

    void saved_studies_survive_the_file_and_follow_new_names() {
        Model model = one_station("1", "work", "9");
        model.parameters = {{"work", 1}};
        model.types = {{"Gear"}};
        model.scenarios = {{"Quick", Table{{"work", 0.5}}}};
        model.studies = {
            {"Sweep",
             Study::Kind::compare,
             {"Quick"},
             {{"Desk.time", "1..2,  uniform(0, work), work"}, {"In.type", "Gear"}}},
            {"Best", Study::Kind::search, {}, {{"work", "1..3"}}, "work", true, "Out[Gear].entered > work"},
            {.name = "Why", .kind = Study::Kind::sensitivity, .show = "Desk.utilization"}};
        QVERIFY(parse_model(model_text(model)) == model);
        rename(model, {{"work", "job"}, {"Desk", "Front desk"}});
        rename_type(model, "Gear", "Cog");
        rename_scenario(model, 0, "Fast");
        QCOMPARE(settings_text(model.studies[0].vary).c_str(),
                 "Front desk.time=1..2,  uniform(0, job), job, In.type=Cog");
        QCOMPARE(scenarios_of(model, model.studies[0]).back().name.c_str(), "Fast, Front desk.time=job, In.type=Cog");
        const Goal goal = goal_of(find_study(model, "Best"));
        QCOMPARE(goal.ranges[0].name + goal.objective + ' ' + goal.constraints[0],
                 std::string("jobjob Out[Cog].entered > job"));
        QCOMPARE(model.studies[2].show.c_str(), "[Front desk].utilization");
    }
};

TAKT_TEST(InputsTest)
#include "inputs_test.moc"
