#pragma once

#include "engine/io/files.hpp"
#include "engine/io/sheet.hpp"
#include "engine/study/replications.hpp"

// The rows of events.csv and entities.csv.
namespace takt {

std::vector<std::string> event_columns();
std::vector<std::string> entity_columns(const std::vector<std::string>& attributes);
/// All that any of them has, with the columns of their files that nothing reads and the names of their orders.
std::vector<std::string> attributes_of(const std::vector<Design>& designs);
/// Whether the texts that the entity log takes from the design's files are plain ASCII.
bool has_ascii_data(const Design& design);

/// The cells that begin a replication's rows, each with its separator. The scenario may be null.
std::string row_lead(const Design* scenario, std::int64_t replication, Decimal decimal);

/// Writes what is traced in the runs of one plan, which must outlast it.
class Log {
public:
    /// `attributes` are those of the columns.
    Log(const Outline& outline, const std::vector<std::string>& attributes, Decimal decimal);

    void write_events(OutputFile& file, const std::vector<TraceEvent>& trace) const;
    void write_entities(OutputFile& file, const std::vector<TraceEvent>& trace, std::string_view lead = {}) const;

private:
    Decimal decimal_;
    /// As cells.
    std::vector<std::string> blocks_;
    std::vector<std::string> types_;
    std::vector<std::function<AttributeValue(const TraceEvent&)>> attributes_;
};

/// Runs a replication on this thread, and passes its trace on piece by piece.
void trace_replication(const SharedPlan& plan, std::int64_t replication,
                       const std::function<void(const std::vector<TraceEvent>&)>& take);

} // namespace takt
