#pragma once

#include "engine/expression/term.hpp"
#include "engine/kernel/time.hpp"
#include "engine/model/problem.hpp"

#include <cmath>

namespace takt::inline core {

inline constexpr std::int64_t unlimited = std::numeric_limits<std::int64_t>::max() / 2;
inline constexpr Tick no_time = -1;

/// Allows for the rounding in such as `0.1 * 30`.
inline bool is_nearly_whole(double value) {
    return !(std::abs(value - std::round(value)) > 1e-9);
}
/// `value` must not be negative.
inline std::int64_t to_count(double value) {
    return value < 1e18 ? std::llround(value) : unlimited;
}

/// An expression of the model, with the place that it stands in.
struct Origin {
    Term term;
    Usage usage;
    Place place;
    std::string text;
};

/// A field, ready to be read. The common forms need no tree.
struct Formula {
    enum class Form : std::uint8_t {
        absent,
        constant,
        draw,    ///< a continuous distribution with constant arguments
        redrawn, ///< a duration that is drawn again while negative
        general
    };

    Form form = Form::absent;
    Index stream = none;
    /// Of a constant, also as a duration.
    double value = 0;
    Tick ticks = 0;
    /// The plan owns it. Null if it is absent, or a constant that the model does not spell out.
    const Origin* origin = nullptr;

    explicit operator bool() const { return form != Form::absent; }
    bool is_constant() const { return form == Form::constant; }
    /// Of the form `draw`.
    Distribution distribution() const { return origin->term.distribution(); }

    const Usage& usage() const {
        static const Usage nothing;
        return origin ? origin->usage : nothing;
    }
};

struct Assignment {
    /// An attribute, a variable, `priority` or `type`. With `born`, the value is how long a new entity has waited.
    Reading target;
    Formula value;
};

/// The running sums of the weights; empty unless all are constant.
inline std::vector<double> running_sums(const std::vector<Formula>& weights) {
    std::vector<double> sums;
    for (const Formula& weight : weights) {
        if (!weight.is_constant() || std::isinf(weight.value))
            return {};
        sums.push_back((sums.empty() ? 0 : sums.back()) + weight.value);
    }
    return sums;
}

} // namespace takt::inline core
