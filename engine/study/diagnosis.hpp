#pragma once

#include "engine/study/replications.hpp"

namespace takt {

/// The share of its duty for which a facility, machine group or resource is working, handling, in setup or stopped.
struct Strain {
    std::string name;
    double share = 0;
    double half_width = 0;
};

/// Those of a component.
enum class Copies { apart, together };

/// The greatest first.
std::vector<Strain> find_strains(const Summary& summary, Copies copies = Copies::apart);

/// The most strained, with those that cannot be told from it. None if it is not busy enough to limit anything, if
/// more than three are level, or if there are not two to choose from.
std::vector<std::string> find_bottlenecks(const Summary& summary);

/// Two sentences at most: what limits the model, and where the time goes. `growing` is from `find_growing`.
std::string findings_text(const Summary& summary, const std::vector<std::string>& growing);

/// "A", "A and B", "A, B and C".
std::string listed(const std::vector<std::string>& names);

/// Whether any block ends the run holding more than it did on average, as an overloaded one would.
bool hints_at_growth(const Summary& summary);

/// The blocks in which entities would pile up for ever if the run went on. Where the flows cannot tell, a trial run
/// of at most a few million events does. Nothing is named in a model whose arrivals or schedules come to an end.
std::vector<std::string> find_growing(const Model& model, const Crew& crew);

} // namespace takt
