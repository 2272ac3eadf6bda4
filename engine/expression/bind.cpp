#include "engine/expression/bind.hpp"

#include "engine/expression/evaluate.hpp"
#include "engine/expression/spelling.hpp"

#include <boost/algorithm/string/predicate.hpp>
#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace takt::inline core {
namespace {

bool is_constant(const Term& term) {
    return term.op == Op::constant;
}

/// Whether the term gives argument `n` as it is, so that it may be a text.
bool passes_on(const Term& term, std::size_t n) {
    return term.op == Op::sequence || (term.op == Op::choose && n > 0) || (term.op == Op::lookup && n == 2) ||
           (term.op == Op::draw && term.function->family == Family::discrete && n % 2 == 0);
}

/// Whether argument `n` of a draw is measured in the same unit as its result.
bool has_unit_of_result(const Term& term, std::size_t n) {
    if (term.op != Op::draw)
        return term.op == Op::spread || term.op == Op::sequence;
    switch (term.function->family) {
    case Family::erlang:
    case Family::gamma:
    case Family::loglogistic:
    case Family::weibull: return n == 0;
    case Family::beta: return n >= 2;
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
        return source == Source::attribute || source == Source::last_setup ? Yield::either
               : source == Source::type || source == Source::last_type     ? Yield::text
                                                                           : Yield::number;
    }
    std::optional<Yield> common;
    if (term.op == Op::lookup)
        return Yield::either;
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

    void need_number(Term& term) {
        if (yield_of(term) == Yield::text)
            throw ExpressionError("a text stands where a number is needed");
        if (term.op == Op::read)
            scope_.calculates_with(term.reading);
        if (term.op == Op::lookup) {
            term.needs_number = true;
            const auto columns = term.table->columns_for(term.arguments[1]);
            if (!columns.empty() &&
                std::ranges::none_of(columns, &std::string::empty, &LookupTable::Cells::not_numbers))
                throw ExpressionError(columns.front().not_numbers);
        }
        for (std::size_t n = 0; n < term.arguments.size(); ++n)
            if (passes_on(term, n))
                need_number(term.arguments[n]);
    }

private:
    Term resolve_call(const Syntax& call) {
        if (!find_function(call.word, 0) && std::ranges::contains(scope_.table_names(), call.word))
            return resolve_lookup(call);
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

    Term resolve_lookup(const Syntax& call) {
        if (call.arguments.size() != 2 && call.arguments.size() != 3)
            throw ExpressionError(
                fmt::format(R"(a table is read by a key and a header, as in {}(type, "cycle"))", spelled(call.word)));
        Term term{.op = Op::lookup};
        for (const Syntax& argument : call.arguments)
            term.arguments.push_back(resolve(argument));
        term.table = scope_.table(call.word, term.arguments[1]);
        return term;
    }

    /// The term for a call, as yet without arguments.
    Term operation(const Syntax& call) {
        const std::size_t given = call.arguments.size();
        const Function* function = find_function(call.word, given);
        if (!function)
            unknown_function(call.word);
        if (!function->arity.allows(given))
            throw ExpressionError(
                fmt::format("write {}; here it has {} argument{}", function->word.usage, given, given == 1 ? "" : "s"));
        Term term{.op = function->op, .function = function};
        if (term.op == Op::sequence)
            term.turn = scope_.new_sequence();
        if (term.op != Op::sample)
            return term;
        if (std::ranges::count(call.arguments, Syntax::Form::text, &Syntax::form) != 2)
            throw ExpressionError(R"(write sample("file.csv", "column"), with the quotes)");
        term.data = scope_.sample(call.arguments[0].word, call.arguments[1].word);
        return term;
    }

    [[noreturn]] void unknown_function(const std::string& name) const {
        if (name == "exp")
            throw ExpressionError("exp could mean two things. Write exponential(mean) to draw, or 2.718281828 ^ x.");
        std::vector<std::string_view> known = scope_.table_names();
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

void simplify_draw(Term& term) {
    for (const Term& argument : term.arguments)
        term.constants.push_back(argument.value);
    term.arguments.clear();
    if (term.op == Op::spread) {
        const double middle = term.constants[0];
        const double reach = term.constants[1];
        if (reach < 0)
            throw ExpressionError("the number after ± must not be negative");
        term = {.op = Op::draw, .function = find_function("uniform", 2), .constants = {middle - reach, middle + reach}};
    }
    if (const char* fault = term.distribution().fault())
        throw ExpressionError(fmt::format("{}: {}", term.function->word.usage, fault));
}

/// A constant key and header leave only the cell.
void simplify_lookup(Term& term) {
    const double key = term.arguments[0].value;
    const double header = term.arguments[1].value;
    const auto [value, drawn] = term.table->find(key, header, term.needs_number);
    if (is_unset(value) && !drawn && term.arguments.size() < 3)
        term.table->refuse(key, header);
    term = Term(!is_unset(value) ? Term{.value = value} : drawn ? *drawn : term.arguments[2]);
}

/// A branch that constants rule out is not worked out, so `if(n > 0, 10 / n, 0)` is fine when n is 0.
void simplify(Term& term) {
    if (term.arguments.empty())
        return;
    simplify(term.arguments[0]);
    if (is_constant(term.arguments[0])) {
        const bool holds = term.arguments[0].value != 0;
        if (term.op == Op::choose) {
            term = Term(std::move(term.arguments[holds ? 1 : 2]));
            return simplify(term);
        }
        if (term.op == (holds ? Op::logical_or : Op::logical_and)) {
            term = {.value = holds ? 1.0 : 0.0};
            return;
        }
    }
    std::for_each(term.arguments.begin() + 1, term.arguments.end(), simplify);
    if (term.op == Op::lookup && is_constant(term.arguments[0]) && is_constant(term.arguments[1]))
        return simplify_lookup(term);
    if (!std::ranges::all_of(term.arguments, is_constant))
        return;
    if (term.op == Op::spread || term.op == Op::draw) {
        simplify_draw(term);
    } else if (term.function->purity == Purity::pure && term.op != Op::over_members) {
        EmptyContext nothing;
        term = {.value = evaluate(term, nothing)};
    }
}

/// A duration that is nothing but a `normal` gets the minimum 0.
void cut_off_bare_normal(Term& term) {
    if (!term.is_draw_with_constants() || !usage_of(term).has_open_normal)
        return;
    if (term.constants[1] > term.constants[0] / 2)
        throw ExpressionError(
            fmt::format("normal({0:g}, {1:g}) is often negative, and drawing again would shift its "
                        "mean. Write lognormal({0:g}, {1:g}), or normal({0:g}, {1:g}, 0) to accept that.",
                        term.constants[0], term.constants[1]));
    term.constants.push_back(0);
}

} // namespace

Term bind(const Syntax& syntax, Scope& scope, TimeUnit unit, Wanted wanted) {
    Binder binder(scope, unit);
    Term term = binder.resolve(syntax);
    if (wanted == Wanted::number || wanted == Wanted::duration)
        binder.need_number(term);
    if (wanted == Wanted::text && yield_of(term) == Yield::number)
        throw ExpressionError(R"(a type is a text in quotes, such as "Gear")");
    simplify(term);
    if (wanted == Wanted::duration)
        cut_off_bare_normal(term);
    return term;
}

} // namespace takt::inline core
