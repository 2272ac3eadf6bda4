#pragma once

#include "engine/study/replications.hpp"

namespace takt {

/// What a reader must know to take a figure rightly, such as "from 3 of 100 replications". Mostly empty.
std::string figure_remark(const Summary& summary, std::size_t row);

/// "from 3 of 100 replications"; empty if all had the figure, or none.
std::string basis_remark(const Estimate& estimate, std::int64_t replications);

} // namespace takt
