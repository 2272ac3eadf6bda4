#pragma once

#include "engine/model/model.hpp"

namespace takt {

/// A number as it is written in an expression.
struct Literal {
    std::size_t begin = 0;
    std::size_t end = 0;
    /// In the model's time unit, if it was written with another.
    double value = 0;
    /// What it is to its distribution, such as "mean"; otherwise empty.
    std::string role;
    bool has_unit = false;
};

/// From left to right. None if the expression cannot be parsed.
std::vector<Literal> literals_in(std::string_view expression, TimeUnit unit);

/// Makes a parameter of one of `literals_in`, with a fresh name made of `words`. Returns the expression that uses it.
std::string extract_parameter(Model& model, std::string expression, std::size_t literal, std::string_view words);

} // namespace takt
