#include "engine/data/log_rows.hpp"

#include "engine/data/text.hpp"
#include "engine/data/word_index.hpp"
#include "engine/model/problem.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

namespace takt {
namespace {

/// In the order in which those with one stamp are taken, so that a step of no length finds its start.
enum class Transition : std::uint8_t { start, complete, other };

Transition transition_in(std::string_view cell) {
    const std::string word = folded(cell);
    const auto is_any = [&](std::initializer_list<std::string_view> words) {
        return std::ranges::count(words, word) > 0;
    };
    if (is_any({"start", "started", "begin", "resume", "work_started"}))
        return Transition::start;
    // The last three are those of Takt's own log.
    const bool ends = is_any({"", "complete", "completed", "end", "ended", "finish", "finished", "stop", "suspend",
                              "created", "work_ended", "interrupted"});
    return ends ? Transition::complete : Transition::other;
}

struct LogEvent {
    std::uint32_t order;
    Tick stamp;
    Transition transition;
    std::uint32_t row;
    std::uint32_t activity;

    auto operator<=>(const LogEvent&) const = default;
};

void keep_steps(DataSheet& sheet, RowTimes& times, const std::vector<bool>& kept) {
    if (std::ranges::count(kept, false) == 0)
        return;
    sheet.keep_rows(kept);
    for (std::vector<Tick>* values : {&times.starts, &times.durations}) {
        std::size_t count = 0;
        for (std::size_t row = 0; row < kept.size(); ++row)
            if (kept[row])
                (*values)[count++] = (*values)[row];
        values->resize(count);
    }
}

/// Of the rows that are `wanted`, it keeps the complete steps.
void keep_complete_steps(DataSheet& sheet, RowTimes& times, std::vector<bool> wanted) {
    constexpr std::size_t most_named = 5;
    std::vector<std::string> lines;
    std::size_t count = 0;
    for (std::size_t row = 0; row < wanted.size(); ++row) {
        if (!wanted[row] || (times.starts[row] >= 0 && times.durations[row] >= 0))
            continue;
        wanted[row] = false;
        if (++count <= most_named)
            lines.push_back(sheet.line_name(sheet.lines[row]));
    }
    keep_steps(sheet, times, wanted);
    if (sheet.rows() == 0)
        throw InputError(sheet.source + " has no step with both a start and an end.");
    if (count > 0)
        sheet.warnings.push_back(fmt::format("{}: {} left out for lack of a start or an end: {}{}.", sheet.source,
                                             count == 1 ? "1 step is" : fmt::format("{} steps are", count),
                                             fmt::join(lines, ", "), count > most_named ? " and more" : ""));
}

} // namespace

void join_stamps(DataSheet& sheet, const EventColumns& columns, RowTimes& times) {
    WordIndex orders;
    WordIndex activities;
    std::vector<LogEvent> events;
    std::vector<bool> has_starts;
    std::vector<bool> wanted(sheet.rows(), true);
    std::vector<std::size_t> others;
    for (std::uint32_t row = 0; row < sheet.rows(); ++row) {
        const Transition transition =
            columns.lifecycle ? transition_in((*columns.lifecycle)[row]) : Transition::complete;
        if (transition == Transition::other) {
            wanted[row] = false;
            others.push_back(row);
        } else if (times.starts[row] >= 0) {
            events.push_back(
                {orders(columns.order[row]), times.starts[row], transition, row, activities(columns.activity[row])});
            has_starts.resize(activities.words.size());
            if (transition == Transition::start)
                has_starts[events.back().activity] = true;
        }
    }
    if (!others.empty())
        sheet.warnings.push_back(
            fmt::format("{} is neither a start nor a completion. Such rows are left out: {} in all.",
                        sheet.cite(*columns.lifecycle, others.front()), others.size()));
    std::ranges::sort(events);

    std::multimap<std::uint32_t, std::uint32_t> begun; // The rows of the order's open steps, by activity.
    Tick latest_end = 0;
    for (std::size_t n = 0; n < events.size(); ++n) {
        const LogEvent& event = events[n];
        if (n == 0 || event.order != events[n - 1].order) {
            begun.clear();
            latest_end = event.stamp;
        }
        if (event.transition == Transition::start) {
            begun.emplace(event.activity, event.row);
            continue;
        }
        if (const auto open = begun.lower_bound(event.activity); open != begun.end() && open->first == event.activity) {
            times.durations[open->second] = event.stamp - times.starts[open->second];
            wanted[event.row] = false;
            begun.erase(open);
        } else if (!has_starts[event.activity]) {
            // During another step, the time is that step's.
            times.starts[event.row] = begun.empty() ? latest_end : event.stamp;
            times.durations[event.row] = event.stamp - times.starts[event.row];
        }
        latest_end = event.stamp;
    }
    keep_complete_steps(sheet, times, std::move(wanted));
}

void drop_incomplete_steps(DataSheet& sheet, RowTimes& times) {
    keep_complete_steps(sheet, times, std::vector<bool>(sheet.rows(), true));
}

bool holds_lifecycle(const Column& column) {
    int votes = 0;
    for (std::size_t row = 0; row < std::min<std::size_t>(column.size(), 100); ++row)
        votes += !column[row].empty() && transition_in(column[row]) != Transition::other ? 2 : -1;
    return votes > 0;
}

} // namespace takt
