#include "app/commands/command_line.hpp"
#include "app/commands/console.hpp"

int main(int argc, char** argv) {
    takt::Crew crew;
    const int status = takt::conclude(takt::run_command_line(argc, argv, crew));
    takt::pass_on_interruption();
    return status;
}
