#include "engine/edit/definitions.hpp"
#include "engine/edit/excerpt.hpp"
#include "engine/edit/layout.hpp"
#include "engine/edit/literals.hpp"
#include "engine/edit/names.hpp"
#include "engine/edit/structure.hpp"
#include "engine/edit/tidy.hpp"
#include "engine/study/replications.hpp"
#include "engine/study/settings.hpp"
#include "tests/ui/editing/driver.hpp"
#include "ui/panels/start_screen.hpp"

namespace takt::test {

class OperationsTest : public QObject {
    Q_OBJECT

    static bool cards_overlap(const Model& model) {
        const Diagram diagram(model);
        return std::ranges::any_of(diagram.cards(),
                                   [&](const Card& card) { return diagram.cards_in(card.rect).size() > 1; });
    }

private Q_SLOTS:
    void fresh_names_count_on() {
        QCOMPARE(fresh_name({}, "Queue"), "Queue");
        QCOMPARE(fresh_name({"Queue", "Queue 2"}, "Queue"), "Queue 3");
        QCOMPARE(fresh_name({"Station 7"}, "Station 7"), "Station 8");
        QCOMPARE(fresh_name({"shift"}, "shift"), "shift_2");
    }

    void references_follow_a_renamed_block() {
        Model model = workshop();
        rename(model, "Lathe", "Old lathe");
        QCOMPARE(links_of(model), "In>Old lathe");
        QCOMPARE(model.links[0].when, R"([Old lathe].length < 3 or type == "Gear")");
        QCOMPARE(model.types[0].route[0].at, "Old lathe");
        QCOMPARE(model.measures["cost"].text, "[Old lathe].wait_mean + [Old lathe][Gear].wait_mean");
        QVERIFY(model.scenarios["Fast"].table.contains("Old lathe.order"));
        QCOMPARE(model.layout.at("Old lathe").x, 300);
        QCOMPARE(model.blocks[1].fields["notes"].text, "Lathe");
    }

    void references_follow_renamed_definitions() {
        Model model = workshop();
        rename(model, "pace", "tempo");
        rename(model, "shift", "roster");
        rename(model, "Fitter", "Smith");
        rename_type(model, "Gear", "Cog");
        for (const char* old : {"pace", "shift", "Fitter", "Gear"})
            QVERIFY2(!model_text(model).contains(old), old);
        QCOMPARE(model.run.end, "10 * tempo");
        QCOMPARE(model.blocks[1].fields["setup"].table["Shaft"].table["Cog"].text, "2");
    }

    void the_values_of_scenarios_follow_too() {
        Model model = workshop();
        model.scenarios.set("Odd", Table{{"unused", "2 * pace"},
                                         {"Fitter", "shift"},
                                         {"[Lathe].time", "pace + Lathe.length"},
                                         {"*.order", "pace"},
                                         {"In.type", "Gear"},
                                         {"Lathe.notes", "pace"},
                                         {"Lathe.setup", R"(if(type == "Gear", 1, 2))"}});
        rename(model, {{"pace", "tempo"}, {"shift", "roster"}, {"Lathe", "Mill"}});
        rename_type(model, "Gear", "Cog");
        QCOMPARE(settings_text(model.scenarios["Odd"].table),
                 R"(unused=2 * tempo, Fitter=roster, Mill.time=tempo + Mill.length, *.order=tempo, In.type=Cog, )"
                 R"(Mill.notes=pace, Mill.setup=if(type == "Cog", 1, 2))");
    }

    void a_join_keeps_its_counts_and_its_order_when_a_block_before_it_goes() {
        Model model = parse_model(R"({"takt": 1,
            "blocks": [{"name": "Split", "kind": "split"}, {"name": "A", "kind": "delay"}, {"name": "B", "kind": "delay"},
                       {"name": "Bolts", "kind": "generator"}, {"name": "Bin", "kind": "queue"},
                       {"name": "Join", "kind": "join"}, {"name": "Out", "kind": "sink"}],
            "links": [{"from": "Bolts", "to": "Bin"}, {"from": "Split", "to": "A"}, {"from": "Split", "to": "B", "count": 2},
                      {"from": "A", "to": "Join"}, {"from": "B", "to": "Join", "count": 2},
                      {"from": "Bin", "to": "Join", "count": 4}, {"from": "Join", "to": "Out"}]})");
        const auto counts = [&] {
            QStringList all;
            for (const Link& link : model.links)
                all << (link.count.empty() ? "1" : qt(link.count));
            return all.join(' ');
        };
        remove(model, {.blocks = {"Bin", "B"}});
        QCOMPARE(links_of(model), "Split>A A>Join Split>Join Bolts>Join Join>Out");
        QCOMPARE(counts(), "1 1 2 4 1");

        insert_on_link(model, 2, add_block(model, BlockKind::delay, {}));
        QCOMPARE(links_of(model), "Split>A A>Join Split>Delay Delay>Join Bolts>Join Join>Out");
        QCOMPARE(counts(), "1 1 2 2 4 1");

        remove(model, {.blocks = {"Join"}});
        QCOMPARE(links_of(model), "Split>A A>Out Split>Delay Delay>Out Bolts>Out");
        QCOMPARE(counts(), "1 1 2 1 1");
    }

    void a_taken_or_empty_name_is_refused() {
        Model model = workshop();
        QVERIFY_THROWS_EXCEPTION(InputError, rename(model, "Lathe", "pace"));
        QVERIFY_THROWS_EXCEPTION(InputError, rename(model, "Lathe", ""));
        QVERIFY_THROWS_EXCEPTION(InputError, rename_type(model, "Gear", "Shaft"));
        QVERIFY(model == workshop());
    }

    void one_of_two_blocks_with_one_name_is_renamed_alone() {
        Model model = barbershop();
        model.blocks.push_back(model.blocks[1]);
        rename_block(model, 4, "Sofa");
        QCOMPARE(model.blocks[4].name, "Sofa");
        QCOMPARE(links_of(model), links_of(barbershop()));
    }

    void a_removed_type_is_forgotten() {
        Model model = workshop();
        remove_type(model, 1);
        QVERIFY(!model_text(model).contains("Shaft"));
        QCOMPARE(model.blocks[0].fields["type"].text, "Gear");
    }

    void removing_a_chain_heals_across_it() {
        Model model = barbershop();
        remove(model, {.blocks = {"Chairs", "Barber"}});
        QCOMPARE(links_of(model), "Clients>Out");
    }

    void removing_a_branch_point_or_a_ring_does_not_heal() {
        Model model = barbershop();
        add_link(model, "Chairs", "Out");
        remove(model, {.blocks = {"Chairs"}});
        QCOMPARE(links_of(model), "Barber>Out");

        model = barbershop();
        model.links[2].to = "Chairs";
        remove(model, {.blocks = {"Chairs", "Barber"}});
        QCOMPARE(links_of(model), "");
    }

    void the_second_link_of_an_impatient_queue_is_its_time_out() {
        Model model = barbershop();
        model.blocks[1].fields.set("patience", 5);
        add_link(model, "Chairs", "Out");
        QCOMPARE(model.links.back().on, LinkRole::timeout);
    }

    void a_join_that_closes_a_split_joins_its_own_copies() {
        Model model;
        for (const BlockKind kind :
             {BlockKind::split, BlockKind::delay, BlockKind::queue, BlockKind::generator, BlockKind::join})
            add_block(model, kind, {});
        for (const auto& [from, to] : {std::pair{"Split", "Delay"}, {"Split", "Queue"}, {"Delay", "Join"}})
            add_link(model, from, to);
        Model assembly = model;
        add_link(assembly, "Generator", "Join");
        QVERIFY(!assembly.block("Join")->fields.contains("match"));
        add_link(model, "Queue", "Join");
        QCOMPARE(model.block("Join")->fields["match"].text, "family");
    }

    void a_new_generator_creates_the_types_that_no_other_does() {
        Model model = workshop();
        QVERIFY(!model.block(add_block(model, BlockKind::generator, {}))->fields.contains("type"));
        model.types.push_back({"Bolt"});
        QCOMPARE(model.block(add_block(model, BlockKind::generator, {}))->fields["type"].text, "Bolt");
    }

    void a_percentage_leaves_the_rest_to_the_other_link() {
        Model model = barbershop();
        add_link(model, "Barber", "Chairs");
        set_weight(model, 3, "2%");
        QCOMPARE(model.links[2].weight, "98 %");
        QCOMPARE(Diagram(model).wires()[3].caption, "2 %");
        set_weight(model, 2, "3");
        QCOMPARE(model.links[3].weight, "2%");
    }

    void the_share_that_leaves_at_a_sink_becomes_a_measure() {
        Model model = barbershop();
        rename(model, "Out", "Way out");
        measure_share(model, "Way out");
        QCOMPARE(replicate(compile_or_throw(model))[{.statistic = "way_out_share"}].mean, 1.0);
    }

    void a_paste_brings_the_definitions_that_it_uses() {
        Model model = blank_model();
        paste(model, excerpt(workshop(), {.blocks = {"Lathe"}}), {50, 50});
        QVERIFY(names_in(model) == Names({"Lathe", "Fitter", "shift", "pace"}));
        QVERIFY(type_names_in(model) == Names({"Gear", "Shaft"}));
        QVERIFY(model.layout.at("Lathe") == Position({50, 50}));
    }

    void pasted_blocks_refer_to_each_other() {
        Model model = workshop();
        paste(model, excerpt(model, everything_in(model)), {0, 200});
        QCOMPARE(links_of(model), "In>Lathe In 2>Lathe 2");
        QVERIFY(model.links[1].when.starts_with("[Lathe 2].length"));
        QCOMPARE(model.parameters.size(), 2);
    }

    void a_number_becomes_a_parameter() {
        Model model;
        QCOMPARE(extract_parameter(model, "3", 0, "Lathes machines"), "lathes_machines");
        QCOMPARE(extract_parameter(model, "lognormal(10.8, 4)", 1, "Cut"), "lognormal(10.8, cut_sd)");
        QCOMPARE(extract_parameter(model, "90 ± 30 s", 0, "Cut"), "cut_mean ± 0.5");
        QVERIFY(model.parameters == Table({{"lathes_machines", 3}, {"cut_sd", 4}, {"cut_mean", 1.5}}));
    }

    void every_new_block_runs_as_it_comes() {
        using enum BlockKind;
        Model model = blank_model();
        std::string last;
        for (const BlockKind kind :
             {generator, queue, facility, machine_group, delay, seize, release, split, join, batch, unbatch, sink}) {
            const std::string name = add_block(model, kind, {});
            if (!last.empty())
                add_link(model, last, name);
            last = name;
        }
        compile_or_throw(model);
    }

    void tidy_follows_the_flow_and_the_order_of_links() {
        Model model = barbershop();
        add_link(model, "Chairs", add_block(model, BlockKind::facility, {}));
        add_link(model, "Facility", "Out");
        tidy(model);
        QVERIFY(model.layout["Clients"].x < model.layout["Chairs"].x);
        QCOMPARE(model.layout["Clients"].y, model.layout["Chairs"].y);
        QCOMPARE(model.layout["Barber"].x, model.layout["Facility"].x);
        QVERIFY(model.layout["Barber"].y < model.layout["Facility"].y);
    }

    void no_card_covers_another_after_a_layout() {
        std::vector<Model> models = examples();
        QVERIFY(models.size() >= 5);
        Model& large = models.emplace_back();
        for (int n = 0; n < 400; ++n)
            large.blocks.push_back({std::to_string(n), static_cast<BlockKind>(n % 12)});
        for (Model& model : models) {
            tidy(model);
            QVERIFY2(!cards_overlap(model), model.name.c_str());
            const auto kept = *model.layout.rbegin();
            model.layout.erase(model.layout.begin(), std::next(model.layout.begin(), 2));
            place_unplaced(model);
            QCOMPARE(model.layout.size(), model.blocks.size());
            QVERIFY(*model.layout.rbegin() == kept);
            QVERIFY2(!cards_overlap(model), model.name.c_str());
        }
    }

    void a_block_inserted_on_any_link_covers_no_other() {
        for (const Model& example : examples()) {
            const Diagram diagram(example);
            for (int link = 0; link < std::ssize(example.links); ++link) {
                for (const double along : {0.2, 0.5, 0.8}) {
                    Model model = example;
                    const QPointF at = diagram.wires()[link].path.pointAtPercent(along) - QPointF(120, 60);
                    insert_on_link(model, link, add_block(model, BlockKind::machine_group, {at.x(), at.y()}));
                    QVERIFY2(!cards_overlap(model), qPrintable(QString("%1, link %2").arg(qt(model.name)).arg(link)));
                }
            }
        }
    }

    void no_link_of_an_example_runs_through_a_block() {
        for (const Model& model : examples()) {
            const Diagram diagram(model);
            for (const Wire& wire : diagram.wires())
                for (int percent = 1; percent < 100; ++percent)
                    QVERIFY2(diagram.card_at(wire.path.pointAtPercent(percent / 100.0)) < 0,
                             qPrintable(qt(model.name) + ": from " + diagram.cards()[wire.from].name));
        }
    }
};

TAKT_TEST(OperationsTest)

} // namespace takt::test

#include "operations_test.moc"
