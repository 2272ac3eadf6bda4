#include "engine/data/sheet.hpp"

#include "engine/data/cells.hpp"
#include "engine/data/text.hpp"
#include "engine/expression/spelling.hpp"
#include "engine/model/problem.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace takt {
namespace {

/// The first unit of `mm:ss`, `h:mm` and the like that ends a header, whose words these are.
std::optional<TimeUnit> clock_pattern(std::string_view words) {
    const auto ends_with_any = [&](std::initializer_list<std::string_view> endings) {
        return std::ranges::any_of(endings, [&](std::string_view ending) { return words.ends_with(ending); });
    };
    if (ends_with_any({"h mm ss ", "h m s ", "h min s ", "h min sec ", "h mm ", " h m ", " h min "}))
        return TimeUnit::hour;
    if (ends_with_any({" mm ss ", " m ss ", " m s ", " mmss ", " min s ", " min sec ", " mins secs "}))
        return TimeUnit::minute;
    return std::nullopt;
}

} // namespace

Column::Column(std::string_view header) : header(header), name(header) {
    const std::string words = header_words(header);
    if (const auto largest = clock_pattern(words)) {
        has_no_hours = largest == TimeUnit::minute;
        return;
    }
    const std::size_t open = header.find_last_of("([");
    if (open != std::string_view::npos && open > 0 && (header.ends_with(')') || header.ends_with(']')))
        unit = parse_unit(header.substr(open + 1, header.size() - open - 2));
    if (unit) {
        name = trimmed(header.substr(0, open));
    } else if (words.size() > 1) {
        const std::string_view before = std::string_view(words).substr(0, words.rfind(' ', words.size() - 2) + 1);
        const std::string last(trimmed(words.substr(before.size())));
        const std::size_t slash = header.rfind('/');
        const bool is_rate = before.ends_with(" per ") || before.ends_with(" an ") || before.ends_with(" a ") ||
                             (slash != header.npos && header_words(header.substr(slash)) == ' ' + last + ' ' &&
                              !before.contains(" time "));
        // An apostrophe joins no unit: `Men's`.
        if (!is_rate && !before.ends_with(" of ") && !header.ends_with("'s"))
            unit = parse_unit(last);
        may_be_labels = unit && !before.ends_with(" in ") &&
                        (last == "day" || last == "hour" || (last.size() == 1 && !header.ends_with(last)));
    }
    has_no_hours = !may_be_labels && (unit == TimeUnit::minute || unit == TimeUnit::second);
}

bool Column::is_called(std::string_view text) const {
    const std::string wanted = folded(trimmed(text));
    return folded(header) == wanted || folded(name) == wanted;
}

const Column* DataSheet::find(std::string_view header) const {
    const Column* found = nullptr;
    for (const Column& column : columns) {
        if (!column.is_called(header))
            continue;
        if (found)
            throw InputError(fmt::format("{} has two columns called {}. Rename one.", source, excerpt(header)));
        found = &column;
    }
    return found;
}

const Column& DataSheet::column(std::string_view header) const {
    if (const Column* found = find(header))
        return *found;
    std::vector<std::string_view> headers;
    headers.reserve(columns.size());
    for (const Column& column : columns)
        headers.emplace_back(column.header);
    throw InputError(fmt::format("{} has no column {}. It has {}.{}{}", source, excerpt(header), header_list(),
                                 did_you_mean(header, headers), hint_at_sheets()));
}

std::string DataSheet::header_list() const {
    std::vector<std::string> headers(columns.size());
    std::ranges::transform(columns, headers.begin(), &Column::header);
    return quoted_list(headers);
}

std::string DataSheet::hint_at_sheets() const {
    return sheet_names.size() < 2 ? ""
                                  : fmt::format(R"( The option "sheet" chooses among {}.)", quoted_list(sheet_names));
}

std::string DataSheet::line_name(std::uint32_t line) const {
    return fmt::format("{} {}", sheet_names.empty() ? "line" : "row", line);
}

std::string DataSheet::cite(const Column& column, std::size_t row) const {
    return fmt::format("{}, {}, column {}: {}", source, line_name(lines[row]), excerpt(column.header),
                       column[row].empty() ? "the empty cell" : excerpt(column[row]));
}

void DataSheet::keep_rows(const std::vector<bool>& kept) {
    for (Column& column : columns) {
        Column rest(column.header);
        for (std::size_t row = 0; row < rows(); ++row)
            if (kept[row])
                rest.add(column[row]);
        column = std::move(rest);
    }
    std::size_t count = 0;
    for (std::size_t row = 0; row < rows(); ++row)
        if (kept[row])
            lines[count++] = lines[row];
    lines.resize(count);
}

} // namespace takt
