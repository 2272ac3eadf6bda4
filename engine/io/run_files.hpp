#pragma once

#include "engine/io/study_sheets.hpp"
#include "engine/io/study_workbook.hpp"

#include <list>

namespace takt {

/// Where the results of a study go. A path that is empty is not written.
struct Destination {
    /// For the CSV files. It is made if it is not there.
    std::filesystem::path folder;
    std::filesystem::path workbook;
    Decimal decimal = Decimal::point;
    /// The first replication's entities and events, in the folder.
    bool log = false;
    /// The entities of all replications.
    bool log_all = false;
    /// Is told of a table that the workbook could not hold whole. It may be empty.
    std::function<void(std::string_view)> warn;
};

/// The files of a study. None replaces an old one before `commit`, and none ever replaces a file that the model reads,
/// or one that is no earlier output. Everything throws OutputError.
class RunFiles {
public:
    /// `more` names the tables that will be added beside the summary and the periods, so that a file in their way
    /// is found before the study begins.
    RunFiles(Destination destination, const SharedPlan& plan, const std::vector<std::string>& more = {});

    /// Makes the request write replications.csv, samples.csv and the logs as it runs. If the designs that
    /// it will be given have names, there is a column for the scenario.
    void record(Request& request, const std::vector<Design>& designs);
    /// `name` is that of the CSV file.
    void add(const char* name, const Sheet& sheet);
    /// A table that only the workbook has.
    void add_to_workbook(const char* name, const Sheet& sheet);
    void commit();

private:
    void check(const std::filesystem::path& path) const;
    /// `data_is_ascii` is about the texts that the file will hold beside the designs' own names.
    OutputFile& open(const char* name, const Sheet& start, bool data_is_ascii = true);
    void record_replications(Request& request, bool with_scenario);
    void record_samples(Request& request);
    void record_logs(Request& request, bool with_scenario);

    Destination destination_;
    SharedPlan plan_;
    /// Those that are recorded; until then the plan.
    std::vector<Design> designs_;
    std::list<OutputFile> files_;
    /// With a workbook, it is the first of the files.
    std::unique_ptr<StudyWorkbook> workbook_;
};

/// Writes one sheet as the files of a study are written, unless the model reads that file.
void save_sheet(const std::filesystem::path& path, const Sheet& sheet, const Model& model, Decimal decimal);

/// Runs the model's replications and writes what `takt-cli run --out` does. If the crew is cancelled, the files hold
/// the finished replications, marked as partial; with none finished, nothing is written.
Summary run_into_files(Crew& crew, const SharedPlan& plan, const Destination& destination);

} // namespace takt
