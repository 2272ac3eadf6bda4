#pragma once

#include "engine/data/sheet.hpp"
#include "engine/data/time_zero.hpp"
#include "engine/model/problem.hpp"
#include "engine/model/value.hpp"

namespace takt {

/// The keys that say how a file is read, wherever it is read.
inline constexpr std::array<std::string_view, 4> reading_options{"dates", "decimal", "where", "sheet"};

/// A file can be read in two ways. Setting the option `key` to the value of an answer settles it.
class Ambiguity : public InputError {
public:
    struct Answer {
        std::string value;
        /// What the cell would then mean.
        std::string meaning;
    };

    Ambiguity(const std::string& cell, std::string key, std::vector<Answer> answers);

    /// The place and the text of a cell that shows the doubt.
    std::string cell;
    std::string key;
    std::vector<Answer> answers;
};

/// What a user wrote to name values of a sheet: `work`, `work in s`, or the gap `end - start`.
struct ColumnChoice {
    std::string_view header;
    std::string_view subtracted;
    std::optional<TimeUnit> unit;
};

/// Without a sheet, which may have a header such as `Check in - Desk`, the text is taken apart wherever it can be.
ColumnChoice parse_column_choice(std::string_view text, const DataSheet* sheet = nullptr);

/// The values in a column.
struct Series {
    enum class Form { number, clock, date, words };

    Form form = Form::number;
    const Column* column = nullptr;
    /// NaN for a cell that is empty or bad. Dates count from 1970. A column of words has none.
    std::vector<double> values;
    /// Of the values, if they are known to be times.
    std::optional<TimeUnit> unit;
    /// For each date, how far its time zone is ahead of UTC. Empty if none has a zone.
    std::vector<float> zones_ms;
    /// The cells that are not empty, yet not of the column's form.
    std::size_t bad_cells = 0;
    /// Names the first of them and the cause.
    std::string complaint;

    /// The value as a model with this unit sees it. Dates count from `origin`.
    double in(TimeUnit wanted, std::size_t row, double origin = 0) const {
        return convert(values[row] - (form == Form::date ? origin : 0), unit.value_or(wanted), wanted);
    }
    /// Takes dates as their clocks show them, whatever their zones.
    void drop_zones();
    /// Nothing unless these are dates.
    std::optional<Moment> earliest() const;
    /// Throws the complaint, if any, as an InputError.
    void require_clean() const;
};

/// The form of most of a column's first cells.
Series::Form form_of(const Column& column);

/// Whether its first cells are mostly slots such as `10:20 - 10:30`.
bool holds_slots(const Column& column);
/// Whether it has what may go with a date: clock times, slots, or times such as `8.42`.
bool holds_times_of_day(const Column& column);

/// These throw InputError or Ambiguity, but not for a bad cell.
Series read_series(const DataSheet& sheet, const Column& column, Series::Form form, const Table& options);
Series read_series(const DataSheet& sheet, const ColumnChoice& selection, const Table& options);

/// Moments in time: a selection, with the days from the column `date` if that is given. A slot counts by its start.
Series read_moments(const DataSheet& sheet, std::string_view selection, const Column* date, const Table& options);

} // namespace takt
