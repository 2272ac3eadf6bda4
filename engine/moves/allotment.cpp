#include "engine/moves/allotment.hpp"

#include "engine/state/reading.hpp"

#include <fmt/format.h>

namespace takt::inline core {
namespace {

/// A slot holds a resource and one of its units as one number.
constexpr std::uint64_t units_apart = std::uint64_t{1} << 24;

void remember_in(Run& run, const Entity& entity, const ResourcePlan& claimed, double unit) {
    // Each moves one further back, up to the place that this unit had.
    double moved = unit;
    for (Index n = 0; n < claimed.remembered; ++n) {
        std::swap(moved, run.entities.slot(entity, claimed.memory_slot + n));
        if (moved == unit)
            break;
    }
}

bool has_unit(std::span<const Grant> grants, Index resource, Index unit) {
    return std::ranges::any_of(grants, [&](const Grant& one) { return one.resource == resource && one.unit == unit; });
}

} // namespace

std::int64_t count_of(Run& run, const Claim& claim, const Entity* entity) {
    if (!claim.varies())
        return claim.count;
    if (!entity)
        return 0;
    const Formula& formula = run.plan->claim_counts[claim.formula];
    const std::int64_t count = read_count(run, formula, entity);
    if (const std::int64_t most = run.plan->resources[claim.resource].most; count > most)
        refuse_value(run, formula, entity,
                     fmt::format(R"(it asks for {} of "{}", which never has more than {})", count,
                                 run.plan->resource_name(claim.resource), most));
    return count;
}

void remember_unit(Run& run, const Entity& entity, const Grant& grant) {
    const std::vector<ResourcePlan>& all = run.plan->resources;
    const auto unit = static_cast<double>(grant.resource * units_apart + grant.unit);
    remember_in(run, entity, all[grant.resource], unit);
    for (const auto [team, position] : all[grant.resource].teams)
        remember_in(run, entity, all[team], unit);
}

Allotment::Allotment(Run& run, const Claims& claims, const Entity* entity, std::span<const Grant> spared)
    : run_(run), spared_(spared) {
    for (const Claim& claim : claims)
        asked_.push_back(count_of(run, claim, entity));
    auto left = asked_;
    for (std::size_t n = 0; n < claims.size(); ++n)
        if (claims[n].is_for_same && entity)
            left[n] -= pick_same(claims[n], *entity, left[n]);
    for (const bool of_teams : {false, true}) {
        for (std::size_t n = 0; n < claims.size(); ++n) {
            const Index claimed = claims[n].resource;
            if (run.plan->resources[claimed].is_team() != of_teams)
                continue;
            left[n] -= of_teams ? pick_from_team(claimed, left[n]) : pick(claimed, claimed, left[n]);
            for (FewIndices tried; of_teams && left[n] > 0 && pick_by_exchange(claimed, tried); tried.clear())
                --left[n];
            if (left[n] > 0)
                lacks_.push_back({{claimed, left[n]}, none, claimed});
        }
    }
}

bool Allotment::is_helped_by(const Grant& grant) const {
    return std::ranges::any_of(lacks_, [&](const Grant& lack) {
        return run_.plan->supplies(grant.resource, lack.resource) && (lack.unit == none || lack.unit == grant.unit);
    });
}

std::int64_t Allotment::spare(Index resource) const {
    std::int64_t count = run_.resources[resource].free();
    for (const Grant& grant : spared_)
        count += grant.resource == resource ? grant.count : 0;
    for (const Grant& grant : picks_)
        count -= grant.resource == resource ? grant.count : 0;
    return count;
}

/// Returns for how many no other unit will do, whether they are free or not.
std::int64_t Allotment::pick_same(const Claim& claim, const Entity& entity, std::int64_t count) {
    const ResourcePlan& claimed = run_.plan->resources[claim.resource];
    std::int64_t settled = 0;
    for (Index n = 0; n < std::min<std::int64_t>(claimed.remembered, count); ++n) {
        const double slot = run_.entities.slot(entity, claimed.memory_slot + n);
        if (is_unset(slot))
            break;
        const auto resource = static_cast<Index>(static_cast<std::uint64_t>(slot) / units_apart);
        const auto unit = static_cast<Index>(static_cast<std::uint64_t>(slot) % units_apart);
        if (unit >= run_.resources[resource].on_duty().value() ||
            has_unit({picks_.data(), picks_.size()}, resource, unit) ||
            has_unit(run_.staff.held_by(entity.index, Taker::work), resource, unit))
            continue;
        ++settled;
        const bool is_idle = run_.staff[resource].units[unit].state == Unit::idle || has_unit(spared_, resource, unit);
        if (is_idle && spare(resource) > 0)
            picks_.push_back({{resource, 1}, unit, claim.resource});
        else
            lacks_.push_back({{resource, 1}, is_idle ? none : unit, claim.resource});
    }
    return settled;
}

/// These two return how many they got.
std::int64_t Allotment::pick(Index resource, Index claimed, std::int64_t count) {
    count = std::clamp<std::int64_t>(spare(resource), 0, count);
    if (count > 0)
        picks_.push_back({{resource, count}, none, claimed});
    return count;
}

std::int64_t Allotment::pick_from_team(Index team, std::int64_t count) {
    const std::vector<Index>& members = run_.plan->resources[team].members;
    const auto first_from = [&](Index n) { return spared_.empty() ? run_.staff[team].idle.lowest_from(n) : n; };
    std::int64_t got = 0;
    for (Index n = first_from(0); got < count && n < members.size(); n = first_from(n + 1))
        got += pick(members[n], team, count - got);
    return got;
}

/// Gets one unit that another team was to have, which then takes somebody else.
bool Allotment::pick_by_exchange(Index team, FewIndices& tried) {
    tried.push_back(team);
    // NOLINTNEXTLINE(modernize-loop-convert): picking adds to the list
    for (std::size_t n = 0; n < picks_.size(); ++n) {
        const Grant other = picks_[n];
        if (other.count == 0 || other.unit != none || other.claimed == other.resource ||
            !run_.plan->supplies(other.resource, team) || std::ranges::contains(tried, other.claimed))
            continue;
        if (pick_from_team(other.claimed, 1) == 1 || pick_by_exchange(other.claimed, tried)) {
            --picks_[n].count;
            picks_.push_back({{other.resource, 1}, none, team});
            return true;
        }
    }
    return false;
}

} // namespace takt::inline core
