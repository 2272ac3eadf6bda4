#include "ui/answers/headlines.hpp"

#include "engine/model/limits.hpp"
#include "engine/study/diagnosis.hpp"
#include "engine/study/wording.hpp"
#include "ui/answers/result_charts.hpp"
#include "ui/report/figures.hpp"
#include "ui/style/text.hpp"

#include <QPainter>

namespace takt::ui {
namespace {

/// Of the blocks' rows of this statistic, the one whose block has most of another.
std::optional<Row> leading_row(const Summary& summary, std::string_view statistic, const char* by) {
    const std::map<Row, Estimate> figures = summary.by_row();
    std::optional<Row> best;
    double most = 0;
    for (const Row& row : summary.rows()) {
        if (row.statistic != statistic || row.block.empty() || !row.type.empty())
            continue;
        if (const auto other = figures.find({row.block, "", by}); other != figures.end() && other->second.mean > most) {
            most = other->second.mean;
            best = row;
        }
    }
    return best;
}

/// A second figure that puts the first in perspective.
QString detail_of(const Summary& summary, const Row& row) {
    const Model& model = summary.outline().model;
    const auto said = [&](const QString& phrase, const char* statistic) {
        const Row other = as_reported(summary.outline(), {row.block, row.type, statistic});
        const EstimateParts parts = estimate_parts(other, summary[other], model);
        return parts.value.empty() ? QString() : phrase.arg(qt(parts.value + ' ' + parts.unit).trimmed());
    };
    if (row.block.empty() && model.measures.contains(row.statistic))
        return qt(model.measures[row.statistic].text);
    if (row.statistic == "wait_mean")
        return said("95 % within %1", "wait_p95");
    if (row.statistic == "flow_time_mean")
        return said("95 % within %1", "flow_time_p95");
    if (row.statistic == "mean" && model.record(row.block))
        return said("95 % at most %1", "p95");
    if (row.statistic == "throughput")
        return said("%1 in a run", "entered");
    if (row.statistic == "cost")
        return "in a run";
    if (row.statistic == "cost_per_entity")
        return "for each finished entity";
    if (row.statistic == "fill_rate")
        return said("%1 in stock on average", "level_mean");
    if (row.statistic == "entered")
        return "in a run";
    if (row.statistic == "oee")
        return said("availability %1", "availability");
    if (row.statistic.ends_with("_share") && !row.block.empty())
        return "of the time on duty";
    if (row.statistic == "utilization")
        return model.block(row.block) ? said("%1 completed in a run", "completed")
                                      : said("%1 in use on average", "in_use_mean");
    if (const std::optional<double> target = target_of(model, row); target && row.statistic == "within_target")
        return "target: " + target_text(summary.outline(), row, *target);
    const Statistic* known = find_statistic(row);
    return !known                               ? QString()
           : known->quantity == Quantity::level ? "averaged over time"
           : row.statistic.ends_with("_max")    ? "in a run, on average"
                                                : qt(known->help);
}

Headline headline_of(const Answers& answers, const Row& row) {
    const Summary& summary = answers.summary;
    const std::size_t place = find_row(summary.rows(), row);
    Notation unit = summary.outline().model;
    Estimate estimate = summary.estimates[place];
    if (row.statistic == "throughput" && unit.time < TimeUnit::hour) {
        const double per_hour = convert(1, TimeUnit::hour, std::exchange(unit.time, TimeUnit::hour));
        estimate = {estimate.mean * per_hour, estimate.half_width * per_hour};
    }
    const EstimateParts parts = estimate_parts(row, estimate, unit);
    const bool is_rate = parts.unit.starts_with("per");
    const QString interval = parts.half_width.empty() ? "" : "± " + qt(parts.half_width);
    const QString remark = answers.remark(place);
    return {row,
            figure_name(row),
            parts.value.empty() ? "–" : qt(parts.value + (is_rate ? "" : ' ' + parts.unit)).trimmed(),
            is_rate ? (interval + ' ' + qt(parts.unit)).trimmed() : interval,
            remark.isEmpty() ? detail_of(summary, row) : remark,
            !remark.isEmpty()};
}

} // namespace

std::vector<Row> usual_headlines(const Summary& summary) {
    const std::optional<Row> target = leading_row(summary, "within_target", "entered");
    std::vector<std::optional<Row>> wanted;
    // A measure that only repeats the target, or adds up parameters, tells nothing new. Those of GPSS have a page.
    for (const Entry& measure : summary.outline().model.measures)
        if (const Estimate estimate = summary[{.statistic = measure.name}];
            wanted.size() < 2 && !measure.name.contains('$') && estimate.half_width != 0 &&
            (!target || summary[*target].mean != estimate.mean))
            wanted.emplace_back(Row{.statistic = measure.name});
    // What the user has asked to be measured comes before what any model has.
    for (const Record& record : summary.outline().model.records)
        if (wanted.size() < 3)
            wanted.emplace_back(
                as_reported(summary.outline(), {record.name, "", record.target.empty() ? "mean" : "within_target"}));
    const std::vector<Strain> strains = find_strains(summary, Copies::together);
    const std::optional<Row> output = leading_row(summary, "throughput", "entered");
    const std::optional<Row> wait = leading_row(summary, "wait_mean", "length_mean");
    // Where entities are made on demand, how many come out says more than how long each takes.
    const bool is_on_demand = std::ranges::none_of(summary.outline().model.blocks, [](const Block& block) {
        return block.fields.contains("interval") || block.fields.contains("rate") || block.fields.contains("file") ||
               block.fields.contains("count");
    });
    wanted.insert(
        wanted.end(),
        {target, leading_row(summary, "fill_rate", "orders"),
         summary.outline().model.measures.contains("cost") ? std::nullopt : std::optional(Row{.statistic = "cost"}),
         is_on_demand ? output : std::nullopt, Row{.statistic = "flow_time_mean"}, wait,
         is_on_demand ? std::nullopt : output,
         strains.empty() ? std::nullopt : std::optional(Row{strains.front().name, "", "utilization"}),
         summary[{.statistic = "finished"}].mean > 0 ? Row{.statistic = "wip_mean"}
         : wait                                      ? Row{wait->block, "", "length_mean"}
                                                     : Row(),
         leading_row(summary, "length_max", "length_mean")});
    std::vector<Row> rows;
    for (const std::optional<Row>& row : wanted)
        if (row && summary[*row].replications > 0 && std::ssize(rows) < limits::headlines)
            rows.push_back(*row);
    return rows;
}

std::vector<Headline> headlines_of(const Answers& answers, const Shown& shown) {
    std::vector<Row> rows;
    for (const std::string& figure : shown.headlines)
        if (const std::optional<Row> row = row_spelled(answers.summary.outline(), figure))
            rows.push_back(*row);
    for (const Row& row : answers.usual_headlines)
        if (std::ssize(rows) < limits::headlines && std::ranges::count(rows, row) == 0)
            rows.push_back(row);
    std::vector<Headline> headlines;
    headlines.reserve(rows.size());
    for (const Row& row : rows)
        headlines.push_back(headline_of(answers, row));
    return headlines;
}

std::optional<Row> leading_figure(const Summary& summary, const Shown& shown) {
    for (const std::string& figure : shown.headlines)
        if (std::optional<Row> row = row_spelled(summary.outline(), figure))
            return row;
    const std::vector<Row> usual = usual_headlines(summary);
    return usual.empty() ? std::nullopt : std::optional(usual.front());
}

QFont with_plain_signs(QFont font) {
    font.setStyleStrategy(static_cast<QFont::StyleStrategy>(font.styleStrategy() | QFont::PreferNoShaping));
    return font;
}

void paint_headline(QPainter& painter, const QRectF& area, const Headline& headline, Role edge) {
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(color(edge));
    painter.setBrush(color(Role::surface));
    painter.drawRoundedRect(area.adjusted(0.5, 0.5, -0.5, -0.5), 9, 9);
    const QRectF inner = area.adjusted(16, 0, -12, 0);
    const auto write = [&](double left, double baseline, const QString& text, const QFont& style, Role ink) {
        painter.setFont(style);
        painter.setPen(color(ink));
        painter.drawText(QPointF(inner.left() + left, inner.top() + baseline),
                         QFontMetricsF(style).elidedText(text.simplified(), Qt::ElideRight, inner.width() - left));
    };
    QFont large = font(TextStyle::title);
    large.setPixelSize(26);
    const double room = inner.width() - QFontMetricsF(font(TextStyle::body)).horizontalAdvance(headline.interval) - 9;
    while (large.pixelSize() > 14 && QFontMetricsF(large).horizontalAdvance(headline.value) > room)
        large.setPixelSize(large.pixelSize() - 2);
    write(0, 24, headline.label, font(TextStyle::small), Role::muted);
    write(0, 55, headline.value, large, Role::text);
    write(QFontMetricsF(large).horizontalAdvance(headline.value) + 8, 55, headline.interval,
          with_plain_signs(font(TextStyle::body)), Role::muted);
    write(0, 77, headline.detail, font(TextStyle::small), headline.is_doubtful ? Role::danger : Role::muted);
}

} // namespace takt::ui
