#pragma once

#include <span>
#include <string>
#include <string_view>

namespace takt {

/// The known word that `word` is probably a slip for, or empty if none is near.
std::string_view nearest(std::string_view word, std::span<const std::string_view> known);

/// ` Did you mean "interval"?`, or nothing.
std::string did_you_mean(std::string_view word, std::span<const std::string_view> known);

} // namespace takt
