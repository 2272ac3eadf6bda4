#include "app/commands/command_line.hpp"

int main(int argc, char** argv) {
    takt::Crew crew;
    return takt::conclude(takt::run_command_line(argc, argv, crew));
}
