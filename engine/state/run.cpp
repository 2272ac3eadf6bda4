#include "engine/state/run.hpp"

#include "engine/model/limits.hpp"

#include <fmt/format.h>

namespace takt::inline core {
namespace {

/// Room for the carriers of batches and the drafts of generators, beside the entities that count.
constexpr std::size_t largest_pool = limits::entities + limits::entities / 20;

template <class Element>
std::size_t bytes_of(const std::vector<Element>& elements) {
    return elements.size() * sizeof(Element);
}

void reset_facility(FacilityState& facility) {
    facility.duty = facility.taken = facility.occupied = facility.lacking = facility.accounted = 0;
    facility.count = {};

    facility.servers.clear();
    facility.free.clear();
    for (Lane* lane : {&facility.interruptible, &facility.halted, &facility.displaced})
        lane->clear();
}

} // namespace

void Run::reset(const Plan& new_plan, std::int64_t replication) {
    plan = &new_plan;
    now = 0;
    end = plan->outline.end;
    levels_changed = repairs_may_start = false;
    timers.clear();
    doubtful_timers.clear();
    first_doubtful = never;
    last_stamp = 0;
    cancelled_timers = background_timers = events = moves = last_id = last_order = alive = 0;
    entities.clear();
    first_free = newcomer = none;
    slots.clear();
    std::ranges::for_each(holdings, &Claims::clear);
    families = {};
    relatives = {};

    nodes.resize(plan->nodes.size());
    for (NodeState& node : nodes) {
        node.ready.clear();
        node = {.ready = std::move(node.ready)};
    }
    to_examine.clear();
    to_review.clear();
    for (IndexSet* levels : {&outdated_levels, &shifted_levels}) {
        levels->clear();
        levels->resize(plan->levels.size());
    }
    for (Index n = 0; n < plan->levels.size(); ++n)
        outdated_levels.set(n, true);
    outdated_rates.clear();
    generators.assign(plan->generators.size(), {});
    queues.assign(plan->queues.size(), {});
    facilities.resize(plan->facilities.size());
    std::ranges::for_each(facilities, reset_facility);
    broken.clear();
    sink_quotas.assign(plan->sinks.size(), unlimited);
    joins.clear();
    for (const JoinPlan& join : plan->joins)
        joins.push_back({.held = std::vector<std::int64_t>(join.counts.size())});
    filling.assign(plan->batches.size(), {});
    batches.clear();
    free_batches.clear();
    observations.resize((plan->queues.size() + plan->sinks.size() + 1) * plan->reported_types);
    resources.clear();
    for (const ResourcePlan& resource : plan->resources)
        resources.emplace_back().listening.resize(resource.claimants.size());
    variables.assign(plan->variables.size(), {});
    schedules.assign(plan->schedules.size(), {});
    streams.clear();
    for (const std::uint64_t key : plan->stream_keys)
        streams.emplace_back(plan->outline.model.run.seed, replication, key);
    durations.resize(streams.size());
    std::ranges::for_each(durations, &Durations::forget);
    turns.assign(plan->sequences, 0);
    trace.clear();
    clear_statistics();
}

void Run::clear_statistics() {
    measured_from = now;
    census = {};
    families.clear(now);
    for (NodeState& node : nodes) {
        node.entered_in_warmup = node.entered;
        node.time_spent = node.left = node.stays = 0;
        node.inside.clear(now);
    }
    for (QueueState& queue : queues)
        queue.timed_out = 0;
    for (FacilityState& facility : facilities) {
        facility.accounted = now;
        facility.totals = {};
    }
    for (Observations& seen : observations) {
        seen.durations.clear();
        seen.within_target = 0;
    }
    for (ResourceState& resource : resources)
        for (Level* level : {&resource.in_use, &resource.on_duty, &resource.overtime})
            level->clear(now);
    for (VariableState& variable : variables)
        variable = {variable.value, variable.value, 0, now};
}

std::size_t Run::bytes() const {
    std::size_t total = sizeof(Run) + bytes_of(entities) + bytes_of(slots) + bytes_of(holdings) +
                        bytes_of(displaced_work) + bytes_of(nodes) + bytes_of(batches) + bytes_of(observations) +
                        bytes_of(streams) + bytes_of(durations) + timers.size() * sizeof(Timer);
    for (const FacilityState& facility : facilities)
        total += sizeof facility + bytes_of(facility.servers);
    for (const Observations& seen : observations)
        total += seen.durations.bytes();
    return total;
}

Index Run::grow_pool() {
    if (entities.size() == entities.capacity()) {
        if (entities.size() >= largest_pool)
            refuse_more_entities();
        // Each capacity is a quarter of the next, up to the largest, so the last step needs little more than that.
        std::size_t capacity = largest_pool;
        while (capacity / 4 > std::max<std::size_t>(entities.size(), 16))
            capacity /= 4;
        entities.reserve(capacity);
        slots.reserve(capacity * plan->slots);
    }
    entities.emplace_back();
    slots.resize(entities.size() * plan->slots);
    return static_cast<Index>(entities.size() - 1);
}

void Run::blank_slots(Index e) {
    std::fill_n(&slot(e, 0), plan->slots, unset);
}

Index Run::allocate_like(Index e) {
    const Index twin = allocate();
    Entity& entity = entities[twin] = entities[e];
    entity.lane = entity.link = entity.batch = none;
    for (Index n = 0; n < plan->slots; ++n)
        slot(twin, n) = slot(e, n);
    return twin;
}

void Run::outdate(const std::vector<Index>& levels) {
    levels_changed = true;
    for (const Index level : levels)
        outdated_levels.set(level, true);
}

/// Leaves the next timer that will ring on top of the set.
void Run::sweep_timers() {
    if (is_cluttered()) {
        const auto has_been_cancelled = [this](const Timer& timer) { return is_cancelled(timer); };
        timers.remove_if(has_been_cancelled);
        std::erase_if(doubtful_timers, has_been_cancelled);
        cancelled_timers = 0;
    }
    for (; !timers.empty() && is_cancelled(timers.top()); --cancelled_timers)
        timers.pop();
    if (timers.empty() || timers.top().time >= first_doubtful)
        sift_doubtful();
}

void Run::sift_doubtful() {
    cancelled_timers -= static_cast<std::int64_t>(std::erase_if(
        doubtful_timers, [this](const Timer& timer) { return entities[timer.subject()].timer != timer.stamp; }));
    const Tick soon = timers.empty() || std::ssize(doubtful_timers) > most_doubtful ? never : timers.top().time;
    first_doubtful = never;
    std::erase_if(doubtful_timers, [&](const Timer& timer) {
        if (timer.time <= soon)
            timers.push(timer);
        else
            first_doubtful = std::min(first_doubtful, timer.time);
        return timer.time <= soon;
    });
}

void Run::add_to_trace(TraceEvent::Kind kind, Index node, Index e, Index server, Index from) {
    const auto block_of = [this](Index n) { return n == none ? -1 : static_cast<int>(plan->nodes[n].block); };
    TraceEvent event{
        .time = now, .block = block_of(node), .from = block_of(from), .server = static_cast<int>(server), .kind = kind};
    if (e != none) {
        const Entity& entity = entities[e];
        event.entity = entity.id;
        event.born = entity.born;
        event.origin = origin_of(e);
        event.type = static_cast<int>(entity.type);
        event.members = entity.batch == none ? 0 : static_cast<int>(size_of(e));
        const bool leaves = kind == TraceEvent::Kind::finished || kind == TraceEvent::Kind::merged;
        for (Index n = 0; leaves && n < plan->attribute_names.size(); ++n) {
            const double value = slot(e, n);
            event.attributes.push_back(is_text(value)      ? AttributeValue(plan->outline.type_names[text_of(value)])
                                       : std::isnan(value) ? AttributeValue()
                                                           : AttributeValue(value));
        }
    }
    trace.push_back(event);
}

std::string Run::time_text(Tick time) const {
    return fmt::format("{:.10g} {}", to_units(time), symbol(plan->outline.model.unit));
}

std::string Run::entity_text(Index e) const {
    std::string text = fmt::format("entity {}", std::min(entities[e].id, last_id + 1));
    const auto [file, row] = origin_of(e);
    if (file < 0)
        return text;
    const Arrivals& arrivals = *plan->outline.files[file];
    return fmt::format("{} ({}, line {})", text, arrivals.source, arrivals.lines[row]);
}

void Run::fault(Index node, std::string_view message) const {
    const std::string& name = plan->name_of(node);
    throw RunFault(fmt::format(R"(block "{}", at {}: {})", name, time_text(now), message), {name});
}

void Run::refuse_more_entities() const {
    overflow(fmt::format("the model holds more than {} entities", limits::entities));
}

void Run::overflow(std::string_view cause) const {
    const auto fullest = std::ranges::max_element(nodes, {}, [](const NodeState& node) { return node.inside.value(); });
    fault(static_cast<Index>(fullest - nodes.begin()),
          fmt::format("{}, and {} of them are here. They come faster than they can leave.", cause,
                      fullest->inside.value()));
}

} // namespace takt::inline core
