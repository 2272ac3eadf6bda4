#include "engine/io/overwriting.hpp"

#include "engine/import/paths.hpp"
#include "engine/io/workbook.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <fstream>
#include <map>
#include <set>

namespace takt {
namespace {

namespace fs = std::filesystem;

/// Reads back the rows that `csv_line` wrote, with either decimal mark. The cells keep their quotes.
class WrittenRows {
public:
    explicit WrittenRows(const fs::path& path) : file_(path, std::ios::binary) {}

    /// Empty at the end, and for a row that is too long to be one of Takt's.
    std::vector<std::string> next() {
        constexpr std::size_t longest_row = 1 << 22;
        std::vector<std::string> cells(1);
        bool quoted = false;
        char c = 0;
        for (std::size_t length = 0; length < longest_row && file_.get(c); ++length) {
            quoted ^= c == '"';
            if (!quoted && c == '\n')
                return cells;
            if (!quoted && (c == ',' || c == ';'))
                cells.emplace_back();
            else
                cells.back() += c;
            if (cells.back() == byte_order_mark)
                cells.back().clear();
        }
        return {};
    }

    bool at_end() { return file_.peek() == std::ifstream::traits_type::eof(); }

private:
    std::ifstream file_;
};

/// Whether the header has the columns by which the table of this name is known.
bool has_known_columns(const fs::path& path) {
    static const std::map<fs::path, std::vector<std::string>> known{
        {"summary.csv", {"block", "type", "statistic", "mean", "half_width", "replications"}},
        {"replications.csv", {"replication", "block", "type", "statistic", "value"}},
        {"periods.csv", {"from", "to", "block", "type", "statistic", "mean", "half_width"}},
        {"warmup.csv", {"from", "to", "in_system", "waiting", "kept"}},
        {"entities.csv", {"entity", "type", "born", "left", "block"}},
        {"events.csv", {"time", "entity", "type", "event", "block"}},
        {"sensitivity.csv", {"lower_value", "lower_difference", "lower_half_width", "lower_verdict"}},
        {"search.csv", {"status", "replications", "objective", "objective_half_width"}}};
    const auto columns = known.find(path.filename());
    const std::vector<std::string> header = WrittenRows(path).next();
    return columns != known.end() && !std::ranges::search(header, columns->second).empty();
}

/// A user's file may well have a column `time`, so the others must be blocks of the summary beside it.
bool holds_samples(const fs::path& path) {
    WrittenRows samples(path);
    const std::vector<std::string> header = samples.next();
    if (header.empty() || header.front() != "time")
        return false;
    if (samples.at_end())
        return true;
    const std::vector<std::string> first = samples.next();
    const fs::path beside = path.parent_path() / "summary.csv";
    if (first.empty() || first.front() != "0" || !has_known_columns(beside))
        return false;
    WrittenRows summary(beside);
    std::vector<std::string> row = summary.next();
    const std::size_t block = std::ranges::find(row, "block") - row.begin();
    std::set<std::string> unseen(header.begin() + 1, header.end());
    while (!unseen.empty() && (row = summary.next()).size() > block)
        unseen.erase(row[block]);
    return unseen.empty();
}

bool is_earlier_output(const fs::path& path) {
    return path.filename() == "samples.csv" ? holds_samples(path) : has_known_columns(path) || is_own_workbook(path);
}

} // namespace

void protect_data_files(const fs::path& path, const Model& model) {
    for (const std::string& data : data_paths(model))
        if (std::error_code missing; fs::equivalent(path, model.folder / data, missing))
            throw OutputError(
                fmt::format("cannot write {}: the model reads this file. Choose another place.", path.string()));
}

void protect_other_files(const fs::path& path) {
    std::error_code missing;
    if (fs::is_regular_file(path, missing) && fs::file_size(path, missing) > 0 && !is_earlier_output(path))
        throw OutputError(fmt::format(
            "cannot write {}: the file there is not an earlier output of Takt. Move it, or choose another place.",
            path.string()));
}

} // namespace takt
