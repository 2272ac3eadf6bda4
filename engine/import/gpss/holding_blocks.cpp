// The blocks of facilities, storages and queues. They only say what is done to which; later passes choose the means.
#include "engine/import/gpss/refusal.hpp"
#include "engine/import/gpss/unfolder.hpp"

namespace takt::gpss {

Node& Unfolder::handle(Node::Role role, const Subject& subject) {
    const Formula units = subject.of_class == Class::facility ? Formula(1) : truncated(value('B', 1));
    if (units.draws)
        refuse("the number of units cannot be random. ASSIGN it to a parameter first.");
    if (subject.of_class == Class::storage)
        translator_.stated_capacity(subject);
    Node& node = add();
    node.role = role;
    node.subject = subject;
    node.units = units.within(Binding::product);
    node.title += ' ' + names_.title(subject);
    return node;
}

void Unfolder::take() {
    const Subject taken = subject(block_->operation == "ENTER" ? Class::storage : Class::facility);
    Node& wait = add(BlockKind::queue);
    wait.role = Node::Role::waits;
    wait.title = "Wait for " + names_.title(taken);
    wait.label.clear();
    wait.lines.clear();
    Node& node = handle(Node::Role::takes, taken);
    if (block_->operation == "PREEMPT")
        note_preemption(node);
    if (program_.is_gpss_h && number_ > 0 && program_.blocks[number_ - 1].operation == "GENERATE")
        flow_.warn(block_->line,
                   "GPSS/H holds back the next arrival while one cannot leave its GENERATE. Here arrivals "
                   "go on and wait, as in GPSS World");
    count_entry();
    go_on();
}

void Unfolder::note_preemption(Node& node) {
    const Statement& block = *block_;
    if ((!block['B'].empty() && block['B'] != "PR") || (!block['E'].empty() && block['E'] != "RE"))
        refuse("operand B of PREEMPT can only be PR, and operand E only RE");
    if (!block['E'].empty() && block['C'].empty())
        refuse("with RE, PREEMPT needs a block for its victim to go to");
    require_same_manner(node.subject, "CDE");
    node.claim = block['B'].empty() ? Node::Claim::interrupt : Node::Claim::by_priority;
    flow_.order_matters.insert(block.line);
    Displacement& displacement = flow_.displacements[node.subject];
    displacement.gives_up_claim = !block['E'].empty();
    if (!block['D'].empty())
        displacement.left_in = names_.of(subject(Class::parameter, 'D'));
    if (!block['C'].empty() && !displacement.to) {
        // Nothing is known of the victim. The node that it comes to is found by way of an exit, which checks it.
        const Known own = std::exchange(known_, {});
        go(destination('C'));
        displacement.to = std::exchange(node.exits, {}).front().to;
        known_ = own;
    }
}

void Unfolder::give() {
    handle(Node::Role::gives, subject(block_->operation == "LEAVE" ? Class::storage : Class::facility));
    go_on();
}

void Unfolder::queue() {
    const Subject queue = subject(Class::queue);
    const bool joins = block_->operation == "QUEUE";
    handle(joins ? Node::Role::joins : Node::Role::departs, queue).title =
        (joins ? "Join " : "Depart ") + names_.title(queue);
    go_on();
}

void Unfolder::set_availability() {
    const Subject whose = subject(block_->operation.starts_with('F') ? Class::facility : Class::storage);
    const bool is_available = !block_->operation.contains("UN");
    if (block_->operation == "FUNAVAIL") {
        if (!(*block_)['B'].empty() && (*block_)['B'] != "CO")
            refuse("operand B of FUNAVAIL can only be CO");
        require_same_manner(whose, "B");
        if ((*block_)['B'].empty())
            flow_.suspended.insert(whose);
    }
    translator_.counted.insert(whose);
    names_.variable(whose, "available", "1");
    Node& node = add();
    node.title = (is_available ? "Open " : "Close ") + names_.title(whose);
    node.set.set(names_.of(whose, "available"), is_available ? 1 : 0);
    go_on();
}

} // namespace takt::gpss
