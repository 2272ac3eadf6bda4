#pragma once

#include "engine/import/gpss/formula.hpp"

namespace takt::gpss {

/// A distribution or a mathematical procedure of GPSS World or GPSS/H. Throws Refusal for any other.
Formula library_call(std::string_view procedure, const std::vector<Formula>& arguments);

} // namespace takt::gpss
