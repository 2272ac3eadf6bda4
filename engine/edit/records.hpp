#pragma once

#include "engine/model/model.hpp"

#include <functional>

namespace takt {

/// Adds a record of the time between two blocks, from the one that entities pass first, and returns its name. At a
/// machine group it ends when a machine takes the entity.
std::string measure_between(Model& model, std::string one, std::string other);
/// Adds a record of a value at one block, and returns its name.
std::string record_at(Model& model, const std::string& block);
/// Takes these blocks out of the records. One that loses all blocks of either end goes too.
void trim_records(std::vector<Record>& records, const std::function<bool(const std::string&)>& is_gone);

} // namespace takt
