#pragma once

#include "engine/io/run_files.hpp"
#include "engine/study/scenarios.hpp"
#include "engine/study/warmup.hpp"

namespace CLI {
class App;
class Option;
} // namespace CLI

namespace takt {

enum class Format { table, csv, json };

void add_format_option(CLI::App& command, Format& format);
void add_decimal_option(CLI::App& command, Decimal& decimal);

/// An option that takes one value each time that it is given.
CLI::Option* add_repeated_option(CLI::App& command, const std::string& name, std::vector<std::string>& values,
                                 const std::string& value_name, const std::string& help);

/// `--study`, which fills in the name.
CLI::Option* add_study_option(CLI::App& command, std::string& name);
/// The model's study of this name, or without a name a new one. Throws InputError if it is of another kind.
Study saved_study(const Model& model, const std::string& name, Study::Kind kind);

/// The options that `run` and the other studies share. Their methods throw InputError.
struct StudyOptions {
    std::vector<std::string> settings;
    std::vector<std::string> scenarios;
    std::string end;
    std::string warmup;
    std::optional<std::int64_t> replications;
    std::vector<std::string> precisions;
    std::optional<std::int64_t> replication_cap;
    std::optional<std::uint64_t> seed;
    Format format = Format::table;
    Destination destination;

    void add_to(CLI::App& command, Crew& crew);

    /// The model with the options for the run put in.
    Model load(const std::filesystem::path& path) const;
    /// The scenario with what `--set` adds to it.
    Scenario completed(Scenario scenario) const;
    /// The model with `--set` and a single `--scenario` put in as well. Its warnings are shown.
    Design load_one_design(const std::filesystem::path& path) const;
    Request request(std::int64_t model_replications) const;

    bool writes_files() const { return !destination.folder.empty() || !destination.workbook.empty(); }
    /// Those of `--out` and `--xlsx`; nothing without them, or in a crew that does not lead. `more` is as for RunFiles.
    /// A `part` is the name that one of many models gets its own folder and workbook by. Throws OutputError.
    std::optional<RunFiles> open_files(const Crew& crew, const SharedPlan& plan, std::vector<std::string> more = {},
                                       const std::string& part = {}) const;
    void print_csv(const Sheet& sheet) const;

    /// With `--warmup auto`, gives the model the longest warm-up that any scenario needs, and says so.
    std::optional<Warmup> choose_warmup(Crew& crew, Model& model, const std::vector<Scenario>& versions = {{}}) const;
};

/// Warns if the study was cut short or missed its precision. Throws Failed if it has nothing to show.
void review(const std::vector<Summary>& summaries);

} // namespace takt
