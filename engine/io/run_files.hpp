#pragma once

#include "engine/io/files.hpp"
#include "engine/io/study_sheets.hpp"

#include <list>

namespace takt {

/// The CSV files of a study, in one folder. None replaces an old one before `commit`. Everything throws OutputError.
class RunFiles {
public:
    /// Makes the folder if it is not there.
    RunFiles(std::filesystem::path folder, const SharedPlan& plan);

    /// Makes the request write replications.csv as it runs; for a comparison, with a column for the scenario.
    void record_replications(Request& request, const std::vector<Design>& compared = {});
    /// The same for samples.csv, and with `log` for entities.csv and events.csv.
    void record_first_replication(Request& request, bool log);
    void add(const char* name, const Sheet& sheet);
    void commit();

private:
    /// `names` are any that the file will hold beside the plan's own.
    OutputFile& open(const char* name, std::string_view start, std::string names = {});

    std::filesystem::path folder_;
    SharedPlan plan_;
    std::list<OutputFile> files_;
};

/// Writes one sheet as the files of a study are written.
void save_sheet(const std::filesystem::path& path, const Sheet& sheet);

/// The names of the columns that Request::on_sample gives.
std::vector<std::string> sampled_blocks(const Model& model);

/// Runs the model's replications and writes what `takt-cli run --out` does. If the crew is cancelled, the files
/// hold the finished replications, marked as partial; with none finished, nothing is written.
Summary run_into_folder(Crew& crew, const SharedPlan& plan, const std::filesystem::path& folder, bool log);

} // namespace takt
