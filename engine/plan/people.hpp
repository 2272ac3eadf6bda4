#pragma once

#include "engine/plan/fields.hpp"

// Compiles teams and breaks, and the claims that are more than so many units of a resource.
namespace takt::inline core {

/// Once the resources are in the plan.
void compile_breaks_and_teams(Compiler& compiler);

/// One entry of a field of units, as a claim; nothing if it is wrong or for no units.
std::optional<Claim> compile_claim(Fields& fields, std::string_view key, const Entry& entry);
/// For claims that are made together.
void check_together(Compiler& compiler, Claims& claims, const Place& place);
/// What a claim takes from its resource or team, with those of the others that can only come from there too.
std::int64_t count_with_others(const Plan& plan, const Claim& claim, const Claims& all);

/// Once all nodes and routes are compiled.
void check_people(Compiler& compiler);
/// Once the nodes are on the waitlists.
void wire_people(Plan& plan);

} // namespace takt::inline core
