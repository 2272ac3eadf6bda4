#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace takt::gpss {

enum class Sort : std::uint8_t { block, definition, control, unsupported };

/// All but `text` is in capitals.
struct Statement {
    int line = 0;
    std::string label;
    std::string operation;
    Sort sort = Sort::block;
    /// Such as the `GE` of a TEST.
    std::string condition;
    std::vector<std::string> operands;
    /// Of a FUNCTION: x, y, x, y and so on.
    std::vector<std::string> points;
    /// As written, with its number and the comments that belong to it.
    std::string text;

    /// Operand A, B and so on. Empty if it is left out.
    std::string_view operator[](char letter) const;
};

struct Listing {
    std::vector<Statement> statements;
    /// The comments before the first statement and after the last.
    std::string remarks;
    /// By a name in capitals, how it was first written.
    std::map<std::string, std::string, std::less<>> spellings;
    std::vector<std::string> warnings;
};

/// Throws Refusal.
Listing read_statements(std::string_view text);

/// Whether the text has a GENERATE block and a block that may follow it.
bool looks_like_program(std::string_view text);

bool is_name_character(char byte);
/// The parts between the separators that stand outside of parentheses, trimmed.
std::vector<std::string> parts_of(std::string_view text, char separator);

} // namespace takt::gpss
