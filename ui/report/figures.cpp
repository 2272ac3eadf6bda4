#include "ui/report/figures.hpp"

#include "ui/charts/scale.hpp"
#include "ui/style/text.hpp"

#include <cmath>

namespace takt::ui {

namespace {

/// Negative `decimals` round to tens, hundreds and so on.
QString with_decimals(double value, int decimals) {
    const double unit = std::pow(10, -decimals);
    // Adding 0 turns -0 into 0.
    const double rounded = std::round(value / unit) * unit + 0.0;
    return std::abs(value) < 1e15 ? QString::number(rounded, 'f', std::max(decimals, 0)) : QString::number(value);
}

int leading_place(double value) {
    return static_cast<int>(std::floor(std::log10(std::abs(value))));
}

/// So many significant digits but all whole ones, and no zeros after the last.
QString with_digits(double value, int digits) {
    if (value == 0 || !std::isfinite(value))
        return QString::number(value + 0.0);
    QString text = with_decimals(value, std::clamp(digits - 1 - leading_place(value), 0, 12));
    while (text.contains('.') && !text.contains('e') && (text.endsWith('0') || text.endsWith('.')))
        text.chop(1);
    return text;
}

constexpr std::int64_t seconds_a_day = 86'400;

bool has_clock_face(TimeUnit unit) {
    return unit >= TimeUnit::minute;
}

QString clock_face(Tick time, TimeUnit unit, bool always_day, bool seconds_too) {
    const auto seconds = static_cast<std::int64_t>(convert(to_units(time), unit, TimeUnit::second) + 1e-3);
    const auto two = [](std::int64_t number) { return QString::number(number).rightJustified(2, '0'); };
    QString text = two(seconds / 3600 % 24) + ':' + two(seconds / 60 % 60);
    if (seconds_too && seconds % 60 != 0)
        text += ':' + two(seconds % 60);
    if (always_day || seconds >= seconds_a_day)
        text.prepend(QString("Day %1 ").arg(seconds / seconds_a_day + 1));
    return text;
}

} // namespace

FigureParts figure_parts(const Row& row, double mean, double half_width, TimeUnit unit) {
    FigureParts parts;
    const Statistic* statistic = find_statistic(row.statistic);
    const Quantity quantity = statistic ? statistic->quantity : Quantity::number;
    if (quantity == Quantity::share) {
        mean *= 100;
        half_width *= 100;
        parts.unit = "%";
    } else if (quantity == Quantity::time || quantity == Quantity::rate) {
        parts.unit = (quantity == Quantity::rate ? "per " : "") + qt(symbol(unit));
    }
    if (std::isnan(mean))
        return parts;
    // An interval that is only the noise of arithmetic is none.
    if (std::isfinite(half_width) && half_width > std::abs(mean) * 1e-10) {
        const int place = leading_place(half_width);
        const int decimals = half_width < 1.95 * std::pow(10, place) ? 1 - place : -place;
        parts.value = with_decimals(mean, decimals);
        parts.half_width = with_decimals(half_width, decimals);
    } else {
        parts.value = with_digits(mean, quantity == Quantity::share ? 3 : 4);
    }
    return parts;
}

QString figure_text(const Row& row, double mean, double half_width, TimeUnit unit) {
    const FigureParts parts = figure_parts(row, mean, half_width, unit);
    if (parts.value.isEmpty())
        return "–";
    return (parts.value + (parts.half_width.isEmpty() ? "" : " ± " + parts.half_width) + ' ' + parts.unit).trimmed();
}

QString statistic_label(const Row& row) {
    const Statistic* statistic = find_statistic(row.statistic);
    return qt(statistic ? statistic->label : row.statistic);
}

QString duration_text(Tick duration, TimeUnit unit) {
    return duration >= never ? "never" : with_digits(to_units(duration), 3) + ' ' + qt(symbol(unit));
}

QString clock_text(Tick time, TimeUnit unit) {
    if (time >= never)
        return "never";
    if (!has_clock_face(unit))
        return with_digits(to_units(time), 7) + ' ' + qt(symbol(unit));
    return clock_face(time, unit, false, true);
}

QString running_clock_text(Tick time, TimeUnit unit) {
    if (!has_clock_face(unit))
        return with_decimals(to_units(time), 1) + ' ' + qt(symbol(unit));
    return clock_face(time, unit, true, false);
}

double clock_step(double least, TimeUnit unit) {
    if (!has_clock_face(unit))
        return round_step(least);
    const double seconds = convert(least, unit, TimeUnit::second);
    for (const int step : {1, 2, 5, 10, 15, 30, 60, 120, 300, 600, 900, 1800, 3600, 7200, 10800, 21600, 43200})
        if (step >= seconds)
            return convert(step, TimeUnit::second, unit);
    return convert(round_step(std::max(1.0, seconds / seconds_a_day)), TimeUnit::day, unit);
}

} // namespace takt::ui
