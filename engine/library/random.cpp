#include "engine/library/random.hpp"

#include <fmt/format.h>

#include <numeric>

namespace takt::library {

double Random::draw(Family family, std::initializer_list<double> arguments) {
    const Distribution distribution{family, arguments};
    const bool finite = std::ranges::all_of(arguments, [](double argument) { return std::isfinite(argument); });
    if (const char* fault = finite ? distribution.fault() : "they must be finite")
        throw Misuse(fmt::format("A draw with the arguments {}: {}", fmt::join(arguments, ", "), fault));
    return distribution.draw(stream_);
}

std::size_t Random::pick(std::initializer_list<double> weights) {
    const double total = std::accumulate(weights.begin(), weights.end(), 0.0);
    if (!(total > 0) || std::isinf(total) || std::min(weights) < 0)
        throw Misuse("Weights must be finite and 0 or more, and not all 0.");
    const double point = stream_.uniform() * total;
    std::size_t index = 0;
    for (double reached = *weights.begin(); reached <= point && index + 1 < weights.size();)
        reached += weights.begin()[++index];
    return index;
}

void Random::refill() {
    for (double& value : batch_)
        value = unit_exponential(stream_);
    left_ = batch_.size();
}

} // namespace takt::library
