#include "engine/state/reading.hpp"

#include "engine/expression/syntax.hpp"

#include <fmt/format.h>

namespace takt::inline core {
namespace {

class RunContext final : public Context {
public:
    RunContext(Run& run, Index e, Index stream = none, Index last_type = none)
        : run_(run), e_(e), stream_(stream), last_type_(last_type) {}

    double read(Reading reading) override { return reading.of_entity() ? of_entity(reading) : of_run(reading); }
    Stream& stream() override { return run_.streams[stream_]; }
    Index& turn(Index sequence) override { return run_.turns[sequence]; }

private:
    double of_entity(Reading reading) {
        const Entity& entity = run_.entities[e_];
        const bool is_draft = entity.id == Entity::draft;
        switch (reading.source) {
        case Source::id: return static_cast<double>(is_draft ? run_.last_id + 1 : entity.id);
        case Source::type: return text_value(entity.type);
        case Source::priority: return entity.priority;
        case Source::born: return to_units(is_draft ? run_.now : entity.born);
        case Source::family: return static_cast<double>(is_draft ? run_.last_id + 1 : run_.family_of(e_));
        case Source::size: return static_cast<double>(run_.size_of(e_));
        case Source::step_time: return to_units(std::max(entity.step_time, Tick{0}));
        case Source::work_left: return work_left(entity);
        case Source::steps_left: return steps_left(entity);
        case Source::last_type: return text_value(last_type_);
        default: break;
        }
        const double value = run_.slot(e_, reading.index);
        if (std::isnan(value) && !is_text(value))
            throw ExpressionError(
                fmt::format(R"(the attribute "{}" has not been set)", run_.plan->attribute_names[reading.index]));
        return value;
    }

    double work_left(const Entity& entity) {
        Tick sum = std::max(entity.step_time, Tick{0});
        for (const Step* step = &run_.plan->steps[entity.step]; step->node != none; ++step)
            sum = std::min(sum + std::max(time_of_step(run_, e_, *step), Tick{0}), never);
        return to_units(sum);
    }

    double steps_left(const Entity& entity) const {
        double steps = entity.step_time == no_time ? 0 : 1;
        for (const Step* step = &run_.plan->steps[entity.step]; step->node != none; ++step)
            ++steps;
        return steps;
    }

    double of_run(Reading reading) const {
        const Index n = reading.index;
        const auto facility = [&]() -> const FacilityState& {
            return run_.facilities[run_.plan->nodes[run_.plan->exits[n]].part];
        };
        const auto count = [](std::int64_t value) { return static_cast<double>(std::max<std::int64_t>(value, 0)); };
        switch (reading.source) {
        case Source::now: return to_units(run_.now);
        case Source::schedule: return run_.schedules[n].value;
        case Source::length: return count(run_.nodes[n].inside.value());
        case Source::busy: return count(facility().occupied);
        case Source::free: return count(facility().spare());
        case Source::free_units: return count(run_.resources[n].units - run_.resources[n].in_use.value());
        default: break;
        }
        if (std::isnan(run_.variables[n].value))
            throw ExpressionError(fmt::format(R"(the variable "{}" has no value yet)",
                                              run_.plan->outline.model.variables.entries[n].name));
        return run_.variables[n].value;
    }

    Run& run_;
    Index e_;
    Index stream_;
    Index last_type_;
};

} // namespace

double read_general(Run& run, const Formula& formula, Index e, Index last_type) {
    try {
        RunContext context(run, e, formula.stream, last_type);
        return evaluate(run.plan->origins[formula.origin].term, context);
    } catch (const ExpressionError& error) {
        refuse_value(run, formula, e, error.what());
    }
}

double read_term(Run& run, const Term& term, Index e) {
    RunContext context(run, e);
    return evaluate_number(term, context);
}

std::optional<bool> foregone_truth(Run& run, const Term& condition, Index e) {
    const auto part = [&](std::size_t n) { return foregone_truth(run, condition.arguments[n], e); };
    switch (condition.op) {
    case Op::logical_not: {
        const auto inner = part(0);
        return inner ? std::optional(!*inner) : std::nullopt;
    }
    case Op::logical_and:
    case Op::logical_or: {
        const bool decisive = condition.op == Op::logical_or;
        const std::array sides{part(0), part(1)};
        return sides[0] == decisive || sides[1] == decisive ? decisive : sides[0] ? sides[1] : std::nullopt;
    }
    case Op::choose: {
        if (const auto choice = part(0))
            return part(*choice ? 1 : 2);
        const auto either = part(1);
        return either == part(2) ? either : std::nullopt;
    }
    default: break;
    }
    // A batch may still be growing.
    if (const Usage usage = usage_of(condition); usage.state || usage.clock || usage.reads(Source::size))
        return std::nullopt;
    try {
        return read_term(run, condition, e) != 0;
    } catch (const ExpressionError&) {
        return std::nullopt;
    }
}

void refuse_value(const Run& run, const Formula& formula, Index e, std::string_view message) {
    const Origin& origin = run.plan->origins[formula.origin];
    const Place& place = origin.place;
    const std::string entity = e == none ? "" : fmt::format(", {}", run.entity_text(e));
    const bool in_block = place.part == Place::Part::block || place.part == Place::Part::link;
    throw RunFault(
        fmt::format("{}{}, at {}: {} (in {})", place.text(), entity, run.time_text(run.now), message, origin.text),
        in_block ? std::vector{place.name} : std::vector<std::string>());
}

Tick checked_duration(const Run& run, const Formula& formula, Index e, double value) {
    // Less than half a tick below 0 is rounding, as in `due - now`.
    if (!(value > -0.5 / ticks_per_unit))
        refuse_value(run, formula, e,
                     std::isnan(value) ? "a text stands where a duration is needed"
                                       : fmt::format("the duration {:g} is negative", value));
    return to_ticks(value);
}

std::int64_t read_count(Run& run, const Formula& formula, Index e) {
    const double value = read_number(run, formula, e);
    if (value < 0 || !is_nearly_whole(value))
        refuse_value(run, formula, e, fmt::format("it must be a whole number from 0 up, but is {:g}", value));
    return to_count(value);
}

double read_weight(Run& run, const Formula& formula, Index e) {
    const double value = read_number(run, formula, e);
    if (value < 0 || std::isinf(value))
        refuse_value(run, formula, e, fmt::format("it must be a finite number from 0 up, but is {:g}", value));
    return value;
}

} // namespace takt::inline core
