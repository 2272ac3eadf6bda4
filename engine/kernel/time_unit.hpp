#pragma once

#include <array>
#include <optional>
#include <string_view>
#include <utility>

namespace takt {

enum class TimeUnit { millisecond, second, minute, hour, day };

/// In the order of TimeUnit.
inline constexpr std::array<std::string_view, 5> unit_symbols{"ms", "s", "min", "h", "d"};

constexpr std::string_view symbol(TimeUnit unit) {
    return unit_symbols[static_cast<std::size_t>(unit)];
}

constexpr double milliseconds_in(TimeUnit unit) {
    return std::array{1.0, 1e3, 6e4, 3.6e6, 8.64e7}[static_cast<std::size_t>(unit)];
}

constexpr double convert(double amount, TimeUnit from, TimeUnit to) {
    return from == to ? amount : amount * milliseconds_in(from) / milliseconds_in(to);
}

constexpr std::optional<TimeUnit> unit_named(std::string_view text) {
    for (std::size_t n = 0; n < unit_symbols.size(); ++n)
        if (unit_symbols[n] == text)
            return static_cast<TimeUnit>(n);
    return std::nullopt;
}

/// A unit's symbol, or its word with or without an s.
constexpr std::optional<TimeUnit> unit_written(std::string_view text) {
    using enum TimeUnit;
    constexpr std::pair<std::string_view, TimeUnit> words[]{
        {"msec", millisecond}, {"millisecond", millisecond}, {"sec", second}, {"second", second},
        {"min", minute},       {"minute", minute},           {"hr", hour},    {"hour", hour},
        {"day", day}};
    for (const auto& [word, unit] : words)
        if (text.starts_with(word) && (text == word || text.substr(word.size()) == "s"))
            return unit;
    return unit_named(text);
}

} // namespace takt
