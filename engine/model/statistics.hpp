#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace takt {

/// What a row of the report is about. The model's own rows have no block, and rows over all types no type.
struct Row {
    std::string block;
    std::string type;
    std::string statistic;

    auto operator<=>(const Row&) const = default;
};

/// One value for each row of a report. NaN stands for an empty figure.
using Figures = std::vector<double>;

enum class Quantity { count, level, time, share, rate, number };

struct Statistic {
    std::string_view key;
    std::string_view label;
    Quantity quantity;
    /// -1 if less is better, 1 if more is, 0 if that depends.
    int better;
    std::string_view help;
};

std::span<const Statistic> statistics();
/// Null for any other key, such as the name of a measure.
const Statistic* find_statistic(std::string_view key);

} // namespace takt
