#include "engine/data/arrivals.hpp"

#include "engine/data/filter.hpp"
#include "engine/data/log_rows.hpp"
#include "engine/data/log_steps.hpp"
#include "engine/data/series.hpp"
#include "engine/data/text.hpp"
#include "engine/data/word_index.hpp"
#include "engine/model/limits.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <future>
#include <set>
#include <utility>

namespace takt {
namespace {

using Rows = std::vector<std::uint32_t>;

std::string_view selection_in(const Table& columns, std::string_view key) {
    return columns.contains(key) ? std::string_view(columns[key].text) : key;
}

bool has_role(const DataSheet& sheet, const Table& columns, std::string_view role) {
    return columns.contains(role) ? columns[role].text != no_column : sheet.find(role) != nullptr;
}

/// Null unless the dates stand apart from the times.
const Column* date_column(const DataSheet& sheet, const Table& columns) {
    if (!has_role(sheet, columns, "date") || !has_role(sheet, columns, "time"))
        return nullptr;
    const Column* time = sheet.find(parse_column_choice(selection_in(columns, "time"), &sheet).header);
    const bool is_apart = columns.contains("date") || (time && holds_times_of_day(*time));
    return is_apart ? &sheet.column(selection_in(columns, "date")) : nullptr;
}

/// It lives as long as any attribute that it may yet have to read.
class ArrivalReader : public std::enable_shared_from_this<ArrivalReader> {
public:
    ArrivalReader(DataSheet sheet, Table columns, TimeUnit unit, const TimeZero& zero)
        : sheet_(std::move(sheet)), columns_(std::move(columns)), unit_(unit), zero_(zero) {}

    Arrivals read() {
        if (columns_.contains("where") && selection("time") != no_column)
            arrivals_.first = read_arrival_moments(sheet_, columns_).earliest();
        filter_rows(sheet_, columns_);
        const bool has_routes = (gives("order") && gives("at")) || columns_.contains("at");
        const bool routed = has_routes && selection("at") != no_column;
        RowTimes times{read_times()};
        if (routed)
            read_durations(times);
        sort_rows(times, routed ? &take("order") : nullptr);
        if (is_spread())
            list_intervals();
        if (gives("count"))
            repeat_entities();
        if (routed)
            read_routes(times);
        if (const Column* order = gives("order") ? sheet_.find(selection("order")) : nullptr)
            read_orders(*order);
        if (gives("type"))
            read_types(take("type"));
        if (gives("priority")) {
            arrivals_.priorities = by_entity(clean_series("priority"));
            std::ranges::replace_if(arrivals_.priorities, [](double value) { return std::isnan(value); }, 0);
        }
        note_early_arrivals();
        arrivals_.zero = zero_;
        arrivals_.source = sheet_.source;
        arrivals_.warnings = std::move(sheet_.warnings);
        Arrivals arrivals = std::move(arrivals_);
        arrivals.attributes = read_attributes(routed);
        for (const Column& column : sheet_.columns)
            arrivals.text_bytes += arrivals.attributes.empty() ? 0 : column.bytes();
        return arrivals;
    }

private:
    std::string_view selection(std::string_view key) const { return selection_in(columns_, key); }
    bool gives(std::string_view role) const { return has_role(sheet_, columns_, role); }
    const Column& take(std::string_view role) { return **taken_.insert(&sheet_.column(selection(role))).first; }

    Series clean_series(std::string_view key) {
        const ColumnChoice chosen = parse_column_choice(selection(key), &sheet_);
        Series series = read_series(sheet_, chosen, columns_);
        series.require_clean();
        if (chosen.subtracted.empty())
            taken_.insert(series.column);
        return series;
    }

    Tick ticks(const Series& series, std::size_t row) const {
        const double time = series.in(unit_, row, origin_);
        if (time < 0 || time > latest_time)
            throw InputError(sheet_.cite(*series.column, row) +
                             (time < 0 ? " is negative." : " is beyond the range of the clock. Choose a longer unit."));
        return std::isnan(time) ? -1 : to_ticks(time);
    }

    /// For each row; negative where the cell is empty.
    std::vector<Tick> read_times() {
        std::vector<Tick> times(sheet_.rows());
        if (selection("time") == no_column)
            return times;
        const Series moments = read_arrival_moments(sheet_, columns_);
        moments.require_clean();
        time_column_ = *taken_.insert(moments.column).first;
        taken_.insert(date_column(sheet_, columns_));
        if (const auto first = moments.earliest()) {
            if (!arrivals_.first || first->ms < arrivals_.first->ms)
                arrivals_.first = first;
            zero_ = zero_.settled_by(*arrivals_.first);
            origin_ = zero_.ms_for(*first);
        }
        for (std::size_t row = 0; row < times.size(); ++row)
            if (const double time = moments.in(unit_, row, origin_); time < 0 && time >= -latest_time)
                lead_ = std::max(lead_, std::ceil(-time));
        for (std::size_t row = 0; row < times.size(); ++row) {
            const double time = moments.in(unit_, row, origin_);
            if (std::abs(time) > latest_time)
                throw InputError(sheet_.cite(*moments.column, row) +
                                 " is beyond the range of the clock. Choose a longer unit.");
            times[row] = std::isnan(time) ? -1 : to_ticks(lead_) + (time < 0 ? -to_ticks(-time) : to_ticks(time));
        }
        return times;
    }

    void note_early_arrivals() {
        if (lead_ == 0)
            return;
        for (Tick& time : arrivals_.times) {
            time -= to_ticks(lead_);
            if (time < 0)
                arrivals_.waited.push_back(-std::exchange(time, 0));
        }
        for (Tick& time : arrivals_.spread_until)
            time -= to_ticks(lead_);
        sheet_.warnings.push_back(
            fmt::format("{}: {} of its arrivals lie before time zero. They are created at 0, and have waited since.",
                        sheet_.source, arrivals_.waited.size()));
    }

    bool opts_for(std::string_view key) const { return columns_.contains(key) && selection(key) != no_column; }

    void read_durations(RowTimes& times) {
        times.durations.assign(sheet_.rows(), -1);
        is_log_ = selection("duration") == from_stamps || columns_.contains("gaps") || opts_for("resource");
        if (selection("duration") == from_stamps) {
            join_stamps(sheet_, {take("order"), take("at"), opts_for("lifecycle") ? &take("lifecycle") : nullptr},
                        times);
        } else if (gives("duration")) {
            const Series durations = clean_series("duration");
            if (durations.form == Series::Form::date)
                throw InputError(sheet_.cite(*durations.column, 0) + R"( is a date. A duration may be "end - start".)");
            for (std::size_t row = 0; row < sheet_.rows(); ++row)
                times.durations[row] = ticks(durations, row);
            if (is_log_)
                drop_incomplete_steps(sheet_, times);
        } else {
            is_log_ = false;
        }
    }

    /// Puts the entities in order of arrival, and the rows of each in order of time. Ties keep the file's order, but
    /// that a log's steps of no length come first.
    void sort_rows(RowTimes& row_times, const Column* order) {
        std::vector<Tick>& times = row_times.starts;
        WordIndex orders;
        Rows entity_of(times.size());
        std::vector<Tick> arrival;
        std::vector<Tick> latest;
        for (std::uint32_t row = 0; row < times.size(); ++row) {
            if (order && (*order)[row].empty())
                throw InputError(sheet_.cite(*order, row) + " names no order.");
            const std::uint32_t entity = entity_of[row] = order ? orders((*order)[row]) : row;
            if (entity == arrival.size()) {
                if (times[row] < 0)
                    throw InputError(sheet_.cite(*time_column_, row) + " is not a time.");
                arrival.push_back(times[row]);
                latest.push_back(times[row]);
            }
            // An order's time is often written only in its first row.
            latest[entity] = times[row] = times[row] < 0 ? latest[entity] : times[row];
            arrival[entity] = std::min(arrival[entity], times[row]);
        }
        struct Key {
            Tick arrival;
            std::uint32_t entity;
            std::uint32_t row;
        };
        std::vector<Key> keys(times.size());
        for (std::uint32_t row = 0; row < keys.size(); ++row)
            keys[row] = {arrival[entity_of[row]], entity_of[row], row};
        std::ranges::stable_sort(keys, [&](const Key& a, const Key& b) {
            const auto within_order = [&](std::uint32_t row) {
                return std::pair(times[row], is_log_ && row_times.durations[row] > 0);
            };
            return a.entity != b.entity ? std::tie(a.arrival, a.entity) < std::tie(b.arrival, b.entity)
                                        : within_order(a.row) < within_order(b.row);
        });
        rows_.reserve(keys.size());
        for (std::uint32_t n = 0; n < keys.size(); ++n) {
            if (n == 0 || keys[n].entity != keys[n - 1].entity) {
                starts_.push_back(n);
                arrivals_.times.push_back(keys[n].arrival);
                arrivals_.lines.push_back(sheet_.lines[keys[n].row]);
            }
            rows_.push_back(keys[n].row);
        }
        starts_.push_back(keys.size());
    }

    bool is_spread() const {
        const std::string answer = folded(columns_["spread"].text);
        if (!answer.empty() && answer != "true" && answer != "false")
            throw InputError(fmt::format(R"(The option "spread" is true or false, not {}.)", excerpt(answer)));
        return answer == "true";
    }

    /// The last is as long as the one before it.
    void list_intervals() {
        std::vector<Tick>& bounds = arrivals_.spread_until;
        std::ranges::unique_copy(arrivals_.times, std::back_inserter(bounds));
        if (bounds.size() < 2)
            throw InputError(sheet_.source +
                             " has only one time, so there is no interval to spread its arrivals over.");
        bounds.push_back(std::min(2 * bounds.back() - bounds.end()[-2], never));
    }

    /// Each entity stands for as many as its count. Those of one interval take turns, since they come in this order.
    void repeat_entities() {
        const Series series = clean_series("count");
        std::vector<std::pair<double, std::uint32_t>> turns;
        double all_rows = 0;
        for (std::uint32_t entity = 0; entity < entities(); ++entity) {
            const std::uint32_t row = telling_row(*series.column, entity);
            const double count = series.values[row];
            if (series.form != Series::Form::number || count < 0 || count != std::floor(count))
                throw InputError(sheet_.cite(*series.column, row) + " is not a number of arrivals.");
            all_rows += count * (starts_[entity + 1] - starts_[entity]);
            if (all_rows > limits::counted_arrivals)
                throw InputError(fmt::format("{} brings the file past the limit of {} arrivals.",
                                             sheet_.cite(*series.column, row), limits::counted_arrivals));
            for (int n = 0; n < count; ++n)
                turns.emplace_back((n + 0.5) / count, entity);
        }
        if (turns.empty())
            throw InputError(sheet_.source + " has no arrivals: every count is 0.");
        const std::vector<Tick> times = std::exchange(arrivals_.times, {});
        if (!arrivals_.spread_until.empty())
            std::ranges::sort(turns, {}, [&](const auto& turn) { return std::pair(times[turn.second], turn); });
        const Rows rows = std::exchange(rows_, {});
        const Rows starts = std::exchange(starts_, {0});
        const Rows lines = std::exchange(arrivals_.lines, {});
        for (const auto& [place, entity] : turns) {
            rows_.insert(rows_.end(), rows.begin() + starts[entity], rows.begin() + starts[entity + 1]);
            starts_.push_back(rows_.size());
            arrivals_.times.push_back(times[entity]);
            arrivals_.lines.push_back(lines[entity]);
        }
    }

    /// `Saw`, `SAW` and `Saw.` are probably one thing typed in three ways.
    void warn_of_lookalikes(const Column& column, const std::vector<std::string>& names) {
        WordIndex plain_names;
        for (std::size_t n = 0; n < names.size(); ++n) {
            std::string plain = folded(names[n]);
            std::erase(plain, ' ');
            plain.erase(plain.find_last_not_of('.') + 1);
            if (const std::size_t first = plain_names(plain); first < n) {
                sheet_.warnings.push_back(fmt::format("{}, column {}: {} and {} look alike, but count as two names.",
                                                      sheet_.source, excerpt(column.header), excerpt(names[first]),
                                                      excerpt(names[n])));
                return;
            }
        }
    }

    void read_routes(const RowTimes& times) {
        const Column& at = take("at");
        const Column* by = is_log_ && opts_for("resource") ? &take("resource") : nullptr;
        WordIndex places;
        WordIndex resources;
        std::vector<Arrivals::Step> by_row(sheet_.rows());
        for (std::size_t row = 0; row < by_row.size(); ++row) {
            if (at[row].empty())
                throw InputError(sheet_.cite(at, row) + " names no block.");
            by_row[row] = {places(at[row]), by && !(*by)[row].empty() ? resources((*by)[row]) : Arrivals::nobody,
                           times.durations[row], times.starts[row]};
            arrivals_.place_lines.resize(places.words.size(), sheet_.lines[row]);
        }
        if (std::ssize(resources.words) > limits::logged_resources)
            throw InputError(
                fmt::format(R"({}, column {} names more than {} resources. Set the option "resource" to "none".)",
                            sheet_.source, excerpt(by->header), limits::logged_resources));
        arrivals_.steps.reserve(rows_.size());
        for (const std::uint32_t row : rows_)
            arrivals_.steps.push_back(by_row[row]);
        warn_of_lookalikes(at, places.words);
        if (by)
            warn_of_lookalikes(*by, resources.words);
        arrivals_.places = std::move(places.words);
        arrivals_.route_starts = starts_;
        if (is_log_)
            study_log(arrivals_, resources.words, opts_for("gaps") ? selection("gaps") : "", sheet_);
    }

    std::size_t entities() const { return starts_.size() - 1; }

    /// The first of an entity's rows that says anything in this column.
    std::uint32_t telling_row(const Column& column, std::size_t entity) const {
        std::uint32_t n = starts_[entity];
        while (n + 1 < starts_[entity + 1] && column[rows_[n]].empty())
            ++n;
        return rows_[n];
    }

    std::vector<double> by_entity(const Series& series) const {
        const auto first = series.earliest();
        if (first && !zero_.day)
            throw InputError(sheet_.cite(*series.column, 0) + " is a date, but the run has no first day.");
        const double origin = first ? zero_.ms_for(*first) : 0;
        std::vector<double> values(entities());
        for (std::size_t entity = 0; entity < values.size(); ++entity)
            values[entity] = series.in(unit_, telling_row(*series.column, entity), origin);
        return values;
    }

    void read_orders(const Column& column) {
        Column& orders = arrivals_.orders.emplace(column.header);
        for (std::size_t entity = 0; entity < entities(); ++entity)
            orders.add(column[telling_row(column, entity)]);
    }

    void read_types(const Column& column) {
        WordIndex types;
        arrivals_.types.resize(arrivals_.times.size());
        for (std::size_t entity = 0; entity < arrivals_.types.size(); ++entity)
            arrivals_.types[entity] = types(column[telling_row(column, entity)]);
        warn_of_lookalikes(column, types.words);
        arrivals_.type_names = std::move(types.words);
    }

    std::vector<Arrivals::Attribute> read_attributes(bool routed) {
        std::vector<Arrivals::Attribute> attributes;
        std::set<std::string> names;
        for (const auto& [key, value] : columns_) {
            const bool is_role = std::ranges::count(column_roles, key) && (routed || key != "duration");
            const bool is_option =
                std::ranges::contains(reading_options, key) || std::ranges::contains(replay_options, key);
            if (is_role || is_option || value.text == no_column)
                continue;
            const ColumnChoice chosen = parse_column_choice(value.text, &sheet_);
            names.insert(folded(key));
            if (chosen.unit || !chosen.subtracted.empty())
                attributes.push_back(
                    {key, [cells = Arrivals::Cells{by_entity(clean_series(key))}]() -> const auto& { return cells; }});
            else
                attributes.push_back(unread(key, sheet_.column(chosen.header)));
        }
        for (const Column& column : sheet_.columns)
            if (!taken_.contains(&column) && names.insert(folded(column.name)).second)
                attributes.push_back(unread(column.name, column));
        return attributes;
    }

    Arrivals::Attribute unread(const std::string& name, const Column& column) const {
        const std::shared_future<Arrivals::Cells> cells =
            std::async(std::launch::deferred, &ArrivalReader::cells_of, shared_from_this(), std::cref(column));
        return {name, [cells]() -> const auto& { return cells.get(); }};
    }

    /// The model may only compare them, so nothing in them is an error yet.
    Arrivals::Cells cells_of(const Column& column) const {
        try {
            Series series = read_series(sheet_, column, form_of(column), columns_);
            if (series.form == Series::Form::number && column.may_be_labels)
                series.unit.reset();
            series.require_clean();
            return {by_entity(series)};
        } catch (const InputError& error) {
            WordIndex words;
            std::vector<double> values(entities());
            for (std::size_t entity = 0; entity < values.size(); ++entity) {
                const std::string_view cell = column[telling_row(column, entity)];
                values[entity] = cell.empty() ? std::nan("") : words(cell);
            }
            return {std::move(values), std::move(words.words), error.what()};
        }
    }

    DataSheet sheet_;
    const Table columns_;
    TimeUnit unit_;
    TimeZero zero_;
    Arrivals arrivals_;
    /// The columns that have a role, and so are no attributes.
    std::set<const Column*> taken_;
    const Column* time_column_ = nullptr;
    /// Whether the rows say when each step really began and ended.
    bool is_log_ = false;
    /// Time zero, on the scale of the times of arrival.
    double origin_ = 0;
    /// The times are this much later while they are read, so that none is negative.
    double lead_ = 0;
    /// Entity n has the rows from rows_[starts_[n]] up to rows_[starts_[n + 1]].
    Rows rows_;
    Rows starts_;
};

} // namespace

DataSheet read_arrival_sheet(const std::filesystem::path& file, const Table& columns) {
    return read_sheet(file, columns.contains("time") ? parse_column_choice(columns["time"].text).header : "time",
                      columns["sheet"].text);
}

Series read_arrival_moments(const DataSheet& sheet, const Table& columns) {
    const bool has_time = has_role(sheet, columns, "time");
    if (!has_time && !has_role(sheet, columns, "date"))
        throw InputError(fmt::format(R"({} has no column "time". Say which holds the times, as in "columns": )"
                                     R"({{"time": {}}}.{})",
                                     sheet.source, excerpt(sheet.columns[0].header), sheet.hint_at_sheets()));
    return read_moments(sheet, selection_in(columns, has_time ? "time" : "date"), date_column(sheet, columns), columns);
}

Arrivals read_arrivals(DataSheet sheet, const Table& columns, TimeUnit unit, const TimeZero& zero) {
    return std::make_shared<ArrivalReader>(std::move(sheet), columns, unit, zero)->read();
}

} // namespace takt
