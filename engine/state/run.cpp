#include "engine/state/run.hpp"

#include "engine/data/arrivals.hpp"
#include "engine/model/wall_clock.hpp"

#include <fmt/format.h>

namespace takt::inline core {

Run::Run(const Plan& plan)
    : plan(&plan), end(plan.outline.end),
      tracks_units(!plan.claim_counts.empty() || std::ranges::any_of(plan.resources, &ResourcePlan::is_numbered)),
      agenda(plan), entities(plan.slots), nodes(plan), timers(plan.size()), resources(plan.resources.size()),
      movers(plan), variables(plan.variables.size()), schedules(plan.schedules.size()), route_ends(plan),
      records(plan.records.size(), RecordState(plan)), accounts(plan.payers.size()), staff(plan) {
    for (const WaitlistPlan& waitlist : plan.waitlists)
        waitlists.emplace_back(waitlist.claimants.size());
}

void Run::number_units() {
    constexpr std::int64_t most_numbered = 10'000;
    for (Index n = 0; n < plan->outline.model.resources.size(); ++n)
        tracks_units |= staff[n].is_numbered |= plan->resources[n].most <= most_numbered;
}

void Run::clear_statistics() {
    measured_from = now;
    population.clear_statistics(now);
    for (const auto& node : nodes)
        node->clear_statistics(now);
    for (Resource& resource : resources)
        resource.clear_statistics(now);
    for (Variable& variable : variables)
        variable.clear_statistics(now);
    movers.clear_statistics(now);
    route_ends.clear();
    for (RecordState& record : records)
        record.clear_statistics(now);
    std::ranges::for_each(accounts, &Account::clear);
    finished_orders = 0;
}

std::size_t Run::bytes() const {
    std::size_t total = sizeof(Run) + agenda.bytes() + entities.bytes() + nodes.bytes() + timers.bytes() +
                        draws.bytes() + population.bytes() + batches.bytes() + bytes_of(resources) + holdings.bytes() +
                        staff.bytes() + movers.bytes() + bytes_of(breakdowns) + bytes_of(accounts) +
                        bytes_of(variables) + bytes_of(schedules) + route_ends.bytes();
    for (const Waitlist& waitlist : waitlists)
        total += waitlist.bytes();
    for (const RecordState& record : records)
        total += record.bytes();
    return total;
}

void Run::tell_each(const Listeners& listeners) {
    for (const Index node : listeners.nodes)
        agenda.wake(nodes[node]);
    for (const Index follower : listeners.followers)
        agenda.outdate(follower);
    for (const Index claimant : listeners.claimants)
        if (nodes[claimant].counts_waiting)
            agenda.review(nodes[claimant]);
}

void Run::add_to_trace(TraceEvent::Kind kind, Index node, const Entity* entity, Index server, Index from) {
    const auto block_of = [this](Index n) { return n == none ? -1 : static_cast<int>((*plan)[n].block); };
    TraceEvent event{
        .time = now, .block = block_of(node), .from = block_of(from), .server = static_cast<int>(server), .kind = kind};
    if (entity) {
        event.entity = entity->id;
        event.born = entity->born;
        event.origin = entities.file_row_of(*entity);
        event.type = static_cast<int>(entity->type);
        event.members = entity->is_batch() ? static_cast<int>(batches.size_of(*entity)) : 0;
        const bool leaves = kind == TraceEvent::Kind::finished || kind == TraceEvent::Kind::merged;
        for (Index n = 0; leaves && n < plan->slots.attributes; ++n) {
            const double value = entities.slot(*entity, n);
            event.attributes.push_back(is_text(value)    ? AttributeValue(plan->outline.type_names[text_of(value)])
                                       : is_unset(value) ? AttributeValue()
                                                         : AttributeValue(value));
        }
    }
    trace.push_back(std::move(event));
}

std::string Run::time_text(Tick time) const {
    const WallClock clock = wall_clock_of(plan->outline.model, plan->outline.start);
    return fmt::format("{:.10g} {}{}", to_units(time), symbol(clock.unit),
                       clock.has_calendar() && time < never ? " (" + clock.text(time) + ')' : "");
}

std::string Run::entity_text(const Entity& entity) const {
    if (entity.id == 0) // it stands for its type, in the fields of a stock
        return fmt::format(R"(type "{}")", plan->outline.type_names[entity.type]);
    std::string text = fmt::format("entity {}", std::min(entity.id, population.last_id() + 1));
    const auto [file, row] = entities.file_row_of(entity);
    if (file < 0)
        return text;
    const Arrivals& arrivals = *plan->outline.files[file];
    return fmt::format("{} ({}, line {})", text, arrivals.source, arrivals.lines[row]);
}

void Run::fault(Index node, std::string_view message) const {
    const std::string& name = plan->name_of(node);
    throw RunFault(fmt::format(R"(block "{}", at {}: {})", name, time_text(now), message), {name});
}

void Run::overflow(std::string_view cause) const {
    const Node& fullest = **std::ranges::max_element(nodes, {}, [](const auto& node) { return node->inside.value(); });
    fault(fullest.index, fmt::format("{}, and {} of them are here. They come faster than they can leave.", cause,
                                     fullest.inside.value()));
}

Token token_of(const Run& run, const Entity& entity) {
    return {entity.id, static_cast<int>(entity.type),
            entity.is_batch() ? static_cast<int>(run.batches.size_of(entity)) : 0, run.entities.file_row_of(entity)};
}

} // namespace takt::inline core
