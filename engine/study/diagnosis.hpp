#pragma once

#include "engine/study/replications.hpp"

namespace takt {

/// The facility, machine group or resource that is working, in setup or down for the greatest share of its duty.
/// Empty if there are not two to choose from.
std::string find_bottleneck(const Summary& summary);

/// Whether any block ends the run holding more than it did on average, as an overloaded one would.
bool hints_at_growth(const Summary& summary);

/// The blocks in which entities would pile up for ever if the run went on. Where the flows cannot tell, a trial run
/// of at most a few million events does. Nothing is named in a model whose arrivals or schedules come to an end.
std::vector<std::string> find_growing(const Model& model, const Crew& crew);

} // namespace takt
