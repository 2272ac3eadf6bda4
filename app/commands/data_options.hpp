#pragma once

#include "engine/model/value.hpp"

#include <functional>

namespace CLI {
class App;
}

namespace takt {

/// An option that sets an entry of a generator's `columns`, or of the options of data files, by its key.
void add_column_option(CLI::App& command, Table& columns, const std::string& key, const std::string& help);

/// `--sheet`, `--where`, `--dates` and `--decimal`.
void add_reading_options(CLI::App& command, Table& options);

/// Does the work. If a file turns out to be ambiguous, the error names the command's option that settles it.
void reading_data(const std::function<void()>& work);

} // namespace takt
