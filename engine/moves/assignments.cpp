#include "engine/moves/assignments.hpp"

#include "engine/state/reading.hpp"

namespace takt::inline core {
namespace {

double value_for(Run& run, const Assignment& assignment, InHand hand) {
    const Source target = assignment.target.source;
    if (target == Source::attribute)
        return read_value(run, assignment.value, hand);
    if (target == Source::priority || target == Source::variable)
        return read_number(run, assignment.value, hand);
    if (target == Source::born) {
        const Tick waited = read_duration(run, assignment.value, hand);
        if (waited > to_ticks(latest_time))
            refuse_value(run, assignment.value, hand.entity, "it is longer than the clock can count");
        return std::bit_cast<double>(waited);
    }
    const double type = read_value(run, assignment.value, hand);
    if (!is_text(type))
        refuse_value(run, assignment.value, hand.entity, "a type must be a text");
    return type;
}

void assign(Run& run, Reading target, Entity& entity, double value) {
    if (target.source == Source::attribute) {
        run.entities.slot(entity, target.index) = value;
        if (run.plan->slots.write_stamps != none)
            run.population.stamp_write(run.entities, entity, target.index);
    } else if (target.source == Source::priority) {
        entity.priority = value;
    } else if (target.source == Source::type) {
        entity.type = text_of(value);
    } else if (target.source == Source::born) [[unlikely]] {
        // Its row in a file may have given it a wait already.
        const Tick waited = run.entities.earlier_wait_of(entity) + std::bit_cast<Tick>(value);
        run.entities.slot(entity, run.plan->slots.earlier_wait) = std::bit_cast<double>(waited);
        entity.born -= waited;
    } else if (run.variables[target.index].set(value, run.now)) {
        run.tell(run.plan->variables[target.index].listeners);
    }
}

/// Lets a formula be read several times with the same draws, and then moves them on as if it had been read once.
class SharedDraws {
public:
    SharedDraws(Draws& draws, const Formula& formula) : draws_(draws), formula_(formula) {
        if (formula.stream == none)
            return;
        // Each reading may use up any number of random numbers, so all have a stream that is drawn for them.
        shared_ = Stream(draws.streams[formula.stream]());
        afterwards_ = draws.streams[formula.stream];
        for (const Index sequence : formula.usage().turns)
            turns_.push_back({sequence, draws.turns[sequence], draws.turns[sequence]});
    }

    double read(const auto& read_once) {
        if (formula_.stream == none)
            return read_once();
        draws_.streams[formula_.stream] = shared_;
        for (const Turn& turn : turns_)
            draws_.turns[turn.sequence] = turn.before;
        const double value = read_once();
        draws_.streams[formula_.stream] = afterwards_;
        for (Turn& turn : turns_) {
            Index& now = draws_.turns[turn.sequence];
            now = turn.after = now == turn.before ? turn.after : now;
        }
        return value;
    }

private:
    struct Turn {
        Index sequence, before, after;
    };

    Draws& draws_;
    const Formula& formula_;
    Stream shared_;
    Stream afterwards_;
    std::vector<Turn> turns_;
};

/// All are read before any is set, so that `total` sees the old values.
void apply_to_batch(Run& run, const Assignment& assignment, const Entity& carrier) {
    const auto all = run.batches.with_contents(run.entities, carrier);
    SharedDraws draws(run.draws, assignment.value);
    boost::container::small_vector<double, 16> values;
    for (const Index e : all) {
        InHand hand(run.entities[e]);
        hand.batch = &carrier;
        values.push_back(draws.read([&] { return value_for(run, assignment, hand); }));
    }
    for (std::size_t n = 0; n < all.size(); ++n)
        assign(run, assignment.target, run.entities[all[n]], values[n]);
}

} // namespace

void apply(Run& run, const std::vector<Assignment>& assignments, Entity& entity) {
    for (const Assignment& assignment : assignments) {
        if (entity.is_batch() && assignment.target.source != Source::variable) [[unlikely]]
            apply_to_batch(run, assignment, entity);
        else
            assign(run, assignment.target, entity, value_for(run, assignment, entity));
    }
}

void copy_attribute(Run& run, Index attribute, const Entity& from, const Entity& to) {
    Entities& all = run.entities;
    const Index stamps = all.layout().write_stamps;
    for (const Index e : run.batches.with_contents(all, to)) {
        all.slot(all[e], attribute) = all.slot(from, attribute);
        if (stamps != none)
            all.slot(all[e], stamps + attribute) = all.slot(from, stamps + attribute);
    }
}

} // namespace takt::inline core
