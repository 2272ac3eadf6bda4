#include "engine/io/study_workbook.hpp"

#include "engine/model/kinds.hpp"
#include "engine/study/settings.hpp"
#include "engine/study/wording.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace takt {
namespace {

/// Of the tables that grow with the length of a study. A workbook is held in memory, also by whoever opens it.
constexpr std::size_t most_gathered_cells = 1'000'000;
constexpr std::string_view share_unit = "share";

std::string cut_remark(std::string_view sheet) {
    return fmt::format(R"(The sheet "{}" holds only the start of its table. The CSV file has all of it.)", sheet);
}

/// Shares keep their values from 0 to 1, which are only shown as percentages.
std::string workbook_unit(const Row& figure, TimeUnit unit) {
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

Cell setting_cell(const Design& design, const std::string& setting) {
    const std::string value = setting_value(outline(*design.plan).model, setting);
    const std::optional<double> number = parse_number<double>(value);
    return number ? Cell(*number) : Cell(value);
}

} // namespace

std::vector<std::string> sampled_blocks(const Model& model) {
    std::vector<std::string> names;
    for (const Block& block : model.blocks)
        if (has_queue(block.kind))
            names.push_back(block.name);
    return names;
}

StudyWorkbook::StudyWorkbook(SharedPlan plan)
    : plan_(std::move(plan)), samples_{sampled_blocks(outline(*plan_).model)} {
    samples_.header.insert(samples_.header.begin(), heading_with_unit("time", symbol(outline(*plan_).model.unit)));
}

void StudyWorkbook::Wide::set(const Row& figure, double value) {
    const auto [place, is_new] = places.try_emplace(figure, figures.size());
    if (is_new)
        figures.push_back(figure);
    values.back().resize(figures.size(), no_figure);
    values.back()[place->second] = value;
}

void StudyWorkbook::add_design(const Design& design) {
    if (designs_.try_emplace(design.name, design).second)
        for (const Entry& setting : design.settings)
            if (std::ranges::count(settings_, setting.name) == 0)
                settings_.push_back(setting.name);
}

void StudyWorkbook::add_replication(const Design& design, std::int64_t replication, const Figures& figures) {
    add_design(design);
    replications_done_ = replication + 1;
    if (replications_.values.size() * replications_.figures.size() > most_gathered_cells)
        return void(remarks_.insert(cut_remark("Replications")));
    Cells& label = replications_.labels.emplace_back(Cells{static_cast<double>(replication + 1)});
    if (!design.name.empty())
        label.insert(label.begin(), design.name);
    replications_.values.emplace_back();
    for (std::size_t n = 0; n < figures.size(); ++n)
        replications_.set(outline(*design.plan).rows[n], figures[n]);
}

void StudyWorkbook::add_sample(Tick time, const std::vector<QueueLength>& lengths) {
    if (samples_.rows.size() * samples_.header.size() > most_gathered_cells)
        return;
    Cells& row = samples_.rows.emplace_back(Cells{to_units(time)});
    for (const QueueLength& length : lengths)
        row.emplace_back(static_cast<double>(length.now));
}

void StudyWorkbook::add(const std::filesystem::path& name, Sheet table) {
    std::string title = name.stem();
    title.front() = static_cast<char>(std::toupper(title.front()));
    tables_.emplace_back(title, std::move(table));
}

std::vector<Worksheet> StudyWorkbook::take_sheets() {
    std::vector<Worksheet> sheets;
    for (auto& [name, table] : tables_) {
        if (name == "Summary" && column_named(table, "scenario"))
            sheets.push_back(scenarios_of(table));
        // The designs that a search tried come before the figures of its winner.
        sheets.insert(name == "Search" || name == "Sensitivity" ? sheets.begin() : sheets.end(),
                      worded(name, std::move(table)));
    }
    if (!replications_.values.empty())
        sheets.push_back(side_by_side("Replications",
                                      designs_.contains("") ? std::vector<std::string>{"replication"}
                                                            : std::vector<std::string>{"scenario", "replication"},
                                      replications_));
    if (samples_.rows.size() * samples_.header.size() > most_gathered_cells)
        remarks_.insert(cut_remark("Samples"));
    if (!samples_.rows.empty())
        sheets.push_back({"Samples", std::move(samples_), {}, 1});
    for (Worksheet& sheet : sheets)
        cut_to_fit(sheet);
    sheets.push_back(about());
    return sheets;
}

Worksheet StudyWorkbook::worded(std::string name, Sheet table) const {
    const TimeUnit unit = outline(*plan_).model.unit;
    std::set<std::string> share_headings;
    for (std::string& heading : table.header) {
        const auto figure = table.statistics.find(heading);
        const std::string own = figure != table.statistics.end() ? workbook_unit({.statistic = figure->second}, unit)
                                : heading == "from" || heading == "to" ? std::string(symbol(unit))
                                                                       : "";
        heading = heading_with_unit(heading, own);
        if (own == share_unit)
            share_headings.insert(heading);
    }

    std::vector<bool> share_rows(table.rows.size());
    if (const auto statistic = column_named(table, "statistic")) {
        const auto unit_of = [&](const Cells& row) { return workbook_unit(figure_in(table, row), unit); };
        for (std::size_t row = 0; row < table.rows.size(); ++row)
            share_rows[row] = unit_of(table.rows[row]) == share_unit;
        insert_column(table, column_named(table, "half_width").value_or(table.header.size() - 1) + 1, "unit", unit_of);
        insert_column(table, *statistic + 1, "figure",
                      [&](const Cells& row) { return statistic_label(figure_in(table, row)); });
        add_settings(table);
    }

    const auto is_share = [header = table.header, share_headings, share_rows](std::size_t row, std::size_t column) {
        static const std::set<std::string> in_the_rows_unit{"mean", "half_width", "theory", "difference",
                                                            "difference_half_width"};
        return (share_rows[row] ? in_the_rows_unit : share_headings).contains(header[column]);
    };
    return {std::move(name), std::move(table), is_share};
}

Worksheet StudyWorkbook::side_by_side(std::string name, std::vector<std::string> header, const Wide& wide) const {
    Sheet table{std::move(header), wide.labels};
    add_settings(table);
    const std::size_t leading = table.header.size();
    std::vector<bool> shares(leading);
    for (const Row& figure : wide.figures) {
        const std::string unit = workbook_unit(figure, outline(*plan_).model.unit);
        table.header.push_back(heading_with_unit(row_expression(figure), unit));
        shares.push_back(unit == share_unit);
    }
    for (std::size_t row = 0; row < table.rows.size(); ++row)
        table.rows[row].insert(table.rows[row].end(), wide.values[row].begin(), wide.values[row].end());
    return {std::move(name), std::move(table), [shares](std::size_t, std::size_t column) { return shares[column]; }, 1};
}

Worksheet StudyWorkbook::scenarios_of(const Sheet& summary) const {
    Wide means;
    const std::size_t mean = column_named(summary, "mean").value_or(0);
    for (const Cells& row : summary.rows) {
        if (const Cells label{text_in(summary, row, "scenario")};
            means.labels.empty() || means.labels.back() != label) {
            means.labels.push_back(label);
            means.values.emplace_back();
        }
        means.set(figure_in(summary, row), std::get<double>(row[mean]));
    }
    return side_by_side("Scenarios", {"scenario"}, means);
}

void StudyWorkbook::add_settings(Sheet& table) const {
    const bool has_scenarios = table.header.front() == "scenario";
    std::size_t place = has_scenarios ? 1 : 0;
    for (const std::string& setting : settings_) {
        std::map<std::string, Cell> values;
        for (const auto& [name, design] : designs_)
            values[name] = setting_cell(design, setting);
        insert_column(table, place++, setting,
                      [&](const Cells& row) { return values[has_scenarios ? std::get<std::string>(row[0]) : ""]; });
    }
}

void StudyWorkbook::cut_to_fit(Worksheet& sheet) {
    Sheet& table = sheet.table;
    if (table.rows.size() <= most_worksheet_rows && table.header.size() <= most_worksheet_columns)
        return;
    remarks_.insert(cut_remark(sheet.name));
    table.rows.resize(std::min(table.rows.size(), most_worksheet_rows));
    table.header.resize(std::min(table.header.size(), most_worksheet_columns));
    for (Cells& row : table.rows)
        row.resize(std::min(row.size(), most_worksheet_columns));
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
    for (const std::string& remark : remarks_)
        table.rows.push_back({"Note", remark});
    return {"About", std::move(table)};
}

} // namespace takt
