#pragma once

#include "engine/io/workbook.hpp"
#include "engine/study/replications.hpp"

#include <set>

namespace takt {

/// The names of the columns that Request::on_sample gives.
std::vector<std::string> sampled_blocks(const Model& model);

/// The tables of a study as people read them in a spreadsheet: the columns of the CSV files, with each figure's name
/// in plain words, its unit, and a column for each setting.
class StudyWorkbook {
public:
    explicit StudyWorkbook(SharedPlan plan);

    /// Makes its settings known. `add_replication` does so too.
    void add_design(const Design& design);
    void add_replication(const Design& design, std::int64_t replication, const Figures& figures);
    /// The first replication's queue lengths at a time.
    void add_sample(Tick time, const std::vector<QueueLength>& lengths);
    /// `name` is that of its CSV file.
    void add(const std::filesystem::path& name, Sheet table);

    /// In the order in which they are read, with a last sheet that says how they came about. Call it once.
    std::vector<Worksheet> take_sheets();
    /// Of what did not fit, once the sheets have been taken.
    const std::set<std::string>& remarks() const { return remarks_; }

private:
    /// Figures side by side, with a row for each scenario or replication.
    struct Wide {
        std::map<Row, std::size_t> places;
        std::vector<Row> figures;
        std::vector<Cells> labels;
        std::vector<Figures> values;

        /// In the last row.
        void set(const Row& figure, double value);
    };

    Worksheet worded(std::string name, Sheet table) const;
    Worksheet side_by_side(std::string name, std::vector<std::string> header, const Wide& wide) const;
    Worksheet scenarios_of(const Sheet& summary) const;
    void add_settings(Sheet& table) const;
    void cut_to_fit(Worksheet& sheet);
    Worksheet about() const;

    SharedPlan plan_;
    std::map<std::string, Design> designs_;
    std::vector<std::string> settings_;
    std::vector<std::pair<std::string, Sheet>> tables_;
    Wide replications_;
    Sheet samples_;
    std::int64_t replications_done_ = 0;
    std::set<std::string> remarks_;
};

} // namespace takt
