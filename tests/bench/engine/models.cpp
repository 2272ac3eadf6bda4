#include "tests/bench/engine/models.hpp"

#include "engine/library/models.hpp"

#include <fmt/format.h>

#include <cmath>
#include <deque>

namespace takt::bench {
namespace {

using enum BlockKind;

Model named(const char* name, double end) {
    Model model;
    model.name = name;
    model.run.end = fmt::format("{:.0f}", end);
    return model;
}

/// `queue_fields` and `facility_fields` go on every station.
Model line(const char* name, int stations, double services, const Table& queue_fields = {},
           const Table& facility_fields = {}) {
    Model model = named(name, services / stations);
    std::vector<Block> blocks{{"In", generator, {{"interval", "exponential(1)"}}}};
    for (int n = 1; n <= stations; ++n) {
        blocks.push_back({fmt::format("Queue {}", n), queue, queue_fields});
        blocks.push_back({fmt::format("Station {}", n), facility, {{"servers", 2}, {"time", "exponential(1.6)"}}});
        for (const Entry& field : facility_fields)
            blocks.back().fields.set(field.name, field.value);
    }
    blocks.push_back({"Out", sink});
    add_chain(model, blocks);
    return model;
}

Model job_shop() {
    Model model = named("jobshop", 675676);
    model.blocks = {{"Orders",
                     generator,
                     {{"interval", "exponential(0.25)"}, {"type", Table{{"A", 0.3}, {"B", 0.5}, {"C", 0.2}}}}}};
    for (const int machines : {3, 2, 4, 3, 1})
        model.blocks.push_back({fmt::format("Group {}", model.blocks.size()), machine_group, {{"machines", machines}}});
    const auto add_type = [&](const char* name, const std::vector<std::pair<int, double>>& route) {
        model.types.push_back({name});
        for (const auto& [group, mean] : route)
            model.types.back().route.push_back({fmt::format("Group {}", group), fmt::format("erlang({}, 2)", mean)});
    };
    add_type("A", {{3, 0.5}, {1, 0.6}, {2, 0.85}, {5, 0.5}});
    add_type("B", {{4, 1.1}, {1, 0.8}, {3, 0.75}});
    add_type("C", {{2, 1.2}, {5, 0.25}, {1, 0.7}, {4, 0.9}, {3, 1}});
    return model;
}

/// The entities go round the blocks for ever.
Model loop(const char* name, int entities, double end, std::vector<Block> blocks) {
    Model model = named(name, end);
    model.links = {{blocks.back().name, blocks.front().name}};
    blocks.insert(blocks.begin(), {"People", generator, {{"interval", 0}, {"count", entities}}});
    add_chain(model, blocks);
    return model;
}

} // namespace

Model crowd(int entities, double services) {
    return loop("crowd", entities, services / 7.2,
                {{"Away", delay, {{"time", fmt::format("exponential({} / 7.2)", entities)}}},
                 {"Line", queue},
                 {"Desk", facility, {{"servers", 8}, {"time", "exponential(1)"}}}});
}

std::vector<Model> standard_models() {
    Model mm1 = line("mm1", 1, 1e7 / 0.9, {}, {{"servers", 1}, {"time", "exponential(1)"}});
    mm1.block("In")->fields.set("interval", "exponential(1 / 0.9)");
    return {mm1, line("line", 10, 1e7), job_shop(), crowd(100000, 1e7)};
}

std::vector<Model> feature_models(int stations, double services) {
    std::deque<Model> models;
    const auto add = [&](const char* name, const Table& queue_fields, const Table& facility_fields) -> Model& {
        return models.emplace_back(line(name, stations, services, queue_fields, facility_fields));
    };
    add("plain", {}, {});
    add("blocking", {{"capacity", 8}}, {});
    add("priorities", {}, {}).block("In")->fields.set("set", Table{{"priority", "integer(0, 2)"}});
    Model& impatient = add("patience", {{"patience", "exponential(200)"}}, {});
    add("shifts", {}, {{"servers", "Crew"}}).schedules = {{"Crew", {{"0", "3"}, {"60", "1"}, {"80", "2"}}, "120"}};
    add("failures", {}, {{"failures.between", "exponential(100)"}, {"failures.repair", "exponential(5)"}});
    Model& staffed = add("resources", {}, {{"servers", 3}});
    add("pre-emption", {}, {{"preempt", "resume"}}).block("In")->fields.set("set", Table{{"priority", "chance(0.2)"}});
    add("setups", {}, {{"setup", 0.2}}).block("In")->fields.set("type", Table{{"Gear", 1}, {"Shaft", 1}});
    add("expressions", {}, {{"time", "0.6 + exponential(1)"}});
    for (int n = 1; n <= stations; ++n) {
        // Those who give up rejoin further on, so that every station has its load.
        impatient.links.push_back({.from = fmt::format("Queue {}", n),
                                   .to = n < stations ? fmt::format("Queue {}", n + 1) : "Out",
                                   .on = LinkRole::timeout});
        staffed.resources.entries.push_back({fmt::format("Staff {}", n), 2});
        staffed.block(fmt::format("Station {}", n))->fields.set("uses", Table{{fmt::format("Staff {}", n), 1}});
    }
    return {models.begin(), models.end()};
}

Model belt(int places, double services) {
    Model model = named("riding a belt", services);
    add_chain(model, {{"In", generator},
                      {"Belt", conveyor, {{"length", places}, {"speed", 5}}},
                      {"Packer", facility, {{"time", "exponential(1)"}}},
                      {"Out", sink}});
    return model;
}

std::vector<Model> waiting_models(int waiting, double services) {
    const Block desk{"Desk", facility, {{"time", "exponential(1)"}}};
    Model priority = loop("choosing by priority", waiting, services,
                          {{"Line", queue, {{"set", Table{{"priority", "uniform(0, 1) - now / 1e6"}}}}}, desk});

    Model patience = loop("giving up", waiting, services,
                          {{"Line", queue, {{"patience", fmt::format("exponential({})", waiting)}}}, desk});
    patience.blocks.push_back({"Again", delay});
    patience.links.insert(patience.links.end(),
                          {{.from = "Line", .to = "Again", .on = LinkRole::timeout}, {"Again", "Line"}});

    // Nearly all wait for the slow expert, ahead of the few whom the desk can serve.
    Model skill =
        loop("choosing by skill", waiting, services, {{"Line", queue, {{"set", Table{{"hard", "id > 3"}}}}}, desk});
    skill.links.back().when = "not hard";
    skill.blocks.push_back({"Expert", facility, {{"time", "exponential(100)"}}});
    skill.links.insert(skill.links.end(), {{"Line", "Expert", "hard"}, {"Expert", "Line"}});

    Model match = named("matching in a join", services);
    add_chain(match, {{"In", generator, {{"interval", "exponential(1.25)"}}},
                      {"Parts", split},
                      {"Line", queue},
                      desk,
                      {"Pairs", join, {{"match", "family"}}},
                      {"Out", sink}});
    match.blocks.push_back({"Away", delay, {{"time", fmt::format("exponential({} * 1.25)", waiting)}}});
    match.links.insert(match.links.end(), {{"Parts", "Away"}, {"Away", "Pairs"}});
    return {priority, patience, skill, match};
}

std::vector<Model> team_models(int people, double services) {
    const auto ward = [&](const char* name) {
        Model model = named(name, services);
        add_chain(model, {{"In", generator, {{"interval", "exponential(1)"}}},
                          {"Ward",
                           machine_group,
                           {{"machines", 2 * people},
                            {"time", fmt::format("exponential({} * 0.7)", people)},
                            {"uses", Table{{"Team", 1}}}}},
                          {"Out", sink}});
        model.teams = {{"Team"}};
        return model;
    };
    Model persons = ward("each a resource");
    for (int n = 1; n <= people; ++n)
        persons.resources.entries.push_back({persons.teams[0].members.emplace_back(fmt::format("Person {}", n)), 1});
    Model grades = ward("in two resources");
    grades.resources = {{"Nurse", people / 2}, {"Doctor", people / 2}};
    grades.teams[0].members = {"Nurse", "Doctor"};
    return {persons, grades};
}

std::vector<Model> server_models(int machines, double services) {
    const std::string mean_work = fmt::format("exponential({} * 0.7)", machines);
    const auto group = [&](const char* name, const Table& arrivals, const Table& features) {
        Model model = named(name, services);
        add_chain(model, {{"In", generator, arrivals}, {"Group", machine_group, features}, {"Out", sink}});
        model.block("In")->fields.set("interval", "exponential(1)");
        for (const Entry& field : Table{{"machines", machines}, {"time", mean_work}})
            if (!features.contains(field.name))
                model.block("Group")->fields.set(field.name, field.value);
        return model;
    };
    Model pauses = group("pauses", {}, {{"machines", "Shift"}, {"off_shift", "pause"}});
    pauses.schedules = {
        {"Shift",
         {{"0", fmt::to_string(machines)}, {fmt::to_string(3 * machines), fmt::to_string(machines / 2)}},
         fmt::to_string(4 * machines)}};
    return {group("failures", {}, {{"failures.between", mean_work}, {"failures.repair", machines / 10.0}}), pauses,
            group("pre-emption", {{"set", Table{{"priority", "chance(0.3)"}}}},
                  {{"preempt", "resume"}, {"time", fmt::format("exponential({} * 0.99)", machines)}}),
            group("setups", {{"type", Table{{"A", 1}, {"B", 1}, {"C", 1}}}}, {{"setup", machines / 10.0}})};
}

std::vector<Model> wide_models(int stations, double services) {
    const auto wide = [&](const char* name, const auto& fields_of) {
        Model model = named(name, services);
        model.blocks = {{"In", generator, {{"interval", "exponential(1)"}, {"routing", "random"}}}, {"Out", sink}};
        for (int n = 0; n < stations; ++n) {
            const std::string station = fmt::format("Station {}", n);
            Table fields = fields_of(model, fmt::format("Own{}", n), n);
            fields.set("time", fmt::format("exponential({} * 0.6)", stations));
            model.blocks.push_back({station, machine_group, fields});
            model.links.insert(model.links.end(), {{"In", station}, {station, "Out"}});
        }
        return model;
    };
    Model shared = wide("one shared resource",
                        [](Model&, const std::string&, int) { return Table{{"uses", Table{{"Staff", 1}}}}; });
    // The square-root rule keeps the share of entities that wait for it about the same at any size.
    shared.resources = {{"Staff", std::ceil(0.6 * stations + std::sqrt(0.6 * stations))}};
    return {shared,
            wide("a resource each",
                 [](Model& model, const std::string& own, int) {
                     model.resources.entries.push_back({own, 1});
                     return Table{{"uses", Table{{own, 1}}}};
                 }),
            wide("a schedule each", [&](Model& model, const std::string& own, int n) {
                model.schedules.push_back(
                    {own, {{"0", "1"}, {fmt::to_string(stations + n), "2"}}, fmt::to_string(4 * stations)});
                return Table{{"machines", own}};
            })};
}

std::vector<Model> stock_models(int types, double services) {
    Model bought = named("bought", services);
    for (int n = 1; n <= types; ++n)
        bought.types.push_back({.name = fmt::format("T{}", n), .attributes = {{"share", 1}}});
    add_chain(bought, {{"In", generator, {{"interval", "exponential(1)"}, {"mix", "share"}}},
                       {"Pick", take, {{"stocks", Table{{"Shelf", 1}}}}},
                       {"Pack", machine_group, {{"time", "exponential(0.7)"}}},
                       {"Out", sink}});
    Model made = bought;
    made.name = "made to kanban";
    add_chain(made, {{"Cards", generator, {{"replenishes", "Shelf"}}},
                     {"Make", machine_group, {{"time", "exponential(0.7)"}}},
                     {"Store", put, {{"stocks", Table{{"Shelf", "quantity"}}}}},
                     {"Stored", sink}});
    made.blocks.push_back({"Shelf", stock, {{"by", "type"}, {"reorder.cards", 2}}});
    // Each type is asked for twice in a lead time.
    bought.blocks.push_back({"Shelf",
                             stock,
                             {{"by", "type"},
                              {"initial", 6},
                              {"reorder.at", 2},
                              {"reorder.quantity", 4},
                              {"reorder.lead_time", 2 * types}}});
    return {bought, made};
}

} // namespace takt::bench
