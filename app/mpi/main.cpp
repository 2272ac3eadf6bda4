#include "app/mpi/cluster.hpp"

int main(int argc, char** argv) {
    takt::Cluster cluster(argc, argv);
    if (const auto refusal = cluster.wrong_launcher())
        return takt::conclude(*refusal);
    return takt::conclude(cluster.agree(takt::run_command_line(argc, argv, cluster)));
}
