#pragma once

#include "engine/data/series.hpp"
#include "engine/data/text.hpp"

#include <algorithm>
#include <set>

namespace takt {

using HeaderWords = std::initializer_list<std::string_view>;

/// Whether any of the words is in the column's name.
inline bool mentions(const Column& column, HeaderWords words) {
    const std::string have = header_words(column.name);
    return std::ranges::any_of(words, [&](std::string_view word) { return have.contains(header_words(word)); });
}

template <class... Forms>
auto of_form(Forms... forms) {
    return [=](const Column& column) { return ((form_of(column) == forms) || ...); };
}

/// Gives each column at most one role.
class ColumnGuesser {
public:
    ColumnGuesser(const DataSheet& sheet, const Table& given) : sheet_(sheet), given_(given) {
        for (const Entry& entry : given)
            used_.insert(told(entry.name));
    }

    /// The column that was given for the role, or else the first unused one that suits and whose name is one of the
    /// words, or else contains one. Or null. The word "" is in every name.
    template <class Suits>
    const Column* pick(std::string_view role, HeaderWords words, const Suits& suits) {
        if (given_.contains(role))
            return told(role);
        for (const bool whole : {true, false})
            for (const std::string_view word : words)
                for (const Column& column : sheet_.columns) {
                    const bool named =
                        whole ? header_words(column.name) == header_words(word) : mentions(column, {word});
                    if (named && !used_.contains(&column) && suits(column))
                        return *used_.insert(&column).first;
                }
        return nullptr;
    }

    void name(std::string_view role, const Column* column) {
        if (column)
            columns.set(role, column->header);
    }

    /// What was named, overridden by what was given.
    Table result() const {
        Table all = columns;
        for (const auto& [key, value] : given_)
            all.set(key, value);
        return all;
    }

    Table columns;

private:
    const Column* told(std::string_view role) const {
        return sheet_.find(parse_column_choice(given_[role].text, &sheet_).header);
    }

    const DataSheet& sheet_;
    const Table& given_;
    std::set<const Column*> used_;
};

} // namespace takt
