#include "engine/expression/expectation.hpp"

#include "engine/expression/evaluate.hpp"

#include <algorithm>
#include <map>
#include <numeric>

namespace takt::inline core {
namespace {

bool is_left_to_chance(const Term& term) {
    return (term.op == Op::lookup ? usage_of(term).draws : term.function && term.function->purity != Purity::pure) ||
           std::ranges::any_of(term.arguments, is_left_to_chance);
}

/// The context in which means are worked out. It has draws of its own.
class Averager {
public:
    explicit Averager(const std::function<double(Reading)>& read) : read_(read) {}

    double read(Reading reading) const { return read_(reading); }
    Stream& stream() { return stream_; }
    Index& turn(Index sequence) { return turns_[sequence]; }
    static void for_each_member(const auto& visit) { visit(); }

    double mean(const Term& term) {
        const std::vector<Term>& parts = term.arguments;
        const auto is_sure = [&](std::size_t first, std::size_t last) {
            return std::ranges::none_of(std::span(parts).subspan(first, last - first), is_left_to_chance);
        };
        const std::string_view name = term.function ? term.function->word.name : "";
        if (term.op == Op::spread)
            return mean(parts[0]);
        if (term.op == Op::sample)
            return std::accumulate(term.data->begin(), term.data->end(), 0.0) / static_cast<double>(term.data->size());
        if (term.op == Op::draw && is_sure(0, parts.size()))
            return mean_of_draw(term);
        if (term.op == Op::fold && (name == "+" || name == "-" || name == "*" || (name == "/" && is_sure(1, 2))))
            return defined(term.function->calculate(mean(parts[0]), mean(parts[1])));
        if (term.op == Op::choose && is_sure(0, 1))
            return mean(parts[evaluate_number(parts[0], *this) != 0 ? 1 : 2]);
        if (term.op == Op::lookup && is_sure(0, 2))
            if (const Term* drawn = term.table->find(evaluate(parts[0], *this), evaluate(parts[1], *this), true).drawn)
                return mean(*drawn);
        const int draws = is_left_to_chance(term) ? 840 : 1; // a multiple of the length of any short sequence
        double sum = 0;
        for (int n = 0; n < draws; ++n)
            sum += evaluate_number(term, *this);
        return sum / draws;
    }

private:
    double mean_of_draw(const Term& term) {
        std::vector<double> values = term.constants;
        for (const Term& argument : term.arguments)
            values.push_back(evaluate_number(argument, *this));
        const Distribution distribution{term.function->family, values};
        if (const char* fault = distribution.fault())
            refuse_expression(fault);
        return defined(distribution.moments().mean);
    }

    const std::function<double(Reading)>& read_;
    Stream stream_;
    std::map<Index, Index> turns_;
};

} // namespace

double mean_of(const Term& term, const std::function<double(Reading)>& read) {
    return Averager(read).mean(term);
}

std::vector<Outcome> outcomes_of(const Term& term) {
    if (term.op == Op::constant)
        return {{term.value}};
    std::vector<Outcome> all;
    const auto add = [&](const Term& part, double chance) {
        const std::vector<Outcome> own = outcomes_of(part);
        for (const Outcome& outcome : own)
            all.push_back({outcome.value, outcome.chance * chance});
        return !own.empty();
    };
    if (term.op == Op::choose) {
        const double chance = chance_that(term.arguments[0]);
        return add(term.arguments[1], chance) && add(term.arguments[2], 1 - chance) ? all : std::vector<Outcome>();
    }
    if (!term.is_draw_with_constants())
        return {};
    const std::vector<double>& numbers = term.constants;
    if (term.function->family == Family::chance)
        return {{1, numbers[0]}, {0, 1 - numbers[0]}};
    if (term.function->family == Family::discrete) {
        double weights = 0;
        for (std::size_t n = 1; n < numbers.size(); n += 2)
            weights += numbers[n];
        for (std::size_t n = 1; n < numbers.size(); n += 2)
            all.push_back({numbers[n - 1], numbers[n] / weights});
    }
    return all;
}

double chance_that(const Term& condition) {
    const std::vector<Outcome> outcomes = outcomes_of(condition);
    double chance = outcomes.empty() ? unset : 0;
    for (const Outcome& outcome : outcomes)
        chance += outcome.value != 0 ? outcome.chance : 0;
    return chance;
}

} // namespace takt::inline core
