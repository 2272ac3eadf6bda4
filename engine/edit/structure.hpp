#pragma once

#include "engine/edit/selection.hpp"
#include "engine/model/model.hpp"

// Adding, linking and removing blocks.
namespace takt {

/// Has no blocks, and settings with which the first ones run.
Model blank_model();

/// Gives the block a fresh name, which it returns, and fields that run.
std::string add_block(Model& model, BlockKind kind, Position at);

/// Why the two cannot be linked, as a sentence; empty if they can.
std::string link_refusal(const Model& model, const Block& from, const Block& to);
/// Throws InputError with the refusal. A queue whose entities lose patience gets its second link as the time-out link.
void add_link(Model& model, const std::string& from, const std::string& to);

/// Whether a block of this kind can stand between two others.
bool is_insertable(BlockKind kind);
/// The link now leads to `block`, and a new one from there to its old end. If there is no room for the block between
/// the two, what lies to the right makes way.
void insert_on_link(Model& model, int link, const std::string& block);

/// A link into a removed block goes on to where that block led, if it led to one place. Routes skip it.
void remove(Model& model, const Selection& selection);

void move(Model& model, const Selection& selection, Position by);
/// With the blocks in its frames.
Selection with_framed(const Model& model, Selection selection);
Selection everything_in(const Model& model);

} // namespace takt
