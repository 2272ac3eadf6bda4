#pragma once

#include "engine/state/run.hpp"
#include "engine/state/views.hpp"

namespace takt::inline core {

/// What a figure is worked out from: a run as of its clock, and the subject and type of one cell at a time.
class Reporter {
public:
    Reporter(const Run& run, Unfinished unfinished)
        : run(run), span(run.now - run.measured_from), unfinished_(unfinished) {}

    double value(const Cell& cell);
    double level(const Cell& cell);
    SignedTally durations(const Cell& cell);

    // For the functions of figures.

    Index subject() const { return cell_.subject; }
    /// 0 for all together.
    Index type() const { return cell_.type; }
    template <class Own = Node>
    const Own& node() const {
        return static_cast<const Own&>(run.nodes[cell_.subject]);
    }
    /// Of the subject's waits or flow times.
    const TimeSpread& spread() { return summary().spread; }
    double share_within_target();
    /// Of a subject that is a record.
    const Recorded& recorded();

    const Run& run;
    /// Since the warm-up.
    const Tick span;

private:
    struct Summary {
        Index subject = none;
        Index type = none;
        /// Families that begin with the same subject differ in this.
        std::size_t members = 1;
        TimeSpread spread;
        std::int64_t within_target = 0;
    };

    double combined(const Together& together, Index type, double (Reporter::*of_part)(const Cell&));
    /// Makes each subject of the cell the present one in turn.
    void for_each_subject(const auto& visit) {
        if (cell_.together == none)
            return visit();
        const Index first = cell_.subject;
        for (const Together::Part& part : run.plan->together[cell_.together].parts) {
            cell_.subject = part.cell.subject;
            visit();
        }
        cell_.subject = first;
    }
    const Recorded& recorded_by_one();
    const Summary& summary();
    /// `spare` is used if they must be put together from several.
    const Observations& observed(Observations& spare);
    void add_unfinished(Observations& seen);
    Tick target_so_far(const Formula& target, const Entity& entity) const;
    std::vector<const Entity*> on_their_way_to(Index exit);

    Unfinished unfinished_;
    Cell cell_;
    bool counts_unfinished_ = false;
    /// Neighbouring rows ask for the same, so the last is kept: without and with the unfinished.
    std::array<Summary, 2> summaries_;
    /// The last subject for which they were found, and those who are yet to end their stay there.
    std::optional<Index> unfinished_of_;
    std::vector<const Entity*> unfinished_entities_;
    /// The last record and type for which those still between its ends were counted, and the result.
    std::pair<Index, Index> with_open_trips_of_{none, none};
    Recorded with_open_trips_;
    Recorded of_copies_;
};

} // namespace takt::inline core
