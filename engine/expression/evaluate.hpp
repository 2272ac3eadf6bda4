#pragma once

#include "engine/expression/functions.hpp"
#include "engine/expression/lookup.hpp"
#include "engine/expression/syntax.hpp"

#include <boost/container/small_vector.hpp>

#include <cmath>

// Works terms out. A context supplies what they read and draw, and is a template argument so that this is inlined.
// All of these throw ExpressionError.
namespace takt::inline core {

/// What a context has. This one is for terms that neither read nor draw; others replace the parts that they need.
struct EmptyContext {
    static double read(Reading) { std::terminate(); }
    static Stream& stream() { std::terminate(); }
    static Index& turn(Index) { std::terminate(); }
    /// Calls `visit` with each member of the batch in hand as the entity.
    static void for_each_member(const auto& /*visit*/) { std::terminate(); }
};

[[noreturn]] void refuse_expression(const char* cause);
/// From a family whose arguments have yet to be checked.
double draw_checked(const Function& function, std::span<const double> arguments, Stream& stream);

template <class Context>
double evaluate_call(const Term& term, Context& context);

/// The result may be a text, but no other NaN.
template <class Context>
[[gnu::always_inline]] inline double evaluate(const Term& term, Context& context) {
    return term.op == Op::constant ? term.value
           : term.op == Op::read   ? context.read(term.reading)
                                   : evaluate_call(term, context);
}

template <class Context>
double evaluate_number(const Term& term, Context& context) {
    const double value = evaluate(term, context);
    if (std::isnan(value))
        refuse_expression("a text stands where a number is needed");
    return value;
}

inline double defined(double result) {
    if (std::isnan(result))
        refuse_expression("the result is not a number");
    return result;
}

template <class Context>
[[gnu::noinline]] double evaluate_draw(const Term& term, Context& context) {
    if (term.arguments.empty())
        return term.distribution().draw(context.stream());
    boost::container::small_vector<double, 8> values;
    for (const Term& argument : term.arguments)
        values.push_back(evaluate(argument, context));
    return draw_checked(*term.function, {values.data(), values.size()}, context.stream());
}

template <class Context>
[[gnu::noinline]] double evaluate_over_members(const Term& term, Context& context) {
    std::optional<double> result;
    context.for_each_member([&] {
        const double own = evaluate_number(term.arguments[0], context);
        result = result ? term.function->calculate(*result, own) : own;
    });
    return defined(*result);
}

template <class Context>
[[gnu::noinline]] double evaluate_lookup(const Term& term, Context& context) {
    const double key = evaluate(term.arguments[0], context);
    const double header = evaluate(term.arguments[1], context);
    const auto [value, drawn] = term.table->find(key, header, term.needs_number);
    if (!is_unset(value))
        return value;
    if (!drawn && term.arguments.size() < 3)
        term.table->refuse(key, header);
    return evaluate(drawn ? *drawn : term.arguments[2], context);
}

template <class Context>
double evaluate_call(const Term& term, Context& context) {
    const auto number = [&](std::size_t n) { return evaluate_number(term.arguments[n], context); };
    const auto truth = [](bool holds) { return holds ? 1.0 : 0.0; };
    switch (term.op) {
    case Op::constant:
    case Op::read: break;
    case Op::equal:
    case Op::unequal: {
        const double left = evaluate(term.arguments[0], context);
        return truth((key_of(left) == key_of(evaluate(term.arguments[1], context))) == (term.op == Op::equal));
    }
    case Op::logical_and: return truth(number(0) != 0 && number(1) != 0);
    case Op::logical_or: return truth(number(0) != 0 || number(1) != 0);
    case Op::logical_not: return truth(number(0) == 0);
    case Op::choose: return evaluate(term.arguments[number(0) != 0 ? 1 : 2], context);
    case Op::unary: return term.function->calculate(number(0), 0);
    case Op::fold: {
        double result = number(0);
        for (std::size_t n = 1; n < term.arguments.size(); ++n)
            result = term.function->calculate(result, number(n));
        return defined(result);
    }
    case Op::over_members: return evaluate_over_members(term, context);
    case Op::lookup: return evaluate_lookup(term, context);
    case Op::spread: {
        const double middle = number(0);
        const double reach = number(1);
        return defined(middle + reach * (2 * context.stream().uniform() - 1));
    }
    case Op::draw: {
        const double value = evaluate_draw(term, context);
        return is_text(value) ? value : defined(value);
    }
    case Op::sequence: {
        Index& turn = context.turn(term.turn);
        const Index mine = turn;
        turn = mine + 1 == term.arguments.size() ? 0 : mine + 1;
        return evaluate(term.arguments[mine], context);
    }
    case Op::sample: {
        const std::vector<double>& data = *term.data;
        return data[static_cast<std::size_t>(context.stream().uniform() * static_cast<double>(data.size()))];
    }
    }
    std::terminate();
}

/// A duration with a `normal` in it is drawn again as a whole while it is negative. This counts a field's draws, since
/// doing so often would raise its mean unnoticed.
class Redraws {
public:
    template <class Context>
    double duration(const Term& term, const Usage& usage, Context& context) {
        boost::container::small_vector<Index, 4> turns;
        for (const Index sequence : usage.turns)
            turns.push_back(context.turn(sequence));
        while (true) {
            ++draws_;
            try {
                if (const double value = evaluate_number(term, context); value >= 0)
                    return value;
                refuse_if_many();
            } catch (const ExpressionError&) {
                // The normal may be the argument of something that cannot take a negative one.
                if (are_many())
                    throw;
            }
            ++negative_;
            for (std::size_t n = 0; n < turns.size(); ++n)
                context.turn(usage.turns[n]) = turns[n];
        }
    }

private:
    /// With the one in hand.
    bool are_many() const { return negative_ + 1 >= 50 && (negative_ + 1) * 20 > draws_; }
    void refuse_if_many() const;

    std::int64_t draws_ = 0;
    std::int64_t negative_ = 0;
};

} // namespace takt::inline core
