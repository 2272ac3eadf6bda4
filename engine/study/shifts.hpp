#pragma once

#include "engine/model/model.hpp"
#include "engine/model/problem.hpp"

// Varying a setting that changes during the run, as the units of a resource do with its shifts.
namespace takt {

/// Plain numbers were to replace such a setting.
struct DropsShifts : InputError {
    DropsShifts(const std::string& message, std::string setting) : InputError(message), setting(std::move(setting)) {}

    std::string setting;
};

/// Whether the setting follows a schedule, or is a count that follows a variable.
bool follows_shifts(const Model& model, const std::string& setting);

/// Throws DropsShifts if it does, and none of the values that it is to get does so.
void refuse_to_drop_shifts(const Model& model, const std::string& setting, const std::vector<std::string>& values);

/// The parameter to vary in place of a setting that was refused. It is made if there is none, which changes no result.
std::string make_number_a_parameter(Model& model, const std::string& setting);

/// A count with one more, or one fewer but no fewer than `least`. One that follows shifts stays 0 between them.
std::string one_more(const Model& model, const std::string& count);
std::string one_fewer(const Model& model, const std::string& count, int least);

/// A scenario for each number of servers or units, with one more. Where a parameter gives it, that is what changes.
Table one_more_of_each(const Model& model);

} // namespace takt
