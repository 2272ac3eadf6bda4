#pragma once

#include "engine/model/model.hpp"

#include <functional>

namespace takt {

/// An input of a model that can be moved a little either way: by 10 %, or a whole number by one.
struct Lever {
    struct Move {
        /// Such as "10 % less", or the new whole number.
        std::string value;
        /// Empty where the move would leave no server, or the like.
        std::function<void(Model&)> make;
    };

    /// Such as `Lathes.time`, and "Lathes, work time".
    std::string setting;
    std::string label;
    Move lower;
    Move higher;
};

/// The expression times a factor, with so many significant digits. A distribution of plain numbers stays one, since
/// that runs several times faster than a product.
std::string scaled(std::string expression, double factor, TimeUnit unit, int digits = 15);

/// Each parameter, and each time, rate and count that uses none. A block's time includes that of route steps at it.
std::vector<Lever> levers_of(const Model& model);

} // namespace takt
