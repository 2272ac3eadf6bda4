#include "engine/expression/syntax.hpp"

#include "engine/expression/functions.hpp"
#include "engine/model/wall_clock.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <charconv>

namespace takt {
namespace {

constexpr std::string_view plus_minus = "±";

struct Operator {
    std::string_view spelling;
    std::string_view word;
    int binding;
};

// Longer spellings come before those that they begin with.
constexpr std::array<Operator, 17> operators{{{"or", "or", 1},
                                              {"and", "and", 2},
                                              {"<=", "<=", 4},
                                              {">=", ">=", 4},
                                              {"==", "==", 4},
                                              {"!=", "!=", 4},
                                              {"<", "<", 4},
                                              {">", ">", 4},
                                              {plus_minus, plus_minus, 5},
                                              {"+-", plus_minus, 5},
                                              {"+/-", plus_minus, 5},
                                              {"+", "+", 6},
                                              {"-", "-", 6},
                                              {"*", "*", 7},
                                              {"/", "/", 7},
                                              {"%", "%", 7},
                                              {"^", "^", 9}}};
constexpr int binding_of_not = 3;
constexpr int binding_of_comparison = 4;
constexpr int binding_of_minus = 8;

bool is_digit(char c) {
    return c >= '0' && c <= '9';
}

bool is_week(std::string_view word) {
    return word == "week" || word == "weeks";
}

/// The length of the name that `text` begins with. Every letter beyond ASCII may be part of one.
std::size_t name_length(std::string_view text) {
    std::size_t n = 0;
    for (; n < text.size() && !text.substr(n).starts_with(plus_minus); ++n) {
        const char c = text[n];
        const bool is_letter = (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_' || (c & 0x80) != 0;
        if (!is_letter && (n == 0 || !is_digit(c)))
            break;
    }
    return n;
}

/// Pratt's method: each operator takes all that binds more tightly to its right.
class Parser {
public:
    explicit Parser(std::string_view source) : source_(source) {}

    std::vector<Syntax> whole(bool may_be_list) {
        if (source_.size() > longest_expression)
            throw ExpressionError(fmt::format("it is longer than the limit of {} bytes", longest_expression));
        if (rest().empty())
            throw ExpressionError("it is empty");
        std::vector<Syntax> items;
        do
            items.push_back(expression(0).syntax);
        while (may_be_list && take(','));
        if (!rest().empty())
            unexpected();
        return items;
    }

private:
    struct Tree {
        Syntax syntax;
        int height = 1;
        bool is_percentage = false;
        bool is_in_weeks = false;
    };

    std::string_view rest() {
        at_ = std::min(source_.find_first_not_of(" \t\r\n", at_), source_.size());
        return source_.substr(at_);
    }

    std::string_view next_name() { return rest().substr(0, name_length(rest())); }

    bool take(char sign) {
        const bool found = rest().starts_with(sign);
        at_ += found ? 1 : 0;
        return found;
    }

    [[noreturn]] void unexpected() {
        const std::string_view text = rest();
        if (text.empty())
            throw ExpressionError(source_.ends_with('%') ? "% stands for hundredths only after a number, as in 5 %."
                                                         : "it ends too soon");
        const std::string_view word =
            text.substr(0, std::max(text.starts_with(plus_minus) ? plus_minus.size() : 1, name_length(text)));
        std::string_view hint;
        if (word == ",")
            hint = " Decimals take a point, as in 1.5.";
        else if (word == "=")
            hint = " To compare, write ==.";
        else if (word == "'")
            hint = R"( A text goes in double quotes, as in "Gear".)";
        else if (word == ":")
            hint = " Write a length of time as in 1 h + 30 min, and a moment as in Mon 8:30 or Day 2 8:30.";
        else if (word == ".")
            hint = " For any value between two, write uniform(min, max).";
        else if (word == "&" || word == "|" || word == "!")
            hint = R"( Write "and", "or" and "not".)";
        else if (word == "then" || (source_.starts_with("if ") && at_ <= 3))
            hint = " Write if(condition, then, else).";
        else if (word == "per")
            hint = " Write a rate as in 600 / 1 h.";
        else if (is_digit(word[0]))
            hint = " A name with spaces goes in brackets, as in [Queue 2].";
        else if (unit_written(word) || is_week(word))
            hint = " A unit follows a number, as in x * 1 min.";
        else if (name_length(text) > 0)
            hint = " The units are ms, s, min, h, d and week; a name with spaces goes in brackets, as in [Main queue].";
        const auto column = std::ranges::count_if(source_.substr(0, at_), [](char c) { return (c & 0xC0) != 0x80; });
        throw ExpressionError(fmt::format(R"("{}" at character {} is not expected.{})", word, column + 1, hint));
    }

    static void refuse_depth(int depth) {
        if (depth > deepest_expression)
            throw ExpressionError(fmt::format("it is nested more than {} deep", deepest_expression));
    }

    static Tree call(std::string_view word, std::size_t begin) {
        return {{.form = Syntax::Form::call, .word = std::string(word), .begin = begin}};
    }

    /// Whoever writes `10 ± 20 %` or `normal(10, 20 %)` means a fifth of 10, not 0.2.
    static bool suggests_a_share_of_the_first(std::string_view word) {
        const bool takes_chances = word == "discrete" || word == "empirical";
        return word == plus_minus || word == "+" || word == "-" ||
               (!takes_chances && std::ranges::count(draw_words(), word, &Word::name) > 0);
    }

    static void append(Tree& call, Tree&& argument) {
        if (argument.is_percentage && !call.syntax.arguments.empty() && suggests_a_share_of_the_first(call.syntax.word))
            throw ExpressionError("say what the percentage is of, as in 10 ± 20 % * 10");
        call.height = std::max(call.height, argument.height + 1);
        refuse_depth(call.height);
        call.syntax.end = argument.syntax.end;
        call.syntax.arguments.push_back(std::move(argument.syntax));
    }

    const Operator* next_operator() {
        const std::string_view name = next_name();
        const auto* found = std::ranges::find_if(operators, [&](const Operator& candidate) {
            return name.empty() ? rest().starts_with(candidate.spelling) : name == candidate.spelling;
        });
        return found == operators.end() ? nullptr : found;
    }

    Tree expression(int floor) {
        refuse_depth(++depth_);
        Tree left = operand();
        int last_binding = 0;
        for (const Operator* sign = next_operator(); sign && sign->binding > floor; sign = next_operator()) {
            if (sign->binding == binding_of_comparison && last_binding == binding_of_comparison)
                throw ExpressionError(R"(comparisons cannot be chained. Write "a < b and b < c".)");
            last_binding = sign->binding;
            at_ += sign->spelling.size();
            Tree both = call(sign->word, left.syntax.begin);
            Tree right = expression(sign->word == "^" ? sign->binding - 1 : sign->binding);
            // The first number of `2 ± 1 weeks` is in weeks too.
            if (sign->word == plus_minus && right.is_in_weeks && !left.syntax.unit)
                left.syntax.number *= 7;
            append(both, std::move(left));
            append(both, std::move(right));
            left = std::move(both);
        }
        --depth_;
        return left;
    }

    Tree operand() {
        const std::string_view text = rest();
        const std::size_t begin = at_;
        if (take('(')) {
            Tree inner = expression(0);
            close();
            inner.syntax.begin = begin;
            inner.syntax.end = at_;
            inner.is_percentage = false;
            return inner;
        }
        if (const bool negated = take('-'); negated || next_name() == "not") {
            at_ += negated ? 0 : 3;
            Tree unary = call(negated ? "-" : "not", begin);
            append(unary, expression(negated ? binding_of_minus : binding_of_not));
            return unary;
        }
        if (text.starts_with('"')) {
            std::string word = enclosed('"');
            return {{.form = Syntax::Form::text, .word = std::move(word), .begin = begin, .end = at_}};
        }
        if (const std::string_view moment = text.substr(0, moment_length(text)); is_plainly_a_moment(moment)) {
            // Which time it stands for depends on the model, as with any name.
            at_ += moment.size();
            return {{.form = Syntax::Form::name, .word = std::string(moment), .begin = begin, .end = at_}};
        }
        if (!text.empty() && (is_digit(text[0]) || text[0] == '.'))
            return number();
        return named();
    }

    /// Away from `time_of_day`, a bare `1:30` could as well be minutes and seconds.
    bool is_plainly_a_moment(std::string_view moment) const {
        return moment.find_first_not_of("0123456789:") != std::string_view::npos ||
               (!moment.empty() && source_.contains("time_of_day"));
    }

    void close() {
        if (rest().empty())
            throw ExpressionError(R"x(a ")" is missing)x");
        if (!take(')'))
            unexpected();
    }

    /// What stands between the opening sign and `closing`, which is written twice to stand for itself.
    std::string enclosed(char closing) {
        std::string text;
        for (++at_; at_ < source_.size(); ++at_) {
            if (source_[at_] == closing) {
                ++at_;
                if (at_ == source_.size() || source_[at_] != closing)
                    return text;
            }
            text += source_[at_];
        }
        throw ExpressionError(fmt::format("a closing {} is missing", closing));
    }

    Tree number() {
        Syntax syntax{.begin = at_};
        const auto [end, error] = std::from_chars(&source_[at_], source_.data() + source_.size(), syntax.number);
        if (error == std::errc::result_out_of_range)
            throw ExpressionError("a number is too large or too small");
        if (error != std::errc())
            unexpected();
        syntax.end = at_ = static_cast<std::size_t>(end - source_.data());
        if (take_percent_sign()) {
            syntax.number /= 100;
            syntax.end = at_;
            return {.syntax = syntax, .is_percentage = true};
        }
        if (const std::string_view word = next_name(); unit_written(word)) {
            syntax.unit = unit_written(word);
            syntax.end = at_ += word.size();
        } else if (is_week(word)) {
            syntax.number *= 7;
            syntax.unit = TimeUnit::day;
            syntax.end = at_ += word.size();
            return {.syntax = syntax, .is_in_weeks = true};
        }
        return {syntax};
    }

    /// A % asks for a remainder only if there is something after it to divide by.
    bool take_percent_sign() {
        const std::size_t before = at_;
        if (take('%')) {
            const std::size_t after = at_;
            if (rest().empty() || rest()[0] == ')' || rest()[0] == ',' || (next_operator() && rest()[0] != '-')) {
                at_ = after;
                return true;
            }
        }
        at_ = before;
        return false;
    }

    std::string name() {
        if (rest().starts_with('['))
            return enclosed(']');
        const std::string_view plain = next_name();
        if (plain.empty() || next_operator())
            unexpected();
        at_ += plain.size();
        return std::string(plain);
    }

    Tree named() {
        Tree tree{{.form = Syntax::Form::name, .begin = at_}};
        Syntax& syntax = tree.syntax;
        syntax.word = name();
        syntax.end = at_;
        if (take('(')) {
            syntax.form = Syntax::Form::call;
            if (!rest().starts_with(')')) {
                do
                    append(tree, expression(0));
                while (take(','));
            }
            close();
            syntax.end = at_;
            return tree;
        }
        if (rest().starts_with('[')) {
            syntax.type = enclosed(']');
            syntax.end = at_;
        }
        if (take('.')) {
            syntax.member = name();
            syntax.end = at_;
        }
        return tree;
    }

    std::string_view source_;
    std::size_t at_ = 0;
    int depth_ = 0;
};

std::string enclose(std::string_view text, char opening, char closing) {
    std::string result(1, opening);
    for (const char c : text)
        result.append(c == closing ? 2 : 1, c);
    return result + closing;
}

std::string written(const Syntax& leaf) {
    if (leaf.form == Syntax::Form::text)
        return text_literal(leaf.word);
    return fmt::format("{}{}{}", spelled(leaf.word), leaf.type.empty() ? "" : enclose(leaf.type, '[', ']'),
                       leaf.member.empty() ? "" : fmt::format(".{}", spelled(leaf.member)));
}

/// Writes anew each name or text that `change` alters, and keeps the rest of the source as it is.
template <class Change>
std::string rewritten(std::string_view source, Change change) {
    std::string result;
    std::size_t copied = 0;
    const auto visit = [&](auto& self, Syntax& syntax) -> void {
        if (syntax.form != Syntax::Form::call && change(syntax)) {
            // Its span takes in any parentheses round it.
            const std::size_t begin = source.find_first_not_of("( \t\r\n", syntax.begin);
            result += source.substr(copied, begin - copied);
            result += written(syntax);
            copied = source.find_last_not_of(") \t\r\n", syntax.end - 1) + 1;
        }
        if (syntax.form == Syntax::Form::call && !find_function(syntax.word, 0)) {
            const std::string old = syntax.word;
            if (change(syntax)) {
                const std::size_t begin = source.find_first_not_of("( \t\r\n", syntax.begin);
                result += source.substr(copied, begin - copied);
                result += spelled(syntax.word);
                copied = begin + (source[begin] == '[' ? enclose(old, '[', ']') : old).size();
            }
        }
        if (syntax.word != "sample")
            for (Syntax& argument : syntax.arguments)
                self(self, argument);
    };
    try {
        for (Syntax& item : Parser(source).whole(true))
            visit(visit, item);
    } catch (const ExpressionError&) {
        return std::string(source);
    }
    return result += source.substr(copied);
}

bool replace_if_equal(std::string& text, std::string_view from, std::string_view to) {
    const bool equal = !text.empty() && text == from;
    if (equal)
        text = to;
    return equal;
}

} // namespace

Syntax parse_expression(std::string_view source) {
    return std::move(Parser(source).whole(false).front());
}

std::vector<std::string> list_items(std::string_view source) {
    std::vector<std::string> items;
    try {
        for (const Syntax& item : Parser(source).whole(true))
            items.emplace_back(source.substr(item.begin, item.end - item.begin));
    } catch (const ExpressionError&) {
        items = {std::string(source)};
    }
    return items;
}

std::string text_literal(std::string_view text) {
    return enclose(text, '"', '"');
}

std::string spelled(std::string_view name) {
    const bool plain =
        !name.empty() && name_length(name) == name.size() && name != "and" && name != "or" && name != "not";
    return plain ? std::string(name) : enclose(name, '[', ']');
}

std::string on_duty_expression(std::string_view number, std::string_view shift) {
    return shift.empty() ? std::string(number) : fmt::format("if({}, {}, 0)", spelled(shift), number);
}

std::string with_names_replaced(std::string_view source,
                                const std::function<std::string(const std::string&)>& renamed) {
    if (source.empty())
        return {};
    return rewritten(source, [&](Syntax& leaf) {
        if (leaf.form != Syntax::Form::name)
            return false;
        // A block may be called `size`; the bare word still means the built-in value.
        if (const Builtin* builtin = find_builtin(leaf.word); builtin && !builtin->can_be_hidden && leaf.member.empty())
            return false;
        const std::string old = std::exchange(leaf.word, renamed(leaf.word));
        return leaf.word != old;
    });
}

std::string with_name_replaced(std::string_view source, std::string_view from, std::string_view to) {
    return with_names_replaced(source, [&](const std::string& name) { return std::string(name == from ? to : name); });
}

std::string with_type_replaced(std::string_view source, std::string_view from, std::string_view to) {
    return rewritten(source, [&](Syntax& leaf) {
        return replace_if_equal(leaf.form == Syntax::Form::text ? leaf.word : leaf.type, from, to);
    });
}

std::string with_table_replaced(std::string_view source, std::string_view from, std::string_view to) {
    return rewritten(
        source, [&](Syntax& part) { return part.form == Syntax::Form::call && replace_if_equal(part.word, from, to); });
}

} // namespace takt
