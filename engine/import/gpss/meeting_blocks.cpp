// The blocks that copy entities, and those at which they wait for each other.
#include "engine/import/gpss/refusal.hpp"
#include "engine/import/gpss/unfolder.hpp"
#include "engine/model/limits.hpp"

#include <algorithm>

namespace takt::gpss {

void Unfolder::split() {
    Formula copies = truncated(value('A'));
    flow_.tying_lines.insert(block_->line);
    if (copies.draws || copies.reads_state) {
        add().set.set(names_.of(helper("copies")), copies.text);
        copies = Formula(names_.attribute(helper("copies")));
    }
    const bool is_numbered = !(*block_)['C'].empty();
    const Subject serial = is_numbered ? subject(Class::parameter, 'C') : Subject();
    Formula own;
    if (is_numbered) {
        own = combine(translator_.attribute("P", serial, known_), "+", 1);
        set(serial, own);
    }
    add(copies.is(0) ? BlockKind::delay : BlockKind::split);
    is_numbered ? go_knowing(number_ + 1, serial, own) : go_on();
    if (copies.is(0))
        return;
    const Exit for_copies{.count = copies.is(1) ? "" : copies.text};
    if (!is_numbered)
        return go(destination('B'), for_copies);

    const auto count = static_cast<std::int64_t>(whole_number('A', 1));
    if (count > limits::gpss_blocks)
        refuse("SPLIT can number at most {} copies", limits::gpss_blocks);
    std::vector<Formula> turns;
    for (std::int64_t n = 1; n <= count; ++n)
        turns.emplace_back(static_cast<double>(n));
    Formula turn = count > 1 ? drawn("sequence", turns) : turns.front();
    turn.values =
        std::ranges::to<std::vector>(std::views::transform(turns, [](const Formula& one) { return one.values[0]; }));
    const Formula number = combine(own.value() ? own : Formula(names_.attribute(serial)), "+", turn);
    const std::size_t numbering = flow_.add_like(last(), "Number the copies");
    last().exits.push_back(for_copies);
    last().exits.back().to = numbering;
    last_ = numbering;
    last().set.set(names_.of(serial), number.text);
    go_knowing(destination('B'), serial, number);
}

void Unfolder::assemble() {
    whole_number('A', 1);
    const Formula parts = truncated(value('A'));
    // A join waits for each of its links, so there must be only one.
    add();
    if (!parts.is(1)) {
        last().exits = {{.count = parts.text}};
        add(BlockKind::join).fields.set("match", "family");
    }
    go_on();
}

void Unfolder::gather() {
    whole_number('A', 1);
    const Formula size = truncated(value('A'));
    add(BlockKind::batch).fields = {{"size", size.text}, {"match", "family"}};
    add(BlockKind::unbatch).title = "Gathered";
    go_on();
}

/// Both partners enter one batch, and each remembers the side that it came from.
void Unfolder::match() {
    const std::size_t partner = destination('A');
    if (partner >= program_.blocks.size() || program_.blocks[partner].operation != "MATCH" ||
        program_.blocks[partner]['A'] != block_->label)
        refuse("MATCH needs the label of a MATCH that names this one in turn");
    const std::string side = names_.attribute(helper("side"));
    add().set.set(names_.of(helper("side")), static_cast<double>(number_ + 1));
    const auto [meeting, is_new] = meetings_.try_emplace({Class::label, std::to_string(std::min(number_, partner))});
    if (is_new) {
        Node& pair = add(BlockKind::batch);
        meeting->second.entry = last_;
        pair.fields = {{"size", 2}, {"match", "family"}};
        // Two from one side stop the run, rather than pass for a pair.
        if (partner != number_)
            pair.exits = {{.when = fmt::format("smallest({0}) != largest({0})", side)}};
        add(BlockKind::unbatch).title = "Matched";
        meeting->second.exit = last_;
    } else {
        last().exits = {{.to = meeting->second.entry}};
    }
    last_ = meeting->second.exit;
    known_.clear();
    const std::string is_own = fmt::format("{} == {}", side, number_ + 1);
    if (!std::ranges::contains(last().exits, is_own, &Exit::when))
        go(number_ + 1, {.when = is_own});
}

std::size_t Unfolder::chain_node(const Subject& chain) {
    const auto [meeting, is_new] = meetings_.try_emplace(chain);
    if (is_new) {
        meeting->second.entry = flow_.add_like(last(), names_.title(chain));
        flow_.nodes.back().kind = BlockKind::queue;
    }
    return meeting->second.entry;
}

bool Unfolder::has_indicators() const {
    return std::ranges::any_of(program_.blocks,
                               [](const Statement& one) { return one.operation == "LINK" && !one['C'].empty(); });
}

void Unfolder::link() {
    const Subject chain = subject(Class::chain);
    require_same_manner(chain, "B");
    if (!(*block_)['C'].empty()) {
        const Subject first = helper("first in line");
        add().set = {{names_.of(first), names_.variable(chain, "indicator") + " == 0"},
                     {names_.of(chain, "indicator"), 1}};
        last().exits = {{.when = "not " + names_.attribute(first)}};
        go(destination('C'));
    }
    Node& node = add();
    if (has_indicators() && (*block_)['C'].empty()) {
        names_.variable(chain, "indicator");
        node.set.set(names_.of(chain, "indicator"), 1);
    }
    node.set.set(names_.of(chain, "members"), names_.variable(chain, "members") + " + 1");
    node.exits = {{.to = chain_node(chain)}};

    Table& fields = flow_.nodes[node.exits[0].to].fields;
    if (const std::string_view order = (*block_)['B']; order == "FIFO" || order == "LIFO") {
        fields.set("order", order == "FIFO" ? "fifo" : "lifo");
    } else if (order != "PR") {
        node.set.set(names_.of(chain, "place"), value('B').text);
        fields.set("order_by", names_.attribute(chain, "place"));
    }
}

/// It adds to the number of those who are called to its block, and the chain lets so many go.
void Unfolder::unlink() {
    const Subject chain = subject(Class::chain);
    if (!(*block_)['D'].empty() || !(*block_)['E'].empty())
        refuse("an UNLINK that picks entities by its operands D and E cannot be translated");
    if ((*block_)['B'].empty())
        refuse("UNLINK needs a block to send entities to");
    flow_.order_matters.insert(block_->line);
    const Formula members(names_.variable(chain, "members"));
    if (has_indicators())
        add().set.set(names_.of(chain, "indicator"),
                      fmt::format("{} and {} > 0", names_.variable(chain, "indicator"), members.text));
    if (!(*block_)['F'].empty()) {
        add().exits = {{.when = members.text + " > 0"}};
        last().exits_read_state = true;
        go(destination('F'));
    }
    const std::size_t target = destination('B');
    const bool takes_all = (*block_)['C'].empty() || (*block_)['C'] == "ALL";
    const std::string part = fmt::format("called to block {}", target + 1);
    const std::string calls = names_.variable(chain, part), taken = names_.attribute(helper("unlinked"));
    add().set = {{names_.of(helper("unlinked")),
                  takes_all ? members.text : called("min", {truncated(value('C')), members}).text},
                 {names_.of(chain, "members"), members.text + " - " + taken},
                 {names_.of(chain, part), calls + " + " + taken}};
    go_on();

    Node& room = flow_.nodes[chain_node(chain)];
    if (std::ranges::contains(room.exits, calls + " > 0", &Exit::when))
        return;
    last_ = flow_.add_like(last(), "Unlinked");
    room.exits.push_back({.to = last_, .when = calls + " > 0"});
    last().set.set(names_.of(chain, part), calls + " - 1");
    known_.clear();
    go(target);
}

} // namespace takt::gpss
