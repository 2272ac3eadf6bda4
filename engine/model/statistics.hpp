#pragma once

#include <span>
#include <string>
#include <string_view>
#include <tuple>
#include <vector>

namespace takt {

struct Statistic;

/// What a row of the report is about. The model's own rows have no block, and rows over all types no type.
struct Row {
    std::string block;
    std::string type;
    std::string statistic;
    /// In the rows of an outline: what the statistic is here, if its key has several meanings. It is not compared.
    const Statistic* meaning = nullptr;

    auto key() const { return std::tie(block, type, statistic); }
    auto operator<=>(const Row& other) const { return key() <=> other.key(); }
    bool operator==(const Row& other) const { return key() == other.key(); }
};

/// One value for each row of a report. NaN stands for an empty figure.
using Figures = std::vector<double>;

enum class Quantity { count, level, time, share, rate, money, number };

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
inline const Statistic* find_statistic(const Row& row) {
    return row.meaning ? row.meaning : find_statistic(row.statistic);
}

} // namespace takt
