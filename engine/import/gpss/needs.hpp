#pragma once

#include "engine/import/gpss/translator.hpp"

namespace takt::gpss {

/// The parameters and savevalues whose present values an entity may still need on its way.
struct Needs {
    std::set<Subject> read;
    /// Those that will say which facility, queue, block and so on is meant.
    std::set<Subject> addressing;

    bool operator==(const Needs&) const = default;
};

struct Survey {
    /// Before each block, and after the last.
    std::vector<Needs> needs;
    /// The labels of the blocks whose `N`, and whose `W`, is read.
    std::set<std::string, std::less<>> entries_read;
    std::set<std::string, std::less<>> contents_read;
    /// The blocks that read a figure of the report.
    std::set<std::size_t> reading_report;
};

/// It also refuses operands that cannot be read, or that a block does not have.
Survey survey_needs(const Program& program, Translator& translator);

/// The operand of ASSIGN or SAVEVALUE without its `+` or `-`.
std::string_view without_sign(std::string_view target);
/// Whether operand A of a TRANSFER is the share that goes to C.
bool is_fraction(std::string_view mode);
/// Such an operand as an expression. `.V$SHARE` has a point only to show what it is.
std::string_view fraction_in(std::string_view mode);

} // namespace takt::gpss
