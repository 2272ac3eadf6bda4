#include "engine/library/models.hpp"
#include "tests/engine/runs.hpp"

namespace takt::test {

/// So many servers, claimants or schedules that the sets which keep track of them outgrow their simplest form.
class CrowdsTest : public QObject {
    Q_OBJECT

    static constexpr int many = 200;

    static std::string numbered(const char* name, int n) { return name + std::to_string(n); }

    /// Each station gets one entity at 0, and works on it for 1.
    static std::map<Row, double> side_by_side(Model model, const std::function<Table(int)>& fields_of) {
        model.blocks = {{"In", BlockKind::generator, {{"interval", 0}, {"count", many}, {"routing", "cycle"}}},
                        {"Out", BlockKind::sink}};
        for (int n = 0; n < many; ++n) {
            model.blocks.push_back({numbered("Station", n), BlockKind::machine_group, fields_of(n)});
            model.blocks.back().fields.set("time", 1);
            model.links.insert(model.links.end(), {{"In", numbered("Station", n)}, {numbered("Station", n), "Out"}});
        }
        return figures_at_end(model);
    }

    static std::map<Row, double> figures_at_end(const Model& model) {
        Simulation simulation(compile_or_throw(model));
        simulation.run_to_end();
        return figures_of(simulation);
    }

private Q_SLOTS:
    void stations_take_turns_with_one_unit() {
        const auto figures =
            side_by_side({.resources = {{"Staff", 1}}}, [](int) { return Table{{"uses", Table{{"Staff", 1}}}}; });
        for (int n = 0; n < many; ++n) {
            QCOMPARE(figures.at({numbered("Station", n), "", "wait_mean"}), n);
            QCOMPARE(figures.at({numbered("Station", n), "", "waiting_share"}), double(n) / many);
        }
    }

    void each_station_opens_by_its_own_schedule() {
        Model model;
        for (int n = 0; n < many; ++n)
            model.schedules.push_back({numbered("Shift", n), {{std::to_string(many - n), "1"}}});
        const auto figures = side_by_side(model, [](int n) { return Table{{"machines", numbered("Shift", n)}}; });
        for (int n = 0; n < many; ++n)
            QCOMPARE(figures.at({numbered("Station", n), "", "wait_mean"}), many - n);
    }

    // Priorities 1 to 200 begin 10 of work at 0. Fifty urgent ones come at 4 and take the servers
    // of the lowest fifty, who go on when the others end at 10, and so end at 16.
    void the_weakest_of_many_give_way() {
        Model model;
        model.types = {{.name = "Low", .priority = "id"}, {.name = "Urgent", .priority = "1000"}};
        add_chain(model, {{"In", BlockKind::generator, {{"interval", 0}, {"count", many}, {"type", "Low"}}},
                          {"Beds", BlockKind::machine_group, {{"machines", many}, {"time", 10}, {"preempt", "resume"}}},
                          {"Out", BlockKind::sink, {{"target_time", "if(id <= 50, 16, 10)"}}}});
        model.blocks.push_back(
            {"Ambulances", BlockKind::generator, {{"start", 4}, {"interval", 0}, {"count", 50}, {"type", "Urgent"}}});
        model.links.push_back({"Ambulances", "Beds"});
        const auto figures = figures_at_end(model);
        QCOMPARE(figures.at({"Beds", "", "preempted"}), 50);
        QCOMPARE(figures.at({"Out", "", "within_target"}), 1);
        QCOMPARE(figures.at({"Out", "Low", "flow_time_mean"}), 11.5);
    }
};

TAKT_TEST(CrowdsTest)

} // namespace takt::test

#include "crowds_test.moc"
