// A model is compiled after every edit and for every scenario, so what was read from a file is kept.
#include "engine/data/arrivals.hpp"
#include "engine/data/filter.hpp"
#include "engine/data/series.hpp"
#include "engine/data/table_contents.hpp"
#include "engine/data/text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <list>
#include <mutex>
#include <ranges>
#include <utility>

namespace takt {
namespace {

std::size_t bytes_of(const std::vector<double>& values) {
    return values.size() * sizeof(double);
}

std::size_t bytes_of(const Arrivals& arrivals) {
    // The attributes that have been read take about as much again as their text.
    return arrivals.times.size() * 3 * sizeof(Tick) + arrivals.steps.size() * sizeof(Arrivals::Step) +
           2 * arrivals.text_bytes;
}

std::size_t bytes_of(const DataSheet& sheet) {
    return std::ranges::fold_left(sheet.columns | std::views::transform(&Column::bytes), 0uz, std::plus());
}

/// The latest results, refusals among them: finding a bad cell costs as much as reading a good file.
template <class Result>
class FileCache {
public:
    /// One thread reads while the others wait, since they nearly always want the same file.
    template <class Read>
    std::shared_ptr<const Result> get(const std::filesystem::path& file, const Table& options, TimeUnit unit,
                                      const TimeZero& zero, Read read) {
        std::error_code error;
        const Key key{std::filesystem::weakly_canonical(file, error),
                      std::filesystem::file_size(file, error),
                      std::filesystem::last_write_time(file, error),
                      std::filesystem::status(file, error).permissions(),
                      options,
                      unit,
                      zero};
        const std::scoped_lock lock(mutex_);
        if (const auto found = std::ranges::find(kept_, key, &Kept::key); found != kept_.end()) {
            kept_.splice(kept_.begin(), kept_, found);
        } else {
            try {
                kept_.push_front({key, std::make_shared<const Result>(read())});
            } catch (const InputError&) {
                kept_.push_front({key, nullptr, std::current_exception()});
            }
            forget_oldest();
        }
        if (kept_.front().refusal)
            std::rethrow_exception(kept_.front().refusal);
        return kept_.front().result;
    }

private:
    static constexpr std::size_t most_files = 200;
    static constexpr std::size_t most_bytes = 200 << 20;

    struct Key {
        std::filesystem::path file;
        std::uintmax_t size;
        std::filesystem::file_time_type written;
        std::filesystem::perms permissions;
        Table options;
        TimeUnit unit;
        TimeZero zero;

        bool operator==(const Key&) const = default;
    };
    struct Kept {
        Key key;
        std::shared_ptr<const Result> result;
        std::exception_ptr refusal;
    };

    /// What a plan still holds costs nothing to keep.
    void forget_oldest() {
        std::size_t files = 0;
        std::size_t bytes = 0;
        kept_.remove_if([&](const Kept& kept) {
            if (kept.result.use_count() > 1 || ++files == 1)
                return false;
            bytes += kept.result ? bytes_of(*kept.result) : 0;
            return files > most_files || bytes > most_bytes;
        });
    }

    std::mutex mutex_;
    std::list<Kept> kept_;
};

FileCache<Arrivals>& arrivals_cache() {
    static FileCache<Arrivals> cache;
    return cache;
}

/// `work in s; where: work > 0` as a table, with the first part under `column`.
Table sample_options(std::string_view text) {
    Table options;
    std::string_view key = "column";
    for (std::size_t at = text.find(';'); at != text.npos; at = text.find(';', at + 1)) {
        const std::size_t colon = text.find(':', at);
        const std::string_view next = trimmed(text.substr(at + 1, colon - at - 1));
        if (colon == text.npos || !std::ranges::count(reading_options, next))
            continue;
        options.set(std::exchange(key, next), std::string(trimmed(text.substr(0, at))));
        text.remove_prefix(colon + 1);
        at = 0;
    }
    options.set(key, std::string(trimmed(text)));
    return options;
}

std::vector<double> read_sample(const std::filesystem::path& file, const Table& options, TimeUnit unit) {
    const std::string& column = options["column"].text;
    DataSheet sheet = read_sheet(file, parse_column_choice(column).header, options["sheet"].text);
    filter_rows(sheet, options);
    const Series series = read_series(sheet, parse_column_choice(column, &sheet), options);
    series.require_clean();
    if (series.form == Series::Form::date)
        throw InputError(sheet.cite(*series.column, 0) + R"( is a date. Draw from a gap such as "end - start".)");
    std::vector<double> values;
    for (std::size_t row = 0; row < sheet.rows(); ++row)
        if (!std::isnan(series.values[row]))
            values.push_back(series.in(unit, row));
    if (values.empty())
        throw InputError(fmt::format("{} has no numbers in {}.", sheet.source, excerpt(column)));
    return values;
}

} // namespace

std::shared_ptr<const Arrivals> load_arrivals(const std::filesystem::path& file, const Table& columns, TimeUnit unit,
                                              const TimeZero& zero) {
    return arrivals_cache().get(file, columns, unit, zero,
                                [&] { return read_arrivals(read_arrival_sheet(file, columns), columns, unit, zero); });
}

std::shared_ptr<const Arrivals> load_arrivals(const std::filesystem::path& file, DataSheet sheet, const Table& columns,
                                              TimeUnit unit) {
    return arrivals_cache().get(file, columns, unit, {},
                                [&] { return read_arrivals(std::move(sheet), columns, unit); });
}

std::shared_ptr<const DataSheet> load_table_sheet(const std::filesystem::path& file, const Table& options) {
    static FileCache<DataSheet> cache;
    return cache.get(file, options, {}, {}, [&] {
        DataSheet sheet = read_sheet(file, any_headers, options["sheet"].text);
        filter_rows(sheet, options);
        // A table need not begin in the first column.
        const auto is_margin = [](const Column& column) {
            return column.header.starts_with("column ") &&
                   std::ranges::all_of(std::views::iota(0uz, column.size()), [&](auto n) { return column[n].empty(); });
        };
        if (!std::ranges::all_of(sheet.columns, is_margin))
            std::erase_if(sheet.columns, is_margin);
        return sheet;
    });
}

std::shared_ptr<const std::vector<double>> load_sample(const std::filesystem::path& file, std::string_view column,
                                                       TimeUnit unit) {
    static FileCache<std::vector<double>> cache;
    const Table options = sample_options(column);
    return cache.get(file, options, unit, {}, [&] {
        try {
            return read_sample(file, options, unit);
        } catch (const Ambiguity& doubt) {
            throw InputError(fmt::format(R"({} It follows the column, as in "{}; {}: {}".)", doubt.what(), column,
                                         doubt.key, doubt.answers.front().value));
        }
    });
}

} // namespace takt
