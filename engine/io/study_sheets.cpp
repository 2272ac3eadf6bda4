#include "engine/io/study_sheets.hpp"

#include "engine/study/wording.hpp"

#include <algorithm>

namespace takt {
namespace {

Cells estimate_cells(const Row& row, const Estimate& estimate) {
    return {row.block,           row.type,
            row.statistic,       estimate.mean,
            estimate.half_width, static_cast<double>(estimate.replications)};
}

} // namespace

Sheet summary_sheet(const Summary& summary) {
    Sheet sheet{{"block", "type", "statistic", "mean", "half_width", "replications"}};
    for (std::size_t n = 0; n < summary.rows().size(); ++n)
        sheet.rows.push_back(estimate_cells(summary.rows()[n], summary.estimates[n]));
    if (summary.partial)
        sheet.rows.push_back(estimate_cells({"", "", "partial"}, {1, no_figure, summary.replications}));
    return sheet;
}

Sheet comparison_sheet(const std::vector<Summary>& summaries) {
    Sheet all;
    for (const Summary& summary : summaries) {
        Sheet sheet = summary_sheet(summary);
        sheet.header.insert(sheet.header.end(), {"difference", "difference_half_width", "verdict"});
        for (std::size_t n = 0; n < sheet.rows.size(); ++n) {
            const Estimate difference = n < summary.differences.size() ? summary.differences[n] : Estimate();
            sheet.rows[n].insert(sheet.rows[n].end(),
                                 {difference.mean, difference.half_width, change_text(summary.change(n))});
        }
        append_sheet(all, "scenario", summary.design.name, sheet);
    }
    return all;
}

Sheet periods_sheet(const std::vector<Row>& rows, const std::vector<Period>& periods) {
    Sheet sheet{{"from", "to", "block", "type", "statistic", "mean", "half_width", "replications"}};
    for (const Period& period : periods) {
        for (std::size_t n = 0; n < rows.size(); ++n) {
            Cells& cells = sheet.rows.emplace_back(estimate_cells(rows[n], period.estimates[n]));
            cells.insert(cells.begin(), {to_units(period.from), to_units(period.to)});
        }
    }
    return sheet;
}

Sheet warmup_sheet(const Warmup& warmup) {
    Sheet sheet{{"from", "to", "in_system", "waiting", "kept"}};
    for (std::size_t n = 0; n < warmup.in_system.size(); ++n) {
        const double from = warmup.step * static_cast<double>(n);
        sheet.rows.push_back({from, from + warmup.step, warmup.in_system[n], warmup.waiting[n],
                              from + warmup.step / 2 > warmup.time ? 1.0 : 0.0});
    }
    return sheet;
}

Sheet theory_sheet(const Theory& theory, const Summary& summary) {
    Sheet sheet{{"block", "statistic", "theory", "formula", "mean", "half_width"}};
    for (const OfferedLoad& load : theory.loads)
        sheet.rows.push_back({load.block, "offered_load", load.load, "Flow balance", no_figure, no_figure});
    const std::map<Row, Estimate> simulated = summary.by_row();
    for (const auto& [row, value, formula] : theory.values)
        if (const auto found = simulated.find(row); found != simulated.end())
            sheet.rows.push_back(
                {row.block, row.statistic, value, formula, found->second.mean, found->second.half_width});
    return sheet;
}

Sheet answers_sheet(const Summary& summary, const Theory& theory) {
    std::map<Row, Cells> exact;
    for (const auto& [row, value, formula] : theory.values)
        exact[row] = {value, formula};
    Sheet sheet = summary_sheet(summary);
    sheet.header.insert(sheet.header.end(), {"theory", "formula"});
    for (std::size_t n = 0; n < sheet.rows.size(); ++n) {
        const auto found = n < summary.rows().size() ? exact.find(summary.rows()[n]) : exact.end();
        std::ranges::copy(found == exact.end() ? Cells{"", ""} : found->second, std::back_inserter(sheet.rows[n]));
    }
    for (const OfferedLoad& load : theory.loads)
        sheet.rows.push_back({load.block, "", "offered_load", "", "", "", load.load, "Flow balance"});
    return sheet;
}

Sheet search_sheet(const Goal& goal, const SearchResult& result) {
    Sheet sheet;
    for (const SearchRange& range : goal.ranges)
        sheet.header.push_back(range.name);
    sheet.header.insert(sheet.header.end(), {"status", "replications"});
    const auto add_figure = [&](const std::string& heading, const char* joint, const std::string& expression) {
        for (const std::string& column : {heading, heading + joint + "half_width"})
            sheet.figures[sheet.header.emplace_back(column)] = expression;
    };
    add_figure("objective", "_", goal.objective);
    for (const Constraint& constraint : result.constraints)
        add_figure(constraint.text, " ", constraint.left);

    const auto add = [&](const Contender& contender, const std::string& status) {
        Cells& cells = sheet.rows.emplace_back();
        for (const Entry& setting : contender.settings)
            cells.emplace_back(parse_number<double>(setting.value.text).value_or(no_figure));
        cells.insert(cells.end(), {status, static_cast<double>(contender.replications), contender.objective.mean,
                                   contender.objective.half_width});
        for (const Estimate& side : contender.sides)
            cells.insert(cells.end(), {side.mean, side.half_width});
    };
    if (result.best)
        add(*result.best, result.partial ? "partial" : "best");
    for (const Contender& contender : result.tried)
        add(contender, !contender.failure.empty() ? "failed" : contender.meets_constraints ? "feasible" : "infeasible");
    return sheet;
}

Sheet sensitivity_sheet(const Sensitivity& sensitivity, const Row& row) {
    Sheet sheet{{"setting", "block", "type", "statistic", "mean"}};
    for (const std::string side : {"lower_", "higher_"})
        for (const char* column : {"value", "difference", "half_width", "verdict"})
            sheet.header.push_back(side + column);
    const double mean = sensitivity.base[row].mean;
    for (const Effect& effect : sensitivity.effects_on(row)) {
        Cells& cells = sheet.rows.emplace_back(Cells{effect.setting, row.block, row.type, row.statistic, mean});
        for (const auto& [value, change, failure] : {effect.lower, effect.higher}) {
            const std::optional<double> number = parse_number<double>(value);
            cells.insert(cells.end(), {number ? Cell(*number) : Cell(value), change.difference.mean,
                                       change.difference.half_width, failure.empty() ? change_text(change) : failure});
        }
    }
    if (sensitivity.base.partial)
        sheet.rows.emplace_back(Cells{"", "", "", "partial", 1.0}).resize(sheet.header.size());
    return sheet;
}

void append_sheet(Sheet& to, const std::string& column, const std::string& cell, const Sheet& sheet) {
    to.header = sheet.header;
    to.header.insert(to.header.begin(), column);
    for (const Cells& row : sheet.rows) {
        Cells& cells = to.rows.emplace_back(row);
        cells.insert(cells.begin(), cell);
    }
}

} // namespace takt
