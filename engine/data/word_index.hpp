#pragma once

#include <bit>
#include <cstdint>
#include <string>
#include <vector>

namespace takt {

/// Numbers texts in the order in which they first come. It is open-addressed, since a column may have a million.
class WordIndex {
public:
    std::uint32_t operator()(std::string_view word) {
        if (2 * words.size() >= slots_.size()) {
            slots_.assign(std::bit_ceil(4 * words.size() + 16), 0);
            for (std::size_t n = 0; n < words.size(); ++n)
                slot_of(words[n]) = n + 1;
        }
        std::uint32_t& slot = slot_of(word);
        if (slot == 0) {
            words.emplace_back(word);
            slot = words.size();
        }
        return slot - 1;
    }

    std::vector<std::string> words;

private:
    std::uint32_t& slot_of(std::string_view word) {
        std::size_t at = std::hash<std::string_view>()(word) & (slots_.size() - 1);
        while (slots_[at] != 0 && words[slots_[at] - 1] != word)
            at = (at + 1) & (slots_.size() - 1);
        return slots_[at];
    }

    std::vector<std::uint32_t> slots_;
};

} // namespace takt
