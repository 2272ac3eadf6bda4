#pragma once

#include "engine/io/workbook.hpp"
#include "engine/model/notation.hpp"
#include "engine/study/replications.hpp"

#include <set>

namespace takt {

/// The names of the columns that Request::on_sample gives.
std::vector<std::string> sampled_blocks(const Model& model);

/// Figures in columns, with a row for each scenario or replication.
class SideBySide {
public:
    void add_row(Cells labels);
    /// In the last row.
    void set(const Row& figure, double value);
    std::size_t cells() const { return labels_.size() * figures_.size(); }
    /// `header` is that of the labels.
    Worksheet sheet(std::string name, std::vector<std::string> header, const std::vector<Design>& designs,
                    const Notation& unit) const;

private:
    std::map<Row, std::size_t> places_;
    std::vector<Row> figures_;
    std::vector<Cells> labels_;
    std::vector<Figures> values_;
};

/// The tables of a study as people read them in a spreadsheet: the columns of the CSV files, with each figure's name
/// in plain words, its unit, and a column for each setting.
class StudyWorkbook {
public:
    explicit StudyWorkbook(SharedPlan plan);

    void add_replication(const Design& design, std::int64_t replication, const Figures& figures);
    /// For the last sheet, if the replications are not added one by one.
    void set_replications(std::int64_t count) { replications_done_ = count; }
    /// The first replication's queue lengths at a time.
    void add_sample(Tick time, const std::vector<QueueLength>& lengths);
    /// `name` is that of its CSV file. `designs` are those that its column `scenario` names, or the one that it is of.
    void add(const std::filesystem::path& name, Sheet table, const std::vector<Design>& designs = {});

    /// In the order in which they are read, with a last sheet that says how they came about. Call it once.
    std::vector<Worksheet> take_sheets();
    /// Of what did not fit, once the sheets have been taken.
    const std::set<std::string>& remarks() const { return remarks_; }

private:
    void cut_to_fit(Worksheet& sheet);
    Worksheet about() const;

    SharedPlan plan_;
    Notation unit_;
    std::vector<Worksheet> sheets_;
    /// Those whose replications have been added.
    std::vector<Design> designs_;
    SideBySide replications_;
    std::int64_t replications_done_ = 0;
    Sheet samples_;
    std::string objective_;
    std::set<std::string> remarks_;
};

} // namespace takt
