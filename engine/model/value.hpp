#pragma once

#include <initializer_list>
#include <string>
#include <string_view>
#include <vector>

namespace takt {

struct Value;
struct Entry;

/// Named values in the order in which they were written.
class Table {
public:
    Table() = default;
    Table(std::initializer_list<Entry> entries);

    /// An empty value if there is no such entry.
    const Value& operator[](std::string_view name) const;
    bool contains(std::string_view name) const;
    /// Replaces the entry in its place, or appends it. An empty value removes it.
    void set(std::string_view name, Value value);

    bool empty() const;
    std::size_t size() const;
    std::vector<Entry>::const_iterator begin() const;
    std::vector<Entry>::const_iterator end() const;
    bool operator==(const Table&) const;

    std::vector<Entry> entries;
};

/// What the user wrote in a field: a number, expression or word as `text`, or else a `table`.
struct Value {
    Value() = default;
    Value(std::string text);
    Value(const char* text);
    Value(Table table);
    Value(double number);
    Value(int number);

    bool empty() const { return text.empty() && table.empty(); }
    bool operator==(const Value&) const = default;

    std::string text;
    Table table;
};

struct Entry {
    std::string name;
    Value value;

    bool operator==(const Entry&) const = default;
};

} // namespace takt
