#include "engine/expression/vocabulary.hpp"

namespace takt {

// The binder reads the number of arguments from `usage`, and takes the first draws to be in the order of Family.
// clang-format off
std::span<const Word> function_words() {
    static constexpr Word words[] = {
        {"if", "if(condition, then, else)", "One of two values. Only the chosen one is worked out."},
        {"min", "min(a, b, ...)", "The least."},
        {"max", "max(a, b, ...)", "The greatest."},
        {"abs", "abs(x)", "Without its sign."},
        {"floor", "floor(x)", "Rounded down."},
        {"ceil", "ceil(x)", "Rounded up."},
        {"round", "round(x)", "To the nearest whole number; halves go up."},
        {"sqrt", "sqrt(x)", "The square root."},
        {"ln", "ln(x)", "The natural logarithm."},
    };
    return words;
}

std::span<const Word> draw_words() {
    static constexpr Word words[] = {
        {"uniform", "uniform(min, max)", "Any value between the two, all equally likely."},
        {"exponential", "exponential(mean)", "The time between independent arrivals."},
        {"erlang", "erlang(mean, k)", "The sum of k exponential phases."},
        {"gamma", "gamma(mean, shape)", "Skewed to the right; less so with a larger shape."},
        {"lognormal", "lognormal(mean, sd)", "Skewed, as work times often are. Mean and sd are of the value itself."},
        {"normal", "normal(mean, sd)", "The bell curve. Below a third argument, or 0 in a duration, it draws again."},
        {"weibull", "weibull(scale, shape)", "Often the time to a failure."},
        {"triangular", "triangular(min, mode, max)", "From three estimates."},
        {"pert", "pert(min, mode, max)", "From three estimates, with more weight near the mode."},
        {"poisson", "poisson(mean)", "A count of independent events."},
        {"integer", "integer(min, max)", "A whole number from min to max, all equally likely."},
        {"chance", "chance(p)", "1 with probability p, else 0."},
        {"discrete", "discrete(value, weight, ...)", "One of the values, by weight."},
        {"empirical", "empirical(value, cumulative, ...)", "Linear between points of a cumulative distribution."},
        {"sequence", "sequence(v1, ...)", "The values in turn, then again."},
        {"sample", "sample(\"file.csv\", \"column\")", "One of a column's numbers, at random."},
    };
    return words;
}

std::span<const Word> builtin_words() {
    static constexpr Word words[] = {
        {"id", "id", "The entity's number: 1, 2, ... in order of creation."},
        {"type", "type", "The entity's type, as in type == \"Gear\"."},
        {"priority", "priority", "The entity's priority. Higher goes first."},
        {"born", "born", "When the entity was created."},
        {"family", "family", "The id of the original from which the entity was split."},
        {"size", "size", "The members of a batch; 1 for any other entity."},
        {"step_time", "step_time", "The time of the present step of the route."},
        {"work_left", "work_left", "The time of this step of the route and all later ones."},
        {"steps_left", "steps_left", "The steps of the route that are left, this one included."},
        {"last_type", "last_type", "In a setup: the type that the server was last set up for."},
        {"now", "now", "The clock."},
        {"never", "never", "A duration that does not end."},
    };
    return words;
}
// clang-format on

} // namespace takt
