#pragma once

#include "engine/import/gpss/flow.hpp"

namespace takt::gpss {

/// The figures of a GPSS report, under their names there. `block_names` are those of the nodes.
Table measures_of(Flow& flow, const std::vector<std::string>& block_names);

} // namespace takt::gpss
