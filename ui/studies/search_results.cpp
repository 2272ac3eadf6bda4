#include "ui/studies/search_results.hpp"

#include "engine/study/wording.hpp"
#include "ui/studies/parts.hpp"
#include "ui/style/text.hpp"
#include "ui/style/theme.hpp"

#include <QPolygonF>

namespace takt::ui {
namespace {

/// A search starts far from its end, and those first designs would squeeze the ones that matter into a corner.
std::vector<const Contender*> around_the_best(const std::vector<const Contender*>& frontier) {
    constexpr std::ptrdiff_t to_each_side = 6;
    const auto best = std::ranges::find(frontier, true, &Contender::meets_constraints) - frontier.begin();
    return {frontier.begin() + std::max<std::ptrdiff_t>(best - to_each_side, 0),
            frontier.begin() + std::min(best + to_each_side + 1, std::ssize(frontier))};
}

PlotAxis axis_for(const std::string& expression, const QString& symbol) {
    PlotAxis axis = axis_in(symbol);
    axis.title = qt(expression);
    return axis;
}

} // namespace

QString setting_expression(const Model& model, const std::string& setting) {
    const bool is_field = !model.parameters.contains(setting) && !model.resources.contains(setting);
    return qt(row_expression(is_field ? parse_row(setting) : Row{.statistic = setting}));
}

void list_in(ResultTable& table, const Model& model, const Goal& goal, const SearchResult& result) {
    // The figures come first, since many settings would push them out of view. An objective that is just one of the
    // settings has its column among those.
    const bool shows_objective = std::ranges::none_of(goal.ranges, [&](const SearchRange& range) {
        return setting_expression(model, range.name) == qt(goal.objective);
    });
    QStringList header;
    if (shows_objective)
        header << qt(goal.objective);
    for (const Constraint& constraint : result.constraints)
        header << qt(constraint.left);
    for (const SearchRange& range : goal.ranges)
        header << qt(range.name);
    header << "Runs" << "";

    std::vector<ResultTable::Line> lines;
    const auto add = [&](const Contender& contender, const QString& words, Role role) {
        ResultTable::Line& line = lines.emplace_back();
        const auto add_figure = [&](const std::string& expression, const Estimate& estimate) {
            line.emplace_back(qt(expression_estimate_text(expression, estimate, model)), estimate.mean);
        };
        if (shows_objective)
            add_figure(goal.objective, contender.objective);
        for (std::size_t n = 0; n < result.constraints.size(); ++n)
            add_figure(result.constraints[n].left, contender.sides[n]);
        for (const Entry& setting : contender.settings)
            line.emplace_back(qt(setting.value.text), qt(setting.value.text).toDouble());
        line.emplace_back(QString::number(contender.replications), contender.replications);
        line.emplace_back(words, no_figure, color(role));
    };
    if (result.best)
        add(*result.best, result.partial ? "best so far" : "best, confirmed", Role::good);
    for (const Contender& contender : result.tried)
        if (!result.best || contender.settings != result.best->settings)
            add(contender, qt(contender.remark()), Role::muted);
    table.set(header, std::move(lines));
}

PlotContent trade_chart(const Goal& goal, const SearchResult& result, std::size_t constraint, const Notation& unit) {
    const bool has_constraint = constraint < result.constraints.size();
    const std::string across = has_constraint ? result.constraints[constraint].left : goal.ranges.front().name;
    const auto x_unit = unit_of(has_constraint ? row_read_by(across) : Row(), unit);
    const auto y_unit = unit_of(row_read_by(goal.objective), unit);
    const auto place_of = [&](const Contender& each) {
        return QPointF(has_constraint ? x_unit.second * each.sides[constraint].mean
                                      : qt(each.settings.begin()->value.text).toDouble(),
                       y_unit.second * each.objective.mean);
    };
    PlotContent chart{.x = axis_for(across, x_unit.first),
                      .y = axis_for(goal.objective, y_unit.first),
                      .placeholder = "No design has these figures."};

    std::function<bool(QPointF)> is_in_view = [](QPointF) { return true; };
    if (const auto frontier =
            has_constraint ? around_the_best(trade_off(goal, result, constraint)) : std::vector<const Contender*>();
        !frontier.empty()) {
        PlotSeries& line =
            chart.series.emplace_back(PlotSeries{.name = "Best trades", .color = wash(color(Role::accent), 3)});
        for (const Contender* each : frontier)
            line.points << place_of(*each);
        std::ranges::sort(line.points, {}, &QPointF::x);
        if (const QRectF view = QPolygonF(line.points).boundingRect(); !view.isEmpty())
            is_in_view = [view](QPointF point) { return view.contains(point); };
        // The right side is a limit only where it is the same for all.
        const auto right_side = [&, way = result.constraints[constraint].direction](const Contender* each) {
            return x_unit.second * (each->sides[constraint].mean - way * each->slacks[constraint]);
        };
        if (const auto [low, high] = std::ranges::minmax(frontier, {}, right_side);
            result.constraints[constraint].direction != 0 &&
            right_side(high) - right_side(low) <= 1e-6 * std::abs(right_side(high))) {
            chart.marker = right_side(high);
            chart.marker_label = "limit";
        }
    }

    using enum PlotSeries::Style;
    PlotSeries misses{.name = "Misses", .style = points, .color = color(Role::muted)};
    PlotSeries meets{.name = has_constraint ? "Meets" : "Tried", .style = points, .color = color(Role::accent)};
    PlotSeries best{.name = result.partial ? "Best so far" : "Best", .style = points, .color = color(Role::good)};
    for (const Contender& each : result.tried) {
        const QPointF point = place_of(each);
        const bool is_best = result.best && each.settings == result.best->settings;
        if (std::isfinite(point.x() + point.y()) && (is_best || is_in_view(point)))
            (is_best ? best : each.meets_constraints ? meets : misses).points << point;
    }
    for (const PlotSeries& series : {misses, meets, best})
        if (!series.points.empty())
            chart.series.push_back(series);
    return chart;
}

} // namespace takt::ui
