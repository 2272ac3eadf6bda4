#include "engine/import/gpss/statements.hpp"

#include "engine/data/text.hpp"
#include "engine/expression/spelling.hpp"
#include "engine/import/gpss/refusal.hpp"

#include <boost/algorithm/string.hpp>
#include <unicode/locid.h>
#include <unicode/unistr.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <optional>
#include <ranges>

namespace takt::gpss {
namespace {

const std::map<std::string_view, Sort>& operations() {
    static const auto all = [] {
        std::map<std::string_view, Sort> sorts;
        const auto add = [&](Sort sort, std::string_view words) {
            for (const auto word : std::views::split(words, ' '))
                sorts.emplace(word, sort);
        };
        add(Sort::block, "ADVANCE ASSEMBLE ASSIGN BUFFER DEPART ENTER FAVAIL FUNAVAIL GATE GATHER GENERATE LEAVE LINK "
                         "LOGIC LOOP MARK MATCH PREEMPT PRIORITY QUEUE RELEASE RETURN SAVAIL SAVEVALUE SEIZE SELECT "
                         "SPLIT SUNAVAIL TABULATE TERMINATE TEST TRANSFER UNLINK");
        add(Sort::definition, "BVARIABLE EQU FUNCTION FVARIABLE QTABLE STORAGE TABLE VARIABLE");
        add(Sort::control, "CLEAR END INITIAL PLOT REALLOCATE REPORT RESET RMULT SHOW SIMULATE START");
        add(Sort::unsupported,
            "ADOPT ALTER BLET BPUTPIC CLOSE CONDUCT COUNT DISPLACE DO EXAMINE EXECUTE EXPERIMENT GETLIST INCLUDE INDEX "
            "INTEGER INTEGRATE INTEGRATION JOIN LET MACRO MATRIX MSAVEVALUE OPEN PLUS PROCEDURE PUTPIC READ REAL "
            "REMOVE SCAN SEEK STARTMACRO TRACE UNTRACE WRITE");
        return sorts;
    }();
    return all;
}

std::string in_capitals(std::string_view text) {
    std::string result;
    return icu::UnicodeString::fromUTF8(text).toUpper(icu::Locale::getRoot()).toUTF8String(result);
}

/// Cyrillic capitals that look like Latin ones slip into keywords.
std::string in_latin(std::string word) {
    static constexpr std::array twins{"AА", "BВ", "CС", "EЕ", "HН", "KК", "MМ", "OО", "PР", "TТ", "XХ"};
    for (const std::string_view pair : twins)
        boost::replace_all(word, pair.substr(1), pair.substr(0, 1));
    return word;
}

bool is_operation(std::string_view word) {
    return operations().contains(in_latin(std::string(word)));
}

bool is_line_number(std::string_view word) {
    return !word.empty() && word.find_first_not_of("0123456789.") == std::string_view::npos;
}

std::string_view first_word(std::string_view text) {
    text = trimmed(text);
    return text.substr(0, std::min(text.find_first_of(" \t(,"), text.contains(':') ? text.find(':') + 1 : text.size()));
}

std::string_view take_word(std::string_view& text) {
    const std::string_view word = first_word(text);
    text = trimmed(trimmed(text).substr(word.size()));
    return word;
}

/// The line without its comment.
std::string_view code_of(std::string_view line) {
    line = trimmed(line);
    return line.starts_with('*') ? "" : trimmed(line.substr(0, line.find(';')));
}

std::vector<std::string> split_lines(std::string_view text) {
    std::string plain = boost::replace_all_copy(std::string(text), "\r\n", "\n");
    boost::replace_all(plain, "\u00A0", " ");
    std::erase(plain, '\x1A'); // It ends a file of DOS.
    std::vector<std::string> lines;
    return boost::split(lines, plain, boost::is_any_of("\r\n"));
}

/// The operands end at a blank. What follows is a comment, even without a semicolon.
std::string_view operand_field(std::string_view text) {
    int depth = 0;
    for (std::size_t n = 0; n < text.size(); ++n) {
        depth += (text[n] == '(') - (text[n] == ')');
        if (depth > 0 || (text[n] != ' ' && text[n] != '\t'))
            continue;
        const std::string_view before = trimmed(text.substr(0, n)), after = trimmed(text.substr(n));
        if (before.ends_with(',') || after.starts_with(',')) {
            n = after.begin() - text.begin() - 1;
        } else if (after.find_first_of("0123456789+-/#@.(") == 0) {
            refuse("a blank ends the operands before {}. Put a semicolon before a comment, and parentheses round an "
                   "expression.",
                   excerpt(after));
        } else {
            return before;
        }
    }
    return text;
}

class StatementReader {
public:
    explicit StatementReader(std::string_view text) : lines_(split_lines(text)) {}

    Listing read() {
        while (!has_ended() && next_ < lines_.size())
            at_line(static_cast<int>(next_) + 1, [&] { read_line(); });
        if (!label_.empty())
            throw Refusal(fmt::format("no statement follows the label {}", label_), static_cast<int>(next_));
        for (; next_ < lines_.size(); ++next_)
            keep_comment(lines_[next_]);
        listing_.remarks += comments_;
        return std::move(listing_);
    }

private:
    bool has_ended() const { return !listing_.statements.empty() && listing_.statements.back().operation == "END"; }

    void keep_comment(std::string_view line) {
        const std::size_t start = line.find_first_not_of(" \t;*-=");
        if (start != std::string_view::npos)
            comments_ += fmt::format("{}\n", trimmed(line.substr(start)));
        // A heading is set apart from the first statement. A comment on that statement is not.
        else if (listing_.statements.empty())
            listing_.remarks += std::exchange(comments_, {});
    }

    void read_line() {
        const std::string& line = lines_[next_++];
        const std::string code = in_capitals(code_of(line));
        std::string_view rest = code;
        const std::string_view number = is_line_number(first_word(rest)) ? take_word(rest) : "";
        if (rest.empty() && number.contains('.'))
            refuse("this is no statement");
        if (rest.empty() || rest.starts_with('*'))
            return keep_comment(std::string_view(line).substr(number.empty() ? 0 : line.find(number) + number.size()));
        note_spellings(code_of(line));
        read_label(rest);
        if (rest.empty())
            return;
        Statement statement{.line = static_cast<int>(next_), .label = std::exchange(label_, {})};
        read_operation(statement, rest);
        if (statement.sort == Sort::definition && statement.label.empty())
            statement.label = number;
        read_operands(statement, rest);
        statement.text = std::exchange(comments_, {}) + numbered(line);
        if (statement.operation == "FUNCTION")
            read_points(statement);
        listing_.statements.push_back(std::move(statement));
    }

    std::string numbered(std::string_view line) const {
        std::string words = boost::replace_all_copy(std::string(trimmed(line)), "\t", " ");
        const auto are_blanks = [](char a, char b) { return a == ' ' && b == ' '; };
        words.erase(std::ranges::unique(words, are_blanks).begin(), words.end());
        return fmt::format("Line {}: {}", next_, words);
    }

    void note_spellings(std::string_view code) {
        std::vector<std::string> words;
        for (const std::string& word : boost::split(words, code, std::not_fn(is_name_character)))
            listing_.spellings.try_emplace(in_capitals(word), word);
    }

    void read_label(std::string_view& rest) {
        std::string_view after = rest;
        const std::string_view word = take_word(after);
        const bool precedes_operation = is_operation(first_word(after));
        // Keywords that take no name, such as END and COUNT, serve as labels too.
        const auto sort = operations().find(word);
        const bool is_free = sort == operations().end() ? !is_operation(word) : sort->second >= Sort::control;
        if (!word.ends_with(':') && (!is_free || !precedes_operation))
            return;
        if (!label_.empty())
            refuse("a statement can have only one label, and this one has {} already", label_);
        label_ = word.substr(0, word.find(':'));
        rest = after;
    }

    void read_operation(Statement& statement, std::string_view& rest) {
        const std::string_view written = take_word(rest);
        statement.operation = in_latin(std::string(written));
        const auto found = operations().find(statement.operation);
        if (found == operations().end()) {
            const auto known = std::ranges::to<std::vector>(std::views::keys(operations()));
            const std::string hint = did_you_mean(written, known);
            refuse("this is no block or statement of GPSS.{}",
                   hint.empty() ? did_you_mean(first_word(rest), known) : hint);
        }
        statement.sort = found->second;
        if (statement.sort == Sort::unsupported)
            refuse("{} cannot be translated", statement.operation);
        if (statement.operation != written)
            listing_.warnings.push_back(
                fmt::format("line {}: {} is written with Cyrillic letters", statement.line, statement.operation));
    }

    static void read_operands(Statement& statement, std::string_view rest) {
        const auto is_one_of = [&](std::initializer_list<std::string_view> names) {
            return std::ranges::contains(names, statement.operation);
        };
        if (is_one_of({"TEST", "GATE", "LOGIC", "SELECT"}))
            statement.condition = in_latin(std::string(take_word(rest)));
        const bool is_prose = rest.contains(' ') && std::isalpha(static_cast<unsigned char>(rest.front())) &&
                              !first_word(rest).contains('$');
        if (is_one_of({"BUFFER", "END", "SIMULATE", "REALLOCATE", "PLOT", "REPORT", "SHOW"}) ||
            (is_prose && is_one_of({"TERMINATE", "CLEAR", "RESET"})))
            return;
        if (is_one_of({"VARIABLE", "FVARIABLE", "BVARIABLE", "EQU"}))
            statement.operands = {std::string(rest)};
        else if (!rest.empty())
            statement.operands = parts_of(operand_field(rest), ',');
    }

    void read_points(Statement& function) {
        const std::string_view shape = function['B'].substr(function['B'].empty() ? 0 : 1);
        std::size_t count = 0;
        if (std::from_chars(shape.begin(), shape.end(), count).ptr != shape.end() || count == 0)
            refuse("a FUNCTION needs a type and a number of points, such as D3");
        while (function.points.size() / 2 < count) {
            if (next_ == lines_.size())
                refuse("it has only {} of its {} points", function.points.size() / 2, count);
            const std::string& line = lines_[next_++];
            note_spellings(code_of(line));
            if (!trimmed(line).empty())
                function.text += '\n' + numbered(line);
            for (const std::string& point : parts_of(in_capitals(code_of(line)), '/')) {
                const std::vector<std::string> pair = parts_of(point, ',');
                if (!point.empty() && pair.size() != 2)
                    refuse("point {} of its {} should be x,y, but is {}", function.points.size() / 2 + 1, count,
                           excerpt(point));
                if (!point.empty())
                    function.points.append_range(pair);
            }
        }
        if (function.points.size() / 2 > count)
            refuse("it has more than its {} points", count);
    }

    std::vector<std::string> lines_;
    std::size_t next_ = 0;
    /// These two wait for their statement.
    std::string label_;
    std::string comments_;
    Listing listing_;
};

} // namespace

std::string_view Statement::operator[](char letter) const {
    const auto n = static_cast<std::size_t>(letter - 'A');
    return n < operands.size() ? operands[n] : std::string_view();
}

Listing read_statements(std::string_view text) {
    return StatementReader(text).read();
}

bool looks_like_program(std::string_view text) {
    bool generates = false;
    for (const std::string& line : split_lines(text)) {
        const std::string code = boost::to_upper_copy(std::string(code_of(line)), std::locale::classic());
        std::string_view rest = code;
        // A number and a label may come first.
        for (int n = 0; n < 3; ++n) {
            const std::string_view word = take_word(rest);
            if (generates && (word == "TERMINATE" || word == "ADVANCE"))
                return true;
            generates |= word == "GENERATE" && !code.contains("GENERATE,") &&
                         (rest.find_first_of("0123456789.,(") == 0 || first_word(rest).contains('$'));
        }
    }
    return false;
}

bool is_name_character(char byte) {
    return (byte & 0x80) != 0 || byte == '_' || std::isalnum(byte) != 0;
}

std::vector<std::string> parts_of(std::string_view text, char separator) {
    std::vector<std::string> parts(1);
    int depth = 0;
    for (const char byte : text) {
        depth += (byte == '(') - (byte == ')');
        if (byte == separator && depth == 0)
            parts.emplace_back();
        else
            parts.back() += byte;
    }
    for (std::string& part : parts)
        part = std::string(trimmed(part));
    return parts;
}

} // namespace takt::gpss
