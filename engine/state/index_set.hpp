#pragma once

#include "engine/expression/term.hpp"

#include <algorithm>
#include <bit>

namespace takt::inline core {

/// A set of indices that finds its next member quickly: a bit for each, and a bit for each word of those.
class IndexSet {
public:
    /// Makes room for the indices below `size`.
    void resize(std::size_t size) {
        words_.resize(size <= 64 ? 0 : (size + 63) / 64);
        summary_.resize((words_.size() + 63) / 64);
    }

    [[gnu::always_inline]] void set(Index n, bool is_member) {
        if (n < 64) [[likely]]
            return put(first_, n, is_member);
        put(words_[n / 64], n, is_member);
        put(summary_[n / 4096], n / 64, words_[n / 64] != 0);
    }

    /// It must not be empty.
    Index lowest() const {
        if (first_ != 0) [[likely]]
            return std::countr_zero(first_);
        const auto found = std::ranges::find_if(summary_, [](std::uint64_t bits) { return bits != 0; });
        const auto word = static_cast<Index>(found - summary_.begin()) * 64 + std::countr_zero(*found);
        return word * 64 + std::countr_zero(words_[word]);
    }

    /// `none` if no member is as high as `n`.
    Index lowest_from(Index n) const {
        if (n < 64 && first_ >> n != 0)
            return n + std::countr_zero(first_ >> n);
        return words_.empty() ? none : lowest_in_words(n);
    }

    /// In ascending order. `visit` may change the set, and then also meets the higher members that it adds.
    template <class Visit>
    void for_each(Visit visit) const {
        for (Index n = lowest_from(0); n != none; n = lowest_from(n + 1))
            visit(n);
    }

private:
    static void put(std::uint64_t& word, Index bit, bool on) {
        word = (word & ~(std::uint64_t{1} << bit % 64)) | std::uint64_t{on} << bit % 64;
    }

    [[gnu::noinline]] Index lowest_in_words(Index n) const {
        if (n / 64 < words_.size() && words_[n / 64] >> n % 64 != 0)
            return n + std::countr_zero(words_[n / 64] >> n % 64);
        for (Index word = n / 64 + 1; word / 64 < summary_.size(); word = (word | 63) + 1) {
            if (const std::uint64_t later = summary_[word / 64] >> word % 64; later != 0) {
                word += std::countr_zero(later);
                return word * 64 + std::countr_zero(words_[word]);
            }
        }
        return none;
    }

    /// It stands in for the first word, which is all that most sets need.
    std::uint64_t first_ = 0;
    std::vector<std::uint64_t> words_;
    std::vector<std::uint64_t> summary_;
};

} // namespace takt::inline core
