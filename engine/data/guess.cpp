#include "engine/data/guess.hpp"

#include "engine/data/cells.hpp"
#include "engine/data/series.hpp"
#include "engine/data/text.hpp"

#include <algorithm>
#include <cctype>
#include <set>

namespace takt {
namespace {

/// `Start Timestamp`, `start_timestamp` and `StartTimestamp` all become ` start timestamp `.
std::string header_words(std::string_view header) {
    std::string words = " ";
    unsigned char previous = ' ';
    for (const unsigned char letter : header) {
        if (std::islower(previous) && std::isupper(letter))
            words += ' ';
        words += std::ispunct(letter) ? ' ' : static_cast<char>(letter);
        previous = letter;
    }
    return folded(words + ' ');
}

class ColumnGuesser {
public:
    using Words = std::initializer_list<std::string_view>;

    explicit ColumnGuesser(const DataSheet& sheet) : sheet_(sheet) {}

    /// The first unused column that suits and whose header is one of the words, or else contains one. Or null.
    template <class Suits>
    const Column* pick(Words words, Suits suits) {
        for (const bool whole : {true, false})
            for (const std::string_view word : words)
                for (const Column& column : sheet_.columns) {
                    const std::string have = header_words(column.name);
                    const std::string wanted = header_words(word);
                    const bool named = whole ? have == wanted : word.empty() || have.find(wanted) != std::string::npos;
                    if (named && !used_.contains(&column) && suits(column))
                        return *used_.insert(&column).first;
                }
        return nullptr;
    }
    const Column* pick(Words words) {
        return pick(words, [](const Column&) { return true; });
    }

private:
    const DataSheet& sheet_;
    std::set<const Column*> used_;
};

bool holds_only_days(const Column& column) {
    for (std::size_t row = 0; row < std::min<std::size_t>(column.size(), 100); ++row)
        if (const auto stamp = parse_stamp(column[row]); !column[row].empty() && (!stamp || stamp->clock_ms > 0))
            return false;
    return true;
}

} // namespace

Table guess_columns(const DataSheet& sheet) {
    using enum Series::Form;
    const auto of_form = [](auto... forms) {
        return [=](const Column& column) { return ((form_of(column) == forms) || ...); };
    };
    ColumnGuesser guesser(sheet);
    Table columns;
    const auto name = [&](std::string_view role, const Column* column) {
        if (column)
            columns.set(role, column->header);
    };

    const Column* order = guesser.pick({"order", "case", "job", "lot", "trace", "patient"}, of_form(number, words));
    const Column* at = guesser.pick(
        {"at", "activity", "machine", "station", "work centre", "work center", "operation", "step", "task"},
        of_form(number, words));
    const Column* day = guesser.pick({"date", "day"}, holds_only_days);
    const Column* time = guesser.pick({"time"}, [](const Column& column) { return column.is_called("time"); });
    // In a log of steps the start matters. In a log of visits it comes after the wait.
    if (!time && !(order && at))
        time = guesser.pick({"arrival", "arrived", "entry"}, of_form(date, clock));
    if (!time)
        time = guesser.pick({"start", "started", "begin", "arrival", "arrived", "entry", "timestamp", "time", ""},
                            of_form(date, clock));
    if (!time)
        time = guesser.pick({"start", "begin", "arrival", "arrived", "release"}, of_form(number));
    if (!time)
        time = day ? day : guesser.pick({"time", ""}, of_form(number));
    name("time", time ? time : &sheet.columns.front());
    if (time && form_of(*time) == clock)
        name("date", day);

    if (order && at) {
        name("order", order);
        name("at", at);
        name("duration", guesser.pick({"duration", "processing", "work"}, of_form(number, clock)));
        if (time && !columns.contains("duration"))
            if (const Column* end =
                    guesser.pick({"end", "ended", "complete", "completed", "completion", "finish", "finished", "stop"},
                                 of_form(form_of(*time))))
                columns.set("duration", end->header + " - " + time->header);
    }
    for (const std::string_view role : {"type", "priority"})
        name(role, guesser.pick({role}, [&](const Column& column) { return column.is_called(role); }));
    if (columns.contains("priority") && form_of(sheet.column("priority")) != number)
        columns.set("priority", "none");
    return columns;
}

} // namespace takt
