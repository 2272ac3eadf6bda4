#pragma once

#include "engine/expression/term.hpp"

#include <functional>
#include <optional>

namespace takt::inline core {

/// The bounds of a term's values, where its constants and draws alone set them.
std::optional<Range> range_of(const Term& term);

/// The bounds of a part of a term, if the caller knows them.
using KnownRanges = std::function<std::optional<Range>(const Term&)>;

/// False only if the condition is sure not to have this truth while its parts stay within the known ranges.
bool may_be(bool truth, const Term& condition, const KnownRanges& known);
/// Bounds that are sure to hold, and may be too wide.
Range outer_range(const Term& term, const KnownRanges& known);

} // namespace takt::inline core
