#pragma once

#include <map>
#include <string_view>

namespace takt::fuzz {

/// Reads any bytes, and runs for a while what it accepts. It returns whether it accepted them.
/// Any exception that comes out, like any crash, is a fault of Takt.
using Reader = bool (*)(std::string_view bytes);

/// By the name of their folder of seeds.
const std::map<std::string_view, Reader>& readers();

} // namespace takt::fuzz
