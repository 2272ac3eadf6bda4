#pragma once

#include "engine/plan/compiler.hpp"

// Schedules by the week, and the numbers that are on duty only during a shift.
namespace takt::inline core {

SchedulePlan compile_week(Compiler& compiler, const Schedule& schedule);

/// A followed `number`, which is 0 while the schedule called `shift` is. Without a shift, it stays as it is.
Formula within_shift(Compiler& compiler, const Formula& number, const std::string& shift, const Place& place_of_shift);

} // namespace takt::inline core
