// Interval arithmetic.
#include "engine/expression/range.hpp"

#include "engine/expression/functions.hpp"

#include <algorithm>
#include <cmath>

namespace takt::inline core {
namespace {

using Bounds = std::optional<Range>;

bool allows(Range range, bool truth) {
    return truth ? range.low != 0 || range.high != 0 : range.low <= 0 && range.high >= 0;
}

Range truths(bool may_be_false, bool may_be_true) {
    return {may_be_false ? 0.0 : 1.0, may_be_true ? 1.0 : 0.0};
}

Range hull(Range a, Range b) {
    return {std::min(a.low, b.low), std::max(a.high, b.high)};
}

class RangeFinder {
public:
    /// Without `known`, a part that has no rule leaves the whole without bounds. With it, that part can be anything.
    explicit RangeFinder(const KnownRanges* known) : known_(known) {}

    Bounds of(const Term& term) const {
        Bounds range = known_ ? (*known_)(term) : std::nullopt;
        if (!range)
            range = by_rule(term);
        if (range && !std::isnan(range->low))
            return range;
        return known_ ? Bounds(Range()) : std::nullopt;
    }

private:
    Bounds by_rule(const Term& term) const {
        const std::span<const Term> parts = term.arguments;
        switch (term.op) {
        case Op::constant: return Range{term.value, term.value};
        case Op::sample: return Range{std::ranges::min(*term.data), std::ranges::max(*term.data)};
        case Op::draw: return parts.empty() ? Bounds(term.distribution().range()) : std::nullopt;
        case Op::sequence: return folded(parts, hull);
        case Op::choose:
            if (const Bounds choice = known_ ? of(parts[0]) : std::nullopt; choice && !allows(*choice, false))
                return of(parts[1]);
            else if (choice && !allows(*choice, true))
                return of(parts[2]);
            return folded(parts.subspan(1), hull);
        case Op::unary: {
            const Bounds only = term.function->range ? of(parts[0]) : std::nullopt;
            return only ? Bounds(term.function->range(*only, *only)) : std::nullopt;
        }
        case Op::fold: return term.function->range ? folded(parts, term.function->range) : std::nullopt;
        case Op::equal:
        case Op::unequal:
        case Op::logical_and:
        case Op::logical_or:
        case Op::logical_not: return known_ ? Bounds(of_logic(term)) : std::nullopt;
        case Op::read:
        case Op::lookup:
        case Op::over_members:
        case Op::spread: break;
        }
        return std::nullopt;
    }

    Bounds folded(std::span<const Term> parts, Range (*combine)(Range, Range)) const {
        Bounds all = of(parts[0]);
        for (const Term& part : parts.subspan(1)) {
            const Bounds next = all && !std::isnan(all->low) ? of(part) : std::nullopt;
            all = next ? Bounds(combine(*all, *next)) : std::nullopt;
        }
        return all;
    }

    Range of_logic(const Term& term) const {
        const Range a = *of(term.arguments[0]);
        if (term.op == Op::logical_not)
            return truths(allows(a, true), allows(a, false));
        const Range b = *of(term.arguments[1]);
        if (term.op == Op::logical_and)
            return truths(allows(a, false) || allows(b, false), allows(a, true) && allows(b, true));
        if (term.op == Op::logical_or)
            return truths(allows(a, false) && allows(b, false), allows(a, true) || allows(b, true));
        const bool may_equal = a.low <= b.high && b.low <= a.high;
        const bool may_differ = a.low != b.high || a.high != b.low;
        return term.op == Op::equal ? truths(may_differ, may_equal) : truths(may_equal, may_differ);
    }

    const KnownRanges* known_;
};

} // namespace

std::optional<Range> range_of(const Term& term) {
    return RangeFinder(nullptr).of(term);
}

Range outer_range(const Term& term, const KnownRanges& known) {
    return *RangeFinder(&known).of(term);
}

bool may_be(bool truth, const Term& condition, const KnownRanges& known) {
    return allows(outer_range(condition, known), truth);
}

} // namespace takt::inline core
