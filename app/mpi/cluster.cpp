#include "app/mpi/cluster.hpp"

#include "engine/study/wording.hpp"

#include <fmt/format.h>
#include <mpi.h>

#include <algorithm>
#include <cstdlib>
#include <numeric>

namespace takt {
namespace {

constexpr double short_round_seconds = 0.2;
constexpr std::size_t most_round_figures = 1 << 19;

/// Every rank's values, at every rank.
template <class Values>
std::vector<Values> gather_all(const Values& own, MPI_Datatype type, int ranks) {
    const int size = static_cast<int>(own.size());
    std::vector<int> sizes(ranks), starts(ranks);
    MPI_Allgather(&size, 1, MPI_INT, sizes.data(), 1, MPI_INT, MPI_COMM_WORLD);
    std::exclusive_scan(sizes.begin(), sizes.end(), starts.begin(), 0);
    Values joined(starts.back() + sizes.back(), {});
    MPI_Allgatherv(own.data(), size, type, joined.data(), sizes.data(), starts.data(), type, MPI_COMM_WORLD);
    std::vector<Values> all;
    all.reserve(ranks);
    for (int rank = 0; rank < ranks; ++rank)
        all.emplace_back(joined.begin() + starts[rank], joined.begin() + starts[rank] + sizes[rank]);
    return all;
}

} // namespace

/// What one rank tells the others after a round.
struct Cluster::Share {
    /// What came after the tasks that are done. `left`: the rank is no longer in the study.
    enum class End { done, cancelled, fault, refusal, left };

    End end = End::done;
    Outcome outcome;
    double seconds = 0;
    int threads = 1;
    /// For each task, the number of its figures and then the figures.
    std::vector<double> figures;
};

Cluster::Cluster(int& argc, char**& argv) {
    int provided = 0;
    MPI_Init_thread(&argc, &argv, MPI_THREAD_FUNNELED, &provided);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank_);
    MPI_Comm_size(MPI_COMM_WORLD, &ranks_);
}

Cluster::~Cluster() {
    MPI_Finalize();
}

std::vector<Cluster::Share> Cluster::exchange(const Share& own) const {
    const std::vector<double> head{static_cast<double>(own.end), static_cast<double>(own.outcome.status), own.seconds,
                                   static_cast<double>(own.threads)};
    const auto heads = gather_all(head, MPI_DOUBLE, ranks_);
    const auto messages = gather_all(own.outcome.message, MPI_CHAR, ranks_);
    auto figures = gather_all(own.figures, MPI_DOUBLE, ranks_);
    std::vector<Share> shares;
    shares.reserve(ranks_);
    for (int rank = 0; rank < ranks_; ++rank) {
        const std::vector<double>& told = heads[rank];
        shares.push_back({static_cast<Share::End>(static_cast<int>(told[0])),
                          {static_cast<int>(told[1]), messages[rank]},
                          told[2],
                          static_cast<int>(told[3]),
                          std::move(figures[rank])});
    }
    return shares;
}

std::vector<Cluster::Share> Cluster::exchange_in_study(const Share& own) {
    std::vector<Share> shares = exchange(own);
    if (const auto left = std::ranges::find(shares, Share::End::left, &Share::end); left != shares.end()) {
        desertion_ = {std::max(left->outcome.status, 1),
                      fmt::format("rank {}: {}", left - shares.begin(), left->outcome.message)};
        throw InputError(desertion_->message);
    }
    return shares;
}

std::string Cluster::from_leader(const std::function<std::string()>& read) {
    return exchange_in_study({.outcome = {.message = leads() ? read() : ""}}).front().outcome.message;
}

std::optional<Outcome> Cluster::wrong_launcher() const {
    const auto variable = [](const char* name) {
        const char* text = std::getenv(name);
        return text ? parse_number<int>(text).value_or(0) : 0;
    };
    // Open MPI's launcher sets the first of each pair, and those of the MPICH family the second.
    const int started = std::max(variable("OMPI_COMM_WORLD_SIZE"), variable("PMI_SIZE"));
    if (ranks_ > 1 || started <= 1)
        return std::nullopt;
    // The others leave quietly, or the launcher might end the first before it has spoken.
    if (std::max(variable("OMPI_COMM_WORLD_RANK"), variable("PMI_RANK")) > 0)
        return Outcome();
    return Outcome{2,
                   fmt::format("this launcher belongs to another MPI than takt-mpi was built with, so each of the {} "
                               "ranks would run the whole study. Start it with {}, or build it with this MPI.",
                               started, TAKT_MPI_LAUNCHER)};
}

Cluster::Share Cluster::do_share(std::int64_t first, std::int64_t count, const Task& task, std::int64_t done) {
    Share share{.seconds = MPI_Wtime(), .threads = threads()};
    const auto keep = [&](std::int64_t, const Figures& figures) {
        share.figures.push_back(static_cast<double>(figures.size()));
        share.figures.insert(share.figures.end(), figures.begin(), figures.end());
        return true;
    };
    try {
        const auto own = [&](Worker& worker, std::int64_t number, Figures& into) {
            task(worker, first + number, into);
        };
        if (!run_here(count, own, keep, done))
            share.end = Share::End::cancelled;
    } catch (const RunFault& fault) {
        share.end = Share::End::fault;
        share.outcome.message = fault.what();
    } catch (const InputError& error) {
        share.end = Share::End::refusal;
        share.outcome.message = error.what();
    }
    share.seconds = MPI_Wtime() - share.seconds;
    return share;
}

bool Cluster::run(std::int64_t count, const Task& task, const Take& take) {
    // The first round is empty: it tells how many threads the ranks have.
    for (std::int64_t taken = 0, size = 0; taken < count;) {
        size = std::min(size, (count - taken + ranks_ - 1) / ranks_);
        const std::int64_t first = std::min(taken + rank_ * size, count);
        const std::vector<Share> shares =
            exchange_in_study(do_share(first, std::min(size, count - first), task, taken));

        bool may_grow = true;
        for (const Share& share : shares) {
            for (auto at = share.figures.begin(); at != share.figures.end();) {
                const auto length = static_cast<std::ptrdiff_t>(*at++);
                if (!take(taken++, Figures(at, at + length)))
                    return true;
                at += length;
            }
            if (share.end == Share::End::fault)
                throw RunFault(share.outcome.message, {});
            if (share.end == Share::End::refusal)
                throw InputError(share.outcome.message);
            if (share.end == Share::End::cancelled) {
                cancel();
                return false;
            }
            may_grow &= share.seconds < short_round_seconds && share.figures.size() * ranks_ < most_round_figures;
        }
        size = size == 0 ? std::ranges::max(shares, {}, &Share::threads).threads : may_grow ? 2 * size : size;
    }
    return true;
}

Outcome Cluster::agree(const Outcome& own) {
    if (desertion_)
        return *desertion_;
    const std::vector<Share> shares = exchange({.end = Share::End::left, .outcome = own});
    const auto failed = std::ranges::find_if(shares, [](const Share& share) { return share.outcome.status != 0; });
    return failed == shares.end() ? shares.front().outcome : failed->outcome;
}

} // namespace takt
