#pragma once

#include "engine/state/run.hpp"

// A seize that pre-empts takes units that others have seized. They stand still until they have as many again.
namespace takt::inline core {

/// Whether the claims could be met with units that entities of a lower priority have seized.
bool can_borrow(Run& run, const Claims& claims, const Entity& entity);
/// Frees those units. `lender` is the seize, which is to give them back by a move of its own.
void borrow(Run& run, const Claims& claims, const Entity& entity, Node& lender);

/// Of those whom the seize owes units that are all free, the one with the best claim.
Move best_repayment(Run& run, const Node& lender);
void repay(Run& run, Entity& entity, Node& lender);

Wait wait_for_repayment(const Run& run, const Loan& loan);

} // namespace takt::inline core
