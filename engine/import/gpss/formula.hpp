#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace takt::gpss {

/// How tightly an expression of Takt holds together.
enum class Binding : std::uint8_t { either, both, comparison, spread, sum, product, sign, power, atom };

/// An expression of Takt, with what is known of it beforehand.
struct Formula {
    Formula() = default;
    Formula(double number); // NOLINT(google-explicit-constructor)
    /// A name or a call, of which nothing is known.
    explicit Formula(std::string text) : text(std::move(text)) {}

    /// If it can have only one.
    std::optional<double> value() const;
    /// Whether it is just this number, whatever a study makes of the parameters.
    bool is(double number) const { return value() == number && !reads_parameter; }
    /// In parentheses if it holds together less tightly than that.
    std::string within(Binding least) const;
    /// Takes over what the part reads and draws.
    void include(const Formula& part);
    /// Keeps them sorted and without repeats. With too many, it keeps none.
    void set_values(std::vector<double> possible);

    std::string text;
    Binding binding = Binding::atom;
    /// All that it can have. Empty if those are many or unknown.
    std::vector<double> values;
    /// Of a discrete draw: each value with its probability.
    std::vector<std::pair<double, double>> shares;
    bool draws = false;
    /// Anything that may change while an entity stays where it is.
    bool reads_state = false;
    bool reads_variable = false;
    bool reads_parameter = false;
    bool is_whole = false;
    bool may_be_negative = false;
};

/// To 12 digits, so that 1 - 0.9 is 0.1.
std::string number_text(double number);

/// From the text of one that holds together at least like a sum.
Formula formula_of(const std::string& text);

/// `symbol` is an operator of Takt, or `\` for a division of whole numbers.
Formula combine(const Formula& left, std::string_view symbol, const Formula& right);
Formula negated(const Formula& formula);
/// Without its fraction.
Formula truncated(const Formula& formula);
Formula choice(const Formula& condition, const Formula& then, const Formula& otherwise);
/// A function of Takt. Nothing is known of its values.
Formula called(std::string_view function, const std::vector<Formula>& arguments);
Formula drawn(std::string_view distribution, const std::vector<Formula>& arguments);
/// A whole number from `low` to `high`, all equally likely.
Formula drawn_whole(const Formula& low, const Formula& high);

} // namespace takt::gpss
