#include "ui/answers/result_charts.hpp"

#include "engine/model/kinds.hpp"
#include "engine/run/preview.hpp"
#include "engine/study/diagnosis.hpp"
#include "engine/study/wording.hpp"
#include "ui/charts/scale.hpp"
#include "ui/report/figures.hpp"
#include "ui/style/text.hpp"
#include "ui/style/theme.hpp"
#include "ui/watching/words.hpp"

#include <numeric>

#include <set>

namespace takt::ui {
namespace {

QString percent_text(double share) {
    return qt(with_digits(100 * share, share > 0.99 ? 3 : share < 0.01 ? 1 : 2)) + " %";
}

/// The edges of about 40 bars, for values of which some are negative. One lies on the pivot.
std::vector<double> edges_around(const Histogram& histogram, double pivot) {
    const double low = histogram.percentile(0.0025);
    const double high = histogram.percentile(0.9975);
    const double width = round_step((high > low ? high - low : std::abs(low) + 1) / 45);
    // A bar holds the values up to and including its right edge.
    const double first = std::ceil((low - pivot) / width) - 1;
    std::vector<double> edges;
    for (int n = 0; edges.size() < 2 || (edges.back() < high && n < 100); ++n)
        edges.push_back(pivot + (first + n) * width);
    return edges;
}

/// The edges of about 40 bars that hold all but the rarest values above 0. One edge lies on the target.
std::vector<double> bar_edges(const Histogram& histogram, std::optional<double> target) {
    const double zeros = histogram.count_up_to(0) / histogram.count();
    double last = histogram.percentile(zeros + (1 - zeros) * 0.995);
    // If a few are far longer than the rest, as overnight, they would squeeze those into one bar.
    if (const double usual = histogram.percentile(zeros + (1 - zeros) * 0.9); last > 8 * usual)
        last = 4 * usual;
    if (target && *target < 2 * last)
        last = std::max(last, *target * 1.1);
    double width = round_step(last / 50);
    if (target && *target > width)
        width = *target / std::round(*target / width);
    std::vector<double> edges;
    for (int n = 0; n <= std::ceil(last / width); ++n)
        edges.push_back(n * width);
    return edges;
}

} // namespace

TitledChart stations_chart(const Summary& summary, std::size_t most) {
    constexpr std::array resource_shares{time_shares.front(), TimeShare{"down_share", "On a break", Role::planned},
                                         time_shares.back()};
    std::vector<Strain> strains = find_strains(summary, Copies::together);
    TitledChart chart{"Where each station's time goes",
                      strains.size() > most ? QString("the busiest %1 of %2").arg(most).arg(strains.size())
                                            : "share of time on duty",
                      {.x = {.min = 0,
                             .max = 100,
                             .format = axis_in("%").format,
                             .step = [](double least) { return least > 25 ? 50 : 25; }},
                       .placeholder = "This model has no facility, machine group or resource.",
                       .presented = true}};
    strains.resize(std::min(most, strains.size()));
    std::map<Row, Estimate> figures = summary.by_row();
    std::set<std::string_view> used;
    QStringList descriptions;
    for (int row = 0; const Strain& station : strains) {
        chart.content.y.categories << qt(station.name);
        double from = 0;
        std::span<const TimeShare> shares = time_shares;
        if (figures.contains({station.name, "", "travel_share"}))
            shares = travel_shares;
        else if (figures.contains({station.name, "", "claims"}))
            shares = resource_shares;
        for (std::size_t n = 0; n < shares.size(); ++n) {
            const auto& [statistic, name, role] = shares[n];
            const Row about{station.name, "", statistic};
            const bool is_rest = n + 1 == shares.size();
            const double share = !is_rest ? figures[about].mean : 1 - from;
            if (!(share > 1e-6))
                continue;
            used.insert(name);
            chart.content.bars.push_back({row, 100 * from, 100 * (from + share), color(role), Qt::SolidPattern,
                                          !is_rest ? QString("%1 %").arg(std::lround(100 * share)) : ""});
            descriptions << qt(station.name) + '\n' + name + ": " +
                                (!is_rest ? qt(estimate_text(about, figures[about], {})) : percent_text(share));
            from += share;
        }
        ++row;
    }
    // All lists end with the rest, which is to come last.
    for (const auto shares : {std::span<const TimeShare>(time_shares).first(time_shares.size() - 1),
                              std::span<const TimeShare>(resource_shares).first(resource_shares.size() - 1),
                              std::span<const TimeShare>(travel_shares)})
        for (const TimeShare& share : shares)
            if (used.erase(share.name) > 0)
                chart.content.keys.push_back({share.name, color(share.color)});
    chart.content.describe_bar = [descriptions](std::size_t bar) { return descriptions[static_cast<qsizetype>(bar)]; };
    return chart;
}

QString level_title(const Model& model, const Row& row) {
    const QString name = qt(row.block);
    const Block* block = model.block(row.block);
    if (model.record(row.block))
        return "Number on the way: " + name;
    if (!block)
        return row.block.empty() ? "Number in the system" : row.statistic == "mean" ? name : name + " in use";
    if (block->kind == BlockKind::stock)
        return (row.statistic == "backlog_mean" ? "Backlog of " : "Level of ") + name +
               (row.type.empty() ? "" : " (" + qt(row.type) + ')');
    return (has_queue(block->kind)                ? "Number waiting at "
            : block->kind == BlockKind::generator ? "Backlog at "
                                                  : "Number in ") +
           name;
}

TitledChart level_chart(const Summary& summary, const Row& row) {
    const Outline& outline = summary.outline();
    const Band& band = summary.levels.at(row);
    PlotSeries line{.color = color(Role::accent)};
    // The edges of a small count jump between whole numbers, so each takes in its neighbours.
    const bool is_jumpy =
        row.statistic != "mean" && band.replications >= 10 && !band.high.empty() && std::ranges::max(band.high) < 40;
    const auto edge = [reach = is_jumpy ? 3 : 0](const std::vector<double>& values, std::ptrdiff_t n) {
        const std::ptrdiff_t side = std::min<std::ptrdiff_t>({reach, n, std::ssize(values) - 1 - n});
        return std::accumulate(values.begin() + n - side, values.begin() + n + side + 1, 0.0) / (2.0 * side + 1);
    };
    for (std::ptrdiff_t n = 0; n < std::ssize(band.mean); ++n) {
        line.points.emplace_back(static_cast<double>(n) * band.step, band.mean[n]);
        line.band.emplace_back(edge(band.low, n), edge(band.high, n));
    }
    const bool is_count = row.statistic != "mean";
    return {level_title(outline.model, row),
            band.replications == 1   ? "one replication"
            : band.replications < 10 ? "mean, and the range of " + qt(counted(band.replications, "replication"))
                                     : "mean, and 8 of 10 replications",
            {.x = clock_axis(0, to_ticks(line.points.empty() ? 0 : line.points.back().x()), clock_of(outline)),
             .y = {.min = is_count ? std::optional(0.0) : std::nullopt},
             .series = {line},
             .marker = outline.warmup > 0 ? std::optional(to_units(outline.warmup)) : std::nullopt,
             .marker_label = "warm-up ends",
             .presented = true}};
}

QString distribution_title(const Row& row) {
    return (row.statistic == "wait_mean" ? "Wait at "
            : row.statistic == "mean"    ? ""
            : row.block.empty()          ? "Flow time"
                                         : "Flow time to ") +
           qt(row.block) + (row.type.empty() ? "" : " (" + qt(row.type) + ')');
}

TitledChart distribution_chart(const Summary& summary, const Row& row) {
    const Model& model = summary.outline().model;
    const Histogram& histogram = summary.distributions.at(row);
    const double all = histogram.count();
    const QString unit = unit_of(as_reported(summary.outline(), row), model.unit).first;
    const bool has_negatives = histogram.percentile(0) < 0;
    const double zeros = has_negatives ? 0 : histogram.count_up_to(0);
    TitledChart chart{distribution_title(row),
                      all > 0 ? "share of all " + count_text(all) : "",
                      {.x = axis_in(unit),
                       .y = axis_in("%"),
                       .placeholder = all > 0 ? "Every one of them was 0." : "None ended within a run.",
                       .presented = true}};
    if (zeros == all)
        return chart;

    const std::optional<double> target = target_of(model, row);
    const std::vector<double> edges =
        has_negatives ? edges_around(histogram, target.value_or(0)) : bar_edges(histogram, target);
    PlotSeries within{.style = PlotSeries::Style::histogram, .color = color(Role::accent)};
    PlotSeries late{.style = PlotSeries::Style::histogram, .color = color(Role::danger)};
    for (std::size_t n = 0; n + 1 < edges.size(); ++n) {
        QList<QPointF>& points = (target && edges[n] >= *target - 1e-6 * (edges[1] - edges[0]) ? late : within).points;
        const double count = histogram.count_up_to(edges[n + 1]) - histogram.count_up_to(edges[n]);
        points.resize(std::max<qsizetype>(points.size() - 1, 0));
        points << QPointF(edges[n], 100 * count / all) << QPointF(edges[n + 1], 0);
    }
    chart.content.series = {within, late};
    chart.content.marker = target;
    if (target)
        chart.content.marker_label = "target " + target_text(summary.outline(), row, *target);

    QStringList left_out;
    if (zeros > 0)
        left_out << percent_text(zeros / all) + (row.statistic == "wait_mean" ? " who did not wait"
                                                 : row.statistic == "mean"    ? " that were 0"
                                                                              : " who took no time");
    if (const double beyond = 1 - histogram.count_up_to(edges.back()) / all; beyond >= 0.001)
        left_out << (row.statistic == "mean" ? "the highest " : "the longest ") + percent_text(beyond) + ", up to " +
                        (qt(with_digits(histogram.largest(), 3)) + ' ' + unit).trimmed();
    if (!left_out.empty())
        chart.content.x.title = "Not drawn: " + left_out.join("; ");
    return chart;
}

std::optional<Row> leading_level(const Summary& summary) {
    const Row whole{.statistic = "wip_mean"};
    if (summary[{.statistic = "finished"}].mean > 0)
        return summary.levels.contains(whole) ? std::optional(whole) : std::nullopt;
    // Where nobody leaves, the number in the system says less than the longest queue.
    const std::optional<Row> waits = leading_distribution(summary);
    const Row row = waits ? Row{waits->block, "", "length_mean"} : whole;
    return summary.levels.contains(row) ? std::optional(row) : std::nullopt;
}

std::optional<Row> leading_distribution(const Summary& summary) {
    std::optional<Row> best;
    std::tuple<bool, bool, bool, double> most;
    for (const auto& [row, histogram] : summary.distributions) {
        if (!row.type.empty() || histogram.count() == 0)
            continue;
        const std::tuple rank(summary.outline().model.record(row.block) != nullptr,
                              target_of(summary.outline().model, row).has_value(), row.block.empty(),
                              histogram.count() * histogram.percentile(0.9));
        if (!best || rank > most)
            std::tie(best, most) = std::pair(row, rank);
    }
    return best;
}

std::optional<Row> charted_row(const Summary& summary, const Row& figure) {
    const auto is_about = [&](std::initializer_list<std::string_view> words) {
        return std::ranges::any_of(words, [&](std::string_view word) { return figure.statistic.contains(word); });
    };
    if (!find_statistic(figure.statistic))
        return std::nullopt;
    if (summary.outline().model.record(figure.block) && !is_about({"length", "remaining"}))
        return Row{figure.block, figure.type, "mean"};
    if (Row row{figure.block, figure.type, is_about({"backlog"}) ? "backlog_mean" : "level_mean"};
        !is_about({"cost"}) && summary.levels.contains(row))
        return row;
    const bool is_duration = is_about({"wait_", "_wait", "flow_time", "within_target"});
    for (const char* statistic : {"wait_mean", "flow_time_mean"})
        if (Row row{figure.block, figure.type, statistic}; is_duration && summary.distributions.contains(row))
            return row;
    const bool is_level = is_about({"length", "remaining", "wip", "in_use", "final", "change"}) ||
                          figure.statistic == "mean" || summary.outline().model.resources.contains(figure.block);
    for (const char* statistic : {"length_mean", "wip_mean", "in_use_mean", "mean"})
        if (Row row{figure.block, "", statistic}; is_level && summary.levels.contains(row))
            return row;
    return std::nullopt;
}

QString target_text(const Outline& outline, const Row& row, double target) {
    const Record* record = outline.model.record(row.block);
    if (record && record->target.ends_with(" week") &&
        parse_number<double>(record->target.substr(0, record->target.size() - 5)))
        return qt(record->target) + (record->target == "1 week" ? "" : "s");
    const bool is_time =
        !record || find_statistic(as_reported(outline, {row.block, "", "mean"}))->quantity == Quantity::time;
    if (!is_time)
        return qt(with_digits(target, 7));
    return (target < 0 ? "-" : "") + round_duration_text(to_ticks(std::abs(target)), outline.model.unit);
}

std::optional<double> target_of(const Model& model, const Row& row) {
    const Block* block = model.block(row.block);
    const Record* record = model.record(row.block);
    const std::string_view text =
        record  ? std::string_view(record->target)
        : block ? field_text(*block, block->kind == BlockKind::sink ? "target_time" : "target_wait")
                : "";
    if (text.empty())
        return std::nullopt;
    const Preview target = preview(model, text, !record, 1);
    return target.form == Preview::Form::constant && target.mean < latest_time ? std::optional(target.mean)
                                                                               : std::nullopt;
}

} // namespace takt::ui
