#include "engine/expression/evaluate.hpp"

#include <fmt/format.h>

namespace takt::inline core {

void refuse_expression(const char* cause) {
    throw ExpressionError(cause);
}

double draw_checked(const Function& function, std::span<const double> arguments, Stream& stream) {
    const Distribution distribution{function.family, arguments};
    if (const char* fault = distribution.fault())
        throw ExpressionError(fmt::format("{}({}): {}", function.word.name, fmt::join(arguments, ", "), fault));
    return distribution.draw(stream);
}

void Redraws::refuse_if_many() const {
    if (are_many())
        throw ExpressionError(
            fmt::format("{} of its {} draws were negative, and drawing again so often would raise its mean. Use "
                        "lognormal in place of normal, or give the normal a minimum as its third argument.",
                        negative_ + 1, draws_));
}

} // namespace takt::inline core
