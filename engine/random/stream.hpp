#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <string_view>

namespace takt {

/// SplitMix64's finalizer (Steele, Lea and Flood): every bit of the input stirs every bit of the result.
constexpr std::uint64_t scrambled(std::uint64_t x) {
    x = (x ^ (x >> 30)) * 0xbf58476d1ce4e5b9;
    x = (x ^ (x >> 27)) * 0x94d049bb133111eb;
    return x ^ (x >> 31);
}

inline constexpr std::uint64_t golden_step = 0x9e3779b97f4a7c15;

/// The key of a stream, from what it belongs to. Chain calls for several parts.
constexpr std::uint64_t stream_key(std::string_view part, std::uint64_t key = 0) {
    for (const char letter : part)
        key = scrambled(key + golden_step + static_cast<unsigned char>(letter));
    return scrambled(key + golden_step + 256);
}

/// Random bits by xoshiro256++ (Blackman and Vigna): 32 bytes of state, so a run can have one for every field.
class Stream {
public:
    using result_type = std::uint64_t;

    constexpr explicit Stream(std::uint64_t seed = 1, std::uint64_t replication = 0, std::uint64_t key = 0) {
        std::uint64_t counter = scrambled(scrambled(scrambled(seed + golden_step) + replication) + key);
        for (std::uint64_t& word : state_)
            word = scrambled(counter += golden_step);
    }

    static constexpr result_type min() { return 0; }
    static constexpr result_type max() { return ~result_type{0}; }

    constexpr result_type operator()() {
        auto& [a, b, c, d] = state_;
        const std::uint64_t result = std::rotl(a + d, 23) + a;
        const std::uint64_t shifted = b << 17;
        c ^= a;
        d ^= b;
        b ^= c;
        a ^= d;
        c ^= shifted;
        d = std::rotl(d, 45);
        return result;
    }

    /// From 0 up to, but not including, 1.
    constexpr double uniform() { return static_cast<double>(static_cast<std::int64_t>((*this)() >> 11)) * 0x1p-53; }

private:
    std::array<std::uint64_t, 4> state_{};
};

} // namespace takt
