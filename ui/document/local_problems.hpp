#pragma once

#include "engine/model/components.hpp"
#include "engine/model/problem.hpp"

namespace takt::ui {

/// Whether they lead through the same instances, into whichever copies.
bool same_level(const CopyPath& one, const CopyPath& other);
/// The problems of a model as they are seen at the end of `path`, by the names there. Those of any copy count.
std::vector<Problem> local_problems(const Model& whole, const CopyPath& path, const std::vector<Problem>& problems);

} // namespace takt::ui
