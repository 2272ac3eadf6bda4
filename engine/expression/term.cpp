#include "engine/expression/term.hpp"

#include "engine/expression/syntax.hpp"
#include "engine/expression/vocabulary.hpp"

#include <boost/container/small_vector.hpp>
#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace takt::inline core {
namespace {

void gather_usage(const Term& term, Usage& usage) {
    usage.draws |= term.op >= Op::spread;
    if (term.op == Op::read) {
        usage.readings.push_back(term.reading);
        (term.reading.of_entity()             ? usage.entity
         : term.reading.source == Source::now ? usage.clock
                                              : usage.state) = true;
    }
    for (const Term& argument : term.arguments)
        gather_usage(argument, usage);
}

double defined(double result) {
    if (std::isnan(result))
        throw ExpressionError("the result is not a number");
    return result;
}

double calculate(Op op, double a, double b) {
    switch (op) {
    case Op::less: return a < b ? 1 : 0;
    case Op::at_most: return a <= b ? 1 : 0;
    case Op::greater: return a > b ? 1 : 0;
    case Op::at_least: return a >= b ? 1 : 0;
    case Op::add: return a + b;
    case Op::subtract: return a - b;
    case Op::multiply: return a * b;
    case Op::power:
        if (a != 0 || b >= 0)
            return std::pow(a, b);
        break;
    default:
        if (b == 0)
            break;
        if (op == Op::divide)
            return a / b;
        // The remainder has the sign of the divisor, so that `(now - 6) % 24` is an hour of the day.
        const double rest = std::fmod(a, b);
        return rest != 0 && (rest < 0) != (b < 0) ? rest + b : rest;
    }
    throw ExpressionError("it divides by zero");
}

double apply_function(Op op, double x) {
    if ((op == Op::sqrt && x < 0) || (op == Op::ln && x <= 0))
        throw ExpressionError(fmt::format("{}({}) is not a number", op == Op::ln ? "ln" : "sqrt", x));
    switch (op) {
    case Op::abs: return std::abs(x);
    case Op::floor: return std::floor(x);
    case Op::ceil: return std::ceil(x);
    case Op::round: return std::floor(x + 0.5);
    case Op::sqrt: return std::sqrt(x);
    default: return std::log(x);
    }
}

double draw_term(const Term& term, Context& context) {
    if (term.arguments.empty())
        return Distribution{term.family, term.constants}.draw(context.stream());
    boost::container::small_vector<double, 8> values;
    for (const Term& argument : term.arguments)
        values.push_back(evaluate(argument, context));
    const Distribution distribution{term.family, {values.data(), values.size()}};
    if (const char* fault = distribution.fault())
        throw ExpressionError(fmt::format("{}({}): {}", draw_words()[static_cast<std::size_t>(term.family)].name,
                                          fmt::join(values, ", "), fault));
    return distribution.draw(context.stream());
}

} // namespace

bool Usage::reads(Source source) const {
    return std::ranges::find(readings, source, &Reading::source) != readings.end();
}

Usage usage_of(const Term& term) {
    Usage usage;
    gather_usage(term, usage);
    return usage;
}

double evaluate_number(const Term& term, Context& context) {
    const double value = term.op == Op::constant ? term.value : evaluate(term, context);
    if (std::isnan(value))
        throw ExpressionError("a text stands where a number is needed");
    return value;
}

double evaluate(const Term& term, Context& context) {
    const auto number = [&](std::size_t n) { return evaluate_number(term.arguments[n], context); };
    const auto truth = [](bool holds) { return holds ? 1.0 : 0.0; };
    switch (term.op) {
    case Op::constant: return term.value;
    case Op::read: return context.read(term.reading);
    case Op::equal:
    case Op::unequal: {
        const double left = evaluate(term.arguments[0], context);
        return truth((key_of(left) == key_of(evaluate(term.arguments[1], context))) == (term.op == Op::equal));
    }
    case Op::negate: return -number(0);
    case Op::logical_not: return truth(number(0) == 0);
    case Op::logical_and: return truth(number(0) != 0 && number(1) != 0);
    case Op::logical_or: return truth(number(0) != 0 || number(1) != 0);
    case Op::choose: return evaluate(term.arguments[number(0) != 0 ? 1 : 2], context);
    case Op::min:
    case Op::max: {
        double best = number(0);
        for (std::size_t n = 1; n < term.arguments.size(); ++n)
            best = term.op == Op::min ? std::min(best, number(n)) : std::max(best, number(n));
        return best;
    }
    case Op::abs:
    case Op::floor:
    case Op::ceil:
    case Op::round:
    case Op::sqrt:
    case Op::ln: return apply_function(term.op, number(0));
    case Op::spread: {
        const double middle = number(0);
        const double reach = number(1);
        return defined(middle + reach * (2 * context.stream().uniform() - 1));
    }
    case Op::draw: {
        const double value = draw_term(term, context);
        return is_text(value) ? value : defined(value);
    }
    case Op::sequence: {
        Index& turn = context.turn(term.turn);
        const Index mine = turn;
        turn = mine + 1 == term.arguments.size() ? 0 : mine + 1;
        return evaluate(term.arguments[mine], context);
    }
    case Op::sample:
        return (
            *term.data)[static_cast<std::size_t>(context.stream().uniform() * static_cast<double>(term.data->size()))];
    default: {
        const double left = number(0);
        return defined(calculate(term.op, left, number(1)));
    }
    }
}

} // namespace takt::inline core
