#pragma once

#include "engine/kernel/time_unit.hpp"

#include <functional>
#include <stdexcept>
#include <string>
#include <vector>

namespace takt {

inline constexpr int deepest_expression = 1000;
/// In bytes. Each part of an expression takes hundreds of times the memory of its text.
inline constexpr std::size_t longest_expression = 1'000'000;

class ExpressionError : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// An expression as written, before its names mean anything.
struct Syntax {
    enum class Form { number, text, name, call };

    Form form = Form::number;
    double number = 0;
    std::optional<TimeUnit> unit;
    /// The text, the name, or the function or operator that is called, such as `min`, `<=` or `±`.
    std::string word;
    /// In `Out[Urgent].entered`, `Urgent` and `entered`.
    std::string type;
    std::string member;
    std::vector<Syntax> arguments;
    /// The bytes of the source that this stands for.
    std::size_t begin = 0;
    std::size_t end = 0;
};

/// Throws ExpressionError.
Syntax parse_expression(std::string_view source);

/// The expressions of a list such as `-grade, due`. Source that cannot be parsed is one item.
std::vector<std::string> list_items(std::string_view source);

/// In the quotes of the expression language.
std::string text_literal(std::string_view text);

/// A name as an expression must spell it: in brackets unless it is a plain word.
std::string spelled(std::string_view name);

/// How many of `number` are on duty, if they work in the schedule called `shift`. That may be empty.
std::string on_duty_expression(std::string_view number, std::string_view shift);

/// The source with each reference to a block, resource, parameter, variable, schedule or attribute replaced by what
/// `renamed` makes of it. Source that cannot be parsed comes back unchanged.
std::string with_names_replaced(std::string_view source, const std::function<std::string(const std::string&)>& renamed);
/// The same for one name.
std::string with_name_replaced(std::string_view source, std::string_view from, std::string_view to);
/// The same for an entity type, as in `type == "Gear"` and `Out[Gear].entered`.
std::string with_type_replaced(std::string_view source, std::string_view from, std::string_view to);

/// The same for a table, as in `Products(type, "cycle")`.
std::string with_table_replaced(std::string_view source, std::string_view from, std::string_view to);

} // namespace takt
