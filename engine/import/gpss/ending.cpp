#include "engine/import/gpss/passes.hpp"
#include "engine/import/gpss/refusal.hpp"

#include <algorithm>
#include <cmath>

namespace takt::gpss {
namespace {

/// A generator beside the model proper, whose entities go straight on to count down the run.
struct Timer {
    std::size_t generator;
    std::size_t sink;
};

std::vector<Timer> timers_of(const Flow& flow) {
    std::vector<Timer> timers;
    const auto feeders = flow.feeders();
    const std::vector<std::size_t> generators = flow.all(BlockKind::generator);
    for (const std::size_t n : generators) {
        // On the way, they may set savevalues. A single entity may also sit out the time in an ADVANCE.
        const bool is_single = flow.nodes[n].fields["count"].text == "1";
        const auto is_passed = [&](const Node& node) {
            return node.is_junction() || (is_single && node.kind == BlockKind::delay);
        };
        std::size_t at = n;
        while ((at == n || is_passed(flow.nodes[at])) && flow.nodes[at].has_one_way_on() &&
               feeders[flow.nodes[at].exits[0].to].size() == 1)
            at = flow.nodes[at].exits[0].to;
        if (generators.size() > 1 && flow.nodes[n].is_clockwork && flow.nodes[at].terminations > 0)
            timers.push_back({n, at});
    }
    return timers;
}

/// When the timer has counted so many entities. Empty if it stops before.
std::string time_of(const Node& generator, double entities) {
    const Table& fields = generator.fields;
    if (fields.contains("count") && formula_of(fields["count"].text).value().value_or(0) < entities)
        return {};
    const Formula interval = formula_of(fields["interval"].text);
    if (!fields.contains("start"))
        return combine(entities, "*", interval).text;
    return combine(formula_of(fields["start"].text), "+", entities > 1 ? combine(entities - 1, "*", interval) : 0).text;
}

/// The entities that must end for these STARTs, if each counts so much.
double entities_for(Flow& flow, const std::vector<Statement>& starts, double terminations) {
    double entities = 0;
    for (const Statement& start : starts) {
        entities += at_line(start.line, [&] {
            const double count = flow.translator.constant(start['A']);
            if (count < 1 || count > 1e15)
                refuse("START needs a count of at least 1");
            return std::ceil(std::trunc(count) / terminations);
        });
    }
    return entities;
}

/// False if the timer does more than count, or stops too soon.
bool end_by_time(Flow& flow, const Timer& timer, RunSettings& run) {
    Node &generator = flow.nodes[timer.generator], &sink = flow.nodes[timer.sink];
    const double before = entities_for(flow, flow.program.warmup, sink.terminations);
    const double after = std::max(1.0, entities_for(flow, flow.program.starts, sink.terminations));
    const std::string end = time_of(generator, before + after);
    if (end.empty() || generator.exits[0].to != timer.sink)
        return false;
    run.end = end;
    run.warmup = before > 0 ? time_of(generator, before) : "";
    generator.is_gone = sink.is_gone = true;
    flow.timer_lines = generator.lines;
    flow.timer_lines.insert_range(sink.lines);
    return true;
}

std::size_t add_sink(Flow& flow, const Node& like, std::string title, double stop_after) {
    const std::size_t sink = flow.add_like(like, std::move(title));
    flow.nodes[sink].kind = BlockKind::sink;
    if (stop_after > 0)
        flow.nodes[sink].fields.set("stop_after", number_text(stop_after));
    return sink;
}

/// One sink counts them all. If they count for different amounts, a variable adds these up before it.
void end_by_count(Flow& flow, const std::vector<std::size_t>& sinks) {
    const Node& first = flow.nodes[sinks.front()];
    const bool are_alike =
        std::ranges::all_of(sinks, [&](std::size_t n) { return flow.nodes[n].terminations == first.terminations; });
    const double count = entities_for(flow, flow.program.starts, are_alike ? first.terminations : 1);
    std::size_t next = add_sink(flow, first, "Out", are_alike ? count : 0);
    const Subject total = helper("terminations");
    if (!are_alike) {
        const std::vector<Exit> exits{
            {.to = add_sink(flow, first, "End", 1), .when = flow.names.variable(total) + " >= " + number_text(count)},
            {.to = next}};
        next = flow.add_like(first, "Count");
        flow.nodes[next].exits = exits;
        flow.nodes[next].exits_read_state = true;
    }
    for (const std::size_t n : sinks) {
        Node& node = flow.nodes[n];
        node.kind = BlockKind::delay;
        node.title = "Terminate";
        node.exits = {{.to = next}};
        if (!are_alike) {
            node.set.set(flow.names.of(total), flow.names.attribute(total) + " + " + number_text(node.terminations));
            continue;
        }
        flow.nodes[next].lines.merge(node.lines);
        if (sinks.size() == 1)
            flow.nodes[next].label = node.label;
        node.label.clear();
    }
}

bool find_end(Flow& flow, RunSettings& run) {
    const Program& program = flow.program;
    std::vector<std::size_t> counting = flow.all(BlockKind::sink);
    std::erase_if(counting, [&](std::size_t n) { return flow.nodes[n].terminations == 0; });
    const std::vector<Timer> timers = timers_of(flow);
    if (timers.size() == 1 && (counting.size() == 1 || program.starts.empty())) {
        flow.tying_lines.erase(flow.nodes[timers[0].generator].line);
        if (end_by_time(flow, timers[0], run))
            return true;
        if (program.starts.empty()) {
            flow.nodes[timers[0].sink].fields.set("stop_after", 1);
            return true;
        }
    }
    if (program.starts.empty() || counting.empty())
        return false;
    if (!program.warmup.empty())
        throw Refusal(
            "a warm-up is a time in Takt, so this RESET can be translated only where a timer alone ends the run",
            program.reset_line);
    end_by_count(flow, counting);
    return true;
}

} // namespace

bool lower_ending(Flow& flow, RunSettings& run) {
    const bool has_end = find_end(flow, run);
    for (const auto& [savevalue, line] : flow.closing_lines)
        if (!flow.timer_lines.contains(line) || flow.names.has_variable(savevalue, {}))
            throw Refusal("a mean or maximum can be saved only by a timer that alone ends the run and does nothing "
                          "else, in a savevalue that nothing else uses",
                          line);
    return has_end;
}

} // namespace takt::gpss
