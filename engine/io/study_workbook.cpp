#include "engine/io/study_workbook.hpp"

#include "engine/model/kinds.hpp"
#include "engine/study/settings.hpp"
#include "engine/study/wording.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace takt {
namespace {

/// A workbook is held in memory, also by whoever opens it.
constexpr std::size_t most_sheet_cells = 2'000'000;
constexpr std::string_view share_unit = "share";

/// Shares keep their values from 0 to 1, which are only shown as percentages.
std::string workbook_unit(const Row& figure, const Notation& unit) {
    const std::string shown = estimate_parts(figure, {}, unit).unit;
    return shown == "%" ? std::string(share_unit) : shown;
}

std::string heading_with_unit(const std::string& heading, std::string_view unit) {
    return unit.empty() ? heading : fmt::format("{} ({})", heading, unit);
}

std::optional<std::size_t> column_named(const Sheet& table, std::string_view name) {
    const auto found = std::ranges::find(table.header, name);
    return found == table.header.end() ? std::nullopt : std::optional<std::size_t>(found - table.header.begin());
}

std::string text_in(const Sheet& table, const Cells& row, std::string_view name) {
    const auto column = column_named(table, name);
    const std::string* text = column ? std::get_if<std::string>(&row[*column]) : nullptr;
    return text ? *text : "";
}

Row figure_in(const Sheet& table, const Cells& row) {
    return {text_in(table, row, "block"), text_in(table, row, "type"), text_in(table, row, "statistic")};
}

void insert_column(Sheet& table, std::size_t place, const std::string& heading,
                   const std::function<Cell(const Cells&)>& cell_for) {
    Cells cells(table.rows.size());
    std::ranges::transform(table.rows, cells.begin(), cell_for);
    const auto offset = static_cast<std::ptrdiff_t>(place);
    table.header.insert(table.header.begin() + offset, heading);
    for (std::size_t row = 0; row < cells.size(); ++row)
        table.rows[row].insert(table.rows[row].begin() + offset, std::move(cells[row]));
}

/// A column for everything that any design sets, with the value that each design has for it.
void add_settings(Sheet& table, const std::vector<Design>& designs) {
    const bool has_scenarios = table.header.front() == "scenario";
    std::size_t place = has_scenarios ? 1 : 0;
    std::set<std::string> added;
    for (const Design& setter : designs) {
        for (const Entry& setting : setter.settings) {
            if (!added.insert(setting.name).second)
                continue;
            std::map<std::string, Cell> values;
            for (const Design& design : designs) {
                const std::string value = setting_value(outline(*design.plan).written(), setting.name);
                const std::optional<double> number = parse_number<double>(value);
                values[design.name] = number ? Cell(*number) : Cell(value);
            }
            insert_column(table, place++, setting.name,
                          [&](const Cells& row) { return values[has_scenarios ? std::get<std::string>(row[0]) : ""]; });
        }
    }
}

/// The table with units: in the heading of a column that has one, or else in a column of their own.
Worksheet worded(std::string name, Sheet table, const std::vector<Design>& designs, const Notation& unit) {
    std::set<std::string> share_headings;
    for (std::size_t column = 0; column < table.header.size(); ++column) {
        std::string& heading = table.header[column];
        const bool is_time = (heading == "time" && column == 0) || heading == "from" || heading == "to";
        const auto figure = table.figures.find(heading);
        const std::string own = figure != table.figures.end() ? workbook_unit(statistic_in(figure->second), unit)
                                                              : std::string(is_time ? symbol(unit.time) : "");
        heading = heading_with_unit(heading, own);
        if (own == share_unit)
            share_headings.insert(heading);
    }

    std::vector<bool> share_rows(table.rows.size());
    if (const auto statistic = column_named(table, "statistic")) {
        const auto figure_of = [&](const Cells& row) {
            return designs.empty() ? figure_in(table, row)
                                   : as_reported(outline(*designs.front().plan), figure_in(table, row));
        };
        const auto unit_of = [&](const Cells& row) { return workbook_unit(figure_of(row), unit); };
        for (std::size_t row = 0; row < table.rows.size(); ++row)
            share_rows[row] = unit_of(table.rows[row]) == share_unit;
        const std::size_t mean = column_named(table, "mean").value_or(*statistic);
        insert_column(table, column_named(table, "half_width").value_or(mean) + 1, "unit", unit_of);
        insert_column(table, *statistic + 1, "figure",
                      [&](const Cells& row) { return statistic_label(figure_of(row)); });
        add_settings(table, designs);
    }

    const auto is_share = [header = table.header, share_headings, share_rows](std::size_t row, std::size_t column) {
        const std::string& heading = header[column];
        const bool has_the_rows_unit = heading == "mean" || heading == "theory" || heading.ends_with("half_width") ||
                                       heading.ends_with("difference");
        return share_rows[row] ? has_the_rows_unit : share_headings.contains(heading);
    };
    return {std::move(name), std::move(table), is_share};
}

SideBySide means_by_scenario(const Sheet& comparison) {
    SideBySide means;
    const std::size_t mean = column_named(comparison, "mean").value_or(0);
    const Cell* scenario = nullptr;
    for (const Cells& row : comparison.rows) {
        if (!scenario || *scenario != row.front())
            means.add_row({*(scenario = &row.front())});
        means.set(figure_in(comparison, row), std::get<double>(row[mean]));
    }
    return means;
}

/// The answer to what was asked comes first.
int rank_of(const Worksheet& sheet) {
    return sheet.name == "Search" || sheet.name == "Scenarios" || sheet.name == "Sensitivity" ? 0
           : sheet.name == "Summary"                                                          ? 1
                                                                                              : 2;
}

} // namespace

std::vector<std::string> sampled_blocks(const Model& model) {
    std::vector<std::string> names;
    for (const Block& block : model.blocks)
        if (has_queue(block.kind))
            names.push_back(block.name);
    return names;
}

void SideBySide::add_row(Cells labels) {
    labels_.push_back(std::move(labels));
    values_.emplace_back();
}

void SideBySide::set(const Row& figure, double value) {
    const auto [place, is_new] = places_.try_emplace(figure, figures_.size());
    if (is_new)
        figures_.push_back(figure);
    values_.back().resize(figures_.size(), no_figure);
    values_.back()[place->second] = value;
}

Worksheet SideBySide::sheet(std::string name, std::vector<std::string> header, const std::vector<Design>& designs,
                            const Notation& unit) const {
    Sheet table{std::move(header), labels_};
    add_settings(table, designs);
    std::vector<bool> shares(table.header.size());
    for (const Row& figure : figures_) {
        const std::string own = workbook_unit(figure, unit);
        table.header.push_back(heading_with_unit(row_expression(figure), own));
        shares.push_back(own == share_unit);
    }
    for (std::size_t row = 0; row < table.rows.size(); ++row)
        table.rows[row].insert(table.rows[row].end(), values_[row].begin(), values_[row].end());
    return {std::move(name), std::move(table), [shares](std::size_t, std::size_t column) { return shares[column]; }, 1};
}

StudyWorkbook::StudyWorkbook(SharedPlan plan)
    : plan_(std::move(plan)), unit_(outline(*plan_).model), samples_{sampled_blocks(outline(*plan_).model)} {
    samples_.header.insert(samples_.header.begin(), "time");
}

void StudyWorkbook::add_replication(const Design& design, std::int64_t replication, const Figures& figures) {
    if (replication == 0)
        designs_.push_back(design);
    // A warm-up may have been found for it since the plan was made.
    plan_ = designs_.front().plan;
    replications_done_ = replication + 1;
    // What goes past the limit is cut off, and remarked on, in the end.
    if (replications_.cells() > most_sheet_cells)
        return;
    const auto number = static_cast<double>(replication + 1);
    replications_.add_row(design.name.empty() ? Cells{number} : Cells{design.name, number});
    for (std::size_t n = 0; n < figures.size(); ++n)
        replications_.set(outline(*design.plan).rows[n], figures[n]);
}

void StudyWorkbook::add_sample(Tick time, const std::vector<QueueLength>& lengths) {
    if (samples_.rows.size() * samples_.header.size() > most_sheet_cells)
        return;
    Cells& row = samples_.rows.emplace_back(Cells{to_units(time)});
    for (const QueueLength& length : lengths)
        row.emplace_back(static_cast<double>(length.now));
}

void StudyWorkbook::add(const std::filesystem::path& name, Sheet table, const std::vector<Design>& designs) {
    if (table.rows.empty())
        return;
    if (const auto objective = table.figures.find("objective"); objective != table.figures.end())
        objective_ = objective->second;
    std::string title = name.stem();
    title.front() = static_cast<char>(std::toupper(title.front()));
    std::ranges::replace(title, '-', ' ');
    if (table.header.front() == "scenario" && column_named(table, "difference")) {
        const bool is_only_study = title == "Summary";
        sheets_.push_back(
            means_by_scenario(table).sheet(is_only_study ? "Scenarios" : title, {"scenario"}, designs, unit_));
        title += is_only_study ? "" : " in full";
    }
    sheets_.push_back(worded(title, std::move(table), designs, unit_));
}

std::vector<Worksheet> StudyWorkbook::take_sheets() {
    if (!designs_.empty()) {
        std::vector<std::string> header{"replication"};
        if (!designs_.front().name.empty())
            header.insert(header.begin(), "scenario");
        sheets_.push_back(replications_.sheet("Replications", header, designs_, unit_));
    }
    add("samples", std::move(samples_));
    std::ranges::stable_sort(sheets_, {}, rank_of);
    for (Worksheet& sheet : sheets_)
        cut_to_fit(sheet);
    sheets_.push_back(about());
    return std::move(sheets_);
}

void StudyWorkbook::cut_to_fit(Worksheet& sheet) {
    Sheet& table = sheet.table;
    const std::size_t columns = std::min(table.header.size(), most_worksheet_columns);
    const std::size_t rows = std::min({table.rows.size(), most_worksheet_rows, most_sheet_cells / columns});
    if (columns == table.header.size() && rows == table.rows.size())
        return;
    remarks_.insert(
        fmt::format(R"(The sheet "{}" holds only the first {} rows and {} columns. A CSV file can hold all.)",
                    sheet.name, rows, columns));
    table.rows.resize(rows);
    table.header.resize(columns);
    for (Cells& row : table.rows)
        row.resize(std::min(row.size(), columns));
}

Worksheet StudyWorkbook::about() const {
    const Outline& shape = outline(*plan_);
    const auto time = [&](Tick ticks) {
        return fmt::format("{} {}", csv_number(to_units(ticks)), symbol(shape.model.unit));
    };
    Sheet table{{"about", "value"},
                {{"Model", shape.model.name},
                 {"End of a run", shape.end < never ? time(shape.end) : "None set"},
                 {"Warm-up", time(shape.warmup)},
                 {"Seed", fmt::to_string(shape.model.run.seed)},
                 {"Intervals", "mean ± half_width has a confidence of 95 %"},
                 {"Written by", "Takt " TAKT_VERSION}}};
    if (replications_done_ > 0)
        table.rows.insert(table.rows.begin() + 3, {"Replications", fmt::to_string(replications_done_)});
    if (!objective_.empty())
        table.rows.push_back({"Objective of the search", objective_});
    for (const std::string& remark : remarks_)
        table.rows.push_back({"Note", remark});
    return {"About", std::move(table)};
}

} // namespace takt
