#include "tests/engine/random_models.hpp"

#include "engine/model/people.hpp"
#include "engine/random/stream.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

namespace takt::test {
namespace {

class Builder {
public:
    explicit Builder(std::uint64_t seed) : stream_(seed) { model.run.seed = seed; }

    int below(int count) { return static_cast<int>(stream_() % count); }
    bool one_in(int count) { return below(count) == 0; }
    std::string any(const std::vector<std::string>& choices) {
        return choices[below(static_cast<int>(choices.size()))];
    }

    std::string time() {
        return on_grid_ || one_in(4)
                   ? any({"1", "2", "3", "0.5"})
                   : any({"exponential(1.5)", "2 ± 1", "erlang(2, 2)", "lognormal(1, 2)", "triangular(0, 1, 3)"});
    }

    std::string add(BlockKind kind, Table fields = {}) {
        model.blocks.push_back({fmt::format("B{}", model.blocks.size()), kind, std::move(fields)});
        return model.blocks.back().name;
    }

    void maybe(int one_in_so_many, const std::string& block, const char* field, const Value& value) {
        if (one_in(one_in_so_many))
            model.block(block)->fields.set(field, value);
    }

    void link(const std::string& from, const std::string& to) { model.links.push_back({from, to}); }

    /// Adds the block after `last`, and makes it the last.
    void append(std::string& last, BlockKind kind, Table fields = {}) {
        const std::string next = add(kind, std::move(fields));
        link(std::exchange(last, next), next);
    }

    Model model;

private:
    Stream stream_;
    bool on_grid_ = one_in(3);
};

void add_servers_features(Builder& b, const std::string& block, const char* servers) {
    b.maybe(3, block, servers, "Crew");
    b.maybe(3, block, "off_shift", "pause");
    b.maybe(3, block, "setup", b.time());
    b.maybe(3, block, "uses", Table{{"Staff", 1 + b.below(2)}});
    b.maybe(3, block, "preempt", b.any({"resume", "restart"}));
    b.maybe(4, block, "preempt_from", 1 + b.below(2));
    if (b.one_in(3)) {
        b.maybe(1, block, "failures.between", b.any({"7", "exponential(20)"}));
        b.maybe(1, block, "failures.repair", b.time());
        b.maybe(2, block, "failures.clock", "calendar");
        b.maybe(2, block, "failures.uses", Table{{"Staff", 1}});
    }
}

/// A queue and a facility, or a machine group. Without `gone`, nobody gives up.
void append_station(Builder& b, std::string& last, const std::string& gone) {
    const bool is_group = b.one_in(2);
    b.append(last, is_group ? BlockKind::machine_group : BlockKind::queue,
             {{"order", b.any({"priority", "fifo", "lifo", "random"})}});
    b.maybe(3, last, "capacity", 1 + b.below(3));
    if (!gone.empty() && b.one_in(3)) {
        b.maybe(1, last, "patience", b.time());
        b.model.links.push_back({.from = last, .to = gone, .on = LinkRole::timeout});
    }
    if (!is_group)
        b.append(last, BlockKind::facility);
    const char* servers = is_group ? "machines" : "servers";
    b.maybe(1, last, servers, 1 + b.below(3));
    b.maybe(1, last, "time", b.time());
    add_servers_features(b, last, servers);
}

void append_stage(Builder& b, std::string& last, const std::string& gone) {
    switch (b.below(6)) {
    case 0: return b.append(last, BlockKind::delay, {{"time", b.time()}});
    case 1:
        b.append(last, BlockKind::seize, {{"resources", Table{{"Beds", 1}}}});
        append_station(b, last, "");
        return b.append(last, BlockKind::release, {{"resources", Table{{"Beds", 1}}}});
    case 2: {
        b.append(last, BlockKind::split);
        std::string other = last;
        append_station(b, last, "");
        b.append(other, BlockKind::delay, {{"time", b.time()}});
        b.append(last, BlockKind::join, {{"match", "family"}});
        return b.link(other, last);
    }
    case 3:
        b.append(last, BlockKind::batch, {{"size", 2 + b.below(3)}, {"max_wait", b.time()}});
        b.append(last, BlockKind::facility, {{"time", b.time()}});
        return b.append(last, BlockKind::unbatch);
    default: return append_station(b, last, gone);
    }
}

/// What entities wait for at a gate. Each opens again sooner or later.
std::string any_gate(Builder& b, const std::string& station) {
    return b.any({"Crew > 0", "Staff.free > 0", station + ".length < 2", station + ".free > 0", station + ".down == 0",
                  "Crew > grade", "grade > 0 or Beds.free > 0", "now % 7 < 5 or " + station + ".busy == 0"});
}

/// Phases, setups by an attribute, and several kinds of stop.
void add_machine_features(Builder& b, const std::string& block) {
    const auto units = [&] {
        if (b.one_in(4))
            return Table{{"Staff", 1}, {"Tools", 1}};
        return Table{{b.any({"Staff", "Tools"}), 1}};
    };
    for (const auto& [time, uses] : {std::pair("load.time", "load.uses"), {"unload.time", "unload.uses"}}) {
        if (b.one_in(4)) {
            b.maybe(1, block, time, b.one_in(3) ? "grade / 2" : b.time());
            b.maybe(2, block, uses, units());
        }
    }
    if (b.model.block(block)->fields.contains("setup")) {
        b.maybe(2, block, "setup_by", b.any({"grade", R"(if(grade == 0, "", type))"}));
        b.maybe(2, block, "setup_uses", units());
    }
    Table more;
    for (int n = b.one_in(3) ? 1 + b.below(3) : 0; n > 0; --n) {
        const std::string clock = b.any({"busy", "calendar", "count"});
        Table stop{{"clock", clock},
                   {"between", b.any({"4", "9", "integer(3, 20)"})},
                   {"repair", b.one_in(8) ? "0" : b.time()}};
        stop.set("planned", b.any({"", "true"}));
        stop.set("first", b.any({"", "2"}));
        stop.set("uses", b.one_in(3) ? units() : Table());
        stop.set("priority", b.any({"", "1"}));
        more.set(fmt::to_string(more.size() + 2), stop);
    }
    b.maybe(1, block, "failures.more", more);
}

std::string add_group(Builder& b) {
    const std::string group = b.add(BlockKind::machine_group, {{"machines", 1 + b.below(2)}, {"time", b.time()}});
    b.maybe(2, group, "capacity", b.below(3));
    b.maybe(3, group, "order_by",
            b.any({"-grade, born", "grade * time_here - id", "-time_here * (1 + grade), -id", "needs_setup"}));
    add_servers_features(b, group, "machines");
    add_machine_features(b, group);
    if (b.one_in(4)) {
        b.maybe(1, group, "batch.size", b.any({"2", "3", "2 + grade"}));
        b.maybe(2, group, "batch.min_size", 1 + b.below(2));
        b.maybe(2, group, "batch.max_wait", b.any({"2", "3 * grade"}));
        b.maybe(2, group, "batch.match", b.any({"type", "type, grade"}));
    }
    return group;
}

std::string add_facility(Builder& b) {
    return b.add(BlockKind::facility, {{"time", b.time()}});
}

/// One block sends entities to several stations, from which they meet again.
void append_choice(Builder& b, std::string& last, const std::string& gone) {
    const bool from_queue = b.one_in(2);
    b.append(last, from_queue ? BlockKind::queue : BlockKind::delay);
    const std::string fork = last;
    if (from_queue && b.one_in(3))
        b.maybe(1, fork, "capacity", 0);
    else
        b.maybe(2, fork, "routing", b.any({"shortest", "cycle", "random"}));
    b.maybe(from_queue ? 3 : 1'000'000, fork, "order", b.any({"lifo", "fifo"}));
    if (from_queue && !gone.empty() && b.one_in(3)) {
        b.maybe(1, fork, "patience", b.any({"0", "2", "if(grade > 0, 1, never)"}));
        b.model.links.push_back({.from = fork, .to = gone, .on = LinkRole::timeout});
    }
    last = b.add(BlockKind::delay);
    for (int ways = 1 + b.below(b.one_in(8) ? 14 : 3), way = 0; way < ways; ++way) {
        std::string station = b.one_in(2) ? add_group(b) : add_facility(b);
        if (b.model.block(station)->kind == BlockKind::facility) {
            add_servers_features(b, station, "servers");
            add_machine_features(b, station);
        }
        Link link{fork, station};
        if (b.one_in(3))
            link.when = way + 1 < ways && b.one_in(2) ? "grade == 1" : any_gate(b, station);
        else if (way > 0 && b.one_in(2))
            link.on = LinkRole::overflow;
        b.model.links.push_back(link);
        b.link(station, last);
    }
}

/// So many entities at most are between a gate and the end of what `append_inner` adds.
void append_limited(Builder& b, std::string& last, const auto& append_inner) {
    const std::string count = fmt::format("inside{}", b.model.variables.size());
    b.model.variables.set(count, 0);
    b.append(last, BlockKind::queue);
    b.append(last, BlockKind::delay, {{"set", Table{{count, count + " + 1"}}}});
    b.model.links.back().when = fmt::format("{} < {}", count, 1 + b.below(4));
    append_inner();
    b.append(last, BlockKind::delay, {{"set", Table{{count, count + " - 1"}}}});
}

void append_tangle(Builder& b, std::string& last, const std::string& gone) {
    switch (b.below(6)) {
    case 0: return append_limited(b, last, [&] { append_stage(b, last, ""); });
    case 1: {
        const std::string station = add_group(b);
        b.link(last, station);
        b.maybe(1, station, "routing", "random");
        b.model.links.push_back({.from = station, .to = station, .weight = "0.3"});
        last = station;
        return b.append(last, BlockKind::delay);
    }
    case 2:
    case 3: return append_choice(b, last, gone);
    default: return append_stage(b, last, gone);
    }
}

/// Gives `change` the names of some of the blocks of a kind.
void for_some(Builder& b, int one_in, BlockKind kind, const auto& change) {
    for (std::size_t n = 0; n < b.model.blocks.size(); ++n)
        if (b.model.blocks[n].kind == kind && b.one_in(one_in))
            change(std::string(b.model.blocks[n].name));
}

void add_records(Builder& b) {
    const auto any_block = [&] { return b.model.blocks[b.below(static_cast<int>(b.model.blocks.size()))].name; };
    for (int n = 0; n < 2; ++n) {
        Record record{.name = fmt::format("R{}", n), .target = "4", .after_wait = b.one_in(2)};
        record.from.push_back(any_block());
        record.at.push_back(any_block());
        if (b.one_in(4))
            record.value = "now - born - 5";
        b.model.records.push_back(std::move(record));
    }
}

/// Earlier waits, links from the back, shared servers, fixed moments, and counts that read the entity.
void vary_waiting(Builder& b, const std::string& gone) {
    using enum BlockKind;
    std::vector<std::string> lines;
    for (const Block& block : b.model.blocks)
        if ((block.kind == queue || block.kind == machine_group) && block.fields["capacity"].text != "0")
            lines.push_back(block.name);
    for (const std::string& line : lines) {
        // One that is sent back to a plain queue could come round again in no time.
        std::string other = b.any(lines);
        if (b.model.block(other)->kind == queue && std::ranges::find(lines, other) < std::ranges::find(lines, line))
            other = line;
        // Only where nobody holds a unit or is awaited at a join can an entity go anywhere else.
        if (b.one_in(2) && std::ranges::none_of(b.model.blocks, [](const Block& block) {
                return block.kind == seize || block.kind == split;
            }))
            b.model.links.push_back({.from = line,
                                     .to = other == line ? gone : other,
                                     .when = other == line ? line + b.any({".length > 2", ".length > 1 and grade == 0"})
                                                           : fmt::format("{}.length > {}.length + 1", line, other),
                                     .picks_last = true});
    }
    for_some(b, 2, generator,
             [&](const std::string& name) { b.maybe(1, name, "waited", b.any({"3 * grade", "uniform(0, 5)"})); });
    for_some(b, 2, batch, [&](const std::string& name) { b.maybe(1, name, "size", "1 + grade"); });
    for_some(b, 3, delay, [&](const std::string& name) {
        b.model.block(name)->fields.set("time", {});
        b.maybe(1, name, "until", "born + 2 * grade");
    });
    // All who would leave pass these two first.
    const std::string shared =
        b.add(machine_group, {{"machines", 1 + b.below(2)}, {"time", b.time()}, {"order", "shared"}});
    const std::string fork = b.add(split);
    for (Link& link : b.model.links)
        if (const Block* to = b.model.block(link.to); to->kind == sink)
            link.to = shared;
    b.link(shared, fork);
    b.model.links.push_back({.from = fork, .to = gone, .count = "1 + grade"});
}

void append_risk(Builder& b, std::string& last, int depth) {
    const auto append_inner = [&] {
        for (int n = 1 + b.below(2); n > 0; --n)
            append_risk(b, last, depth + 1);
    };
    const Table units{{"resources", Table{{b.any({"Staff", "Beds"}), 1}}}};
    switch (depth < 2 ? b.below(6) : 2 + b.below(4)) {
    case 0: return append_limited(b, last, append_inner);
    case 1:
        b.append(last, BlockKind::seize, units);
        append_inner();
        return b.append(last, BlockKind::release, units);
    case 2: b.append(last, BlockKind::batch, {{"size", 2 + b.below(2)}}); return b.append(last, BlockKind::unbatch);
    default: return append_station(b, last, "");
    }
}

void add_staff(Builder& b) {
    b.model.schedules = {{"Crew", {{"0", "2"}, {"20", "0"}, {"25", "3"}, {"40", "1"}}, "60"}};
    b.model.resources = {{"Staff", b.any({"2", "4", "Crew"})}, {"Beds", 1 + b.below(4)}};
    b.model.types = {{.name = "Routine"}, {.name = "Urgent", .priority = "1"}};
}

/// Gives the routes alternatives, skips, rework, a batch, and times from a table.
void loosen_routes(Builder& b, const std::vector<std::string>& stops) {
    b.model.tables = {
        {"Times", {"type", "0", "1", "2"}, {{"Routine", b.time(), b.time()}, {"Urgent", "", "1", b.time()}}}};
    for (EntityType& type : b.model.types) {
        for (RouteStep& step : type.route) {
            if (b.one_in(4))
                step.time = "Times(type, grade, 2)";
            if (b.one_in(2))
                step = {.any = {{stops[b.below(2)], step.time}, {stops[2], b.time(), {{"lane", "step_number"}}}}};
            if (b.one_in(3))
                step.when = b.any({"chance(0.5)", "grade > 0", stops[0] + ".length < 2"});
            if (b.one_in(3))
                step.next = b.any({"if(chance(0.3), 1, step_number + 1)", "integer(step_number, step_number + 1)"});
            if (b.one_in(4))
                step.set = {{"grade", "integer(0, 2)"}};
        }
    }
    if (b.one_in(4)) {
        std::vector<RouteStep>& route = b.model.types[0].route;
        route.insert(route.begin(), {b.add(BlockKind::batch, {{"size", 2}, {"max_wait", b.time()}})});
        route.insert(route.begin() + 2, {b.add(BlockKind::unbatch)});
    }
    b.maybe(3, stops[1], "order_by", "work_left, step_number");
    b.maybe(4, b.model.blocks[1].name, "first_step", "integer(1, 2)");
}

void add_fleet(Builder& b) {
    b.model.floor.places["Depot"] = {0, 0};
    b.model.resources.set("Cart", b.any({"1", "3", "Crew"}));
    for (const char* name : {"Cart", "Staff", "Beds"}) {
        if (name[0] != 'C' && b.one_in(3))
            continue;
        set_field_of_resource(b.model, name, "speed", b.any({"4", "10"}));
        set_field_of_resource(b.model, name, "home", b.any({"", "Depot"}));
    }
    if (b.one_in(2))
        set_breaks(b.model, "Cart", {{{"between", 9}, {"repair", b.time()}, {"place", "Depot"}}});
}

std::string add_conveyor(Builder& b) {
    const std::string belt =
        b.add(BlockKind::conveyor, {{"length", b.any({"1", "2.5", "6"})}, {"speed", b.any({"1", "4"})}});
    b.maybe(3, belt, "accumulates", "false");
    b.maybe(4, belt, "shift", "Crew");
    if (b.one_in(3)) {
        b.maybe(1, belt, "failures.between", b.any({"7", "exponential(20)"}));
        b.maybe(1, belt, "failures.repair", b.time());
        b.maybe(2, belt, "failures.uses", Table{{"Staff", 1}});
        b.maybe(4, belt, "failures.planned", "true");
    }
    return belt;
}

std::string add_transport(Builder& b) {
    const bool walks = b.one_in(3);
    const std::string transport = b.add(BlockKind::transport);
    b.maybe(1, transport, walks ? "speed" : "by", walks ? "5" : "Cart");
    b.maybe(2, transport, "load", b.time());
    b.maybe(3, transport, "unload", b.time());
    b.maybe(2, transport, "order", b.any({"nearest", "lifo"}));
    b.maybe(3, transport, "capacity", b.below(3));
    // Nobody may leave the model with a unit.
    if (!walks && b.one_in(4) && !std::ranges::contains(b.model.blocks, BlockKind::seize, &Block::kind)) {
        b.maybe(1, transport, "patience", b.time());
        b.model.links.push_back({.from = transport, .to = b.model.blocks[0].name, .on = LinkRole::timeout});
    }
    return transport;
}

std::string add_forty_arrivals(Builder& b) {
    return b.add(BlockKind::generator,
                 {{"interval", b.time()}, {"count", 40}, {"type", Table{{"Routine", 2}, {"Urgent", 1}}}});
}

} // namespace

Model random_plain_model(std::uint64_t seed) {
    Builder b(seed);
    const bool on_routes = b.one_in(3);
    const bool with_forks = !on_routes && b.one_in(2);
    std::vector<std::string> stops;
    for (int n = 1 + b.below(5); n > 0; --n) {
        // Two delays could make a loop of their own, which is not plain.
        if (n == 2 && b.one_in(2)) {
            stops.push_back(b.add(BlockKind::delay, {{"time", b.time()}}));
            continue;
        }
        stops.push_back(b.add(BlockKind::machine_group,
                              {{"machines", b.any({"1", "1", "2", "2", "3", "4", "7"})}, {"time", b.time()}}));
        b.maybe(3, stops.back(), "target_wait", b.any({"0", "2"}));
    }
    const std::vector<std::string> stations = [&] {
        std::vector<std::string> found;
        std::ranges::copy_if(stops, std::back_inserter(found),
                             [&](const std::string& stop) { return b.model.block(stop)->kind != BlockKind::delay; });
        return found;
    }();
    stops.push_back(b.add(BlockKind::sink, {{"target_time", "8"}}));

    for (const char* name : {"Gear", "Shaft"}) {
        EntityType& type = b.model.types.emplace_back(EntityType{.name = name});
        for (int n = on_routes ? 1 + b.below(4) : 0; n > 0; --n)
            type.route.push_back(
                {n == 2 && name[0] == 'G' ? stops[stops.size() / 3] : b.any(stations), b.one_in(4) ? "" : b.time()});
        if (on_routes && b.one_in(2))
            type.route.push_back({stops.back()});
    }
    for (std::size_t n = 0; n + 1 < stops.size() && !on_routes; ++n) {
        b.link(stops[n], stops[n + 1]);
        if (const std::string other = b.any(stations); with_forks && other != stops[n + 1] && b.one_in(2)) {
            b.maybe(1, stops[n], "routing", "random");
            b.model.links.push_back({.from = stops[n], .to = other, .weight = "0.3"});
        }
    }

    const int ending = b.below(4);
    for (int n = b.one_in(3) ? 2 : 1; n > 0; --n) {
        const std::string generator =
            b.add(BlockKind::generator, {{"interval", b.time()}, {"type", Table{{"Gear", 1}, {"Shaft", 2}}}});
        b.maybe(4, generator, "group", 3);
        b.maybe(4, generator, "lot", 4);
        b.maybe(4, generator, "start", b.time());
        b.maybe(ending == 0 ? 1 : 6, generator, b.one_in(2) ? "count" : "stop", 300 + b.below(900));
        if (!on_routes)
            b.link(generator, n == 1 ? stops[0] : b.any(stations));
    }
    if (ending == 1 && !on_routes)
        b.maybe(1, stops.back(), "stop_after", 100 + b.below(500));
    b.model.run.end = ending == 0 ? "" : b.any({"1000", "5000"});
    b.model.run.warmup = b.any({"", "20"});
    return b.model;
}

Model random_mixed_model(std::uint64_t seed) {
    Builder b(seed);
    add_staff(b);
    const std::string gone = b.add(BlockKind::sink);
    std::string last = add_forty_arrivals(b);
    for (int n = 1 + b.below(5); n > 0; --n)
        append_stage(b, last, gone);
    b.append(last, BlockKind::sink);
    add_records(b);
    return b.model;
}

Model random_tangled_model(std::uint64_t seed) {
    Builder b(seed);
    add_staff(b);
    b.model.resources.set("Tools", 1 + b.below(2));
    b.model.run.end = "150";
    b.model.run.warmup = b.any({"", "22"});
    for (EntityType& type : b.model.types)
        type.attributes = {{"grade", "integer(0, 2)"}};
    const std::string gone = b.add(BlockKind::sink);
    std::string last = b.add(BlockKind::generator, {{"type", Table{{"Routine", 2}, {"Urgent", 1}}}});
    if (b.one_in(6)) {
        b.maybe(2, last, "stop", 100);
        b.append(last, BlockKind::facility, {{"time", b.time()}});
        add_servers_features(b, last, "servers");
    } else if (b.one_in(6)) {
        b.maybe(1, last, "rate", "Crew / 3");
    } else {
        b.maybe(1, last, "interval", b.time());
        b.maybe(4, last, "group", b.any({"2", "12"}));
    }
    for (int n = 1 + b.below(4); n > 0; --n)
        append_tangle(b, last, gone);
    if (b.one_in(2)) {
        b.append(last, BlockKind::sink);
        return b.model;
    }
    // What has no link sends entities along their routes.
    b.append(last, BlockKind::delay);
    const std::vector<std::string> stops{add_group(b), add_group(b), add_group(b)};
    for (EntityType& type : b.model.types)
        for (int n = 1 + b.below(3); n > 0; --n)
            type.route.push_back({b.any(stops), b.one_in(3) ? "" : b.time()});
    if (b.one_in(2))
        loosen_routes(b, stops);
    return b.model;
}

Model random_waiting_model(std::uint64_t seed) {
    Builder b(~seed);
    b.model = random_tangled_model(seed);
    const std::string gone = b.model.blocks.front().name;
    vary_waiting(b, gone);
    // The oracle takes long over long queues.
    for_some(b, 1, BlockKind::generator, [&](const std::string& name) { b.maybe(1, name, "count", 50); });
    add_records(b);
    return b.model;
}

Model random_moving_model(std::uint64_t seed) {
    Builder b(seed);
    b.model = random_tangled_model(seed);
    // The oracle is slow where many wait, as they do for a small fleet.
    b.maybe(1, b.model.blocks[1].name, "count", 30);
    add_fleet(b);
    for (std::size_t n = b.model.links.size(); n-- > 0;) {
        const Link link = b.model.links[n];
        if (link.on != LinkRole::timeout && b.model.block(link.to)->kind != BlockKind::join && b.one_in(3)) {
            const std::string between = b.one_in(2) ? add_conveyor(b) : add_transport(b);
            b.model.links[n].to = between;
            b.link(between, link.to);
        }
    }
    // One transport takes entities from all the steps of their routes, or chooses among a block's links in its place.
    const std::string shared = add_transport(b);
    const bool has_routes = !b.model.types[0].route.empty();
    for (const Block& block : b.model.blocks) {
        const auto links = std::ranges::count(b.model.links, block.name, &Link::from);
        if (has_routes && links == 0 && has_queue(block.kind) && block.name != shared)
            b.link(block.name, shared);
        if (!has_routes && links > 1 && block.kind == BlockKind::delay) {
            for (Link& link : b.model.links)
                link.from = link.from == block.name ? shared : link.from;
            b.link(block.name, shared);
            b.maybe(1, shared, "routing", block.fields["routing"]);
            break;
        }
    }
    for (const Block& block : b.model.blocks)
        b.model.floor.places[block.name] = {3.0 * b.below(3), 4.0 * b.below(2)};
    return b.model;
}

Model random_risky_model(std::uint64_t seed) {
    Builder b(seed);
    add_staff(b);
    std::string last = add_forty_arrivals(b);
    for (int n = 1 + b.below(3); n > 0; --n)
        append_risk(b, last, 0);
    b.append(last, BlockKind::sink);
    return b.model;
}

} // namespace takt::test
