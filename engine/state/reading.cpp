#include "engine/state/reading.hpp"
#include "engine/model/stocks.hpp"
#include "engine/model/wall_clock.hpp"

#include "engine/expression/expectation.hpp"

#include <fmt/format.h>

namespace takt::inline core {
namespace {

class RunContext {
public:
    RunContext(Run& run, const InHand& hand, Index stream = none)
        : run_(run), hand_(hand), entity_(hand.entity), stream_(stream) {}
    RunContext(Run&, InHand&&, Index = none) = delete;

    double read(Reading reading) {
        if (reading.source == Source::type)
            return text_value(entity_->type);
        if (reading.source != Source::attribute)
            return read_other(reading);
        const double value = run_.entities.slot(*entity_, reading.index);
        if (is_unset(value))
            refuse_unset(reading);
        return value;
    }

    Stream& stream() { return run_.draws.streams[stream_]; }
    Index& turn(Index sequence) { return run_.draws.turns[sequence]; }

    void for_each_member(const auto& visit) {
        const Entity* const own = entity_;
        for (const Index e : run_.batches.with_contents(run_.entities, *hand_.batch))
            if (entity_ = &run_.entities[e]; !entity_->is_batch())
                visit();
        entity_ = own;
    }

private:
    [[gnu::noinline]] double read_other(Reading reading);

    [[noreturn, gnu::cold]] void refuse_unset(Reading reading) const {
        const Outline& outline = run_.plan->outline;
        throw ExpressionError(
            reading.source == Source::attribute
                ? fmt::format(R"(the attribute "{}" has not been set)", outline.attribute_names[reading.index])
                : fmt::format(R"(the variable "{}" has no value yet)",
                              outline.model.variables.entries[reading.index].name));
    }

    double steps_left(const Entity& entity) const {
        double steps = entity.is_in_step ? 1 : 0;
        if (run_.plan->steps[entity.step].is_flexible)
            return steps + run_.plan->step_rules[entity.step].end - entity.step;
        for (const Step* step = &run_.plan->steps[entity.step]; step->node != none; ++step)
            ++steps;
        return steps;
    }

    Run& run_;
    const InHand& hand_;
    /// The one in hand, or for a while each of its members.
    const Entity* entity_;
    Index stream_;
};

double RunContext::read_other(Reading reading) {
    const Entity* const entity = entity_;
    const Index n = reading.index;
    const auto number = [](std::int64_t count) { return static_cast<double>(count); };
    // A draft is read as it will be once it is created.
    const auto as_created = [&](std::int64_t id) { return number(std::min(id, run_.population.last_id() + 1)); };
    switch (reading.source) {
    case Source::id: return as_created(entity->id);
    case Source::priority: return entity->priority;
    case Source::born: return to_units(entity->is_draft() ? run_.now : entity->born);
    case Source::family: return as_created(run_.population.family_of(run_.entities, *entity));
    case Source::size: return number(run_.batches.size_of(*hand_.batch));
    case Source::step_time: return to_units(std::max(entity->step_time, Tick{0}));
    case Source::work_left: return to_units(work_left(run_, *entity));
    case Source::steps_left: return steps_left(*entity);
    case Source::step_number: {
        const Index step = present_step(run_, *entity);
        return step == none ? 0 : run_.plan->steps[step].number;
    }
    case Source::last_type: return text_value(hand_.last_type);
    case Source::last_setup: return hand_.last_setup;
    case Source::needs_setup:
        return run_.nodes[run_.plan->blocks[(*run_.plan)[entity->node].block].exit].has_server_set_up_for(run_, *entity)
                   ? 0
                   : 1;
    case Source::time_here: return to_units(entity->is_draft() ? 0 : run_.now - hand_.batch->entered);
    case Source::now: return to_units(run_.now);
    case Source::weekday: return number((run_.now / ticks_in_a_day(run_.plan->outline.model.unit) + n) % 7 + 1);
    case Source::time_of_day: return to_units(run_.now % ticks_in_a_day(run_.plan->outline.model.unit));
    case Source::schedule: return run_.schedules[n].value;
    case Source::length: return number(run_.nodes[run_.plan->blocks[n].entry].inside.value());
    case Source::of_block: return run_.nodes[run_.plan->blocks[n].exit].read(reading.member);
    case Source::own_stock:
        return run_.nodes[run_.plan->blocks[n].exit].read(with_stock_type(reading.member, entity->type));
    case Source::free_units: return number(std::max<std::int64_t>(run_.resources[n].free(), 0));
    case Source::variable:
        if (is_unset(run_.variables[n].value()))
            refuse_unset(reading);
        return run_.variables[n].value();
    case Source::type:
    case Source::attribute:
    case Source::figure:
    case Source::measure: break;
    }
    std::terminate();
}

Tick expected_time(Run& run, const Entity& entity, const StepOption& option) {
    if (!option.estimate)
        return option.mean;
    try {
        const InHand hand(entity);
        RunContext context(run, hand);
        return to_ticks(
            std::max(mean_of(*option.estimate, [&](Reading reading) { return context.read(reading); }), 0.0));
    } catch (const ExpressionError& error) {
        refuse_value(run, option.time, &entity, fmt::format("work_left needs this time early, but {}", error.what()));
    }
}

Tick expected_work_ahead(Run& run, const Entity& entity) {
    const std::vector<StepRules>& rules = run.plan->step_rules;
    Tick sum = rules[entity.step].sure_work;
    for (Index step = rules[entity.step].first_estimated; step != none; step = rules[step + 1].first_estimated) {
        Tick least = never;
        for (const StepOption& option : rules[step].options)
            least = std::min(least, expected_time(run, entity, option));
        sum = std::min(sum + least, never);
    }
    return sum;
}

} // namespace

double read_general(Run& run, const Formula& formula, const InHand& hand) {
    try {
        RunContext context(run, hand, formula.stream);
        const Origin& origin = *formula.origin;
        if (formula.form == Formula::Form::redrawn) [[unlikely]]
            return run.draws.redraws[formula.stream].duration(origin.term, origin.usage, context);
        return evaluate(origin.term, context);
    } catch (const ExpressionError& error) {
        refuse_value(run, formula, hand.entity, error.what());
    }
}

Tick read_general_duration(Run& run, const Formula& formula, const InHand& hand) {
    const double value = read_general(run, formula, hand);
    // Less than half a tick below 0 is rounding, as in `due - now`.
    if (!(value > -0.5 / ticks_per_unit))
        refuse_value(run, formula, hand.entity,
                     std::isnan(value) ? "a text stands where a duration is needed"
                                       : fmt::format("the duration {:g} is negative", value));
    return to_ticks(value);
}

void draw_durations(Run& run, const Formula& formula) {
    run.draws.durations[formula.stream].draw(formula.distribution(), run.draws.streams[formula.stream]);
}

double read_term(Run& run, const Term& term, const InHand& hand) {
    RunContext context(run, hand);
    return evaluate_number(term, context);
}

void refuse_value(const Run& run, const Formula& formula, const Entity* entity, std::string_view message) {
    const Place& place = formula.origin->place;
    const std::string whose = entity ? ", " + run.entity_text(*entity) : "";
    const bool in_block = place.part == Place::Part::block || place.part == Place::Part::link;
    throw RunFault(fmt::format("{}{}, at {}: {} (in {})", place.text(), whose, run.time_text(run.now), message,
                               formula.origin->text),
                   in_block ? std::vector{place.name} : std::vector<std::string>());
}

std::int64_t read_count(Run& run, const Formula& formula, const InHand& hand) {
    const double value = read_number(run, formula, hand);
    if (value < 0 || !is_nearly_whole(value))
        refuse_value(run, formula, hand.entity, fmt::format("it must be a whole number from 0 up, but is {:g}", value));
    return to_count(value);
}

std::int64_t read_size(Run& run, const Formula& formula, const Entity& entity) {
    const std::int64_t size = read_count(run, formula, entity);
    if (size == 0)
        refuse_value(run, formula, &entity, "it must be at least 1");
    return size;
}

double read_weight(Run& run, const Formula& formula, const InHand& hand) {
    const double value = read_number(run, formula, hand);
    if (value < 0 || std::isinf(value))
        refuse_value(run, formula, hand.entity,
                     fmt::format("it must be a finite number from 0 up, but is {:g}", value));
    return value;
}

/// One value is told from any other for sure. Two lists that differ share a key with a chance of 1 in 2^64.
std::uint64_t read_key(Run& run, std::span<const Formula> formulas, const Entity& entity) {
    std::uint64_t key = 0;
    for (const Formula& formula : formulas)
        key = scrambled(key + golden_step + key_of(read_value(run, formula, entity)));
    return key;
}

Tick work_left(Run& run, const Entity& entity) {
    Tick sum = std::max(entity.step_time, Tick{0});
    if (run.plan->steps[entity.step].is_flexible)
        return std::min(sum + expected_work_ahead(run, entity), never);
    for (const Step* step = &run.plan->steps[entity.step]; step->node != none; ++step)
        sum = std::min(sum + std::max(time_of_step(run, entity, *step), Tick{0}), never);
    return sum;
}

Index pick_by_weight(Stream& stream, std::size_t size, const std::function<double(std::size_t)>& weight_of) {
    boost::container::small_vector<double, 8> sums;
    for (std::size_t n = 0; n < size; ++n)
        sums.push_back((n == 0 ? 0 : sums.back()) + weight_of(n));
    return pick_by_sums(stream, {sums.data(), size});
}

} // namespace takt::inline core
