#include "engine/import/gpss/library.hpp"

#include "engine/import/gpss/refusal.hpp"

#include <map>
#include <numbers>

namespace takt::gpss {
namespace {

using Arguments = const std::vector<Formula>&;

struct Procedure {
    std::size_t arguments;
    Formula (*translate)(Arguments);
};

Formula e_to_the(const Formula& exponent) {
    Formula power = combine(std::numbers::e, "^", exponent);
    power.may_be_negative = false;
    return power;
}

Formula whole(Formula formula) {
    formula.is_whole = true;
    return formula;
}

Formula unsigned_one(Formula formula) {
    formula.may_be_negative = false;
    return formula;
}

Formula gamma_draw(const Formula& scale, const Formula& shape) {
    if (shape.draws)
        refuse("the shape of a distribution cannot be random");
    return drawn("gamma", {combine(scale, "*", shape), shape});
}

/// Of two gamma draws x and y, x / (x + y) has a beta distribution.
Formula beta_draw(Arguments a) {
    const Formula odds = combine(gamma_draw(1, a[4]), "/", gamma_draw(1, a[3]));
    return combine(a[1], "+", combine(combine(a[2], "-", a[1]), "/", combine(1, "+", odds)));
}

/// The failures before the first success.
Formula geometric_draw(Arguments a) {
    const Formula mean = combine(-1, "/", called("ln", {combine(1, "-", a[1])}));
    return truncated(unsigned_one(drawn("exponential", {mean})));
}

/// The first argument of a distribution is its stream, and in GPSS World the second is mostly its location.
const std::map<std::string_view, Procedure>& procedures() {
    // clang-format off
    static const std::map<std::string_view, Procedure> all{
        {"ABS", {1, [](Arguments a) { return unsigned_one(called("abs", a)); }}},
        {"EXP", {1, [](Arguments a) { return e_to_the(a[0]); }}},
        {"FIX", {1, [](Arguments a) { return truncated(a[0]); }}},
        {"INT", {1, [](Arguments a) { return truncated(a[0]); }}},
        {"LOG", {1, [](Arguments a) { return called("ln", a); }}},
        {"NEGATIVE", {1, [](Arguments a) { return negated(a[0]); }}},
        {"SQR", {1, [](Arguments a) { return called("sqrt", a); }}},
        {"SQRT", {1, [](Arguments a) { return called("sqrt", a); }}},
        {"BETA", {5, beta_draw}},
        {"DUNIFORM", {3, [](Arguments a) { return drawn_whole(a[1], a[2]); }}},
        {"EXPONENTIAL", {3, [](Arguments a) { return combine(a[1], "+", drawn("exponential", {a[2]})); }}},
        {"GAMMA", {4, [](Arguments a) { return combine(a[1], "+", gamma_draw(a[2], a[3])); }}},
        {"GEOMETRIC", {2, geometric_draw}},
        {"LOGNORMAL", {4, [](Arguments a) { return combine(a[1], "+", e_to_the(drawn("normal", {a[2], a[3]}))); }}},
        {"NORMAL", {3, [](Arguments a) { return drawn("normal", {a[1], a[2]}); }}},
        {"POISSON", {2, [](Arguments a) { return whole(drawn("poisson", {a[1]})); }}},
        {"TRIANGULAR", {4, [](Arguments a) { return drawn("triangular", {a[1], a[3], a[2]}); }}},
        {"UNIFORM", {3, [](Arguments a) { return drawn("uniform", {a[1], a[2]}); }}},
        {"WEIBULL", {4, [](Arguments a) { return combine(a[1], "+", drawn("weibull", {a[2], a[3]})); }}},
        {"RVEXPO", {2, [](Arguments a) { return drawn("exponential", {a[1]}); }}},
        {"RVNORM", {3, [](Arguments a) { return drawn("normal", {a[1], a[2]}); }}},
        {"RVTRI", {4, [](Arguments a) { return drawn("triangular", {a[1], a[2], a[3]}); }}}};
    // clang-format on
    return all;
}

} // namespace

Formula library_call(std::string_view procedure, const std::vector<Formula>& arguments) {
    const auto found = procedures().find(procedure);
    if (found == procedures().end())
        refuse("the procedure {} cannot be translated", procedure);
    if (arguments.size() != found->second.arguments)
        refuse("{} takes {} arguments, not {}", procedure, found->second.arguments, arguments.size());
    return found->second.translate(arguments);
}

} // namespace takt::gpss
