#include "engine/fit/fit.hpp"

#include "engine/model/problem.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <utility>

namespace takt {
namespace {

/// Writes arguments with the digits that the spread of the values calls for, and at least four.
class ArgumentWriter {
public:
    explicit ArgumentWriter(const Observations& observed)
        : spread_(observed.values.back() - observed.values.front()),
          unit_(observed.unit ? fmt::format(" {}", symbol(*observed.unit)) : "") {}

    std::string operator()(const Curve::Argument& argument) const {
        const double extra = argument.scales ? std::log10(std::max(1.0, std::abs(argument.value) / spread_)) : 0;
        const std::string rounded = fmt::format("{:.{}g}", argument.value, 4 + static_cast<int>(std::min(extra, 12.0)));
        // Read back and written again, 1.235e+04 becomes 12350.
        double value = 0;
        std::from_chars(rounded.data(), rounded.data() + rounded.size(), value);
        return fmt::format("{}{}", value, argument.scales ? unit_ : "");
    }

    std::string call(std::string_view function, const std::vector<Curve::Argument>& arguments) const {
        std::vector<std::string> texts(arguments.size());
        std::ranges::transform(arguments, texts.begin(), *this);
        return fmt::format("{}({})", function, fmt::join(texts, ", "));
    }

private:
    double spread_;
    std::string unit_;
};

/// Each distinct value with the number of values up to and including it.
std::vector<std::pair<double, double>> running_counts(const std::vector<double>& values) {
    std::vector<std::pair<double, double>> counts;
    for (std::size_t n = 1; n <= values.size(); ++n)
        if (n == values.size() || values[n] != values[n - 1])
            counts.emplace_back(values[n - 1], n);
    return counts;
}

/// Values that were rounded, say to whole minutes, stand for everything within half of this.
double rounding_step(const std::vector<std::pair<double, double>>& counts) {
    if (counts.size() < 5 || 2.0 * static_cast<double>(counts.size()) > counts.back().second)
        return 0;
    double step = std::numeric_limits<double>::infinity();
    for (std::size_t n = 1; n < counts.size(); ++n)
        step = std::min(step, counts[n].first - counts[n - 1].first);
    return step;
}

double largest_gap(const Curve& curve, const std::vector<std::pair<double, double>>& counts) {
    const double total = counts.back().second;
    const double reach = rounding_step(counts) / 2;
    double gap = 0;
    double before = 0;
    double checked = -total;
    for (const auto& [value, count] : counts) {
        // Between points this close the gap cannot grow by anything that is shown.
        if (count - checked >= total / 10'000) {
            gap = std::max({gap, std::abs(curve.share_below(value - reach) - before / total),
                            std::abs(curve.share_below(value + reach) - count / total)});
            checked = count;
        }
        before = count;
    }
    return gap;
}

/// The gap that one sample in twenty exceeds if it comes from the family. A curve that was fitted to the values lies
/// nearer to them than the true one, so Kolmogorov's 1.36 holds only for the uniform, whose ends hardly vary. The
/// others are from Lilliefors and Stephens, and for gamma and triangular from simulated samples.
double gap_by_chance(std::string_view family, double size) {
    constexpr std::pair<std::string_view, double> bounds[]{{"normal", 0.895},  {"lognormal", 0.895},
                                                           {"weibull", 0.874}, {"exponential", 1.094},
                                                           {"gamma", 0.93},    {"triangular", 1.17}};
    const auto* own = std::ranges::find(bounds, family, [](const auto& bound) { return bound.first; });
    return (own == std::end(bounds) ? 1.358 : own->second) / (std::sqrt(size) + 0.2);
}

std::string own_distribution(const std::vector<double>& values, const std::vector<std::pair<double, double>>& counts,
                             const ArgumentWriter& writer) {
    std::vector<Curve::Argument> arguments;
    if (counts.size() <= 12) {
        double before = 0;
        for (const auto& [value, count] : counts)
            arguments.insert(arguments.end(), {{value}, {count - std::exchange(before, count), false}});
        return writer.call("discrete", arguments);
    }
    // The points crowd towards the top, where a straight line over a long tail would raise the mean.
    const auto last = static_cast<double>(values.size() - 1);
    for (const double share : {0.0, 0.02, 0.05, 0.1,  0.2,  0.3,  0.4,   0.5,   0.6,   0.7,    0.8, 0.85,
                               0.9, 0.93, 0.95, 0.97, 0.98, 0.99, 0.995, 0.998, 0.999, 0.9997, 1.0})
        if (share == 1 || (1 - share) * last >= 1)
            arguments.insert(arguments.end(), {{values[std::lround(share * last)]}, {share, false}});
    return writer.call("empirical", arguments);
}

} // namespace

const Fit* Fits::recommended() const {
    const auto found = std::ranges::find_if(ranked, &Fit::close);
    return found == ranked.end() ? nullptr : &*found;
}

Fits fit_distributions(const Observations& observed) {
    const std::vector<double>& values = observed.values;
    if (values.size() < fewest_observations)
        throw InputError(fmt::format("A fit needs at least {} values, and there are {}. {}", fewest_observations,
                                     values.size(), fmt::join(observed.notes, " ")));
    if (values.front() == values.back())
        throw InputError(fmt::format("Every value is {}. Use that number.", values.front()));

    const ArgumentWriter writer(observed);
    const auto counts = running_counts(values);
    const auto size = static_cast<double>(values.size());
    const auto criterion = [size](std::size_t arguments, double log_likelihood) {
        return static_cast<double>(arguments) * std::log(size) - 2 * log_likelihood;
    };
    // In a small sample a valley in the middle hardly widens the gap, least of all that of the uniform.
    const double two_humps = criterion(4, two_humps_likelihood(values));
    Fits fits{.own_distribution = own_distribution(values, counts, writer)};
    for (const Curve& curve : likeliest_curves(values)) {
        std::vector<Curve::Argument> arguments = curve.arguments;
        if (curve.family == "normal" && values.front() > 0 && arguments[1].value > arguments[0].value / 2)
            arguments.push_back({0}); // A duration that could often be negative must state its least value.
        const double distance = largest_gap(curve, counts);
        const double own = criterion(curve.arguments.size(), curve.log_likelihood);
        // Thousands of real values fail the tests for any curve, so a gap of 3 % always passes.
        const bool close =
            distance <= 0.03 || (distance <= gap_by_chance(curve.family, size) && !(two_humps + 2 < own));
        fits.ranked.push_back({curve, writer.call(curve.family, arguments), own, distance, close});
    }
    std::ranges::sort(fits.ranked, {}, &Fit::criterion);
    const Fit* best = fits.recommended();
    fits.verdict =
        best ? fmt::format("{} fits these {} values.", best->expression, values.size())
             : fmt::format("No family fits these {} values closely. Use the data's own distribution.", values.size());
    return fits;
}

} // namespace takt
