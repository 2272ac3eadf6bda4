#pragma once

#include "engine/import/gpss/flow.hpp"

// Facilities, storages and queues as variables. That serves for anything which a program may do with them.
namespace takt::gpss {

/// Each makes the node a junction that keeps the contents of its subject.
void count_in(Flow& flow, Node& node);
/// If `may_lack`, the run stops where more would leave than are there, as it does in GPSS.
void count_out(Flow& flow, Node& node, bool may_lack);

/// Lets entities into a node that takes its subject only while the condition holds, and the subject is available.
void admit_when(Flow& flow, std::size_t taker, const std::vector<std::size_t>& feeders, std::string condition);

/// A facility whose owner can be interrupted in ways that a resource cannot. `nodes` are those that take or give it.
void lower_interruptible(Flow& flow, const Subject& facility, const std::vector<std::size_t>& nodes);

} // namespace takt::gpss
