#include "engine/model/wall_clock.hpp"

#include "engine/model/problem.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>

namespace takt {
namespace {

constexpr std::int64_t seconds_in_a_day = 86'400;

char in_lower_case(char letter) {
    return letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter;
}

bool is_spelled(std::string_view word, std::string_view lower_case) {
    return std::ranges::equal(word, lower_case, {}, in_lower_case);
}

/// The parts of a moment, as far as they are written.
struct WrittenMoment {
    std::optional<std::chrono::year_month_day> date;
    std::optional<int> week;
    std::optional<int> day;
    std::optional<int> weekday;
    std::optional<int> seconds;
    std::size_t length = 0;
};

/// Each step takes its part and the spaces before it, or nothing.
class MomentReader {
public:
    explicit MomentReader(std::string_view text) : whole_(text), rest_(text) {}

    WrittenMoment read() {
        WrittenMoment moment;
        moment.date = attempt([&] { return date(); });
        if (!moment.date)
            moment.day = attempt([&] { return numbered("day"); });
        if (!moment.date && !moment.day) {
            moment.week = attempt([&] { return numbered("week"); });
            moment.weekday = attempt([&] { return parse_weekday(word()); });
        }
        moment.seconds = attempt([&] { return clock(); });
        // A weekday alone is a name like any other.
        if (moment.date || moment.day || moment.week || moment.seconds)
            moment.length = whole_.size() - rest_.size();
        return moment;
    }

private:
    template <class Step>
    std::invoke_result_t<Step> attempt(Step step) {
        const std::string_view before = rest_;
        take_while(is_space);
        auto found = step();
        if (!found)
            rest_ = before;
        return found;
    }

    static bool is_space(char c) { return c == ' '; }

    std::string_view take_while(bool (*holds)(char)) {
        const std::string_view taken = rest_.substr(0, std::ranges::find_if_not(rest_, holds) - rest_.begin());
        rest_.remove_prefix(taken.size());
        return taken;
    }

    bool take(char sign) {
        const bool found = rest_.starts_with(sign);
        rest_.remove_prefix(found ? 1 : 0);
        return found;
    }

    std::string_view word() {
        return take_while([](char c) { return in_lower_case(c) >= 'a' && in_lower_case(c) <= 'z'; });
    }

    std::optional<int> number(std::size_t fewest_digits, std::size_t most_digits) {
        const std::string_view digits = take_while([](char c) { return c >= '0' && c <= '9'; });
        if (digits.size() < fewest_digits || digits.size() > most_digits)
            return std::nullopt;
        int value = 0;
        std::from_chars(digits.data(), digits.data() + digits.size(), value);
        return value;
    }

    std::optional<int> numbered(std::string_view noun) {
        return is_spelled(word(), noun) && !take_while(is_space).empty() ? number(1, 8) : std::nullopt;
    }

    /// What does not look like a date of these centuries is a subtraction.
    std::optional<std::chrono::year_month_day> date() {
        const auto year = number(4, 4);
        const auto month = year >= 1900 && year < 2200 && take('-') ? number(2, 2) : std::nullopt;
        const auto day = month && take('-') ? number(2, 2) : std::nullopt;
        return year && month && day ? std::optional(std::chrono::year(*year) / *month / *day) : std::nullopt;
    }

    std::optional<int> clock() {
        const auto hours = number(1, 2);
        const auto minutes = hours && take(':') ? number(2, 2) : std::nullopt;
        const auto seconds = minutes && take(':') ? number(2, 2) : 0;
        if (!hours || !minutes || !seconds || *minutes > 59 || *seconds > 59)
            return std::nullopt;
        return *hours * 3600 + *minutes * 60 + *seconds;
    }

    std::string_view whole_;
    std::string_view rest_;
};

std::int64_t seconds_at(Tick time, TimeUnit unit) {
    return static_cast<std::int64_t>(convert(to_units(time), unit, TimeUnit::second) + 1e-3);
}

/// The window asks at every frame, so this copies no stops.
bool stops_by_the_week(const Block& block) {
    return block.fields.contains("failures.at") ||
           std::ranges::any_of(block.fields["failures.more"].table,
                               [](const Entry& stop) { return stop.value.table.contains("at"); });
}

} // namespace

std::optional<int> parse_weekday(std::string_view word) {
    static constexpr std::array<std::string_view, 7> names{"monday", "tuesday",  "wednesday", "thursday",
                                                           "friday", "saturday", "sunday"};
    for (std::size_t n = 0; word.size() >= 3 && n < names.size(); ++n)
        if (is_spelled(word, names[n].substr(0, word.size())))
            return static_cast<int>(n);
    return std::nullopt;
}

std::size_t moment_length(std::string_view text) {
    return MomentReader(text).read().length;
}

int WallClock::first_weekday() const {
    return start ? static_cast<int>(std::chrono::weekday(*start).iso_encoding()) - 1 : 0;
}

std::string WallClock::day_text(std::int64_t days) const {
    static constexpr std::array months{"Jan", "Feb", "Mar", "Apr", "May", "Jun",
                                       "Jul", "Aug", "Sep", "Oct", "Nov", "Dec"};
    constexpr std::int64_t last_dated_day = 1'000'000;
    const std::string_view weekday = weekday_names[(first_weekday() + days) % 7];
    if (start && days <= last_dated_day) {
        const std::chrono::year_month_day date(*start + std::chrono::days(days));
        const bool is_first_year = date.year() == std::chrono::year_month_day(*start).year();
        return fmt::format("{} {} {}{}", weekday, static_cast<unsigned>(date.day()),
                           months[static_cast<unsigned>(date.month()) - 1],
                           is_first_year ? "" : fmt::format(" {}", static_cast<int>(date.year())));
    }
    if (!has_calendar())
        return fmt::format("Day {}", days + 1);
    return days < 7 ? std::string(weekday) : fmt::format("Week {} {}", days / 7 + 1, weekday);
}

std::string WallClock::time_of_day_text(Tick time, bool seconds_too) const {
    const std::int64_t seconds = seconds_at(time, unit);
    return fmt::format("{:02}:{:02}{}", seconds / 3600 % 24, seconds / 60 % 60,
                       seconds_too && seconds % 60 != 0 ? fmt::format(":{:02}", seconds % 60) : "");
}

std::string WallClock::text(Tick time, bool seconds_too) const {
    return day_text(days_at(time)) + ' ' + time_of_day_text(time, seconds_too);
}

std::int64_t WallClock::days_at(Tick time) const {
    return seconds_at(time, unit) / seconds_in_a_day;
}

double WallClock::time_of(std::string_view moment) const {
    const WrittenMoment written = MomentReader(moment).read();
    const auto refuse = [&](std::string_view cause) { throw InputError(fmt::format("{} {}", moment, cause)); };
    std::int64_t days = written.day.value_or(1) - 1 + 7LL * (written.week.value_or(1) - 1);
    if (days < 0)
        refuse("does not exist, as days and weeks count from 1");
    if (written.seconds > seconds_in_a_day)
        refuse("is past the end of the day");
    if (written.weekday)
        days += (*written.weekday - first_weekday() + 7) % 7;
    if (written.date && !written.date->ok())
        refuse("is not a date");
    if (written.date && !start)
        refuse("is a date, so the run needs one as its start");
    if (written.date && start)
        days = (std::chrono::sys_days(*written.date) - *start).count();
    return convert(static_cast<double>(days * seconds_in_a_day + written.seconds.value_or(0)), TimeUnit::second, unit);
}

WallClock wall_clock_of(const Model& model, std::optional<std::chrono::sys_days> start) {
    return {model.unit, start,
            std::ranges::any_of(model.schedules, [](const Schedule& schedule) { return !schedule.week.empty(); }) ||
                std::ranges::any_of(model.blocks, stops_by_the_week)};
}

} // namespace takt
