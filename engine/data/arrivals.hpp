#pragma once

#include "engine/data/sheet.hpp"
#include "engine/data/stretches.hpp"
#include "engine/data/time_zero.hpp"
#include "engine/kernel/time.hpp"
#include "engine/model/value.hpp"

#include <filesystem>
#include <functional>
#include <memory>

namespace takt {

/// The entities of a data file, by column, in order of arrival.
struct Arrivals {
    struct Cells {
        /// One for each entity; NaN for an empty cell. In a column of words, indices into `words`.
        std::vector<double> values;
        std::vector<std::string> words;
        /// For a column of words, why it is not one of numbers: the error if an expression calculates with it.
        std::string not_numbers;
    };

    struct Attribute {
        /// As the file spells it. Expressions find it in any letter case.
        std::string name;
        /// They are read at the first call, on any thread, since a model seldom uses all columns of a wide file.
        std::function<const Cells&()> cells;
    };

    static constexpr std::uint32_t nobody = ~0U;
    struct Step {
        /// An index into `places`.
        std::uint32_t at;
        /// In a log, an index into its `workers`.
        std::uint32_t by = nobody;
        /// Negative if the block's own time applies.
        Tick time;
        /// The `time` of its row. A run does not wait for it.
        Tick logged = 0;
    };

    /// What a log shows whose steps have their own starts and ends.
    struct Log {
        /// A resource that the log names, or without a name the machines of one place.
        struct Worker {
            std::string name;
            /// The most steps that it had under way at once, and when it had so many.
            int units = 1;
            Stretches busy;
        };

        std::vector<Worker> workers;
        /// For each of the `places`, those who work there, the most frequent first. None for the delay of the gaps.
        std::vector<std::vector<std::uint32_t>> teams;
        /// Means over the orders, in the model's unit: from the first start to the last end, and how long an order's
        /// steps ran beside each other.
        double flow_time = 0;
        double overlap = 0;
    };

    /// The file's name, for messages.
    std::string source;
    /// The earliest stamp, whatever a filter leaves out. Nothing if the times are no dates.
    std::optional<Moment> first;
    TimeZero zero;
    std::vector<Tick> times;
    /// For the first few, which came before time zero and so have the time 0: by how much.
    std::vector<Tick> waited;
    /// With the option `spread`: ascending, the times of all rows and one more. Entities come before the next of these.
    std::vector<Tick> spread_until;
    /// Where each entity's first row starts in the file.
    std::vector<std::uint32_t> lines;
    /// Each entity's name, if the file has a column for the order.
    std::optional<Column> orders;
    /// Indices into `type_names`. Empty if the file has no such column, as are `priorities` and the routes.
    std::vector<std::uint32_t> types;
    std::vector<std::string> type_names;
    std::vector<double> priorities;
    std::vector<Attribute> attributes;
    /// The memory of the text that they are read from.
    std::size_t text_bytes = 0;
    /// Entity n takes the steps from route_starts[n] up to route_starts[n + 1].
    std::vector<std::uint32_t> route_starts;
    std::vector<Step> steps;
    /// The blocks that the routes name, and the line of the file that first names each.
    std::vector<std::string> places;
    std::vector<std::size_t> place_lines;
    std::optional<Log> log;
    /// What the user should know, such as rows that a filter left out.
    std::vector<std::string> warnings;
};

/// The keys of `columns` that give a column a meaning. Any other, but for the options, names an attribute.
inline constexpr std::array<std::string_view, 8> column_roles{"time",  "date",  "type", "priority",
                                                              "count", "order", "at",   "duration"};
/// Keys that mean nothing unless `columns` has them.
inline constexpr std::array<std::string_view, 4> replay_options{"spread", "lifecycle", "resource", "gaps"};
/// In place of a header: no column has this role, not even one of the role's name.
inline constexpr std::string_view no_column = "none";
/// In place of the header of `duration`: the rows are a log's events, with one stamp each.
inline constexpr std::string_view from_stamps = "from stamps";

struct Series;

/// For each row, by the `time` and `date` of `columns`. Throws InputError, but not for a bad cell.
Series read_arrival_moments(const DataSheet& sheet, const Table& columns);

/// The two halves of `load_arrivals`. They throw InputError.
DataSheet read_arrival_sheet(const std::filesystem::path& file, const Table& columns);
Arrivals read_arrivals(DataSheet sheet, const Table& columns, TimeUnit unit, const TimeZero& zero = {});

/// Reads a generator's `file` as its `columns` say. What `zero` leaves open, the file settles. Throws InputError.
/// Here and below, a file is read again only when it has changed.
std::shared_ptr<const Arrivals> load_arrivals(const std::filesystem::path& file, const Table& columns, TimeUnit unit,
                                              const TimeZero& zero = {});

/// The same for a caller that has just read the sheet, so that a large file is not read twice.
std::shared_ptr<const Arrivals> load_arrivals(const std::filesystem::path& file, DataSheet sheet, const Table& columns,
                                              TimeUnit unit);

/// The numbers of one column, for `sample(...)`. Options may follow it: `work in s; where: work > 0`.
/// Throws InputError.
std::shared_ptr<const std::vector<double>> load_sample(const std::filesystem::path& file, std::string_view column,
                                                       TimeUnit unit);

} // namespace takt
