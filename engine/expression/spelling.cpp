#include "engine/expression/spelling.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <numeric>
#include <vector>

namespace takt {
namespace {

/// Levenshtein's distance, blind to letter case.
std::size_t edit_distance(std::string_view a, std::string_view b) {
    const auto folded = [](char c) { return std::tolower(static_cast<unsigned char>(c)); };
    std::vector<std::size_t> row(b.size() + 1);
    std::iota(row.begin(), row.end(), 0);
    for (const char letter : a) {
        std::size_t diagonal = row[0]++;
        for (std::size_t j = 0; j < b.size(); ++j) {
            const std::size_t replaced = diagonal + (folded(letter) == folded(b[j]) ? 0 : 1);
            diagonal = row[j + 1];
            row[j + 1] = std::min({replaced, row[j] + 1, diagonal + 1});
        }
    }
    return row.back();
}

} // namespace

std::string_view nearest(std::string_view word, std::span<const std::string_view> known) {
    constexpr std::size_t longest_word = 100;
    std::string_view best;
    std::size_t bound = word.size() > longest_word ? 0 : 2 + word.size() / 3;
    for (const std::string_view candidate : known) {
        if (std::max(candidate.size(), word.size()) - std::min(candidate.size(), word.size()) >= bound)
            continue;
        if (const std::size_t distance = edit_distance(word, candidate);
            distance < bound && distance < std::max(word.size(), candidate.size())) {
            bound = distance;
            best = candidate;
        }
    }
    return best;
}

std::string did_you_mean(std::string_view word, std::span<const std::string_view> known) {
    const std::string_view best = nearest(word, known);
    return best.empty() ? "" : fmt::format(R"( Did you mean "{}"?)", best);
}

} // namespace takt
