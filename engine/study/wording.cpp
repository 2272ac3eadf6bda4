#include "engine/study/wording.hpp"

#include "engine/expression/syntax.hpp"
#include "engine/model/problem.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace takt {
namespace {

const Statistic* statistic_of(const Row& row) {
    return find_statistic(row);
}

int leading_place(double value) {
    return static_cast<int>(std::floor(std::log10(std::abs(value))));
}

} // namespace

std::string row_expression(const Row& row) {
    const std::string type = row.type.empty() ? "" : '[' + row.type + ']';
    return row.block.empty() ? spelled(row.statistic) + type : spelled(row.block) + type + '.' + row.statistic;
}

Row parse_row(std::string_view expression) {
    // Split by hand, since a name with spaces needs no brackets where nothing else can be meant.
    std::string_view rest = trimmed(expression);
    const auto unbracketed = [](std::string_view name) {
        return std::string(name.starts_with('[') && name.ends_with(']') ? name.substr(1, name.size() - 2) : name);
    };
    Row row;
    if (const std::size_t dot = rest.rfind('.'); dot != std::string_view::npos && !rest.ends_with(']')) {
        row.statistic = rest.substr(dot + 1);
        rest = rest.substr(0, dot);
    }
    if (const std::size_t open = rest.rfind('['); rest.ends_with(']') && open != std::string_view::npos && open > 0) {
        row.type = unbracketed(rest.substr(open));
        rest = rest.substr(0, open);
    }
    (row.statistic.empty() ? row.statistic : row.block) = unbracketed(rest);
    if (row.statistic.empty())
        throw InputError("name a figure of the report, such as Chairs.wait_mean");
    return row;
}

Row row_read_by(std::string_view expression) {
    const Syntax syntax = parse_expression(expression);
    if (syntax.form != Syntax::Form::name)
        return {};
    return syntax.member.empty() ? Row{"", syntax.type, syntax.word} : Row{syntax.word, syntax.type, syntax.member};
}

Row as_reported(const Outline& outline, Row row) {
    // Only the rows of records have one, and a report can be long.
    if (outline.model.record(row.block))
        if (const auto found = std::ranges::find(outline.rows, row); found != outline.rows.end())
            row.meaning = found->meaning;
    return row;
}

std::string statistic_label(const Row& row) {
    const Statistic* statistic = statistic_of(row);
    return statistic ? std::string(statistic->label) : row.statistic;
}

std::string row_label(const Row& row) {
    return (row.block.empty() ? "" : row.block + ": ") + statistic_label(row) +
           (row.type.empty() ? "" : " (" + row.type + ')');
}

std::string with_decimals(double value, int decimals) {
    const double unit = std::pow(10, -decimals);
    // Adding 0 turns -0 into 0.
    const double rounded = std::round(value / unit) * unit + 0.0;
    return std::abs(value) < 1e15 ? fmt::format("{:.{}f}", rounded, std::max(decimals, 0)) : fmt::format("{:g}", value);
}

std::string with_digits(double value, int digits) {
    if (value == 0 || !(std::abs(value) < 1e15))
        return with_decimals(value, 0);
    std::string text = with_decimals(value, std::clamp(digits - 1 - leading_place(value), 0, 12));
    while (text.contains('.') && (text.ends_with('0') || text.ends_with('.')))
        text.pop_back();
    return text;
}

EstimateParts estimate_parts(const Row& row, const Estimate& estimate, const Notation& unit) {
    const Statistic* statistic = statistic_of(row);
    const std::string& own = unit.measures[row.block.empty() ? row.statistic : ""].text;
    const Quantity quantity = own == "%"                 ? Quantity::share
                              : statistic && own.empty() ? statistic->quantity
                                                         : Quantity::number;
    const double scale = quantity == Quantity::share ? 100 : 1;
    const double mean = estimate.mean * scale;
    const double half_width = estimate.half_width * scale;
    EstimateParts parts;
    if (quantity == Quantity::share)
        parts.unit += '%';
    else if (quantity == Quantity::time || quantity == Quantity::rate)
        parts.unit = fmt::format("{}{}", quantity == Quantity::rate ? "per " : "", symbol(unit.time));
    else
        parts.unit = quantity == Quantity::money ? unit.currency : own;
    if (std::isnan(mean))
        return parts;
    if (estimate.has_spread()) {
        const int place = leading_place(half_width);
        const int decimals = half_width < 1.95 * std::pow(10, place) ? 1 - place : -place;
        parts.value = with_decimals(mean, decimals);
        parts.half_width = with_decimals(half_width, decimals);
    } else {
        parts.value = with_digits(mean, quantity == Quantity::share ? 3 : 4);
    }
    return parts;
}

std::string estimate_text(const Row& row, const Estimate& estimate, const Notation& unit) {
    const EstimateParts parts = estimate_parts(row, estimate, unit);
    if (parts.value.empty())
        return "–";
    return parts.value + (parts.half_width.empty() ? "" : " ± " + parts.half_width) +
           (parts.unit.empty() ? "" : ' ' + parts.unit);
}

Row statistic_in(std::string_view expression) {
    return {.statistic = row_read_by(expression).statistic};
}

std::string expression_estimate_text(std::string_view expression, const Estimate& estimate, const Notation& unit) {
    return estimate_text(row_read_by(expression), estimate, unit);
}

std::string difference_text(const Row& row, const Estimate& difference, const Notation& unit) {
    return fmt::format("{}{}", difference.mean > 0 ? "+" : "", estimate_text(row, difference, unit));
}

std::string time_left(double seconds) {
    const auto about = [](double amount, const char* unit) {
        return fmt::format("about {:.0f} {} left", std::ceil(amount), unit);
    };
    return seconds < 10     ? about(seconds, "s")
           : seconds < 90   ? about(5 * std::ceil(seconds / 5), "s")
           : seconds < 5400 ? about(seconds / 60, "min")
                            : about(seconds / 3600, "h");
}

std::string counted(std::int64_t count, std::string_view noun) {
    return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

} // namespace takt
