#pragma once

#include "engine/study/replications.hpp"

namespace takt {

/// How the time of a station's machines dwindles from the calendar to good work. Times are in the model's unit, for
/// all its machines together, in a mean replication.
struct Waterfall {
    struct Step {
        enum class Kind : std::uint8_t { rest, loss };

        Kind kind;
        /// For a loss, the row of the report that it comes from, if any.
        std::string_view statistic;
        std::string_view name;
        double time = 0;
    };

    /// What is left, each time followed by what is lost of it. Losses of 0 are left out.
    std::vector<Step> steps;
    double availability = 1;
    /// The share of the available time that is spent on entities.
    double performance = 1;
    /// Nothing if no link of the station is marked as scrap.
    std::optional<double> quality;

    double oee() const { return availability * performance * quality.value_or(1); }
};

/// The facilities and machine groups that were ever on duty, the most strained first.
std::vector<std::string> stations_of(const Summary& summary);

/// Whether the station has stops, setups, handling or scrap. Otherwise its OEE is only its utilization.
bool has_machine_losses(const Summary& summary, const std::string& station);

/// `station` is one of `stations_of`.
Waterfall waterfall_of(const Summary& summary, const std::string& station);

} // namespace takt
