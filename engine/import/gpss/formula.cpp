#include "engine/import/gpss/formula.hpp"

#include "engine/data/cells.hpp"
#include "engine/import/gpss/refusal.hpp"
#include "engine/model/limits.hpp"

#include <algorithm>
#include <cmath>
#include <map>

namespace takt::gpss {
namespace {

/// RN1 has so many.
constexpr std::size_t most_values = 1000;

struct Operator {
    Binding binding;
    double (*calculate)(double, double);
};

template <class Calculate>
constexpr Operator operator_of(Binding binding) {
    return {binding, [](double a, double b) { return static_cast<double>(Calculate()(a, b)); }};
}

const Operator& operator_named(std::string_view symbol) {
    using enum Binding;
    static const std::map<std::string_view, Operator> all{
        {"or", {either, [](double a, double b) { return a != 0 || b != 0 ? 1.0 : 0.0; }}},
        {"and", {both, [](double a, double b) { return a != 0 && b != 0 ? 1.0 : 0.0; }}},
        {"==", operator_of<std::equal_to<>>(comparison)},
        {"!=", operator_of<std::not_equal_to<>>(comparison)},
        {"<", operator_of<std::less<>>(comparison)},
        {"<=", operator_of<std::less_equal<>>(comparison)},
        {">", operator_of<std::greater<>>(comparison)},
        {">=", operator_of<std::greater_equal<>>(comparison)},
        {"±", {spread, nullptr}},
        {"+", operator_of<std::plus<>>(sum)},
        {"-", operator_of<std::minus<>>(sum)},
        {"*", operator_of<std::multiplies<>>(product)},
        {"/", operator_of<std::divides<>>(product)},
        {"%", {product, [](double a, double b) { return std::fmod(a, b); }}},
        {"^", {power, [](double a, double b) { return std::pow(a, b); }}}};
    return all.at(symbol);
}

Formula finished(Formula formula) {
    if (std::ssize(formula.text) > limits::gpss_formula_bytes)
        refuse("with its variables and functions written out, the expression is longer than {} bytes",
               limits::gpss_formula_bytes);
    if (const auto value = formula.value(); value && !formula.reads_parameter)
        return *value;
    return formula;
}

Formula with_each_value(Formula result, const Formula& of, double (*calculate)(double)) {
    std::vector<double> values = of.values;
    std::ranges::transform(values, values.begin(), calculate);
    result.set_values(std::move(values));
    return finished(std::move(result));
}

void refuse_if_drawn(const Formula& formula) {
    if (formula.draws)
        refuse("a random value that may be negative cannot be cut to a whole number or have its remainder taken. "
               "ASSIGN it to a parameter first.");
}

Formula operation(const Formula& left, std::string_view symbol, const Formula& right) {
    const auto [binding, calculate] = operator_named(symbol);
    const auto tighter = static_cast<Binding>(static_cast<int>(binding) + 1);
    const bool chains = binding != Binding::comparison && binding != Binding::spread && binding != Binding::power;
    // `10 + 2 ± 1` means the same either way, but would be misread.
    const auto side = [&](const Formula& one, Binding least) {
        return one.within(binding == Binding::spread ? Binding::product : least);
    };
    Formula result(fmt::format("{} {} {}", side(left, chains ? binding : tighter), symbol, side(right, tighter)));
    result.binding = binding;
    result.include(left);
    result.include(right);
    result.draws |= !calculate;
    const bool is_truth = binding <= Binding::comparison;
    result.is_whole = is_truth || (left.is_whole && right.is_whole && calculate && symbol != "/" && symbol != "^");
    result.may_be_negative = !is_truth && (result.may_be_negative || symbol == "-");
    if (calculate && left.values.size() * right.values.size() <= most_values) {
        std::vector<double> values;
        for (const double a : left.values)
            for (const double b : right.values)
                values.push_back(calculate(a, b));
        result.set_values(std::move(values));
    }
    return finished(std::move(result));
}

} // namespace

Formula::Formula(double number)
    : text(fmt::to_string(number + 0.0)), binding(number < 0 ? Binding::sign : Binding::atom), values{number},
      is_whole(number == std::trunc(number)), may_be_negative(number < 0) {}

std::optional<double> Formula::value() const {
    return values.size() == 1 ? std::optional(values[0]) : std::nullopt;
}

std::string Formula::within(Binding least) const {
    return binding < least ? '(' + text + ')' : text;
}

void Formula::include(const Formula& part) {
    draws |= part.draws;
    reads_state |= part.reads_state;
    reads_variable |= part.reads_variable;
    reads_parameter |= part.reads_parameter;
    may_be_negative |= part.may_be_negative;
}

void Formula::set_values(std::vector<double> possible) {
    values.clear();
    if (possible.empty() || !std::ranges::all_of(possible, [](double one) { return std::isfinite(one); }))
        return;
    std::ranges::sort(possible);
    possible.erase(std::ranges::unique(possible).begin(), possible.end());
    may_be_negative = possible.front() < 0;
    if (possible.size() <= most_values)
        values = std::move(possible);
}

std::string number_text(double number) {
    return fmt::format("{:.12g}", number + 0.0);
}

Formula formula_of(const std::string& text) {
    if (const auto number = parse_number(text, '.'))
        return *number;
    Formula formula(text);
    formula.binding = text.contains(' ') ? Binding::sum : Binding::atom;
    return formula;
}

Formula combine(const Formula& left, std::string_view symbol, const Formula& right) {
    if (symbol == "\\")
        return truncated(combine(truncated(left), "/", truncated(right)));
    const bool adds = symbol == "+", multiplies = symbol == "*";
    if ((right.is(0) && (adds || symbol == "-" || symbol == "±")) || (right.is(1) && (multiplies || symbol == "/")))
        return left;
    if ((left.is(0) && adds) || (left.is(1) && multiplies))
        return right;
    // A remainder has the sign of the dividend in GPSS, and of the divisor in Takt.
    if (symbol == "%" && left.may_be_negative && !left.value()) {
        refuse_if_drawn(left);
        return choice(combine(left, "<", 0), negated(operation(negated(left), "%", right)),
                      operation(left, "%", right));
    }
    return operation(left, symbol, right);
}

Formula negated(const Formula& formula) {
    Formula result('-' + formula.within(Binding::power));
    result.binding = Binding::sign;
    result.include(formula);
    result.is_whole = formula.is_whole;
    result.may_be_negative = true;
    return with_each_value(result, formula, [](double x) { return -x; });
}

Formula truncated(const Formula& formula) {
    if (formula.is_whole)
        return formula;
    Formula result = called("floor", {formula});
    if (formula.may_be_negative) {
        refuse_if_drawn(formula);
        result = choice(combine(formula, "<", 0), called("ceil", {formula}), result);
    }
    result.is_whole = true;
    return with_each_value(result, formula, [](double x) { return std::trunc(x); });
}

Formula choice(const Formula& condition, const Formula& then, const Formula& otherwise) {
    if (condition.is(0) || condition.is(1))
        return condition.is(1) ? then : otherwise;
    Formula result = called("if", {condition, then, otherwise});
    result.is_whole = then.is_whole && otherwise.is_whole;
    if (const auto holds = condition.value()) {
        result.values = *holds != 0 ? then.values : otherwise.values;
    } else if (!then.values.empty() && !otherwise.values.empty()) {
        std::vector<double> values = then.values;
        values.append_range(otherwise.values);
        result.set_values(std::move(values));
    }
    return finished(std::move(result));
}

Formula called(std::string_view function, const std::vector<Formula>& arguments) {
    Formula result(fmt::format("{}(", function));
    for (const Formula& argument : arguments) {
        result.text += argument.text + (&argument == &arguments.back() ? ")" : ", ");
        result.include(argument);
    }
    return finished(std::move(result));
}

Formula drawn(std::string_view distribution, const std::vector<Formula>& arguments) {
    Formula result = called(distribution, arguments);
    result.draws = true;
    result.may_be_negative |= distribution == "normal";
    return result;
}

Formula drawn_whole(const Formula& low, const Formula& high) {
    Formula result = drawn("integer", {low, high});
    result.is_whole = true;
    const auto first = low.value(), last = high.value();
    if (first && last && *last - *first < most_values)
        for (std::size_t n = 0; static_cast<double>(n) <= *last - *first; ++n)
            result.values.push_back(*first + static_cast<double>(n));
    return result;
}

} // namespace takt::gpss
