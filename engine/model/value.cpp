#include "engine/model/value.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace takt {

Table::Table(std::initializer_list<Entry> entries) : entries(entries) {}

const Value& Table::operator[](std::string_view name) const {
    static const Value none;
    const auto found = std::ranges::find(entries, name, &Entry::name);
    return found == entries.end() ? none : found->value;
}

bool Table::contains(std::string_view name) const {
    return std::ranges::find(entries, name, &Entry::name) != entries.end();
}

void Table::set(std::string_view name, Value value) {
    const auto found = std::ranges::find(entries, name, &Entry::name);
    if (found == entries.end()) {
        if (!value.empty())
            entries.push_back({std::string(name), std::move(value)});
    } else if (value.empty()) {
        entries.erase(found);
    } else {
        found->value = std::move(value);
    }
}

bool Table::empty() const {
    return entries.empty();
}
std::size_t Table::size() const {
    return entries.size();
}
std::vector<Entry>::const_iterator Table::begin() const {
    return entries.begin();
}
std::vector<Entry>::const_iterator Table::end() const {
    return entries.end();
}
bool Table::operator==(const Table&) const = default;

Value::Value(std::string text) : text(std::move(text)) {}
Value::Value(const char* text) : text(text) {}
Value::Value(Table table) : table(std::move(table)) {}
Value::Value(double number) : text(fmt::to_string(number)) {}
Value::Value(int number) : text(fmt::to_string(number)) {}

} // namespace takt
