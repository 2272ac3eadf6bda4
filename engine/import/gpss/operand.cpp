#include "engine/import/gpss/operand.hpp"

#include "engine/data/text.hpp"
#include "engine/import/gpss/refusal.hpp"
#include "engine/import/gpss/statements.hpp"
#include "engine/model/limits.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <map>
#include <ranges>

namespace takt::gpss {
namespace {

struct Infix {
    std::string_view written;
    std::string_view meant;
    int binding;
};

/// A spelling comes before those that it begins with.
constexpr Infix infixes[] = {
    {"|", "or", 1},    {"'OR'", "or", 1}, {"OR ", "or", 1},  {"&", "and", 2}, {"'AND'", "and", 2}, {"AND ", "and", 2},
    {"/=", "!=", 3},   {"!=", "!=", 3},   {"'NE'", "!=", 3}, {"=", "==", 3},  {"'E'", "==", 3},    {"<=", "<=", 4},
    {"'LE'", "<=", 4}, {">=", ">=", 4},   {"'GE'", ">=", 4}, {"<", "<", 4},   {"'L'", "<", 4},     {">", ">", 4},
    {"'G'", ">", 4},   {"+", "+", 5},     {"-", "-", 5},     {"@", "%", 6},   {"#", "*", 7},       {"*", "*", 7},
    {"/", "/", 7},     {"\\", "\\", 7},   {"^", "^", 8}};
constexpr int tightest = 8;

/// Empty if the word is no class of attributes.
std::string_view class_of(std::string_view word) {
    static const auto classes = [] {
        std::map<std::string_view, std::string_view> all{{"PB", "P"}, {"PF", "P"},   {"PH", "P"},   {"PL", "P"},
                                                         {"XB", "X"}, {"XF", "X"},   {"XH", "X"},   {"XL", "X"},
                                                         {"FU", "F"}, {"FS", "FNU"}, {"FRN", "FRN"}};
        constexpr std::string_view plain = "BV CA CC CH CM CT F FC FI FN FNI FNU FNV FR FT FV LR LS MP MX N P Q QA QC "
                                           "QM QT QX QZ R RN S SA SC SE SF SM SNE SNF SNV SR ST SV TB TC TD V W X";
        for (const auto one : std::views::split(plain, ' '))
            all.emplace(one, one);
        return all;
    }();
    const auto found = classes.find(word);
    return found == classes.end() ? "" : found->second;
}

class OperandParser {
public:
    explicit OperandParser(std::string_view text) : whole_(text), rest_(trimmed(text)) {}

    Operand parse(bool allows_comment) {
        Operand operand = expression(0);
        const bool is_comment = allows_comment && rest_.begin() > whole_.begin() && !rest_.empty() &&
                                !is_name_character(rest_.begin()[-1]) && is_name_character(rest_.front());
        if (!rest_.empty() && !is_comment)
            fail();
        return operand;
    }

private:
    using enum Operand::Form;

    [[noreturn]] void fail() const {
        if (rest_.starts_with('&'))
            refuse("ampervariables cannot be translated");
        refuse("{} cannot be read{}", excerpt(whole_), rest_.empty() ? " to its end" : " from " + excerpt(rest_));
    }

    bool take(std::string_view symbol) {
        const bool is_next = rest_.starts_with(symbol);
        if (is_next)
            rest_ = trimmed(rest_.substr(symbol.size()));
        return is_next;
    }

    Operand expression(int least_binding) {
        Operand left = primary();
        while (true) {
            const auto* infix =
                std::ranges::find_if(infixes, [&](const Infix& one) { return rest_.starts_with(one.written); });
            if (infix == std::end(infixes) || infix->binding < least_binding)
                return left;
            take(infix->written);
            Operand both{.form = call, .word = std::string(infix->meant)};
            both.arguments.push_back(std::move(left));
            both.arguments.push_back(expression(infix->binding + 1));
            left = std::move(both);
        }
    }

    Operand primary() {
        if (++terms_ > limits::gpss_terms)
            refuse("an expression can have at most {} terms", limits::gpss_terms);
        if (take("("))
            return closed(expression(0));
        if (take("-"))
            return {.form = call, .word = "NEGATIVE", .arguments = {expression(tightest)}};
        if (take("+"))
            return primary();
        if (take("*"))
            return indirect();
        if (rest_.find_first_of("0123456789.") == 0)
            return read_number();
        return named(read_word());
    }

    Operand closed(Operand inside) {
        if (!take(")"))
            fail();
        return inside;
    }

    Operand read_number() {
        Operand operand;
        const auto [end, error] = std::from_chars(rest_.begin(), rest_.end(), operand.number);
        if (error != std::errc())
            fail();
        rest_ = trimmed({end, rest_.end()});
        return operand;
    }

    std::string_view read_word() {
        const std::string_view word(rest_.begin(), std::ranges::find_if_not(rest_, is_name_character));
        if (word.empty())
            fail();
        rest_ = trimmed(rest_.substr(word.size()));
        return word;
    }

    static Operand owner(std::string_view word) {
        Operand operand;
        if (word.find_first_not_of("0123456789") == std::string_view::npos &&
            std::from_chars(word.begin(), word.end(), operand.number).ec == std::errc())
            return operand;
        return {.form = name, .word = std::string(word)};
    }

    static Operand attribute_of(std::string_view of_class, Operand whose) {
        return {.form = attribute, .word = std::string(of_class), .arguments = {std::move(whose)}};
    }

    /// After a star: `1`, `NAME`, `$NAME`, `P1` and `P$NAME` all name a parameter.
    Operand indirect() {
        take("$");
        const std::string_view word = read_word();
        Operand whose = owner(word);
        if (whose.form == name && word.starts_with('P'))
            whose = named(word);
        return whose.form == attribute ? whose : attribute_of("P", std::move(whose));
    }

    Operand named(std::string_view word) {
        static constexpr std::array bare{"AC1", "C1", "M1", "PR", "XN1", "XID1", "TG1", "A1"};
        if (const std::string_view of_class = class_of(word); !of_class.empty()) {
            if (take("$"))
                return attribute_of(of_class, owner(read_word()));
            if (take("*"))
                return attribute_of(of_class, indirect());
            if (take("("))
                return attribute_of(of_class, closed(expression(0)));
        }
        if (std::ranges::contains(bare, word))
            return {.form = attribute, .word = std::string(word)};
        const std::size_t digits = word.find_last_not_of("0123456789") + 1;
        if (const std::string_view of_class = class_of(word.substr(0, digits));
            !of_class.empty() && digits < word.size())
            return attribute_of(of_class, owner(word.substr(digits)));
        if (!take("("))
            return {.form = name, .word = std::string(word)};
        Operand called{.form = call, .word = std::string(word)};
        do
            called.arguments.push_back(expression(0));
        while (take(","));
        return closed(std::move(called));
    }

    std::string_view whole_;
    std::string_view rest_;
    int terms_ = 0;
};

} // namespace

Operand parse_operand(std::string_view text) {
    if (text.empty())
        refuse("an operand is missing");
    return OperandParser(text).parse(false);
}

Operand parse_definition(std::string_view text) {
    return OperandParser(text).parse(true);
}

} // namespace takt::gpss
