#pragma once

#include "engine/study/crew.hpp"

#include <thread>

// Results go to standard output, all else to standard error. Only a crew's leader says anything.
namespace takt {

void open_console(const Crew& crew);
/// Throws OutputError if the results could not be written.
void close_console();

void print(std::string_view results);
/// A line on standard error.
void tell(std::string_view line);
void warn(std::string_view warning);

/// While this lasts, Ctrl-C cancels the crew, and a terminal shows its progress if the work takes a while.
class Supervision {
public:
    explicit Supervision(Crew& crew);
    ~Supervision();

private:
    std::jthread painter_;
};

} // namespace takt
