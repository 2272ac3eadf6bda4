#include "ui/publishing/report.hpp"

#include "engine/data/cells.hpp"
#include "engine/io/overwriting.hpp"
#include "engine/model/kinds.hpp"
#include "engine/study/oee.hpp"
#include "engine/study/settings.hpp"
#include "engine/study/wording.hpp"
#include "ui/answers/cost_chart.hpp"
#include "ui/answers/oee_chart.hpp"
#include "ui/answers/result_charts.hpp"
#include "ui/floor/scene.hpp"
#include "ui/publishing/inputs.hpp"
#include "ui/publishing/pictures.hpp"
#include "ui/report/figures.hpp"
#include "ui/studies/tornado.hpp"
#include "ui/style/text.hpp"

#include <QDate>
#include <QFileInfo>

namespace takt::ui {
namespace {

using paper::Grid;
using paper::Heading;
using paper::Paragraph;
using Tone = Paragraph::Tone;

/// What a report says of one study: a sentence among its findings, and a section.
struct StudyReport {
    QString finding;
    std::vector<paper::Part> parts;
};

StudyReport report_on(const QString& failure, const Study& study, const Row& /*figure*/, const Notation& /*unit*/) {
    return {QString("“%1” could not be worked out.").arg(qt(study.name)), {Paragraph{failure}}};
}

StudyReport report_on(const Sensitivity& sensitivity, const Study& /*study*/, const Row& figure,
                      const Notation& /*unit*/) {
    constexpr std::size_t most_bars = 12;
    TitledChart tornado = tornado_chart(sensitivity, figure, most_bars);
    tornado.title = figure_name(figure);
    return {sensitivity_text(sensitivity, figure),
            {picture_of(tornado),
             Paragraph{"Each input was moved alone by 10 %, or a whole number by one. The strongest are shown. "
                       "The line is the model as it is, and whiskers are 95 % intervals.",
                       Tone::aside}}};
}

StudyReport report_on(const Comparison& comparison, const Study& /*study*/, const Row& figure,
                      const Notation& /*unit*/) {
    return {comparison_text(comparison, figure),
            {picture_of(chart_of(comparison, figure)), Grid{listing_of(comparison, figure)},
             Paragraph{qt(counted(comparison.summaries.front().replications, "replication")) +
                           " each, on the same random numbers. Differences are against the first.",
                       Tone::aside}}};
}

StudyReport report_on(const SearchResult& result, const Study& study, const Row& /*figure*/, const Notation& unit) {
    constexpr std::size_t most_listed = 6;
    Listing listing{{"Design", qt(study.objective)}};
    for (const Constraint& constraint : result.constraints)
        listing.header << qt(constraint.left);
    listing.header << "";
    for (const Contender* each : closest_contenders(result, most_listed)) {
        ResultTable::Line& line = listing.lines.emplace_back(ResultTable::Line{
            qt(settings_text(each->settings)), qt(expression_estimate_text(study.objective, each->objective, unit))});
        for (std::size_t n = 0; n < result.constraints.size(); ++n)
            line.emplace_back(n < each->sides.size()
                                  ? qt(expression_estimate_text(result.constraints[n].left, each->sides[n], unit))
                                  : "");
        line.emplace_back(qt(each->remark()), no_figure, color(Role::muted));
    }
    const QString question =
        QString("Which of %1 give the %2 %3%4?")
            .arg(qt(settings_text(study.vary)), study.maximize ? "greatest" : "least", qt(study.objective),
                 study.constraints.empty() ? "" : ", with " + qt(study.constraints));
    return {qt(search_verdict(result)), {Paragraph{question, Tone::aside}, Grid{listing}}};
}

/// A line for each block, resource or variable that has any of these statistics, and a column for each that any has.
Grid figures_grid(const Answers& answers, const QString& subject, const std::vector<std::string>& statistics,
                  bool by_type = false) {
    const Summary& summary = answers.summary;
    std::map<Row, std::size_t> places;
    for (const Row& row : summary.rows())
        places.emplace(row, places.size());
    // A key such as `mean` is called what it is in the first of the rows listed.
    const auto leading = std::ranges::find(summary.rows(), statistics.front(), &Row::statistic);
    const auto meaning_of = [&](const std::string& statistic) {
        return as_reported(summary.outline(), {leading->block, "", statistic}).meaning;
    };
    std::vector<std::string> used;
    std::ranges::copy_if(statistics, std::back_inserter(used), [&](const std::string& statistic) {
        return std::ranges::any_of(summary.rows(), [&](const Row& row) {
            return row.statistic == statistic && !row.block.empty() &&
                   places.contains({row.block, "", statistics.front()});
        });
    });
    Listing listing{{subject}};
    for (const std::string& statistic : used)
        listing.header << qt(statistic_label({.statistic = statistic, .meaning = meaning_of(statistic)}));
    for (const Row& first : summary.rows()) {
        if (first.statistic != statistics.front() || first.block.empty() || (!by_type && !first.type.empty()) ||
            summary.estimates[places[first]].replications == 0)
            continue;
        ResultTable::Line& line = listing.lines.emplace_back();
        line.emplace_back(first.type.empty() ? qt(first.block) : qt(first.block + " (" + first.type + ')'));
        for (const std::string& statistic : used) {
            const auto found = places.find({first.block, first.type, statistic});
            const QString remark = found == places.end() ? "" : answers.remark(found->second);
            // One verdict on a growing queue is enough.
            const bool is_remarked = !remark.isEmpty() && (line.size() == 1 || !answers.is_growing(first.block));
            line.emplace_back(found == places.end() ? ""
                                                    : qt(estimate_text(found->first, summary.estimates[found->second],
                                                                       summary.outline().model)) +
                                                          (is_remarked ? '\n' + remark : ""));
        }
    }
    return {listing};
}

void add_figures(std::vector<paper::Part>& parts, const Answers& answers) {
    const Summary& summary = answers.summary;
    const Model& model = summary.outline().model;
    Listing whole{{"The whole model", "", ""}};
    for (std::size_t n = 0; const Row& row : summary.rows()) {
        const bool is_main = !find_statistic(row.statistic) || row.statistic == "flow_time_mean" ||
                             row.statistic == "wip_mean" || row.statistic == "finished" ||
                             row.statistic.starts_with("cost");
        if (row.block.empty() && is_main && summary.estimates[n].replications > 0)
            whole.lines.push_back(
                {figure_name(row), qt(estimate_text(row, summary.estimates[n], model)), answers.remark(n)});
        ++n;
    }
    parts.emplace_back(Heading{"The main figures"});
    for (const Grid& grid :
         {Grid{whole, {0.36, 0.24, 0.4}},
          figures_grid(answers, "Queue, seize or resource",
                       {"wait_mean", "wait_p95", "length_mean", "within_target", "timed_out"}),
          figures_grid(answers, "Station or resource",
                       {"utilization", "handling_share", "setup_share", "planned_share", "down_share", "blocked_share",
                        "completed"}),
          figures_grid(answers, "Exit", {"flow_time_mean", "flow_time_p95", "throughput", "within_target"}, true),
          figures_grid(answers, "Record", {"count", "mean", "p95", "within_target", "missed"}, true),
          figures_grid(answers, "Stock", {"fill_rate", "level_mean", "level_min", "backlog_mean", "orders"}, true),
          figures_grid(answers, "Variable", {"final", "mean"})})
        if (!grid.listing.lines.empty())
            parts.emplace_back(grid);
}

void add_charts(std::vector<paper::Part>& parts, const Summary& summary) {
    constexpr std::size_t most_stations = 16;
    std::vector<TitledChart> charts{stations_chart(summary, most_stations), cost_chart(summary, most_stations)};
    const std::vector<std::string> stations = stations_of(summary);
    const auto has_losses = [&](const std::string& station) { return has_machine_losses(summary, station); };
    if (const auto busiest = std::ranges::find_if(stations, has_losses); busiest != stations.end())
        charts.push_back(oee_chart(summary, *busiest));
    if (const std::optional<Row> row = leading_level(summary))
        charts.push_back(level_chart(summary, *row));
    if (const std::optional<Row> row = leading_distribution(summary))
        charts.push_back(distribution_chart(summary, *row));
    parts.emplace_back(Heading{"How it runs"});
    for (const TitledChart& chart : charts)
        if (!chart.content.series.empty() || !chart.content.bars.empty())
            parts.emplace_back(picture_of(chart));
}

Grid provenance(const Model& model, const Summary& summary, const QString& source) {
    Listing listing{{"Setting", "Value"}};
    const auto add = [&](const QString& name, const QString& value) { listing.lines.push_back({name, value}); };
    add("Program", "Takt " TAKT_VERSION);
    add("Model", source.isEmpty() ? "not saved as it stands here" : source);
    add("Runs", runs_text(summary.outline(), summary.replications));
    if (const WallClock clock = clock_of(summary.outline()); clock.has_calendar())
        add("Time 0", qt(weekday_names[clock.first_weekday()]) +
                          (clock.start ? ' ' + qt(date_text(*clock.start)) : "") + " 00:00");
    add("Seed", QString::number(model.run.seed));
    add("Times without a unit", qt(symbol(model.unit)));
    return {listing, {0.2, 0.8}};
}

paper::Paper compose(const Findings& findings, const QString& source) {
    const Model& model = findings.model;
    const Answers& answers = *findings.answers;
    const Summary& summary = answers.summary;
    const std::vector<Headline> headlines = headlines_of(answers, model.shown);
    paper::Paper paper{!model.name.empty() ? qt(model.name)
                       : source.isEmpty()  ? "Simulation report"
                                           : QFileInfo(source).completeBaseName(),
                       "A simulation study · " +
                           QLocale(QLocale::English).toString(QDate::currentDate(), "d MMMM yyyy") + " · " +
                           runs_text(summary.outline(), summary.replications)};
    std::vector<paper::Part>& parts = paper.parts;
    const auto append = [&](const std::vector<paper::Part>& more) {
        parts.insert(parts.end(), more.begin(), more.end());
    };

    if (!model.notes.empty())
        append({Heading{"The question"}, Paragraph{qt(model.notes)}});
    append({Heading{"Findings"}, Paragraph{answers.findings, Tone::lead}, headlines});
    std::vector<paper::Part> sections;
    for (const auto& [study, outcome] : findings.studies) {
        const Row figure = row_spelled(summary.outline(), study.show)
                               .value_or(headlines.empty() ? Row{.statistic = "wip_mean"} : headlines.front().row);
        const StudyReport report = std::visit(
            [&, &study = study](const auto& each) { return report_on(each, study, figure, model); }, outcome);
        parts.emplace_back(Paragraph{report.finding});
        sections.emplace_back(Heading{qt(study.name)});
        if (study.kind == Study::Kind::search)
            sections.emplace_back(Paragraph{report.finding});
        sections.insert(sections.end(), report.parts.begin(), report.parts.end());
    }
    parts.emplace_back(Paragraph{
        summary.replications > 1
            ? "The figures come from many runs with different random numbers. The number after ± gives the 95 % "
              "interval: how far a figure may lie from what endless runs of this model would give."
            : "The figures come from a single run. With other random numbers they may be quite different.",
        Tone::aside});
    append({Heading{"The model"}, diagram_picture(summary.outline().written(), answers.annotations)});
    if (is_drawn(findings.model.floor))
        append({Heading{"The floor"}, floor_picture(findings.model, answers.annotations, findings.traffic)});
    add_charts(parts, summary);
    append(sections);
    add_figures(parts, answers);
    append({Heading{"The inputs"}, Paragraph{"Of a random value, “mostly” means about 8 draws in 10.", Tone::aside}});
    append(inputs_in_words(model));
    append({Heading{"To reproduce this"}, provenance(model, summary, source)});
    return paper;
}

bool is_pdf(const QString& path) {
    return path.endsWith(".pdf", Qt::CaseInsensitive);
}

} // namespace

void check_report_path(const QString& path, const Model& model) {
    if (!is_pdf(path) && !path.endsWith(".html", Qt::CaseInsensitive) && !path.endsWith(".htm", Qt::CaseInsensitive))
        throw InputError(path.toStdString() + ": a report's name must end in .pdf or .html.");
    protect_data_files(path.toStdString(), model);
}

void write_report(const Findings& findings, const QString& source, const QString& path) {
    check_report_path(path, findings.model);
    const Theme::OnPaper light;
    const paper::Paper paper = compose(findings, source);
    write_file(path.toStdString(), (is_pdf(path) ? pdf_of(paper) : html_of(paper)).toStdString());
}

} // namespace takt::ui
