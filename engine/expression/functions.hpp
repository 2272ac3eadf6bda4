#pragma once

#include "engine/expression/term.hpp"
#include "engine/expression/vocabulary.hpp"

#include <optional>

namespace takt::inline core {

/// Whether the same arguments always give the same value.
enum class Purity : std::uint8_t { pure, in_turn, random };

struct Arity {
    std::size_t least = 1;
    std::size_t most = least;
    bool in_pairs = false;

    bool allows(std::size_t given) const { return given >= least && given <= most && (!in_pairs || given % 2 == 0); }
};

/// All that is known of an operator, function or draw. Operators have no usage or help.
struct Function {
    Word word;
    Arity arity;
    Op op;
    /// A unary one ignores the second number. Throws ExpressionError.
    double (*calculate)(double, double) = nullptr;
    /// The exact bounds of `calculate` for numbers within these; null, or bounds of NaN, if there is no rule.
    Range (*range)(Range, Range) = nullptr;
    bool may_fail = false;
    Purity purity = Purity::pure;
    Family family = Family::uniform;
};

std::span<const Function> functions();
/// Of the functions of this name, one that takes so many arguments if any does. Null if there is none.
const Function* find_function(std::string_view name, std::size_t arguments);

/// A value that every model can read by name.
struct Builtin {
    Word word;
    /// Nothing for `never`, which is a constant.
    std::optional<Source> source;
    bool of_entity = true;
    bool follows_clock = false;
    bool follows_state = false;
    /// A model may define this name itself, since models did so before it was built in.
    bool can_be_hidden = false;
};

std::span<const Builtin> builtins();
/// Null if there is none.
const Builtin* find_builtin(std::string_view name);
const Builtin* find_builtin(Source source);

} // namespace takt::inline core
