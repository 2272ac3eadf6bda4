#pragma once

#include <span>
#include <string_view>

namespace takt {

/// A word of the expression language, for completion and help.
struct Word {
    std::string_view name;
    /// Such as `uniform(min, max)`.
    std::string_view usage;
    std::string_view help;
};

std::span<const Word> function_words();
std::span<const Word> draw_words();
/// `id`, `now` and the like.
std::span<const Word> builtin_words();

} // namespace takt
