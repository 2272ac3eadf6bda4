// The blocks that create, delay, direct and end entities.
#include "engine/import/gpss/refusal.hpp"
#include "engine/import/gpss/unfolder.hpp"

#include <algorithm>
#include <ranges>

namespace takt::gpss {

Formula Unfolder::time_with_modifier() {
    const bool multiplies = !(*block_)['B'].empty() && parse_operand((*block_)['B']).is_attribute("FN");
    return combine(value('A', 0), multiplies ? "*" : "±", value('B', 0));
}

void Unfolder::generate() {
    const Formula interval = time_with_modifier();
    Node& node = add(BlockKind::generator);
    node.title = "Arrivals";
    node.fields.set("interval", interval.text);
    if (!(*block_)['C'].empty())
        node.fields.set("start", value('C').text);
    if (const Formula limit = value('D', 0); !limit.is(0))
        node.fields.set("count", truncated(limit).text);
    else if (interval.is(0))
        refuse("with no time between arrivals, GENERATE needs a limit as its operand D");
    if (const Formula priority = value('E', 0); !priority.is(0))
        node.set.set("priority", priority.text);
    node.is_clockwork = interval.value() && value('C', 0).value() && value('D', 0).value();

    const Needs& needs = survey_.needs[number_ + 1];
    for (const Subject& parameter : needs.read) {
        if (parameter.of_class == Class::parameter) {
            node.set.set(names_.of(parameter), 0);
            known_[parameter] = 0;
        }
    }
    if (translator_.has_marks())
        node.set.set(names_.of(mark_time), "now");
    if (!interval.draws || interval.is_whole)
        flow_.tying_lines.insert(block_->line);
    count_entry();
    go_on();
}

void Unfolder::advance() {
    const Formula time = time_with_modifier();
    const bool is_counted = survey_.contents_read.contains(block_->label);
    if (is_counted)
        count("inside", "+");
    Node& node = add();
    if (!time.is(0))
        node.fields.set("time", time.text);
    node.time_reads_state = time.reads_state;
    std::erase_if(known_, [](const auto& one) { return one.first.of_class == Class::savevalue; });
    if (is_counted)
        count("inside", "-");
    go_on();
}

void Unfolder::terminate() {
    const double terminations = (*block_)['A'].empty() ? 0 : whole_number('A', 0);
    Node& node = add(BlockKind::sink);
    node.title = "Out";
    node.terminations = terminations;
}

void Unfolder::transfer() {
    const std::string_view mode = (*block_)['A'];
    if (is_fraction(mode))
        return transfer_by_chance();
    if (mode == "SIM")
        refuse("TRANSFER SIM cannot be translated. Test all the conditions in one TEST.");
    if (mode == "BOTH")
        return transfer_among({destination('B'), destination('C')});
    if (mode == "ALL" || mode == "PICK") {
        const std::size_t first = destination('B'), end = (*block_)['C'].empty() ? first : destination('C');
        const auto step = static_cast<std::size_t>((*block_)['D'].empty() ? 1 : whole_number('D', 1));
        if (end < first || (end - first) % step != 0)
            refuse("steps of {} from the first block do not lead to the last", step);
        return transfer_among(std::views::iota(first, end + 1) | std::views::stride(step) |
                              std::ranges::to<std::vector>());
    }
    if (mode == "SBR") {
        const auto here = static_cast<double>(number_ + 1);
        const Subject back = subject(Class::parameter, 'C');
        set(back, here);
        return go_knowing(destination('B'), back, here);
    }
    if (mode.empty() && (*block_)['B'].empty())
        refuse("TRANSFER needs a block to go to");
    if (mode.empty())
        return jump(place((*block_)['B']));
    const Subject holder = subject(mode == "FN" ? Class::function : Class::parameter, 'B');
    // An offset may be written as the label from which it counts.
    jump(combine(translator_.attribute(mode, holder, known_), "+", value('C', 0)));
}

void Unfolder::transfer_by_chance() {
    const std::string_view written = (*block_)['A'];
    Formula share = translator_.formula(fraction_in(written), known_);
    if (share.draws)
        refuse("the share of a TRANSFER cannot be random. ASSIGN it to a parameter first.");
    // From 1 on, a share counts in thousandths.
    const Formula thousandths = combine(share, "/", 1000);
    share = fraction_in(written) != written ? thousandths : choice(combine(share, "<", 1), share, thousandths);
    if (share.value() > 1 || share.value().value_or(0) < 0)
        refuse("{} is no share from 0 to 1", written);
    if ((*block_)['B'].empty() && (*block_)['C'].empty())
        refuse("TRANSFER needs a block to go to");
    if ((*block_)['C'].empty())
        flow_.warn(block_->line,
                   fmt::format("as in GPSS, the share {0} goes on to the next block, and the rest to {1}. "
                               "For the reverse, write {0},,{1}",
                               written, names_.spelling((*block_)['B'])));
    add().exits_read_state = share.reads_state;
    if (share.is(0) || share.is(1))
        return go(destination(share.is(0) ? 'B' : 'C'));
    for (const auto& [letter, part] : {std::pair('B', combine(1, "-", share)), std::pair('C', share)}) {
        const auto number = part.reads_parameter ? std::nullopt : part.value();
        go(destination(letter), {.weight = number ? number_text(100 * *number) : part.text});
    }
}

void Unfolder::transfer_among(const std::vector<std::size_t>& blocks) {
    const bool is_random = (*block_)['A'] == "PICK";
    Node& node = add(is_random ? BlockKind::delay : BlockKind::queue);
    if (!is_random) {
        node.role = Node::Role::chooses;
        flow_.order_matters.insert(block_->line);
    }
    for (const std::size_t block : blocks)
        go(block, {.weight = is_random ? "1" : ""});
}

void Unfolder::jump(const Formula& place) {
    if (place.values.empty())
        refuse("where this leads cannot be told before the run");
    Node& node = add();
    if (const auto only = place.value())
        return go(block_at(*only));
    for (const auto& [number, share] : place.shares)
        go(block_at(number), {.weight = number_text(100 * share)});
    if (!place.shares.empty())
        return;
    const Subject way = helper("way");
    node.set.set(names_.of(way), place.text);
    for (const double number : place.values)
        go(block_at(number), {.when = combine(Formula(names_.attribute(way)), "==", number).text});
}

void Unfolder::test() {
    const std::string_view comparison = comparison_for(block_->condition);
    if (comparison.empty())
        refuse("TEST needs one of E, NE, L, LE, G and GE");
    decide(combine(value('A'), comparison, value('B')), 'C');
}

void Unfolder::gate() {
    const std::string_view tested = attribute_tested_by(block_->condition);
    if (tested.empty())
        refuse("GATE {} cannot be translated", block_->condition);
    const Subject whose = subject(Translator::class_read_by(tested).value_or(Class::facility));
    const std::size_t own = last_;
    decide(translator_.attribute(tested, whose), 'B');
    if (tested == "FNU" || tested == "SNF")
        flow_.nodes[own].subject = whose;
}

void Unfolder::decide(Formula condition, char otherwise) {
    const bool waits = (*block_)[otherwise].empty();
    if (condition.reads_state)
        flow_.order_matters.insert(block_->line);
    if (waits && condition.draws)
        refuse("an entity cannot wait for a random condition. ASSIGN the draw to a parameter first.");
    // A study may change a parameter, but not the blocks that were made for the known values.
    if (const auto holds = condition.value(); holds && (!condition.reads_parameter || !known_.empty())) {
        if (waits && *holds == 0)
            refuse("the condition never holds, so entities would wait here for ever");
        add();
        count_entry();
        return go(*holds != 0 ? number_ + 1 : destination(otherwise));
    }
    if (!waits)
        count_entry();
    Node& node = add(waits ? BlockKind::queue : BlockKind::delay);
    // A link is read again while its entity lets others go first, who may count on meanwhile. For a level that is
    // welcome, since they settle into their facilities.
    if (condition.draws || (!waits && condition.reads_variable && !reads_level(condition.text))) {
        node.set.set(names_.of(helper("passed")), condition.text);
        condition = Formula(names_.attribute(helper("passed")));
    }
    node.exits_read_state = condition.reads_state;
    if (!waits) {
        go(number_ + 1, {.when = condition.text});
        return go(destination(otherwise));
    }
    node.role = Node::Role::waits;
    node.exits = {{.when = condition.text}};
    add();
    count_entry();
    go_on();
}

void Unfolder::loop() {
    const Subject counter = subject(Class::parameter);
    const Formula left = combine(translator_.attribute("P", counter, known_), "-", 1);
    if ((*block_)['B'].empty())
        refuse("LOOP needs a block to go back to");
    set(counter, left);
    if (const auto certain = left.value())
        return go_knowing(*certain > 0 ? destination('B') : number_ + 1, counter, left);
    go(destination('B'), {.when = names_.attribute(counter) + " > 0"});
    go_on();
}

void Unfolder::buffer() {
    flow_.order_matters.insert(block_->line);
    flow_.tying_lines.insert(block_->line);
    add();
    go_on();
}

} // namespace takt::gpss
