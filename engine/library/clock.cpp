#include "engine/library/clock.hpp"

#include <fmt/format.h>

namespace takt::library {

void refuse(std::string_view what, double value, std::string_view why) {
    throw Misuse(fmt::format("{} {} {}.", what, value, why));
}

} // namespace takt::library
