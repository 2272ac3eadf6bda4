#include "engine/data/cells.hpp"

#include "engine/data/text.hpp"

#include <fmt/format.h>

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

constexpr double hour_ms = milliseconds_in(TimeUnit::hour);

/// The hours that `am` or `pm` adds.
std::optional<int> take_half_of_day(CellReader& cell) {
    CellReader ahead = cell;
    ahead.skip_spaces();
    const bool late = ahead.take("pm") || ahead.take("p.m.");
    if (!late && !ahead.take("am") && !ahead.take("a.m."))
        return std::nullopt;
    cell = ahead;
    return late ? 12 : 0;
}

struct ClockSpelling {
    /// `8.42`
    bool with_points = false;
    /// `8`
    bool bare_hours = false;
    /// Whether `46:29.0`, and whether `46:29` too, is minutes and seconds.
    bool fraction_has_no_hours = false;
    bool no_hours = false;
};

std::optional<double> take_clock(CellReader& cell, ClockSpelling spelling = {}) {
    const std::string_view first = cell.digits();
    if (first.empty() || first.size() > 6)
        return std::nullopt;
    const std::string_view mark = spelling.with_points && cell.rest.starts_with('.') ? "." : ":";
    double ms = whole(first) * hour_ms;
    int parts = 1;
    for (; parts < 3 && cell.take(mark); ++parts) {
        const std::string_view digits = cell.digits();
        if (digits.size() != 2 || whole(digits) > (parts == 1 ? 59 : 60))
            return std::nullopt;
        ms += whole(digits) * (parts == 1 ? 60'000 : 1000);
    }
    const bool has_fraction = parts > 1 && (cell.take(".") || cell.take(","));
    double fraction_ms = 0;
    double weight = 100;
    for (const char digit : has_fraction ? cell.digits() : "") {
        fraction_ms += (digit - '0') * weight;
        weight /= 10;
    }
    if (parts == 2 && has_fraction)
        return spelling.fraction_has_no_hours ? std::optional(ms / 60 + fraction_ms) : std::nullopt;
    if (const auto half = take_half_of_day(cell)) {
        const int hours = whole(first);
        return hours > 12 ? std::nullopt : std::optional(ms + (hours % 12 + *half - hours) * hour_ms + fraction_ms);
    }
    if (parts == 1 && !spelling.bare_hours)
        return std::nullopt;
    return (parts == 2 && spelling.no_hours ? ms / 60 : ms) + fraction_ms;
}

bool take_dash(CellReader& cell) {
    cell.skip_spaces();
    const bool found = cell.take("-") || cell.take("–") || cell.take("—") || cell.take("to");
    cell.skip_spaces();
    return found;
}

/// How far `+01:00`, `-0500` or `Z` is ahead of UTC, if that is all of the text and such a zone exists.
std::optional<double> parse_zone(CellReader cell) {
    cell.skip_spaces();
    const bool is_utc = cell.take("z") || cell.take("utc") || cell.take("gmt");
    if (is_utc && cell.rest.empty())
        return 0;
    const int sign = cell.take("+") ? 1 : cell.take("-") ? -1 : 0;
    const std::string_view digits = cell.digits();
    const int hours = whole(digits.substr(0, 2));
    const int minutes = whole(cell.take(":") ? cell.digits() : digits.substr(std::min<std::size_t>(2, digits.size())));
    // West of Greenwich, only Newfoundland and the Marquesas are off the hour.
    const bool exists =
        sign > 0 ? hours <= 14 && minutes < 60
                 : hours <= 12 && (minutes == 0 || (minutes == 30 && (hours == 2 || hours == 3 || hours == 9)));
    if (sign == 0 || digits.empty() || digits.size() > 4 || !cell.rest.empty() || !exists)
        return std::nullopt;
    return sign * (hours * 60.0 + minutes) * 60'000;
}

/// What follows a date: a time of day, perhaps with a zone, or a slot, of which the start counts.
bool parse_time_after_date(CellReader cell, Stamp& stamp) {
    const std::string_view text = cell.rest;
    const auto clock = take_clock(cell, {.with_points = true});
    const bool has_seconds = std::ranges::count(text.substr(0, text.size() - cell.rest.size()), ':') > 1;
    if (clock && *clock <= day_ms) {
        stamp.clock_ms = *clock;
        stamp.zone_ms = cell.rest.empty() ? std::nullopt : parse_zone(cell);
        if (cell.rest.empty() || (stamp.zone_ms && has_seconds))
            return true;
    }
    const auto slot = parse_slot(text);
    stamp.may_be_slot = slot && stamp.zone_ms && (slot->to <= day_ms || slot->to - slot->from <= 2 * hour_ms);
    if (slot && !stamp.zone_ms)
        stamp.clock_ms = slot->from;
    return slot || stamp.zone_ms;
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
    if (CellReader ahead = cell; !cell.rest.empty() && !is_digit(cell.rest[0]) && parse_weekday(ahead.letters())) {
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
    if (cell.ends_with('%')) {
        cell = trimmed(cell.substr(0, cell.size() - (cell.ends_with("\u202F%") ? 4 : 1)));
        const auto percent = cell.ends_with('%') ? std::nullopt : parse_number(cell, decimal_mark);
        return percent ? std::optional(*percent / 100) : std::nullopt;
    }
    if (decimal_mark == '.' || !cell.contains('.'))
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

std::optional<double> parse_clock(std::string_view cell, bool no_hours) {
    CellReader reader{cell};
    const auto clock = take_clock(reader, {.fraction_has_no_hours = true, .no_hours = no_hours});
    return reader.rest.empty() ? clock : std::nullopt;
}

std::optional<double> parse_time_of_day(std::string_view cell) {
    CellReader reader{cell};
    const auto clock = take_clock(reader, {.with_points = true});
    return reader.rest.empty() && clock <= day_ms ? clock : std::nullopt;
}

std::optional<Slot> parse_slot(std::string_view cell) {
    constexpr ClockSpelling spelling{.with_points = true, .bare_hours = true};
    const auto names_half = [](std::string_view text) { return text.find_first_of("mM") != text.npos; };
    CellReader reader{cell};
    auto from = take_clock(reader, spelling);
    const std::string_view start = cell.substr(0, cell.size() - reader.rest.size());
    if (!from || !take_dash(reader))
        return std::nullopt;
    const std::string_view end = reader.rest;
    const auto to = take_clock(reader, spelling);
    // `4-6` could be anything.
    if (!to || !reader.rest.empty() || *from >= day_ms || *to > day_ms || cell.find_first_of(":.mM") == cell.npos)
        return std::nullopt;
    // The start of `6-7 pm` is the latest that comes before its end.
    if (names_half(end) && !names_half(start) && *from + day_ms / 2 < (*to > 0 ? *to : day_ms))
        *from += day_ms / 2;
    return Slot{*from, *to > *from ? *to : *to + day_ms};
}

std::vector<int> parse_weekdays(std::string_view cell) {
    std::vector<int> days;
    for (CellReader reader{cell}; !reader.rest.empty() && days.size() <= 7; reader.any_of("., /+&")) {
        const auto first = parse_weekday(reader.letters());
        const auto last = take_dash(reader) ? parse_weekday(reader.letters()) : first;
        if (!first || !last)
            return {};
        for (int later = 0; later <= (*last - *first + 7) % 7; ++later)
            days.push_back((*first + later) % 7);
    }
    return days.size() <= 7 ? days : std::vector<int>();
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
    const bool complete = reader.any_of("T, ").empty() ? reader.rest.empty() : parse_time_after_date(reader, stamp);
    return complete ? std::optional(stamp) : std::nullopt;
}

std::optional<std::chrono::sys_days> parse_date(std::string_view text) {
    const auto stamp = parse_stamp(trimmed(text));
    const auto day = stamp && stamp->order && stamp->clock_ms == 0 ? stamp->day(*stamp->order) : std::nullopt;
    return day ? std::optional(std::chrono::sys_days(std::chrono::days(*day))) : std::nullopt;
}

std::string date_text(std::chrono::sys_days day) {
    const std::chrono::year_month_day date(day);
    return fmt::format("{:04}-{:02}-{:02}", static_cast<int>(date.year()), static_cast<unsigned>(date.month()),
                       static_cast<unsigned>(date.day()));
}

std::optional<TimeUnit> parse_unit(std::string_view word) {
    return unit_written(folded(trimmed(word)));
}

} // namespace takt
