#pragma once

#include "engine/random/distribution.hpp"

#include <memory>
#include <vector>

namespace takt::inline core {

using Index = std::uint32_t;
inline constexpr Index none = ~Index{0};

// Every value is a double. A text is a NaN that carries its number in the run's table of texts, so that calculating
// with one cannot pass unnoticed.
inline constexpr std::uint64_t text_mark = 0x7FFC'0000'0000'0000;
inline constexpr double unset = std::numeric_limits<double>::quiet_NaN();

constexpr double text_value(Index text) {
    return std::bit_cast<double>(text_mark | text);
}
constexpr bool is_text(double value) {
    return (std::bit_cast<std::uint64_t>(value) >> 32) == (text_mark >> 32);
}
constexpr Index text_of(double value) {
    return static_cast<Index>(std::bit_cast<std::uint64_t>(value));
}
/// Equal for equal values, texts too.
constexpr std::uint64_t key_of(double value) {
    return value == 0 ? 0 : std::bit_cast<std::uint64_t>(value);
}

/// Something outside an expression that it reads. The built-in ones are in the order of `builtin_words`.
enum class Source : std::uint8_t {
    id,
    type,
    priority,
    born,
    family,
    size,
    step_time,
    work_left,
    steps_left,
    last_type,
    now,
    attribute,
    variable,
    schedule,
    length,
    busy,
    free,
    free_units,
    figure,
    measure
};

struct Reading {
    Source source = Source::now;
    /// Which attribute, variable, block and so on.
    Index index = 0;

    bool of_entity() const { return source < Source::now || source == Source::attribute; }
    bool operator==(const Reading&) const = default;
};

enum class Op : std::uint8_t {
    constant,
    read,
    equal,
    unequal,
    less,
    at_most,
    greater,
    at_least,
    add,
    subtract,
    multiply,
    divide,
    remainder,
    power,
    negate,
    logical_not,
    logical_and,
    logical_or,
    choose,
    min,
    max,
    abs,
    floor,
    ceil,
    round,
    sqrt,
    ln,
    spread,
    draw,
    sequence,
    sample
};

/// An expression whose names are resolved.
struct Term {
    Op op = Op::constant;
    double value = 0;
    Reading reading;
    Family family = Family::uniform;
    /// Of a sequence: which of the run's counters it keeps its place in.
    Index turn = 0;
    std::vector<Term> arguments;
    /// Of a draw whose arguments are all constant; `arguments` is then empty.
    std::vector<double> constants;
    std::shared_ptr<const std::vector<double>> data;
};

/// What a term depends on.
struct Usage {
    std::vector<Reading> readings;
    /// A sequence counts too: reading it twice gives two values.
    bool draws = false;
    bool entity = false;
    bool clock = false;
    /// Of the run, the clock aside.
    bool state = false;

    bool reads(Source source) const;
};

Usage usage_of(const Term& term);

/// Where a term gets what it reads and draws.
class Context {
public:
    virtual double read(Reading reading) = 0;
    virtual Stream& stream() = 0;
    virtual Index& turn(Index sequence) = 0;

protected:
    ~Context() = default;
};

/// Throws ExpressionError. The result may be a text, but no other NaN.
double evaluate(const Term& term, Context& context);
/// The same, where a text is an error.
double evaluate_number(const Term& term, Context& context);

} // namespace takt::inline core
