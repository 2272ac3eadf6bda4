#pragma once

#include "engine/import/import.hpp"

namespace takt {

/// By its name, or else by what it holds.
bool is_gpss_program(const std::filesystem::path& file);

/// `end` is the time at which to end a run that nothing in the program ends. Throws InputError.
Imported import_gpss(const std::filesystem::path& file, const std::string& end = {});
/// The same for the bytes of such a file, without the layout.
Imported translate_gpss(std::string bytes, const std::string& file_name, const std::string& end = {});

} // namespace takt
