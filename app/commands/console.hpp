#pragma once

#include "engine/study/crew.hpp"

#include <thread>

// Results go to standard output, all else to standard error. Only a crew's leader says anything.
namespace takt {

void open_console(Crew& crew);
/// Throws OutputError if the results could not be written.
void close_console();

/// From now on the command goes on if the reader of its output leaves, as `head` does, since it has files to write.
void outlive_reader();

/// All of standard input, also where only the leader has it. Throws InputError.
std::string read_input(std::size_t most_bytes);

void print(std::string_view results);
/// A line on standard error.
void tell(std::string_view line);
/// A few words beside the bar of progress, until the Supervision ends.
void note_progress(const std::string& note);
void warn(std::string_view warning);

/// The exit status of a cancelled command: 128 and the number of the signal.
int interrupted_status();
/// Ends the process by the signal that cancelled it, if any. Only then does a shell stop its loop or script too.
void pass_on_interruption();

/// While this lasts, a terminal shows the crew's progress if the work takes a while. From its start, Ctrl-C and the
/// signals that ask a program to end only cancel the crew, so that what has finished is still shown and written.
class Supervision {
public:
    explicit Supervision(Crew& crew);

private:
    std::jthread painter_;
};

} // namespace takt
