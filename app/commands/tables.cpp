#include "app/commands/tables.hpp"

#include "app/commands/console.hpp"
#include "engine/io/run_files.hpp"
#include "engine/model/wall_clock.hpp"
#include "engine/study/diagnosis.hpp"
#include "engine/study/remarks.hpp"
#include "engine/study/scenarios.hpp"
#include "engine/study/wording.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>
#include <set>

namespace takt {
namespace {

constexpr std::array model_statistics{"finished", "flow_time_mean", "wip_mean"};

std::string study_heading(const Summary& summary) {
    const Outline& shape = summary.outline();
    const std::string_view unit = symbol(shape.model.unit);
    std::string text =
        (shape.model.name.empty() ? "" : shape.model.name + ": ") + counted(summary.replications, "replication");
    if (shape.end < never)
        text += fmt::format(" of {} {}", csv_number(to_units(shape.end)), unit);
    if (shape.warmup > 0)
        text += fmt::format(", the first {} {} left out", csv_number(to_units(shape.warmup)), unit);
    text += summary.partial ? " (partial)\n" : "\n";
    return printable(text) + (summary.replications > 1 ? "After ± stands the half-width of the 95 % interval\n" : "");
}

std::string with_remark(const std::string& text, const std::string& remark) {
    return remark.empty() ? text : fmt::format("{} ({})", text, remark);
}

std::string figure_text(const Summary& summary, std::size_t row) {
    return with_remark(estimate_text(summary.rows()[row], summary.estimates[row], summary.outline().model),
                       figure_remark(summary, row));
}

std::map<Row, std::size_t> places_of(const std::vector<Row>& rows) {
    std::map<Row, std::size_t> places;
    for (std::size_t n = 0; n < rows.size(); ++n)
        places.emplace(rows[n], n);
    return places;
}

/// What is special about some of the blocks.
std::map<std::string, std::string> remarks_on(const Summary& summary, const std::vector<std::string>& growing) {
    std::map<std::string, std::string> remarks;
    const std::vector<std::string> bottlenecks = find_bottlenecks(summary);
    for (const std::string& name : bottlenecks)
        remarks[name] = bottlenecks.size() == 1 ? "the bottleneck" : "one of the bottlenecks";
    for (const std::string& block : growing)
        remarks[block] += remarks[block].empty() ? "grows without bound" : ", grows without bound";
    return remarks;
}

/// A line for each queue, station and resource, since the report of more than a few runs over many screens.
std::string overview_table(const Summary& summary, std::map<std::string, std::string>& remarks) {
    constexpr std::size_t fewest_lines = 3;
    constexpr std::array shown{"utilization", "wait_mean", "wait_p95", "length_mean"};
    const std::map<Row, std::size_t> places = places_of(summary.rows());
    Sheet sheet{{""}};
    for (const char* statistic : shown)
        sheet.header.push_back(statistic_label({.statistic = statistic}));
    std::set<std::string_view> listed;
    for (const auto& [block, type, statistic, meaning] : summary.rows()) {
        if ((statistic != shown[0] && statistic != shown[1]) || !listed.insert(block).second)
            continue;
        Cells& cells = sheet.rows.emplace_back(Cells{block});
        for (const char* column : shown) {
            const auto found = places.find({block, "", column});
            cells.emplace_back(found == places.end() ? "" : figure_text(summary, found->second));
        }
        cells.emplace_back(remarks[block]);
    }
    return sheet.rows.size() < fewest_lines ? "" : "\nIn short\n" + aligned(sheet, "  ");
}

} // namespace

std::string summary_table(const Summary& summary, const std::vector<std::string>& growing) {
    std::map<std::string, std::string> remarks = remarks_on(summary, growing);
    const std::vector<Row>& rows = summary.rows();
    Sheet sheet;
    for (std::size_t n = 0; n < rows.size(); ++n) {
        const Row& row = rows[n];
        if (n == 0 || row.block != rows[n - 1].block) {
            const std::string title = with_remark(row.block.empty() ? "Whole model" : row.block, remarks[row.block]);
            sheet.rows.insert(sheet.rows.end(), {Cells{}, Cells{title}});
        }
        if (!row.type.empty() && summary.estimates[n].replications == 0)
            continue; // a type that never comes here
        sheet.rows.push_back({"  " + row_label({"", row.type, row.statistic, row.meaning}), figure_text(summary, n)});
    }
    return study_heading(summary) + aligned(sheet) + overview_table(summary, remarks);
}

std::string theory_table(const Theory& theory, const Summary& summary) {
    const Notation unit = summary.outline().model;
    Sheet loads, values{{"", "In the long run", "Simulated", "Formula"}};
    for (const OfferedLoad& load : theory.loads)
        loads.rows.push_back({load.block, load_text(load)});
    const std::map<Row, std::size_t> simulated = places_of(summary.rows());
    for (const auto& [row, value, formula] : theory.values)
        if (const auto found = simulated.find(row); found != simulated.end())
            values.rows.push_back(
                {row_label(row), estimate_text(row, {value}, unit), figure_text(summary, found->second), formula});
    return (loads.rows.empty() ? "" : "\nOffered load\n" + aligned(loads, "  ")) +
           (values.rows.empty() ? "" : "\nTheory\n" + aligned(values, "  "));
}

std::string periods_table(const Outline& outline, const std::vector<Period>& periods) {
    constexpr std::size_t most_columns = 4;
    if (periods.empty())
        return "";
    std::vector<std::size_t> places;
    Sheet sheet{{fmt::format("From ({})", symbol(outline.model.unit))}};
    for (const Row& row : headline_rows(outline)) {
        if (places.size() == most_columns)
            break;
        places.push_back(find_row(outline.rows, row));
        sheet.header.push_back(row_label(row));
    }
    const WallClock clock = wall_clock_of(outline.model, outline.start);
    if (clock.has_calendar())
        sheet.header.front() = "From";
    for (const Period& period : periods) {
        Cells& cells = sheet.rows.emplace_back(clock.has_calendar() ? Cells{clock.text(period.from)}
                                                                    : Cells{to_units(period.from)});
        const std::int64_t replications = std::ranges::max(period.estimates, {}, &Estimate::replications).replications;
        for (const std::size_t place : places)
            cells.emplace_back(with_remark(estimate_text(outline.rows[place], period.estimates[place], outline.model),
                                           basis_remark(period.estimates[place], replications)));
    }
    return "\nBy period (--out writes every figure)\n" + aligned(sheet, "  ");
}

std::string warmup_plot(const Warmup& warmup, TimeUnit unit) {
    constexpr std::size_t lines = 20;
    constexpr double width = 50;
    const std::vector<double>& series = warmup.in_system;
    const std::size_t span = series.size() / lines;
    if (span == 0)
        return "";
    const double top = std::max(std::ranges::max(series), 1e-9);
    Sheet sheet;
    for (std::size_t first = 0; first + span <= series.size(); first += span) {
        const double mean = std::accumulate(&series[first], &series[first] + span, 0.0) / static_cast<double>(span);
        const double from = warmup.step * static_cast<double>(first);
        const bool is_cut = from + warmup.step / 2 < warmup.time;
        sheet.rows.push_back({fmt::format("{:.6g} {}", from, symbol(unit)), fmt::format("{:.4g}", mean),
                              std::string(std::lround(width * mean / top), is_cut ? '.' : '#')});
    }
    return "\nEntities in the model over time (dotted: warm-up)\n" + aligned(sheet, "  ");
}

Cells model_line(const std::filesystem::path& path, const Summary& summary, const std::vector<std::string>& growing) {
    Cells cells{path.string()};
    for (const char* statistic : model_statistics)
        cells.emplace_back(figure_text(summary, find_row(summary.rows(), {.statistic = statistic})));
    constexpr std::size_t most_remarks = 3;
    std::vector<std::string> remarks;
    for (const auto& [block, remark] : remarks_on(summary, growing))
        if (remarks.size() <= most_remarks)
            remarks.push_back(remarks.size() < most_remarks ? fmt::format("{} ({})", block, remark) : "and more");
    cells.emplace_back(fmt::to_string(fmt::join(remarks, ", ")));
    return cells;
}

Cells failed_model_line(const std::filesystem::path& path, std::string_view error) {
    if (const std::string named = path.string() + ": "; error.starts_with(named))
        error.remove_prefix(named.size());
    Cells cells(model_statistics.size() + 2, "–");
    cells.front() = path.string();
    cells.back() = fmt::format("error: {}", error.substr(0, error.find('\n')));
    return cells;
}

std::string models_table(const std::vector<Cells>& lines) {
    Sheet sheet{{""}, lines};
    for (const char* statistic : model_statistics)
        sheet.header.push_back(statistic_label({.statistic = statistic}));
    return lines.empty() ? "" : std::string("==== All models ====\n").append(aligned(sheet));
}

std::string likeness_table(const std::vector<Likeness>& figures) {
    Sheet sheet{{"", "Log", "Model", "Difference"}};
    for (const auto& [figure, log, model, difference] : figures)
        sheet.rows.push_back({figure, log, model, difference});
    return aligned(sheet);
}

std::string comparison_table(const std::vector<Summary>& summaries, const std::vector<Row>& shown) {
    const Notation unit = summaries.front().outline().model;
    Sheet sheet;
    // Where each design has each row, found in one pass since a large model has thousands of rows to show.
    std::map<Row, std::vector<std::optional<std::size_t>>> places;
    for (const Row& row : shown)
        places[row].resize(summaries.size());
    for (std::size_t design = 0; design < summaries.size(); ++design)
        for (std::size_t n = 0; n < summaries[design].rows().size(); ++n)
            if (const auto found = places.find(summaries[design].rows()[n]); found != places.end())
                found->second[design] = n;
    for (const Row& row : shown) {
        std::vector<Cells> lines{Cells{}, Cells{row_label(row)}};
        bool has_figures = false;
        for (std::size_t design = 0; const std::optional<std::size_t> place : places[row]) {
            const Summary& summary = summaries[design++];
            Cells& cells =
                lines.emplace_back(Cells{"  " + summary.design.name, place ? figure_text(summary, *place) : "–"});
            if (const Change change = place ? summary.change(*place) : Change(); change.difference.replications > 0)
                cells.insert(cells.end(), {difference_text(row, change.difference, unit), change_text(change)});
            has_figures |= place && summary.estimates[*place].replications > 0;
        }
        if (has_figures || shown.size() == 1)
            sheet.rows.insert(sheet.rows.end(), lines.begin(), lines.end());
    }
    return study_heading(summaries.front()) +
           printable(fmt::format("Differences are paired, against \"{}\"\n", summaries.front().design.name)) +
           aligned(sheet);
}

std::string sensitivity_table(const Sensitivity& sensitivity, const Row& row) {
    const Summary& base = sensitivity.base;
    Sheet sheet{{"", "Lower", "", "Higher", "", ""}};
    std::string failures;
    for (const Effect& effect : sensitivity.effects_on(row)) {
        Cells& cells = sheet.rows.emplace_back(Cells{effect.setting});
        for (const auto& [value, change, failure] : {effect.lower, effect.higher}) {
            const std::string difference = difference_text(row, change.difference, base.outline().model);
            cells.insert(cells.end(), {value, value.empty() ? "" : failure.empty() ? difference : "cannot run"});
            if (!failure.empty())
                failures += printable(fmt::format("\n{} at {}: {}", effect.setting, value, failure));
        }
        cells.emplace_back(effect.remark());
    }
    return study_heading(base) +
           printable(fmt::format("\nWhat matters most for {}, which is {}\n", row_label(row),
                                 figure_text(base, find_row(base.rows(), row)))) +
           (sheet.rows.empty() ? "The model has no parameter, time, rate or count to move.\n" : aligned(sheet, "  ")) +
           (failures.empty() ? "" : failures + '\n');
}

std::string search_table(const Goal& goal, const SearchResult& result, const Notation& unit) {
    constexpr std::size_t most_shown = 15;
    Sheet sheet;
    for (const SearchRange& range : goal.ranges)
        sheet.header.push_back(range.name);
    const bool objective_is_setting = std::ranges::count(sheet.header, goal.objective) > 0;
    if (!objective_is_setting)
        sheet.header.push_back(goal.objective);
    for (const Constraint& constraint : result.constraints)
        sheet.header.push_back(constraint.text);
    sheet.header.emplace_back("Replications");
    const auto add = [&](const Contender& contender, const std::string& remark) {
        Cells& cells = sheet.rows.emplace_back();
        for (const Entry& setting : contender.settings)
            cells.emplace_back(setting.value.text);
        if (!objective_is_setting)
            cells.emplace_back(expression_estimate_text(goal.objective, contender.objective, unit));
        for (std::size_t n = 0; n < contender.sides.size(); ++n)
            cells.emplace_back(expression_estimate_text(result.constraints[n].left, contender.sides[n], unit));
        cells.insert(cells.end(), {static_cast<double>(contender.replications), remark});
    };
    const bool confirmed = result.best && !result.partial;
    if (confirmed)
        add(*result.best, "best, on fresh random numbers");
    for (const Contender* contender : closest_contenders(result, most_shown))
        if (!confirmed || contender->settings != result.best->settings)
            add(*contender, contender->remark());
    return printable(search_verdict(result)) +
           fmt::format("\nTried {} with {}.\n\n", counted(std::ssize(result.tried), "design"),
                       counted(result.replications, "replication")) +
           (sheet.rows.empty() ? "" : aligned(sheet));
}

std::function<void(Tick, const std::vector<QueueLength>&)> sample_printer(const Model& model) {
    static constexpr std::size_t narrowest = 6;
    return [names = sampled_blocks(model), unit = model.unit](Tick time, const std::vector<QueueLength>& lengths) {
        const auto line = [&](const std::string& first, const auto& cell) {
            std::string text = fmt::format("{:>12}", first);
            for (std::size_t n = 0; n < names.size(); ++n)
                text += fmt::format("  {:>{}}", cell(n), std::max(text_width(names[n]), narrowest));
            return printable(text) + '\n';
        };
        if (time == 0)
            print("Number waiting, in the first replication\n" +
                  line(fmt::format("Time ({})", symbol(unit)), [&](std::size_t n) { return names[n]; }));
        print(line(csv_number(to_units(time)), [&](std::size_t n) { return lengths[n].now; }));
    };
}

Members study_json(const Summary& summary) {
    const Outline& shape = summary.outline();
    return Members()
        .text("name", shape.model.name)
        .add("unit", json_string(symbol(shape.model.unit)))
        .add("seed", fmt::to_string(shape.model.run.seed))
        .add("warmup", json_number(to_units(shape.warmup)))
        .add("replications", fmt::to_string(summary.replications))
        .add("partial", summary.partial ? "true" : "false");
}

} // namespace takt
