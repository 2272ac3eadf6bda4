#pragma once

#include "engine/data/sheet.hpp"
#include "engine/model/model.hpp"

#include <chrono>

namespace takt {

/// A figure that changes with the time: arrivals an hour, or people on duty.
struct TimeTable {
    /// In seconds from a midnight: that of each day, of a Monday, or of `first_day`. Spans that overlap add up.
    struct Span {
        std::int64_t from;
        std::int64_t to;
        double value;
    };
    struct Step {
        std::int64_t from;
        double value;
    };

    bool is_staff = false;
    /// 1 or 7; 0 for a table with dates.
    int repeat_days = 1;
    std::optional<std::chrono::sys_days> first_day;
    std::vector<Span> spans;
    /// What was read and what was left out.
    std::vector<std::string> notes;

    /// Each change, in a model that starts on this day. Without one, it starts on a Monday or on the first day.
    std::vector<Step> steps(std::optional<std::chrono::sys_days> start = {}) const;
    Schedule schedule(std::string name, std::optional<std::chrono::sys_days> start = {}) const;
    /// The whole days after which it repeats or is over.
    std::int64_t days() const;
};

/// `columns` say what the `table` holds (`counts`, `rates` or `shifts`), and name its `time` (a slot or a start),
/// perhaps `until` and `date` (dates or weekdays), and the `value`. Without that, each weekday has a column. Throws
/// InputError.
TimeTable read_time_table(DataSheet sheet, const Table& columns);

} // namespace takt
