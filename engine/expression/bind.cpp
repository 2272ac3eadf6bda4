#include "engine/expression/bind.hpp"

#include "engine/expression/spelling.hpp"
#include "engine/expression/vocabulary.hpp"

#include <boost/algorithm/string/predicate.hpp>
#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>

namespace takt::inline core {
namespace {

bool is_constant(const Term& term) {
    return term.op == Op::constant;
}

/// For terms that neither read nor draw.
class NoContext final : public Context {
    double read(Reading) override { std::terminate(); }
    Stream& stream() override { std::terminate(); }
    Index& turn(Index) override { std::terminate(); }
};

/// Whether the term gives argument `n` as it is, so that it may be a text.
bool passes_on(const Term& term, std::size_t n) {
    return term.op == Op::sequence || (term.op == Op::choose && n > 0) ||
           (term.op == Op::draw && term.family == Family::discrete && n % 2 == 0);
}

/// Whether argument `n` of a draw is measured in the same unit as its result.
bool has_unit_of_result(const Term& term, std::size_t n) {
    if (term.op != Op::draw)
        return term.op == Op::spread || term.op == Op::sequence;
    switch (term.family) {
    case Family::erlang:
    case Family::gamma:
    case Family::weibull: return n == 0;
    case Family::discrete:
    case Family::empirical: return n % 2 == 0;
    default: return true;
    }
}

enum class Yield { number, text, either };

Yield yield_of(const Term& term) {
    if (is_constant(term))
        return is_text(term.value) ? Yield::text : Yield::number;
    if (term.op == Op::read) {
        const Source source = term.reading.source;
        return source == Source::attribute                             ? Yield::either
               : source == Source::type || source == Source::last_type ? Yield::text
                                                                       : Yield::number;
    }
    std::optional<Yield> common;
    for (std::size_t n = 0; n < term.arguments.size(); ++n) {
        if (passes_on(term, n)) {
            const Yield own = yield_of(term.arguments[n]);
            common = common.value_or(own) == own ? own : Yield::either;
        }
    }
    return common.value_or(Yield::number);
}

class Binder {
public:
    Binder(Scope& scope, TimeUnit unit) : scope_(scope), unit_(unit) {}

    Term resolve(const Syntax& syntax) {
        switch (syntax.form) {
        case Syntax::Form::number: return {.value = convert(syntax.number, syntax.unit.value_or(unit_), unit_)};
        case Syntax::Form::text: return {.value = text_value(scope_.text(syntax.word))};
        case Syntax::Form::name: return scope_.name(syntax);
        default: return resolve_call(syntax);
        }
    }

    void need_number(const Term& term) {
        if (yield_of(term) == Yield::text)
            throw ExpressionError("a text stands where a number is needed");
        if (term.op == Op::read)
            scope_.calculates_with(term.reading);
        for (std::size_t n = 0; n < term.arguments.size(); ++n)
            if (passes_on(term, n))
                need_number(term.arguments[n]);
    }

private:
    Term resolve_call(const Syntax& call) {
        Term term = operation(call);
        if (term.op == Op::sample)
            return term;
        for (const Syntax& argument : call.arguments)
            term.arguments.push_back(resolve(argument));
        reconcile_units(call, term);
        if (term.op == Op::equal || term.op == Op::unequal) {
            for (const int side : {0, 1})
                if (yield_of(term.arguments[side]) == Yield::number)
                    need_number(term.arguments[1 - side]);
            return term;
        }
        for (std::size_t n = 0; n < term.arguments.size(); ++n)
            if (!passes_on(term, n))
                need_number(term.arguments[n]);
        return term;
    }

    /// The term for a call, as yet without arguments.
    Term operation(const Syntax& call) {
        static const std::map<std::string_view, Op> operators{
            {"==", Op::equal},   {"!=", Op::unequal},      {"<", Op::less},          {"<=", Op::at_most},
            {">", Op::greater},  {">=", Op::at_least},     {"+", Op::add},           {"-", Op::subtract},
            {"*", Op::multiply}, {"/", Op::divide},        {"%", Op::remainder},     {"^", Op::power},
            {"±", Op::spread},   {"not", Op::logical_not}, {"and", Op::logical_and}, {"or", Op::logical_or}};
        const std::size_t given = call.arguments.size();
        if (const auto found = operators.find(call.word); found != operators.end()) {
            const Op op = found->second == Op::subtract && given == 1 ? Op::negate : found->second;
            if (given == (op == Op::negate || op == Op::logical_not ? 1 : 2))
                return {.op = op};
        }
        const auto position = [&](std::span<const Word> words) -> std::optional<int> {
            const auto found = std::ranges::find(words, call.word, &Word::name);
            if (found == words.end())
                return std::nullopt;
            check_count(*found, given);
            return static_cast<int>(found - words.begin());
        };
        if (const auto n = position(function_words()))
            return {.op = static_cast<Op>(static_cast<int>(Op::choose) + *n)};
        const auto n = position(draw_words());
        if (!n)
            unknown_function(call.word);
        if (call.word == "sequence")
            return {.op = Op::sequence, .turn = scope_.new_sequence()};
        if (call.word != "sample")
            return {.op = Op::draw, .family = static_cast<Family>(*n)};
        if (std::ranges::count(call.arguments, Syntax::Form::text, &Syntax::form) != 2)
            throw ExpressionError(R"(write sample("file.csv", "column"), with the quotes)");
        return {.op = Op::sample, .data = scope_.sample(call.arguments[0].word, call.arguments[1].word)};
    }

    static void check_count(const Word& word, std::size_t given) {
        const auto commas = static_cast<std::size_t>(std::ranges::count(word.usage, ','));
        const bool in_pairs = word.name == "discrete" || word.name == "empirical";
        const bool fits = word.usage.ends_with("...)") ? given >= commas && (!in_pairs || given % 2 == 0)
                                                       : given == commas + 1 || (word.name == "normal" && given == 3);
        if (!fits)
            throw ExpressionError(
                fmt::format("write {}; here it has {} argument{}", word.usage, given, given == 1 ? "" : "s"));
    }

    [[noreturn]] static void unknown_function(const std::string& name) {
        if (name == "exp")
            throw ExpressionError("exp could mean two things. Write exponential(mean) to draw, or 2.718281828 ^ x.");
        std::vector<std::string_view> known;
        for (const auto words : {function_words(), draw_words()})
            for (const Word& word : words)
                known.push_back(word.name);
        // Other simulators shorten the names, as in EXPO and TRIA.
        const auto begins_so = [&](std::string_view word) { return boost::algorithm::istarts_with(word, name); };
        if (const auto whole = std::ranges::find_if(known, begins_so); name.size() > 2 && whole != known.end())
            throw ExpressionError(fmt::format(R"(there is no function "{}". Did you mean "{}"?)", name, *whole));
        throw ExpressionError(fmt::format(R"(there is no function "{}".{})", name, did_you_mean(name, known)));
    }

    /// `54 ± 6 s` is all in seconds. Any other mix of bare numbers and units in a draw could be read in two ways.
    void reconcile_units(const Syntax& call, Term& term) const {
        const Syntax* bare = nullptr;
        const Syntax* with_unit = nullptr;
        for (std::size_t n = 0; n < call.arguments.size(); ++n) {
            const Syntax& argument = call.arguments[n];
            if (argument.form == Syntax::Form::number && has_unit_of_result(term, n) &&
                (argument.unit || argument.number != 0))
                (argument.unit ? with_unit : bare) = &argument;
        }
        if (!bare || !with_unit)
            return;
        if (term.op != Op::spread || bare > with_unit)
            throw ExpressionError(fmt::format("{} has no unit, but {} {} has. Give each its unit, or none.",
                                              bare->number, with_unit->number, symbol(*with_unit->unit)));
        term.arguments[0].value = convert(bare->number, *with_unit->unit, unit_);
    }

    Scope& scope_;
    TimeUnit unit_;
};

void simplify_draw(Term& term, bool is_duration) {
    const bool all_constant = std::ranges::all_of(term.arguments, is_constant);
    if (term.op == Op::spread) {
        if (!all_constant)
            return;
        const double middle = term.arguments[0].value;
        const double reach = term.arguments[1].value;
        if (reach < 0)
            throw ExpressionError("the number after ± must not be negative");
        term = {.op = Op::draw, .arguments = {{.value = middle - reach}, {.value = middle + reach}}};
    }
    if (is_duration && term.family == Family::normal && term.arguments.size() == 2) {
        if (all_constant && term.arguments[1].value > term.arguments[0].value / 2)
            throw ExpressionError(fmt::format("normal({0:g}, {1:g}) is often negative, and drawing again would shift "
                                              "its mean. Write lognormal({0:g}, "
                                              "{1:g}), or normal({0:g}, {1:g}, 0) to accept that.",
                                              term.arguments[0].value, term.arguments[1].value));
        term.arguments.emplace_back();
    }
    if (!all_constant)
        return;
    for (const Term& argument : term.arguments)
        term.constants.push_back(argument.value);
    term.arguments.clear();
    if (const char* fault = Distribution{term.family, term.constants}.fault())
        throw ExpressionError(fmt::format("{}: {}", draw_words()[static_cast<std::size_t>(term.family)].usage, fault));
}

/// A branch that constants rule out is not worked out, so `if(n > 0, 10 / n, 0)` is fine when n is 0.
void simplify(Term& term, bool is_duration) {
    if (!term.arguments.empty())
        simplify(term.arguments[0], is_duration && term.op != Op::choose);
    if (!term.arguments.empty() && is_constant(term.arguments[0])) {
        const bool holds = term.arguments[0].value != 0;
        if (term.op == Op::choose) {
            term = Term(std::move(term.arguments[holds ? 1 : 2]));
            return simplify(term, is_duration);
        }
        if (term.op == (holds ? Op::logical_or : Op::logical_and)) {
            term = {.value = holds ? 1.0 : 0.0};
            return;
        }
    }
    for (std::size_t n = 1; n < term.arguments.size(); ++n)
        simplify(term.arguments[n], is_duration);
    if (term.op == Op::spread || term.op == Op::draw) {
        simplify_draw(term, is_duration);
    } else if (term.op > Op::read && term.op < Op::spread && std::ranges::all_of(term.arguments, is_constant)) {
        NoContext nothing;
        term = {.value = evaluate(term, nothing)};
    }
}

std::optional<Range> hull(std::initializer_list<double> values) {
    if (std::ranges::any_of(values, [](double x) { return std::isnan(x); }))
        return std::nullopt;
    return Range{std::min(values), std::max(values)};
}

} // namespace

Term bind(const Syntax& syntax, Scope& scope, TimeUnit unit, Wanted wanted) {
    Binder binder(scope, unit);
    Term term = binder.resolve(syntax);
    if (wanted == Wanted::number || wanted == Wanted::duration)
        binder.need_number(term);
    if (wanted == Wanted::text && yield_of(term) == Yield::number)
        throw ExpressionError(R"(a type is a text in quotes, such as "Gear")");
    simplify(term, wanted == Wanted::duration);
    return term;
}

std::optional<Range> range_of(const Term& term) {
    if (is_constant(term))
        return hull({term.value});
    if (term.op == Op::sample)
        return Range{std::ranges::min(*term.data), std::ranges::max(*term.data)};
    if (term.op == Op::draw && term.arguments.empty())
        return Distribution{term.family, term.constants}.range();
    std::optional<Range> all;
    for (std::size_t n = term.op == Op::choose ? 1 : 0; n < term.arguments.size(); ++n) {
        const std::optional<Range> next = range_of(term.arguments[n]);
        if (!next)
            return std::nullopt;
        const auto [low, high] = *next;
        if (!all) {
            all = term.op == Op::negate ? Range{-high, -low} : next;
            continue;
        }
        switch (term.op) {
        case Op::add: all = hull({all->low + low, all->high + high}); break;
        case Op::subtract: all = hull({all->low - high, all->high - low}); break;
        case Op::multiply: all = hull({all->low * low, all->low * high, all->high * low, all->high * high}); break;
        case Op::divide:
            all = low > 0 ? hull({all->low / low, all->low / high, all->high / low, all->high / high}) : std::nullopt;
            break;
        case Op::min: all = Range{std::min(all->low, low), std::min(all->high, high)}; break;
        case Op::max: all = Range{std::max(all->low, low), std::max(all->high, high)}; break;
        case Op::choose:
        case Op::sequence: all = hull({all->low, all->high, low, high}); break;
        default: return std::nullopt;
        }
        if (!all)
            return std::nullopt;
    }
    return term.arguments.size() > 1 || term.op == Op::negate || term.op == Op::sequence ? all : std::nullopt;
}

} // namespace takt::inline core
