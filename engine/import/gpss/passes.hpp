#pragma once

#include "engine/import/gpss/flow.hpp"

// From a program to a model, in this order. Each throws Refusal.
namespace takt::gpss {

/// Follows the entities through the program, and adds nodes for each block that they can reach. A block that names
/// its subject by a parameter gets nodes for each value with which entities come.
void unfold(Flow& flow);

/// Lets TRANSFER BOTH and ALL, and a GATE before the SEIZE that it tests, lead straight to the blocks that may refuse.
void join_waits(Flow& flow);

/// Drops the junctions that do nothing.
void skip_junctions(Flow& flow);

/// A queue of the program becomes the place where its members wait, if they do nothing else. Otherwise variables count.
void lower_queues(Flow& flow);

/// A facility or storage becomes a resource, if those who take it give it back. Otherwise variables count.
void lower_equipment(Flow& flow);

/// Sets the run's end and warm-up, or what counts the terminations. False if nothing ends the run.
bool lower_ending(Flow& flow, RunSettings& run);

/// Moves what junctions set and decide into their neighbours. A release that may yet become part of a facility must
/// not take on what is set after it.
void fuse_junctions(Flow& flow, bool into_releases);

/// Turns each seize, delay and release into a facility.
void form_stations(Flow& flow);

struct Written {
    Model model;
    /// By the names of blocks and so on, the lines that they come from.
    std::map<std::string, int, std::less<>> lines;
};

Written write_model(Flow& flow, const Listing& listing);

} // namespace takt::gpss
