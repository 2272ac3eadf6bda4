#include "engine/expression/functions.hpp"

#include "engine/expression/syntax.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace takt {
inline namespace core {
namespace {

constexpr std::size_t many = -1;
constexpr Range no_rule{unset, unset};

double divisor(double value) {
    if (value == 0)
        throw ExpressionError("it divides by zero");
    return value;
}

double power(double base, double exponent) {
    return std::pow(exponent < 0 ? divisor(base) : base, exponent);
}

/// It has the sign of the divisor, so that `(now - 6) % 24` is an hour of the day.
double remainder_of(double a, double b) {
    const double rest = std::fmod(a, divisor(b));
    return rest != 0 && (rest < 0) != (b < 0) ? rest + b : rest;
}

double within_domain(bool is_within, const char* function, double x) {
    if (!is_within)
        throw ExpressionError(fmt::format("{}({}) is not a number", function, x));
    return x;
}

/// For a calculation that is monotone in each of its numbers.
template <class Calculate>
Range at_corners(Range a, Range b) {
    const Calculate calculate;
    const std::array<double, 4> corners{
        static_cast<double>(calculate(a.low, b.low)), static_cast<double>(calculate(a.low, b.high)),
        static_cast<double>(calculate(a.high, b.low)), static_cast<double>(calculate(a.high, b.high))};
    const bool is_defined = std::ranges::none_of(corners, [](double x) { return std::isnan(x); });
    return is_defined ? Range{std::ranges::min(corners), std::ranges::max(corners)} : no_rule;
}

template <class Calculate>
constexpr Function monotone(Word word, Arity arity = {2}, Op op = Op::fold) {
    return {word, arity, op, [](double a, double b) { return static_cast<double>(Calculate()(a, b)); },
            at_corners<Calculate>};
}

template <class Calculate>
constexpr Function over_members(Word word) {
    return {word, {1}, Op::over_members, [](double a, double b) { return Calculate()(a, b); }};
}

constexpr Function draw(Word word, Arity arity, Family family) {
    return {.word = word, .arity = arity, .op = Op::draw, .purity = Purity::random, .family = family};
}

using Least = decltype([](double a, double b) { return std::min(a, b); });
using Greatest = decltype([](double a, double b) { return std::max(a, b); });
using Negation = decltype([](double a, double) { return -a; });

// clang-format off
constexpr Function all_functions[] = {
    {{"=="}, {2}, Op::equal},
    {{"!="}, {2}, Op::unequal},
    {{"and"}, {2}, Op::logical_and},
    {{"or"}, {2}, Op::logical_or},
    {{"not"}, {1}, Op::logical_not},
    monotone<std::less<>>({"<"}),
    monotone<std::less_equal<>>({"<="}),
    monotone<std::greater<>>({">"}),
    monotone<std::greater_equal<>>({">="}),
    monotone<std::plus<>>({"+"}),
    monotone<std::minus<>>({"-"}),
    monotone<Negation>({"-"}, {1}, Op::unary),
    monotone<std::multiplies<>>({"*"}),
    {{"/"}, {2}, Op::fold, [](double a, double b) { return a / divisor(b); },
     [](Range a, Range b) { return b.low > 0 ? at_corners<std::divides<>>(a, b) : no_rule; }, true},
    {{"%"}, {2}, Op::fold, remainder_of, nullptr, true},
    {{"^"}, {2}, Op::fold, power, nullptr, true},
    {.word = {"±"}, .arity = {2}, .op = Op::spread, .purity = Purity::random},

    {{"if", "if(condition, then, else)", "One of two values. Only the chosen one is worked out."}, {3}, Op::choose},
    monotone<Least>({"min", "min(a, b, ...)", "The least."}, {2, many}),
    monotone<Greatest>({"max", "max(a, b, ...)", "The greatest."}, {2, many}),
    {{"abs", "abs(x)", "Without its sign."}, {1}, Op::unary, [](double x, double) { return std::abs(x); }},
    {{"floor", "floor(x)", "Rounded down."}, {1}, Op::unary, [](double x, double) { return std::floor(x); }},
    {{"ceil", "ceil(x)", "Rounded up."}, {1}, Op::unary, [](double x, double) { return std::ceil(x); }},
    {{"round", "round(x)", "To the nearest whole number; halves go up."}, {1}, Op::unary,
     [](double x, double) { return std::floor(x + 0.5); }},
    {{"sqrt", "sqrt(x)", "The square root."}, {1}, Op::unary,
     [](double x, double) { return std::sqrt(within_domain(x >= 0, "sqrt", x)); }, nullptr, true},
    {{"ln", "ln(x)", "The natural logarithm."}, {1}, Op::unary,
     [](double x, double) { return std::log(within_domain(x > 0, "ln", x)); }, nullptr, true},
    over_members<std::plus<>>({"total", "total(x)", "The sum over the members of a batch."}),
    over_members<Greatest>({"largest", "largest(x)", "The greatest among the members of a batch."}),
    over_members<Least>({"smallest", "smallest(x)", "The least among the members of a batch."}),

    draw({"uniform", "uniform(min, max)", "Any value between the two, all equally likely."}, {2}, Family::uniform),
    draw({"exponential", "exponential(mean)", "The time between independent arrivals."}, {1}, Family::exponential),
    draw({"erlang", "erlang(mean, k)", "The sum of k exponential phases."}, {2}, Family::erlang),
    draw({"gamma", "gamma(mean, shape)", "Skewed to the right; less so with a larger shape."}, {2}, Family::gamma),
    draw({"lognormal", "lognormal(mean, sd)", "Skewed, as work times often are. Mean and sd are of the value itself."},
         {2}, Family::lognormal),
    draw({"normal", "normal(mean, sd)", "The bell curve. Below a third argument, it draws again. So does a negative duration."},
         {2, 3}, Family::normal),
    draw({"weibull", "weibull(scale, shape)", "Often the time to a failure."}, {2}, Family::weibull),
    draw({"triangular", "triangular(min, mode, max)", "From three estimates."}, {3}, Family::triangular),
    draw({"pert", "pert(min, mode, max)", "From three estimates, with more weight near the mode."}, {3}, Family::pert),
    draw({"beta", "beta(shape1, shape2)", "From 0 to 1, or between a third and a fourth argument."}, {2, 4, true}, Family::beta),
    draw({"loglogistic", "loglogistic(scale, shape)", "Skewed, with a long tail. The scale is its median."}, {2}, Family::loglogistic),
    draw({"binomial", "binomial(n, p)", "The successes in n tries, each with probability p."}, {2}, Family::binomial),
    draw({"geometric", "geometric(p)", "The failures before the first success: 0, 1, 2, ..."}, {1}, Family::geometric),
    draw({"poisson", "poisson(mean)", "A count of independent events."}, {1}, Family::poisson),
    draw({"integer", "integer(min, max)", "A whole number from min to max, all equally likely."}, {2}, Family::integer),
    draw({"chance", "chance(p)", "1 with probability p, else 0."}, {1}, Family::chance),
    draw({"discrete", "discrete(value, weight, ...)", "One of the values, by weight."}, {2, many, true}, Family::discrete),
    draw({"empirical", "empirical(value, cumulative, ...)", "Linear between points of a cumulative distribution."},
         {2, many, true}, Family::empirical),
    {.word = {"sequence", "sequence(v1, ...)", "The values in turn, then again."}, .arity = {1, many},
     .op = Op::sequence, .purity = Purity::in_turn},
    {.word = {"sample", "sample(\"file.csv\", \"column\")", "One of a column's numbers, at random."}, .arity = {2},
     .op = Op::sample, .purity = Purity::random},
};

constexpr Builtin all_builtins[] = {
    {{"id", "id", "The entity's number: 1, 2, ... in order of creation."}, Source::id},
    {{"type", "type", "The entity's type, as in type == \"Gear\"."}, Source::type},
    {{"priority", "priority", "The entity's priority. Higher goes first."}, Source::priority},
    {{"born", "born", "When the entity was created."}, Source::born},
    {{"family", "family", "The id of the original from which the entity was split."}, Source::family},
    {{"size", "size", "The members of a batch; 1 for any other entity."}, Source::size},
    {{"step_time", "step_time", "The time of the present step of the route."}, Source::step_time},
    {{"work_left", "work_left", "The time of this step of the route and all later ones."}, Source::work_left},
    {{"steps_left", "steps_left", "The steps of the route that are left, this one included."}, Source::steps_left},
    {.word = {"step_number", "step_number", "The position of the present step in the route, from 1."},
     .source = Source::step_number, .can_be_hidden = true},
    {{"last_type", "last_type", "In a setup: the type that the server was last set up for."}, Source::last_type},
    {.word = {"last_setup", "last_setup", "In a setup: the value of setup_by that the server was last set up for."},
     .source = Source::last_setup, .can_be_hidden = true},
    {.word = {"needs_setup", "needs_setup", "In a machine group's order: 0 if a free machine needs no setup, else 1."},
     .source = Source::needs_setup, .follows_state = true, .can_be_hidden = true},
    {.word = {"time_here", "time_here", "The time since the entity entered its block."}, .source = Source::time_here,
     .follows_clock = true, .can_be_hidden = true},
    {.word = {"now", "now", "The clock."}, .source = Source::now, .of_entity = false, .follows_clock = true},
    {.word = {"weekday", "weekday", "From 1 for Monday to 7 for Sunday."}, .source = Source::weekday,
     .of_entity = false, .follows_clock = true, .can_be_hidden = true},
    {.word = {"time_of_day", "time_of_day", "The time since midnight, as in time_of_day >= 8:30."},
     .source = Source::time_of_day, .of_entity = false, .follows_clock = true, .can_be_hidden = true},
    {.word = {"never", "never", "A duration that does not end."}, .of_entity = false},
};
// clang-format on

std::vector<Word> words_of_functions(bool pure) {
    std::vector<Word> words;
    for (const Function& function : all_functions)
        if (!function.word.usage.empty() && (function.purity == Purity::pure) == pure)
            words.push_back(function.word);
    return words;
}

} // namespace

std::span<const Function> functions() {
    return all_functions;
}

const Function* find_function(std::string_view name, std::size_t arguments) {
    const Function* found = nullptr;
    for (const Function& function : all_functions)
        if (function.word.name == name && (!found || function.arity.allows(arguments)))
            found = &function;
    return found;
}

std::span<const Builtin> builtins() {
    return all_builtins;
}

const Builtin* find_builtin(std::string_view name) {
    const auto* found = std::ranges::find(all_builtins, name, [](const Builtin& builtin) { return builtin.word.name; });
    return found == std::end(all_builtins) ? nullptr : found;
}

const Builtin* find_builtin(Source source) {
    const auto* found = std::ranges::find_if(all_builtins, [=](const Builtin& one) { return one.source == source; });
    return found == std::end(all_builtins) ? nullptr : found;
}

} // namespace core

std::span<const Word> function_words() {
    static const std::vector<Word> words = words_of_functions(true);
    return words;
}

std::span<const Word> draw_words() {
    static const std::vector<Word> words = words_of_functions(false);
    return words;
}

std::span<const Word> builtin_words() {
    static const std::vector<Word> words = [] {
        std::vector<Word> all(builtins().size());
        std::ranges::transform(builtins(), all.begin(), &Builtin::word);
        return all;
    }();
    return words;
}

} // namespace takt
