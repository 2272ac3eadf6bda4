#pragma once

#include "engine/state/run.hpp"

// Reads formulas against a run, with the entity in hand if there is one. A bad value throws a RunFault that names the
// field.
namespace takt::inline core {

/// What an expression is about.
struct InHand {
    InHand(const Entity* entity = nullptr) : entity(entity), batch(entity) {}
    InHand(const Entity& entity) : InHand(&entity) {}

    const Entity* entity;
    /// What `size` and `total` are of. It differs for a member that is read as a part of its batch.
    const Entity* batch;
    /// Only for a setup.
    Index last_type = none;
    double last_setup = unset;
};

// For formulas that are neither constant nor one plain draw.
double read_general(Run& run, const Formula& formula, const InHand& hand);
Tick read_general_duration(Run& run, const Formula& formula, const InHand& hand);
[[gnu::cold]] void draw_durations(Run& run, const Formula& formula);
[[noreturn]] void refuse_value(const Run& run, const Formula& formula, const Entity* entity, std::string_view message);

/// A number or a text.
inline double read_value(Run& run, const Formula& formula, const InHand& hand = {}) {
    if (formula.is_constant())
        return formula.value;
    return formula.form == Formula::Form::draw ? formula.distribution().draw(run.draws.streams[formula.stream])
                                               : read_general(run, formula, hand);
}

inline double read_number(Run& run, const Formula& formula, const InHand& hand = {}) {
    const double value = read_value(run, formula, hand);
    if (std::isnan(value)) [[unlikely]]
        refuse_value(run, formula, hand.entity, "a text stands where a number is needed");
    return value;
}

/// `no_time` unless it is constant, or has been drawn ahead.
inline Tick duration_at_hand(Run& run, const Formula& formula) {
    if (formula.form != Formula::Form::draw)
        return formula.is_constant() ? formula.ticks : no_time;
    Durations& durations = run.draws.durations[formula.stream];
    return durations.has_next() ? durations.next() : no_time;
}

inline Tick read_duration(Run& run, const Formula& formula, const InHand& hand = {}) {
    if (formula.form == Formula::Form::draw) {
        Durations& durations = run.draws.durations[formula.stream];
        if (!durations.has_next())
            draw_durations(run, formula);
        return durations.next();
    }
    return formula.is_constant() ? formula.ticks : read_general_duration(run, formula, hand);
}

std::int64_t read_count(Run& run, const Formula& formula, const InHand& hand = {});
/// A count from 1.
std::int64_t read_size(Run& run, const Formula& formula, const Entity& entity);
double read_weight(Run& run, const Formula& formula, const InHand& hand = {});
/// The same for entities for which all the formulas are equal.
std::uint64_t read_key(Run& run, std::span<const Formula> formulas, const Entity& entity);

/// A term that does not draw. Throws ExpressionError.
double read_term(Run& run, const Term& term, const InHand& hand = {});

/// The time of one step of a fixed route, or `no_time`. It is drawn now if it has not been.
inline Tick time_of_step(Run& run, const Entity& entity, const Step& step) {
    if (step.slot == none)
        return step.time;
    // The slot holds the ticks bit for bit; no duration has the bits of `unset`.
    if (is_unset(run.entities.slot(entity, step.slot)))
        run.entities.slot(entity, step.slot) =
            std::bit_cast<double>(read_duration(run, run.plan->step_times[step.formula], entity));
    return std::bit_cast<Tick>(run.entities.slot(entity, step.slot));
}

/// The step that it began last; `none` before the first. Only in a model that has the slot for it.
inline Index present_step(const Run& run, const Entity& entity) {
    const double step = run.entities.slot(entity, run.plan->slots.present_step);
    return is_unset(step) ? none : static_cast<Index>(step);
}

/// Of the present step and all later ones.
Tick work_left(Run& run, const Entity& entity);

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

Index pick_by_weight(Stream& stream, std::size_t size, const std::function<double(std::size_t)>& weight_of);

} // namespace takt::inline core
