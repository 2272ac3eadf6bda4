#pragma once

#include "engine/model/floor.hpp"

#include <cstdint>

namespace takt {

/// How a place is parted from the largest part of the floor within which there is a way from anywhere to anywhere.
enum class Cutoff : std::uint8_t { no_way_in, no_way_out, no_way_at_all, no_path };

/// Empty unless the floor's distances follow paths.
std::map<std::string, Cutoff, std::less<>> cut_off_places(const Floor& floor);

} // namespace takt
