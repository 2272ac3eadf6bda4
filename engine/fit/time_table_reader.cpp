#include "engine/data/cells.hpp"
#include "engine/data/column_guesser.hpp"
#include "engine/data/filter.hpp"
#include "engine/fit/time_table.hpp"

#include <fmt/format.h>

#include <cmath>
#include <utility>

namespace takt {
namespace {

class TimeTableReader {
public:
    TimeTableReader(DataSheet sheet, const Table& columns)
        : sheet_(std::move(sheet)), columns_(columns), meaning_(columns["table"].text) {}

    TimeTable read() {
        if (meaning_ != "counts" && meaning_ != "rates" && meaning_ != "shifts")
            throw InputError(
                fmt::format(R"(A table cannot hold {}. It holds "counts", "rates" or "shifts".)", excerpt(meaning_)));
        filter_rows(sheet_, columns_);
        table_ = {.is_staff = meaning_ == "shifts", .notes = sheet_.warnings};
        read_intervals();
        if (const Column* value = column("value")) {
            add_spans(*value, std::nullopt);
        } else {
            for (const Column& each : sheet_.columns)
                if (const auto weekday = parse_weekday(each.header); weekday && !table_.first_day)
                    add_spans(each, weekday);
        }
        if (table_.spans.empty())
            throw InputError(fmt::format("{}: say which column holds the {}. It has {}.", sheet_.source,
                                         table_.is_staff ? "number on duty" : meaning_, sheet_.header_list()));
        table_.notes.push_back(summary());
        return std::move(table_);
    }

private:
    const Column* column(std::string_view role) const {
        const std::string& header = columns_[role].text;
        return header.empty() || header == "none" ? nullptr
                                                  : &sheet_.column(parse_column_choice(header, &sheet_).header);
    }

    /// In milliseconds, as the clock shows them.
    Series moments(std::string_view role, const Column* date) const {
        Series series = read_moments(sheet_, columns_[role].text, date, columns_);
        series.require_clean();
        series.drop_zones();
        for (std::size_t row = 0; row < sheet_.rows(); ++row) {
            double& value = series.values[row];
            value = convert(value, series.unit.value_or(TimeUnit::hour), TimeUnit::millisecond);
            if (std::isnan(value) || (series.form != Series::Form::date && (value < 0 || value > day_ms)))
                throw InputError(sheet_.cite(*series.column, row) + " is not a time of day.");
        }
        return series;
    }

    void read_intervals() {
        time_ = column("time");
        if (!time_)
            throw InputError(
                fmt::format("{}: say which column holds the times. It has {}.", sheet_.source, sheet_.header_list()));
        const Column* date = column("date");
        if (date && !parse_weekdays((*date)[0]).empty())
            weekdays_ = std::exchange(date, nullptr);
        const Series starts = moments("time", date);
        double origin = 0;
        if (const auto first = starts.earliest()) {
            const TimeZero zero = TimeZero().settled_by(*first);
            table_.first_day = zero.day;
            table_.repeat_days = 0;
            origin = zero.ms_for(*first);
        }
        const std::optional<Series> ends = column("until") ? std::optional(moments("until", date)) : std::nullopt;
        const double usual = ends || holds_slots(*time_) ? 0 : shortest_gap(starts.values);
        for (std::size_t row = 0; row < sheet_.rows(); ++row) {
            double length = usual;
            if (ends) {
                length = ends->values[row] - starts.values[row];
                if (form_of(*ends->column) != Series::Form::date && length <= 0)
                    length += day_ms;
                if (length <= 0 || ends->form != starts.form)
                    throw InputError(sheet_.cite(*ends->column, row) + " is not an end that fits its start.");
            } else if (const auto slot = parse_slot((*time_)[row])) {
                length = slot->to - slot->from;
            }
            const double from = starts.values[row] - origin;
            intervals_.emplace_back(std::llround(from / 1000),
                                    std::llround(from / 1000) + std::max(1LL, std::llround(length / 1000)));
        }
    }

    /// Rows that have only a start all last as long, since a table may leave out the night.
    double shortest_gap(std::vector<double> starts) const {
        std::ranges::sort(starts);
        double gap = 0;
        for (std::size_t n = 1; n < starts.size(); ++n)
            if (const double own = starts[n] - starts[n - 1]; own > 0 && (gap == 0 || own < gap))
                gap = own;
        if (gap == 0)
            throw InputError(sheet_.cite(*time_, 0) + " has no end, and no other row shows how long it lasts.");
        return gap;
    }

    std::vector<int> days_of(std::size_t row, std::optional<int> weekday) {
        if (!weekday && !weekdays_)
            return {0};
        table_.repeat_days = 7;
        std::vector<int> days = weekday ? std::vector{*weekday} : parse_weekdays((*weekdays_)[row]);
        if (days.empty())
            throw InputError(sheet_.cite(*weekdays_, row) + R"( is not a weekday like "Mon" or "Mon-Fri".)");
        return days;
    }

    void add_spans(const Column& values, std::optional<int> weekday) {
        const Series series = read_series(sheet_, values, Series::Form::number, columns_);
        series.require_clean();
        const double per_hour = mentions(values, {"min", "minute"})   ? 60
                                : mentions(values, {"sec", "second"}) ? 3600
                                                                      : 1;
        for (std::size_t row = 0; row < sheet_.rows(); ++row) {
            double value = std::isnan(series.values[row]) ? 0 : series.values[row];
            if (value < 0 || value > 1e12 || (table_.is_staff && value != std::floor(value)))
                throw InputError(sheet_.cite(values, row) +
                                 (table_.is_staff ? " is not a number of people." : " is not a number of arrivals."));
            const auto [from, to] = intervals_[row];
            value *= meaning_ == "counts" ? 3600 / static_cast<double>(to - from) : meaning_ == "rates" ? per_hour : 1;
            for (const std::int64_t day : days_of(row, weekday)) {
                // Several days without their dates would add up to one.
                if (!table_.is_staff && !table_.first_day && !starts_.insert(day * 86'400 + from).second)
                    throw InputError(
                        sheet_.cite(*time_, row) +
                        R"( comes a second time. Name the column of its day, or choose rows with "where".)");
                table_.spans.push_back({day * 86'400 + from, day * 86'400 + to, value});
            }
        }
    }

    std::string summary() const {
        const std::string period = table_.repeat_days == 1   ? "a day"
                                   : table_.repeat_days == 7 ? "a week"
                                                             : "from " + date_text(*table_.first_day) + " on";
        double total = 0;
        for (const auto& [from, to, value] : table_.spans)
            total += value * static_cast<double>(to - from) / 3600;
        if (table_.is_staff)
            return fmt::format("{} shifts, with {:.6g} hours on duty {}.", table_.spans.size(), total, period);
        return fmt::format("{} intervals, read as {}: {:.6g} arrivals {}.", table_.spans.size(),
                           meaning_ == "counts" ? "counts" : "rates", total, period);
    }

    DataSheet sheet_;
    const Table& columns_;
    std::string meaning_;
    TimeTable table_;
    const Column* time_ = nullptr;
    const Column* weekdays_ = nullptr;
    /// For each row, in seconds.
    std::vector<std::pair<std::int64_t, std::int64_t>> intervals_;
    std::set<std::int64_t> starts_;
};

} // namespace

TimeTable read_time_table(DataSheet sheet, const Table& columns) {
    return TimeTableReader(std::move(sheet), columns).read();
}

} // namespace takt
