#include "ui/report/figures.hpp"

#include "engine/study/wording.hpp"
#include "ui/charts/scale.hpp"
#include "ui/style/text.hpp"

#include <QLocale>

#include <cmath>

namespace takt::ui {

namespace {

constexpr std::int64_t seconds_a_day = 86'400;

bool has_clock_face(const WallClock& clock) {
    return clock.unit >= TimeUnit::minute || clock.has_calendar();
}

} // namespace

QString figure_text(const Row& row, double mean, double half_width, const Notation& unit) {
    return qt(estimate_text(row, {mean, half_width}, unit));
}

QString figure_name(const Row& row) {
    return find_statistic(row.statistic) ? qt(row_label(row)) : sentence(row.statistic).replace('_', ' ');
}

std::optional<Row> row_spelled(const Outline& outline, const std::string& expression) {
    try {
        const auto found = std::ranges::find(outline.rows, parse_row(expression));
        return found == outline.rows.end() ? std::nullopt : std::optional(*found);
    } catch (const InputError&) {
        return std::nullopt;
    }
}

std::pair<QString, double> unit_of(const Row& row, const Notation& unit) {
    const std::string symbol = estimate_parts(row, {}, unit).unit;
    return {qt(symbol), symbol == "%" ? 100 : 1};
}

PlotAxis axis_in(const QString& unit) {
    return {.ceiling = unit == "%" ? 100 : PlotAxis().ceiling,
            .format = [unit](double value) { return (value_text({}, value) + ' ' + unit).trimmed(); }};
}

QString gap_text(const Row& row, const Estimate& difference, const Notation& unit) {
    return figure_text(row, std::abs(difference.mean), difference.half_width, unit).replace("%", "points") +
           (difference.mean < 0 ? " lower" : " higher");
}

QString count_text(double count) {
    return count < 1e6 ? QLocale(QLocale::English).toString(std::llround(count))
                       : qt(with_digits(count / 1e6, 2)) + " million";
}

QString duration_text(Tick duration, TimeUnit unit) {
    return duration >= never ? "never" : qt(with_digits(to_units(duration), 3)) + ' ' + qt(symbol(unit));
}

QString round_duration_text(Tick duration, TimeUnit unit) {
    using enum TimeUnit;
    for (const TimeUnit other : {day, hour, minute, second})
        if (const double amount = convert(to_units(duration), unit, other);
            amount > 0.5 && std::abs(amount - std::round(amount)) < 1e-6 && (other >= unit || amount < 60))
            return qt(with_decimals(amount, 0)) + ' ' + qt(symbol(other));
    return qt(with_digits(to_units(duration), 7)) + ' ' + qt(symbol(unit));
}

QString runs_text(const Outline& outline, std::int64_t replications) {
    const TimeUnit unit = outline.model.unit;
    return qt(counted(replications, "replication")) +
           (outline.end < never ? " of " + round_duration_text(outline.end, unit) : "") +
           (outline.warmup > 0 ? ", less a warm-up of " + round_duration_text(outline.warmup, unit) : "");
}

WallClock clock_of(const Outline& outline) {
    return wall_clock_of(outline.model, outline.start);
}

WallClock clock_of(const Model& model, const SharedPlan& plan) {
    return wall_clock_of(model, plan ? outline(*plan).start : std::nullopt);
}

QString clock_text(Tick time, const WallClock& clock) {
    if (time >= never)
        return "never";
    if (!has_clock_face(clock))
        return qt(with_digits(to_units(time), 7)) + ' ' + qt(symbol(clock.unit));
    return qt(clock.has_calendar() || clock.days_at(time) > 0 ? clock.text(time) : clock.time_of_day_text(time, true));
}

QString clock_label(Tick time, const WallClock& clock) {
    const QString text = clock_text(time, clock);
    return text.endsWith(" 00:00") ? text.chopped(6) : text;
}

QString running_clock_text(Tick time, const WallClock& clock) {
    if (!has_clock_face(clock))
        return qt(with_decimals(to_units(time), 1)) + ' ' + qt(symbol(clock.unit));
    return qt(clock.text(time, false));
}

double clock_step(double least, const WallClock& clock) {
    if (!has_clock_face(clock))
        return round_step(least);
    const double seconds = convert(least, clock.unit, TimeUnit::second);
    for (const int step : {1, 2, 5, 10, 15, 30, 60, 120, 300, 600, 900, 1800, 3600, 7200, 10800, 21600, 43200})
        if (step >= seconds)
            return convert(step, TimeUnit::second, clock.unit);
    const double days = seconds / seconds_a_day;
    const double stride = clock.has_calendar() && days > 2 ? 7 : 1;
    return convert(stride * round_step(std::max(1.0, days / stride)), TimeUnit::day, clock.unit);
}

PlotAxis clock_axis(Tick from, Tick to, const WallClock& clock) {
    return {.min = to_units(from),
            .max = to_units(to),
            .format =
                [clock, counts_days = clock.days_at(to - from) >= 2](double time) {
                    return time == 0 && counts_days && has_clock_face(clock)
                               ? qt(clock.day_text(0))
                               : clock_label(to_ticks(std::max(time, 0.0)), clock);
                },
            .step = [clock](double least) { return clock_step(least, clock); }};
}

} // namespace takt::ui
