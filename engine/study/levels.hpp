#pragma once

#include "engine/study/crew.hpp"
#include "engine/study/estimate.hpp"

namespace takt {

/// A level, such as the length of a queue, over time and across replications.
struct Band {
    /// Point n is at the time n × `step`, in the model's unit.
    double step = 0;
    std::vector<double> mean;
    /// Eight of ten replications lie between these.
    std::vector<double> low;
    std::vector<double> high;
    std::int64_t replications = 0;
};

/// Reads every level of a plan at even steps, in its first replications. A run that has ended keeps its last values.
class LevelRecord {
public:
    /// If the plan does not say how long a run lasts, the crew tries one.
    LevelRecord(Crew& crew, const SharedPlan& plan);

    /// When the reading after these is due; `never` if no more are wanted.
    Tick next_reading(std::int64_t replication, const Figures& readings) const;
    void read(const Simulation& simulation, Figures& readings) const;

    /// All the readings of the next replication, if it had any.
    void add(Packed readings);
    /// By the row of the level's average over time.
    std::map<Row, Band> bands() const;

private:
    SharedPlan plan_;
    std::vector<std::size_t> rows_;
    Tick step_ = 1;
    std::size_t most_readings_ = 0;
    std::int64_t most_replications_ = 0;
    /// For each replication, reading by reading, each with all the rows.
    std::vector<std::vector<float>> replications_;
};

} // namespace takt
