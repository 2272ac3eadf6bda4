#include "engine/expression/term.hpp"

#include "engine/expression/functions.hpp"
#include "engine/expression/lookup.hpp"

#include <algorithm>

namespace takt::inline core {
namespace {

void add_reading(Usage& usage, Reading reading) {
    usage.readings.push_back(reading);
    const Builtin* builtin = find_builtin(reading.source);
    usage.entity |=
        builtin ? builtin->of_entity : reading.source == Source::attribute || reading.source == Source::own_stock;
    usage.clock |= builtin && builtin->follows_clock;
    usage.state |= builtin ? builtin->follows_state : reading.source != Source::attribute;
}

void gather_usage(const Term& term, Usage& usage) {
    if (term.op == Op::read)
        add_reading(usage, term.reading);
    if (term.op == Op::over_members)
        add_reading(usage, {Source::size});
    if (term.op == Op::sequence)
        usage.turns.push_back(term.turn);
    if (term.op == Op::lookup) {
        usage.may_fail = true;
        for (const LookupTable::Cells& cells : term.table->columns_for(term.arguments[1]))
            for (const Term& cell : cells.drawn)
                gather_usage(cell, usage);
    }
    if (const Function* function = term.function) {
        usage.draws |= function->purity != Purity::pure;
        usage.is_random |= function->purity == Purity::random;
        usage.may_fail |= function->may_fail || (term.op == Op::draw && !term.arguments.empty());
        usage.has_open_normal |= term.op == Op::draw && function->family == Family::normal &&
                                 term.arguments.size() + term.constants.size() == 2;
    }
    for (const Term& argument : term.arguments)
        gather_usage(argument, usage);
}

} // namespace

Distribution Term::distribution() const {
    return {function->family, constants};
}

bool Usage::reads(Source source) const {
    return std::ranges::find(readings, source, &Reading::source) != readings.end();
}

Usage usage_of(const Term& term) {
    Usage usage;
    gather_usage(term, usage);
    return usage;
}

} // namespace takt::inline core
