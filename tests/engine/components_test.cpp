#include "engine/components/opening.hpp"
#include "engine/components/packing.hpp"
#include "engine/edit/excerpt.hpp"
#include "engine/edit/layout.hpp"
#include "engine/edit/names.hpp"
#include "engine/model/components.hpp"
#include "engine/study/levers.hpp"
#include "engine/study/settings.hpp"
#include "tests/engine/random_models.hpp"
#include "tests/engine/runs.hpp"

#include <fmt/format.h>

#include <cmath>
#include <random>

namespace takt::test {
namespace {

/// Each lathe does two parts from time 0: the first in 5 each and the second in 10.
Model two_cells() {
    return model_of(R"("parameters": {"base": 5},
        "components": {"Cell": {"parameters": {"cycle": 1}, "resources": {"Hand": 1},
            "blocks": [{"name": "Lathe", "kind": "machine_group", "time": "cycle", "uses": {"Hand": 1}}],
            "links": [{"from": "in", "to": "Lathe"}, {"from": "Lathe", "to": "out"}]}},
        "measures": {"made": "[Cells/Lathe].completed", "second": "[Cells 2/Lathe].service_mean"},
        "scenarios": {"Quick": {"Cells 2/Lathe.time": 1, "Cells/cycle": 2}},
        "blocks": [{"name": "In", "kind": "generator", "start": 0, "interval": 0, "count": 4, "routing": "cycle"},
            {"name": "Cells", "kind": "component", "of": "Cell", "copies": 2, "with": {"cycle": "base * copy"}},
            {"name": "Out", "kind": "sink"}],
        "links": [{"from": "In", "to": "Cells"}, {"from": "Cells", "to": "Out"}])");
}

std::map<Row, double> figures_at_end(const Model& model) {
    Simulation simulation(compile_or_throw(model));
    try {
        simulation.run_to_end();
    } catch (const RunFault&) {
        return {{{.statistic = "fault"}, to_units(simulation.now())}};
    }
    return figures_of(simulation);
}

/// Whether each figure of `flat` is in `other` to the last bit, under the name that `renamed` gives its block.
bool has_figures_of(const std::map<Row, double>& other, const std::map<Row, double>& flat, const auto& renamed) {
    return std::ranges::all_of(flat, [&](const auto& figure) {
        const auto& [row, value] = figure;
        const auto found = other.find({renamed(row.block), row.type, row.statistic});
        return found != other.end() && (found->second == value || (std::isnan(found->second) && std::isnan(value)));
    });
}

/// Writes a random plant twice: with components, and out in full by the manual's rules.
class TwinWriter {
public:
    explicit TwinWriter(std::uint64_t seed) : random_(seed) {
        for (int depth = 0; depth < 3; ++depth)
            levels_.push_back({1 + below(3), below(2) == 0, below(3) > 0, 1 + below(4)});
        nested = flat = model_of(R"json("run": {"end": 60}, "resources": {"Crane": 2}, "blocks": [
            {"name": "In", "kind": "generator", "interval": "exponential(2)", "routing": "random"}])json");
        for (std::size_t depth = 0; depth < levels_.size(); ++depth)
            nested.components.push_back(component(depth));
        add_instance(nested, 0, "In", "Out", "Scrap");
        write_out(0, "", "In", "Out", "Scrap", "0");
        for (Model* model : {&nested, &flat})
            model->blocks.append_range(std::vector<Block>{{"Out", BlockKind::sink}, {"Scrap", BlockKind::sink}});
    }

    Model nested;
    Model flat;

private:
    struct Level {
        int copies;
        bool is_series;
        bool has_copies;
        int time;
    };

    int below(int bound) { return static_cast<int>(random_() % static_cast<unsigned>(bound)); }

    static Block lathe(const std::string& prefix) {
        return {prefix + "Lathe",
                BlockKind::machine_group,
                {{"time", fmt::format("exponential([{}cycle])", prefix)},
                 {"uses", Table{{prefix + "Hand", 1}, {"Crane", 1}}},
                 {"set", Table{{prefix + "seen", fmt::format("[{}seen] + 1", prefix)}}},
                 {"routing", "random"}}};
    }

    void add_instance(Model& model, std::size_t depth, const char* from, const char* good, const char* bad) const {
        const Level& level = levels_[depth];
        Block block{"Part", BlockKind::component, {{"of", fmt::format("Level {}", depth)}}};
        block.fields.set("with", Table{{"cycle", fmt::format("{} + {} / 4", depth > 0 ? "cycle" : "0",
                                                             level.has_copies ? "copy" : "1")}});
        block.fields.set("copies", level.has_copies ? Value(level.copies) : Value());
        block.fields.set("series", level.is_series ? "true" : "");
        model.blocks.push_back(block);
        model.links.push_back({.from = from, .to = "Part", .weight = fmt::to_string(level.time)});
        model.links.push_back({"Part", good});
        model.links.push_back({.from = "Part", .to = bad, .from_port = "bad"});
    }

    Model component(std::size_t depth) const {
        Model made{.name = fmt::format("Level {}", depth),
                   .parameters = {{"cycle", 99}},
                   .variables = {{"seen", 0}},
                   .resources = {{"Hand", 1}}};
        made.blocks = {{"in", BlockKind::input}, lathe("")};
        made.links = {{"in", "Lathe"}, {"Lathe", "bad"}};
        if (depth + 1 < levels_.size())
            add_instance(made, depth + 1, "Lathe", "good", "bad");
        else
            made.links.push_back({.from = "Lathe", .to = "good", .weight = "9"});
        made.blocks.append_range(std::vector<Block>{{"good", BlockKind::output}, {"bad", BlockKind::output}});
        return made;
    }

    void write_out(std::size_t depth, const std::string& outer, const std::string& from, const std::string& good,
                   const std::string& bad, const std::string& outer_cycle) {
        const Level& level = levels_[depth];
        const int copies = level.has_copies ? level.copies : 1;
        const auto prefix = [&](int copy) {
            return outer + (level.has_copies ? fmt::format("Part {}/", copy) : "Part/");
        };
        const int fed = level.is_series ? 1 : copies;
        for (int copy = 1; copy <= fed; ++copy)
            flat.links.push_back(
                {.from = from, .to = prefix(copy) + "Lathe", .weight = fmt::format("{} / {}", level.time, fed)});
        for (int copy = 1; copy <= copies; ++copy) {
            const std::string own = prefix(copy);
            const std::string next = level.is_series && copy < copies ? prefix(copy + 1) + "Lathe" : good;
            flat.parameters.set(own + "cycle", fmt::format("{} + {} / 4", outer_cycle, copy));
            flat.variables.set(own + "seen", 0);
            flat.resources.set(own + "Hand", 1);
            flat.blocks.push_back(lathe(own));
            flat.links.push_back({own + "Lathe", bad});
            if (depth + 1 < levels_.size())
                write_out(depth + 1, own, own + "Lathe", next, bad, fmt::format("[{}cycle]", own));
            else
                flat.links.push_back({.from = own + "Lathe", .to = next, .weight = "9"});
        }
    }

    std::mt19937_64 random_;
    std::vector<Level> levels_;
};

/// The same model with 2 in place of each expression that draws, and no routing or order left to chance.
Model without_draws(Model model) {
    for_each_expression(model, [](std::string& text) {
        for (const char* sign : {"±", "+-", "exponential", "uniform", "normal", "triangular", "erlang", "integer",
                                 "chance", "discrete", "weibull", "gamma"})
            if (text.contains(sign))
                text = "2";
    });
    for (Block& block : model.blocks) {
        for (const char* key : {"routing", "order"})
            if (block.fields[key].text == "random")
                block.fields.set(key, {});
        if (const Table mix = block.fields["type"].table; !mix.empty())
            block.fields.set("type", mix.entries[0].name);
    }
    return model;
}

} // namespace

class ComponentsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void a_nested_model_equals_its_flat_form_to_the_last_bit() {
        for (std::uint64_t seed = 1; seed <= 40; ++seed) {
            const TwinWriter twins(seed);
            const auto flat = figures_at_end(twins.flat);
            VERIFY_FOR(flat.at({.statistic = "finished"}) > 0, twins.flat);
            VERIFY_FOR(has_figures_of(figures_at_end(twins.nested), flat, std::identity()), twins.nested);
            VERIFY_FOR(parse_model(model_text(twins.nested)) == twins.nested, twins.nested);
        }
    }

    void making_and_unpacking_a_component_change_no_figure() {
        int tried = 0;
        for (std::uint64_t seed = 1; seed <= 80; ++seed) {
            Model model = without_draws(seed % 2 == 0 ? random_mixed_model(seed) : random_tangled_model(seed));
            if (const SharedPlan plan = compile(model).plan; !plan || outline(*plan).draws)
                continue;
            ++tried;
            place_unplaced(model);
            const auto before = figures_at_end(model);
            const auto plainly = [](std::string name) { return name.erase(0, name.rfind('/') + 1); };
            const auto agrees = [&] {
                std::map<Row, double> now;
                for (const auto& [row, value] : figures_at_end(model))
                    now[{plainly(row.block), row.type, row.statistic}] = value;
                return has_figures_of(now, before, std::identity());
            };
            // Twice, so that the second may hold the first. Generators stay in their order.
            std::mt19937_64 random(seed);
            std::string instance;
            for (int round = 0; round < 2; ++round) {
                Selection chosen;
                for (const Block& block : model.blocks)
                    if (block.kind != BlockKind::generator && (chosen.empty() || random() % 2 == 0))
                        chosen.blocks.insert(block.name);
                instance = make_component(model, chosen);
                VERIFY_FOR(compile(model).plan && agrees(), model);
            }
            unpack(model, instance);
            VERIFY_FOR(compile(model).plan && agrees() && model.components.size() == 1, model);
        }
        QVERIFY2(tried >= 30, std::to_string(tried).c_str());
    }

    void what_only_the_blocks_use_goes_with_them() {
        const Model flat = model_of(R"("run": {"end": 50}, "parameters": {"cycle": 4, "pace": 5, "hands": 1},
            "resources": {"Hand": "hands", "Crane": 1}, "measures": {"use": "Hand.utilization"}, "blocks": [
            {"name": "In", "kind": "generator", "interval": "pace"},
            {"name": "Lathe", "kind": "machine_group", "time": "cycle", "uses": {"Hand": 1, "Crane": 1}},
            {"name": "Lift", "kind": "machine_group", "time": "pace / 5", "uses": {"Crane": 1}},
            {"name": "Out", "kind": "sink"}],
            "links": [{"from": "In", "to": "Lathe"}, {"from": "Lathe", "to": "Lift"}, {"from": "Lift", "to": "Out"}])");
        Model model = flat;
        const std::string instance = make_component(model, {.blocks = {"Lathe"}});
        QVERIFY(own_names(model.components.at(0)) == Names({"Lathe", "Hand", "cycle", "hands"}));
        QCOMPARE(model.measures["use"].text, std::string("[Component/Hand].utilization"));
        unpack(model, instance);
        QVERIFY(model.components.empty() && model.blocks == flat.blocks && model.measures == flat.measures);
        QVERIFY(std::ranges::is_permutation(model.links, flat.links));
        QVERIFY(std::ranges::is_permutation(model.parameters, flat.parameters));
    }

    void copies_are_reported_together() {
        const auto figures = figures_at_end(two_cells());
        const auto together = [&](const char* statistic) { return figures.at({"Cells/Lathe", "", statistic}); };
        QCOMPARE(together("completed"), 4);
        QCOMPARE(together("service_mean"), 7.5);
        // The waits are 0, 5, 0 and 10, in a run of 20.
        QCOMPARE(together("wait_mean"), 3.75);
        QCOMPARE(together("wait_max"), 10);
        QCOMPARE(together("length_mean"), 0.75);
        QCOMPARE(together("length_max"), 1);
        QCOMPARE(together("duty_time"), 40);
        QCOMPARE(figures.at({"Cells/Hand", "", "utilization"}), 0.75);
        QCOMPARE(figures.at({.statistic = "made"}), 4);
    }

    void each_copy_has_its_own_stock_and_record() {
        // The first shop is asked for 1 and has it. The second is asked for 2 of its 1, and waits 4 for the other.
        const auto figures = figures_at_end(model_of(R"("run": {"end": 10}, "components": {"Shop": {
            "stocks": {"Shelf": {"initial": 1, "reorder": {"at": 0, "quantity": 5, "lead_time": 4}}},
            "records": {"Wait": {"from": "Ask", "at": "Pay"}},
            "blocks": [{"name": "Ask", "kind": "take", "stocks": {"Shelf": "copy"}}, {"name": "Pay", "kind": "delay", "time": 1}],
            "links": [{"from": "in", "to": "Ask"}, {"from": "Ask", "to": "Pay"}, {"from": "Pay", "to": "out"}]}},
            "records": {"Paid": {"at": "Shops/Pay", "value": "now"}},
            "blocks": [{"name": "In", "kind": "generator", "start": 0, "interval": 0, "count": 2, "routing": "cycle"},
                {"name": "Shops", "kind": "component", "of": "Shop", "copies": 2}, {"name": "Out", "kind": "sink"}],
            "links": [{"from": "In", "to": "Shops"}, {"from": "Shops", "to": "Out"}])"));
        QCOMPARE(figures.at({"Shops 2/Shelf", "", "fill_rate"}), 0.5);
        QCOMPARE(figures.at({"Shops/Shelf", "", "fill_rate"}), 2.0 / 3);
        QCOMPARE(figures.at({"Shops/Shelf", "", "orders"}), 2);
        QCOMPARE(figures.at({"Shops 2/Wait", "", "mean"}), 4);
        QCOMPARE(figures.at({"Shops/Wait", "", "mean"}), 2);
        QCOMPARE(figures.at({"Shops/Wait", "", "sd"}), std::sqrt(8.0));
        QCOMPARE(figures.at({"Paid", "", "count"}), 2);
    }

    void settings_reach_one_copy_or_all() {
        const auto work = [](const Table& settings) {
            const auto figures = figures_at_end(with_settings(two_cells(), settings));
            return std::pair(figures.at({"Cells 1/Lathe", "", "service_mean"}), figures.at({.statistic = "second"}));
        };
        QVERIFY(work({{"[Cells 2/Lathe].time", 3}}) == std::pair(5.0, 3.0));
        QVERIFY(work({{"Cells 1/cycle", 7}, {"Cells/cycle", 2}}) == std::pair(7.0, 2.0));
        QVERIFY(work({{"*.time", "cycle + 1"}}) == std::pair(6.0, 11.0));
        QCOMPARE(setting_value(two_cells(), "Cells 2/cycle"), std::string("base * copy"));
        VERIFY_SAYS(fault_of(with_settings(two_cells(), {{"Cells 3/cycle", 1}})), "no such copy");
        VERIFY_SAYS(fault_of(with_settings(two_cells(), {{"Cells 1/Lathe.tim", 1}})), "Lathe.time");
        QVERIFY(std::ranges::contains(levers_of(two_cells()), "Cells/Lathe.machines", &Lever::setting));
    }

    void names_follow_into_and_out_of_a_component() {
        Model model = two_cells();
        rename(model, "Cells", "Bays");
        rename(model, "base", "least");
        const Model before = opened(model, model.components[0]);
        Model after = before;
        rename(after, {{"Lathe", "Mill"}, {"cycle", "pace"}, {"out", "done"}});
        after.name = "Bay";
        put_back(model, before, after);
        QCOMPARE(model.measures["second"].text, std::string("[Bays 2/Mill].service_mean"));
        QVERIFY(model.scenarios["Quick"].table == Table({{"Bays 2/Mill.time", 1}, {"Bays/pace", 2}}));
        QCOMPARE(figures_at_end(model).at({.statistic = "second"}), 10);
    }

    void a_component_travels_to_another_model() {
        Model other;
        QVERIFY(bring_in_components(other, two_cells()) == std::vector<std::string>{"Cell"});
        QVERIFY(bring_in_components(other, two_cells()).empty() && other.blocks.empty());
        Model model = two_cells();
        const Selection pasted = paste(model, parse_model(model_text(excerpt(model, {.blocks = {"Cells"}}))), {});
        QVERIFY(pasted.blocks.contains("Cells B") && model.components.size() == 1);
    }

    void faults_name_their_place_once() {
        const auto fault = [](const std::function<void(Model&)>& spoil) {
            Model model = two_cells();
            spoil(model);
            return fault_of(model);
        };
        QCOMPARE(fault([](Model& m) { m.components[0].blocks[1].fields.set("time", -1); }),
                 std::string(R"(block "Cells 1/Lathe", time: it must not be negative, but is -1)"));
        VERIFY_SAYS(fault([](Model& m) { m.blocks[1].fields.set("copies", "1e12"); }), "limit of 50000");
        VERIFY_SAYS(fault([](Model& m) { m.blocks[1].fields.set("copies", 1.5); }), "whole number");
        VERIFY_SAYS(fault([](Model& m) { m.blocks[1].fields.set("with", Table{{"cycel", 1}}); }), "cycle");
        VERIFY_SAYS(fault([](Model& m) { m.links[1].from_port = "bad"; }), R"(no output "bad")");
        VERIFY_SAYS(fault([](Model& m) { m.components[0].links[1].from = "Late"; }), R"(no block "Cells 1/Late")");
        VERIFY_SAYS(fault([](Model& m) { m.links[1].when = "id > 1"; }), "has no fields");
        VERIFY_SAYS(fault([](Model& m) { m.links.push_back(m.links[1]); }), "only one link");
        VERIFY_SAYS(fault([](Model& m) {
                        m.components[0].links = {{"in", "out"}};
                        m.links[1].to = "Cells";
                    }),
                    "loop of ports");
    }
};

TAKT_TEST(ComponentsTest)

} // namespace takt::test

#include "components_test.moc"
