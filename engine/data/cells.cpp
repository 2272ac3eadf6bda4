#include "engine/data/cells.hpp"

#include "engine/data/text.hpp"

#include <algorithm>
#include <charconv>
#include <chrono>
#include <cmath>
#include <span>

namespace takt {
namespace {

constexpr bool is_digit(char letter) {
    return letter >= '0' && letter <= '9';
}

constexpr char lower(char letter) {
    return letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter;
}

/// Takes a cell apart from the front.
struct CellReader {
    std::string_view rest;

    /// `word` is in lower case.
    [[gnu::always_inline]] bool take(std::string_view word) {
        if (rest.empty() || lower(rest.front()) != word.front())
            return false;
        const bool found = std::ranges::equal(rest.substr(0, word.size()), word, {}, lower);
        rest.remove_prefix(found ? word.size() : 0);
        return found;
    }
    template <class Predicate>
    std::string_view take_while(Predicate holds) {
        const std::string_view taken = rest.substr(0, std::ranges::find_if_not(rest, holds) - rest.begin());
        rest.remove_prefix(taken.size());
        return taken;
    }
    std::string_view digits() {
        return take_while([](char letter) { return is_digit(letter); });
    }
    std::string_view letters() {
        return take_while([](char letter) { return lower(letter) >= 'a' && lower(letter) <= 'z'; });
    }
    std::string_view any_of(std::string_view set) {
        return take_while([set](char letter) { return std::ranges::find(set, letter) != set.end(); });
    }
    void skip_spaces() {
        while (take(" ") || take("\u00A0") || take("\u202F")) {
        }
    }
};

int whole(std::string_view digits) {
    int value = 0;
    for (const char digit : digits.substr(0, 9))
        value = value * 10 + digit - '0';
    return value;
}

std::optional<double> plain_number(std::string_view text) {
    double value = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
    return error == std::errc() && end == text.data() + text.size() && std::isfinite(value) ? std::optional(value)
                                                                                            : std::nullopt;
}

std::optional<double> take_clock(CellReader& cell) {
    const std::string_view hour_digits = cell.digits();
    if (hour_digits.empty() || hour_digits.size() > 6 || !cell.take(":"))
        return std::nullopt;
    const std::string_view minutes = cell.digits();
    const std::string_view seconds = cell.take(":") ? cell.digits() : "00";
    if (minutes.size() != 2 || seconds.size() != 2 || whole(minutes) > 59 || whole(seconds) > 60)
        return std::nullopt;
    double fraction_ms = 0;
    if (cell.take(".") || cell.take(",")) {
        // `12:30.5` would be minutes and seconds, which must not pass for hours and minutes.
        if (seconds.data() != minutes.data() + 3)
            return std::nullopt;
        double weight = 100;
        for (const char digit : cell.digits()) {
            fraction_ms += (digit - '0') * weight;
            weight /= 10;
        }
    }
    int hours = whole(hour_digits);
    cell.skip_spaces();
    if (const bool late = cell.take("pm") || cell.take("p.m."); late || cell.take("am") || cell.take("a.m.")) {
        if (hours > 12)
            return std::nullopt;
        hours = hours % 12 + (late ? 12 : 0);
    }
    return ((hours * 60.0 + whole(minutes)) * 60 + whole(seconds)) * 1000 + fraction_ms;
}

std::optional<double> take_zone(CellReader& cell) {
    cell.skip_spaces();
    const bool is_utc = cell.take("z") || cell.take("utc") || cell.take("gmt");
    const int sign = cell.take("+") ? 1 : cell.take("-") ? -1 : 0;
    if (sign == 0)
        return is_utc ? std::optional(0.0) : std::nullopt;
    const std::string_view digits = cell.digits();
    const int minutes = whole(cell.take(":") ? cell.digits() : digits.substr(std::min<std::size_t>(2, digits.size())));
    return sign * (whole(digits.substr(0, 2)) * 60.0 + minutes) * 60'000;
}

/// From 1, for a word that is at least the first three letters of a name; else 0.
int number_of_name(std::string_view word, std::span<const std::string_view> names) {
    for (std::size_t n = 0; word.size() >= 3 && n < names.size(); ++n)
        if (std::ranges::equal(word, names[n].substr(0, word.size()), {}, lower))
            return static_cast<int>(n) + 1;
    return 0;
}

bool take_date(CellReader& cell, Stamp& stamp) {
    static constexpr std::array<std::string_view, 12> months{"january",   "february", "march",    "april",
                                                             "may",       "june",     "july",     "august",
                                                             "september", "october",  "november", "december"};
    static constexpr std::array<std::string_view, 7> weekdays{"monday", "tuesday",  "wednesday", "thursday",
                                                              "friday", "saturday", "sunday"};
    if (CellReader ahead = cell; number_of_name(ahead.letters(), weekdays)) {
        ahead.any_of("., ");
        cell = ahead;
    }
    for (std::size_t n = 0; n < 3; ++n) {
        if (n > 0) {
            const std::string_view between = cell.any_of("-/., ");
            if (between.empty())
                return false;
            stamp.separator = between.front();
        }
        const std::string_view digits = cell.digits();
        if (n == 0 && (digits.size() == 6 || digits.size() == 8)) {
            const int all = whole(digits);
            stamp.parts = {all / 10'000, all / 100 % 100, all % 100};
            stamp.order = digits.size() == 8 ? std::optional(DateOrder::year_first) : std::nullopt;
            return true;
        }
        if (digits.size() > 4 || digits.size() == 3)
            return false;
        if (digits.empty()) {
            stamp.parts[n] = number_of_name(cell.letters(), months);
            if (stamp.parts[n] == 0 || n == 2)
                return false;
            stamp.order = stamp.order.value_or(n == 0 ? DateOrder::month_first : DateOrder::day_first);
        } else {
            stamp.parts[n] = whole(digits);
            if (n == 0 && digits.size() == 4)
                stamp.order = DateOrder::year_first;
            if (n < 2)
                cell.take("st") || cell.take("nd") || cell.take("rd") || cell.take("th");
        }
    }
    return true;
}

} // namespace

std::optional<double> parse_number(std::string_view cell, char decimal_mark) {
    if (decimal_mark == '.' || cell.find('.') == std::string_view::npos)
        if (const auto number = plain_number(cell))
            return number;
    CellReader reader{cell};
    const bool negative = reader.take("-") || reader.take("−");
    if (!negative)
        reader.take("+");
    const std::string_view first = reader.digits();
    if (first.empty() && !reader.rest.starts_with(decimal_mark))
        return std::nullopt;
    std::string plain(first);
    while (!reader.any_of(decimal_mark == '.' ? ",' " : ".' ").empty() || reader.take("\u00A0") ||
           reader.take("\u202F") || reader.take("’")) {
        const std::string_view group = reader.digits();
        if (group.size() != 3 || first.size() > 3 || first.starts_with('0'))
            return std::nullopt;
        plain += group;
    }
    if (reader.take({&decimal_mark, 1}))
        plain += '.';
    const auto number = plain_number(plain.append(reader.rest));
    return number && negative ? -*number : number;
}

std::optional<double> parse_clock(std::string_view cell) {
    CellReader reader{cell};
    const auto clock = take_clock(reader);
    return reader.rest.empty() ? clock : std::nullopt;
}

std::optional<int> Stamp::day(DateOrder assumed) const {
    auto [year, month, day] = parts;
    if (order.value_or(assumed) != DateOrder::year_first)
        std::swap(year, day);
    if (order.value_or(assumed) == DateOrder::month_first)
        std::swap(month, day);
    if (year < 100)
        year += year < 69 ? 2000 : 1900; // As POSIX reads two digits.
    const std::chrono::year_month_day date = std::chrono::year(year) / month / day;
    if (month > 12 || day > 31 || !date.ok())
        return std::nullopt;
    return static_cast<int>(std::chrono::sys_days(date).time_since_epoch().count());
}

std::optional<Stamp> parse_stamp(std::string_view cell) {
    CellReader reader{cell};
    Stamp stamp;
    if (!take_date(reader, stamp))
        return std::nullopt;
    if (!reader.any_of("T, ").empty()) {
        const auto clock = take_clock(reader);
        if (!clock || *clock > day_ms)
            return std::nullopt;
        stamp.clock_ms = *clock;
        stamp.zone_ms = take_zone(reader);
    }
    return reader.rest.empty() ? std::optional(stamp) : std::nullopt;
}

std::optional<std::chrono::sys_days> parse_date(std::string_view text) {
    const auto stamp = parse_stamp(trimmed(text));
    const auto day = stamp && stamp->order && stamp->clock_ms == 0 ? stamp->day(*stamp->order) : std::nullopt;
    return day ? std::optional(std::chrono::sys_days(std::chrono::days(*day))) : std::nullopt;
}

std::optional<TimeUnit> parse_unit(std::string_view word) {
    return unit_written(folded(trimmed(word)));
}

} // namespace takt
