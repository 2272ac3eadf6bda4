#pragma once

#include "engine/state/run.hpp"

#include <boost/container/small_vector.hpp>

// Reads formulas against a run. `e` is the entity in hand, if any. A bad value throws a RunFault that names the field.
namespace takt::inline core {

/// For formulas that are neither constant nor one plain draw. `last_type` is for setups.
double read_general(Run& run, const Formula& formula, Index e, Index last_type = none);
[[noreturn]] void refuse_value(const Run& run, const Formula& formula, Index e, std::string_view message);
Tick checked_duration(const Run& run, const Formula& formula, Index e, double value);

/// A number or a text.
inline double read_value(Run& run, const Formula& formula, Index e = none) {
    if (formula.is_constant())
        return formula.value();
    return formula.form == Formula::Form::draw ? formula.distribution().draw(run.streams[formula.stream])
                                               : read_general(run, formula, e);
}

inline double read_number(Run& run, const Formula& formula, Index e = none) {
    const double value = read_value(run, formula, e);
    if (std::isnan(value)) [[unlikely]]
        refuse_value(run, formula, e, "a text stands where a number is needed");
    return value;
}

inline Tick read_duration(Run& run, const Formula& formula, Index e = none, Index last_type = none) {
    if (formula.form == Formula::Form::draw) {
        Durations& durations = run.durations[formula.stream];
        if (!durations.has_next()) [[unlikely]]
            durations.draw(formula.distribution(), run.streams[formula.stream]);
        return durations.next();
    }
    if (formula.is_constant())
        return to_ticks(formula.value());
    return checked_duration(run, formula, e, read_general(run, formula, e, last_type));
}

std::int64_t read_count(Run& run, const Formula& formula, Index e = none);
double read_weight(Run& run, const Formula& formula, Index e = none);

/// A term that does not draw. Throws ExpressionError.
double read_term(Run& run, const Term& term, Index e);

/// Whether the condition holds for the entity, if that is the same in any state of the run.
std::optional<bool> foregone_truth(Run& run, const Term& condition, Index e);

/// The time of one step of the entity's route, or `no_time`. It is drawn now if it has not been.
inline Tick time_of_step(Run& run, Index e, const Step& step) {
    if (step.slot == none)
        return step.time;
    // The slot holds the ticks bit for bit; no duration has the bits of `unset`.
    if (std::bit_cast<Tick>(run.slot(e, step.slot)) == std::bit_cast<Tick>(unset))
        run.slot(e, step.slot) = std::bit_cast<double>(read_duration(run, run.plan->step_times[step.formula], e));
    return std::bit_cast<Tick>(run.slot(e, step.slot));
}

/// Picks one thing by the running sums of their weights; `none` if all are 0.
inline Index pick_by_sums(Stream& stream, std::span<const double> sums) {
    // The mark is below the total, so the last sum need not be asked.
    const double mark = stream.uniform() * sums.back();
    if (constexpr std::size_t few = 16; sums.size() > few && sums.back() > 0) [[unlikely]]
        return static_cast<Index>(std::upper_bound(sums.begin(), sums.end() - 1, mark) - sums.begin());
    Index passed = 0;
    for (const double sum : sums.first(sums.size() - 1))
        passed += sum <= mark ? 1 : 0;
    return sums.back() > 0 ? passed : none;
}

template <class WeightOf>
[[gnu::noinline]] Index pick_by_weight(Stream& stream, std::size_t size, WeightOf weight_of) {
    boost::container::small_vector<double, 8> sums;
    for (std::size_t n = 0; n < size; ++n)
        sums.push_back((n == 0 ? 0 : sums.back()) + weight_of(n));
    return pick_by_sums(stream, {sums.data(), size});
}

} // namespace takt::inline core
