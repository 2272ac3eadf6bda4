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
constexpr bool is_unset(double value) {
    return std::bit_cast<std::uint64_t>(value) == std::bit_cast<std::uint64_t>(unset);
}
/// Equal for equal values, texts too.
constexpr std::uint64_t key_of(double value) {
    return value == 0 ? 0 : std::bit_cast<std::uint64_t>(value);
}

/// Something outside an expression that it reads.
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
    step_number,
    last_type,
    last_setup,
    needs_setup,
    time_here,
    attribute,
    now,
    weekday, ///< its index is the weekday of time zero
    time_of_day,
    variable,
    schedule,
    length,
    of_block,  ///< one of the `readings` of its kind
    own_stock, ///< the same, of a stock that is kept by type, for the type of the entity
    free_units,
    figure,
    measure
};

struct Reading {
    Source source = Source::now;
    /// Which attribute, variable, block and so on.
    Index index = 0;
    /// Which of a block's readings.
    Index member = 0;

    bool operator==(const Reading&) const = default;
};

/// The ways in which a term is worked out.
enum class Op : std::uint8_t {
    constant,
    read,
    equal,
    unequal,
    logical_and,
    logical_or,
    logical_not,
    choose,
    unary,        ///< the function's `calculate`, of one number
    fold,         ///< the same, of two or more from left to right
    over_members, ///< the same, of the argument for each member of a batch
    spread,
    draw,
    sequence,
    sample,
    lookup ///< of a key and a header, with a default if there is a third argument
};

struct Function;
struct LookupTable;

/// An expression whose names are resolved.
struct Term {
    Op op = Op::constant;
    /// Of a lookup: it is calculated with.
    bool needs_number = false;
    double value = 0;
    Reading reading;
    /// Of a sequence: which of the run's counters it keeps its place in.
    Index turn = 0;
    /// Null for a constant, a reading or a lookup.
    const Function* function = nullptr;
    std::vector<Term> arguments;
    /// Of a draw whose arguments are all constant; `arguments` is then empty.
    std::vector<double> constants;
    std::shared_ptr<const std::vector<double>> data;
    std::shared_ptr<const LookupTable> table;

    bool is_draw_with_constants() const { return op == Op::draw && arguments.empty(); }
    /// Of such a draw.
    Distribution distribution() const;
};

/// What a term depends on.
struct Usage {
    std::vector<Reading> readings;
    /// Those of its sequences.
    std::vector<Index> turns;
    /// A sequence counts too: reading it twice gives two values.
    bool draws = false;
    bool is_random = false;
    /// It has a `normal` without a minimum, and so can be any number.
    bool has_open_normal = false;
    /// Some numbers would make it an error, as 0 would a divisor.
    bool may_fail = false;
    bool entity = false;
    bool clock = false;
    /// Of the run, the clock aside.
    bool state = false;

    bool reads(Source source) const;
    /// Waiting can change its value.
    bool changes() const { return clock || state; }
};

Usage usage_of(const Term& term);

} // namespace takt::inline core
