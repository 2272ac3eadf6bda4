#pragma once

#include "engine/data/text.hpp"
#include "engine/model/notation.hpp"
#include "engine/plan/compile.hpp"
#include "engine/study/verdict.hpp"

#include <charconv>
#include <cmath>

namespace takt {

/// Nothing unless the whole text is a finite decimal number that fits the type.
template <class Number>
std::optional<Number> parse_number(std::string_view text) {
    text = trimmed(text);
    Number value{};
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
    const bool whole = error == std::errc() && end == text.data() + text.size() && std::isfinite(value);
    return whole ? std::optional(value) : std::nullopt;
}

/// A row as a measure spells it: `Out[Urgent].within_target`.
std::string row_expression(const Row& row);
/// The reverse. Throws InputError.
Row parse_row(std::string_view expression);

/// A row with the unit of an expression over the report, which has one only if it is a single figure.
Row statistic_in(std::string_view expression);

/// The row, if the expression is just one; else one that has no unit.
Row row_read_by(std::string_view expression);

/// The row with its `meaning`, if the report has it.
Row as_reported(const Outline& outline, Row row);
/// Such as "Mean wait"; for a measure, its name.
std::string statistic_label(const Row& row);
/// Such as "Chairs: Mean wait (Urgent)".
std::string row_label(const Row& row);

/// Negative `decimals` round to tens, hundreds and so on.
std::string with_decimals(double value, int decimals);
/// So many significant digits but all whole ones, and no zeros after the last.
std::string with_digits(double value, int digits);

/// Each is empty if there is no such part.
struct EstimateParts {
    std::string value;
    std::string half_width;
    std::string unit;
};

/// Rounded to the digits that the interval supports. Without one, to about four digits.
EstimateParts estimate_parts(const Row& row, const Estimate& estimate, const Notation& unit);
/// Such as "31 ± 2 min", "75 ± 1 %". An empty figure is a dash.
std::string estimate_text(const Row& row, const Estimate& estimate, const Notation& unit);
/// The same for an expression over the report.
std::string expression_estimate_text(std::string_view expression, const Estimate& estimate, const Notation& unit);
/// An estimate with its sign.
std::string difference_text(const Row& row, const Estimate& difference, const Notation& unit);

/// Such as "about 3 min left".
std::string time_left(double seconds);

/// "1 replication", "400 replications".
std::string counted(std::int64_t count, std::string_view noun);

} // namespace takt
