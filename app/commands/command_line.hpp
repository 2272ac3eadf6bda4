#pragma once

#include "engine/study/crew.hpp"

namespace takt {

/// How a command ended.
struct Outcome {
    /// 0; 1 a file could not be written; 2 bad usage, model or data; 3 a fault of the model; from 128 interrupted.
    int status = 0;
    /// Not yet shown. It may be empty even for a failure.
    std::string message;
};

Outcome run_command_line(int argc, char** argv, Crew& crew);

/// Shows the message and gives the exit status.
int conclude(const Outcome& outcome);

} // namespace takt
