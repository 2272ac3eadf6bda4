#pragma once

#include <cstdint>

/// The kinds of block, in the order of the palette. Each has its folder in engine/blocks, which defines
/// `describe_<kind>()`.
#define TAKT_BLOCK_KINDS(kind)                                                                                         \
    kind(generator) kind(queue) kind(facility) kind(machine_group) kind(delay) kind(sink) kind(seize) kind(release)    \
        kind(split) kind(join) kind(batch) kind(unbatch) kind(stock) kind(take) kind(put) kind(conveyor)               \
            kind(transport)

namespace takt {

#define TAKT_ENUMERATOR(name) name,
/// The last three are ways of writing, which a compiled model no longer has: an instance of a component, and its ports.
enum class BlockKind : std::uint8_t { TAKT_BLOCK_KINDS(TAKT_ENUMERATOR) component, input, output };
#undef TAKT_ENUMERATOR

} // namespace takt
