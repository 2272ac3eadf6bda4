#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace takt::gpss {

/// An operand or an expression, as written.
struct Operand {
    enum class Form : std::uint8_t { number, name, attribute, call };

    Form form = Form::number;
    double number = 0;
    /// The name; the class of a standard attribute, such as `Q`; or the procedure or operator. Of several spellings,
    /// one stands for all: `P` for `PH`, and `*` for `#`.
    std::string word;
    /// An attribute such as `Q$LINE` has one, which says whose it is.
    std::vector<Operand> arguments;

    bool is_attribute(std::string_view of_class) const { return form == Form::attribute && word == of_class; }
};

/// Both take text in capitals, and throw Refusal.
Operand parse_operand(std::string_view text);
/// The expression of a VARIABLE or EQU, which a comment may follow.
Operand parse_definition(std::string_view text);

} // namespace takt::gpss
