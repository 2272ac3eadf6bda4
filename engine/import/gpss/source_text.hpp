#pragma once

#include <string>
#include <string_view>

namespace takt::gpss {

/// Whether the bytes are a file that GPSS World saved: a binary header, and then an RTF document.
bool is_world_file(std::string_view bytes);

/// The program in such a file, in a bare RTF document or in plain text, as UTF-8. Throws InputError.
std::string source_text(std::string bytes, std::string_view file_name);

} // namespace takt::gpss
