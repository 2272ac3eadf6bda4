#pragma once

#include "app/commands/command_line.hpp"

namespace takt {

/// A crew of MPI ranks. Every rank runs the same study: it does its share of each round of tasks, and then takes the
/// figures of all ranks in order. So all ranks come to the same decisions, and to those of a single thread.
class Cluster final : public Crew {
public:
    Cluster(int& argc, char**& argv);
    ~Cluster() override;

    bool run(std::int64_t count, const Task& task, const Take& take) override;
    bool leads() const override { return rank_ == 0; }
    std::string from_leader(const std::function<std::string()>& read) override;

    /// How to end if the launcher of another MPI has started the ranks, so that each takes itself for the only one.
    std::optional<Outcome> wrong_launcher() const;

    /// Every rank must call this last. It gives the outcome of the lowest rank that failed, or else the first's.
    Outcome agree(const Outcome& own);

private:
    struct Share;

    Share do_share(std::int64_t first, std::int64_t count, const Task& task, std::int64_t done);
    std::vector<Share> exchange(const Share& own) const;
    /// Throws InputError if a rank has left.
    std::vector<Share> exchange_in_study(const Share& own);

    int rank_ = 0;
    int ranks_ = 1;
    /// Of a rank that left the study while this one was still in it.
    std::optional<Outcome> desertion_;
};

} // namespace takt
