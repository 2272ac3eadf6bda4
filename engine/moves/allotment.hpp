#pragma once

#include "engine/state/run.hpp"

namespace takt::inline core {

using FewGrants = boost::container::small_vector<Grant, 4>;

/// The number of units of a claim. It is 0 if that depends on the entity, and there is none.
std::int64_t count_of(Run& run, const Claim& claim, const Entity* entity);

/// Works out where the units of claims that are made together would come from. It changes nothing.
///
/// The very units that are wanted come first, then the resources that are named, then the teams.
class Allotment {
public:
    /// `spared` are in use, but would be given up.
    Allotment(Run& run, const Claims& claims, const Entity* entity, std::span<const Grant> spared = {});

    /// One without a unit stands for any of its resource. Its count may be 0.
    const FewGrants& picks() const { return picks_; }
    /// Empty if the claims can be met. The resource of one may be a team.
    const FewGrants& lacks() const { return lacks_; }
    std::int64_t asked(std::size_t claim) const { return asked_[claim]; }
    /// Whether it would lack less if these were given up too.
    bool is_helped_by(const Grant& grant) const;

private:
    std::int64_t spare(Index resource) const;
    std::int64_t pick_same(const Claim& claim, const Entity& entity, std::int64_t count);
    std::int64_t pick(Index resource, Index claimed, std::int64_t count);
    std::int64_t pick_from_team(Index team, std::int64_t count);
    bool pick_by_exchange(Index team, FewIndices& tried);

    const Run& run_;
    std::span<const Grant> spared_;
    boost::container::small_vector<std::int64_t, 4> asked_;
    FewGrants picks_;
    FewGrants lacks_;
};

/// Notes the unit as the last that the entity has had, of its resource and of the teams of that.
void remember_unit(Run& run, const Entity& entity, const Grant& grant);

} // namespace takt::inline core
