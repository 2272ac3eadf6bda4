#include "ui/watching/run_charts.hpp"

#include "engine/model/kinds.hpp"
#include "ui/charts/scale.hpp"
#include "ui/report/figures.hpp"
#include "ui/style/text.hpp"
#include "ui/style/theme.hpp"
#include "ui/watching/words.hpp"

#include <cmath>
#include <set>

namespace takt::ui {

namespace {

PlotAxis count_axis() {
    return {.min = 0, .least_size = 4, .step = [](double least) { return round_step(std::max(least, 1.0)); }};
}

PlotKey key_of(ServerView::State state) {
    using enum ServerView::State;
    const Qt::BrushStyle pattern = state == setup     ? Qt::BDiagPattern
                                   : state == down    ? Qt::DiagCrossPattern
                                   : state == blocked ? Qt::FDiagPattern
                                   : state == halted  ? Qt::Dense6Pattern
                                                      : Qt::SolidPattern;
    return {state_name(state), color(state == idle ? Role::border : state_role(state)), pattern};
}

/// The latest stretch in which a few dozen bars stand in each row; but all of a run that is over, if it is known.
Span gantt_span(const Details& details, const Frame& frame, qsizetype rows) {
    if (frame.over && details.span.from == 0)
        return details.span;
    const double wanted = 40.0 * rows * frame.pace.event_gap;
    const auto width = static_cast<Tick>(std::min<double>(wanted, frame.end));
    // A run that rests in the night shows the evening before it, not an empty chart.
    Tick last_work = details.span.from;
    for (const ServerSpell& spell : details.spells)
        if (spell.state == ServerView::State::working && spell.span.to > spell.span.from)
            last_work = std::max(last_work, spell.span.to);
    const Tick to =
        frame.motion == Frame::Motion::paused && details.now - last_work > width ? last_work + width / 8 : details.now;
    const Tick from = std::max(details.span.from, to - width);
    return {from, from > 0 ? to : width};
}

/// The longest wait; but if one in 50 is far longer than the rest, as overnight, the longest of the rest.
Tick usual_longest(const std::vector<WaitBin>& waits) {
    std::int64_t all = 0;
    for (const WaitBin& bin : waits)
        all += bin.to > 0 ? bin.count : 0;
    std::int64_t longer = 0;
    const auto usual = std::find_if(waits.rbegin(), waits.rend(),
                                    [&](const WaitBin& bin) { return (longer += bin.count) > all / 50; });
    return usual != waits.rend() && usual->to < waits.back().to / 4 ? usual->to : waits.back().to;
}

} // namespace

PlotContent lengths_chart(const Details& details, const Outline& outline) {
    PlotContent chart{.x = clock_axis(details.span.from, details.span.to, outline.model.unit),
                      .y = count_axis(),
                      .marker = to_units(details.now),
                      .placeholder = "This model has no queue. Gantt and Time shares show its servers."};
    const std::vector<Block>& blocks = outline.model.blocks;
    for (const LengthCurve& curve : details.curves) {
        // A queue keeps its colour whichever others are shown.
        const auto place = std::count_if(blocks.begin(), blocks.begin() + curve.block,
                                         [](const Block& block) { return has_queue(block.kind); });
        PlotSeries series{.name = block_name(curve.block, outline),
                          .style = PlotSeries::Style::steps,
                          .color = series_color(static_cast<int>(place)),
                          .value = QString::number(curve.steps.back().length)};
        for (const auto [time, length] : curve.steps)
            series.points.emplace_back(to_units(time), length);
        chart.series.push_back(std::move(series));
    }
    return chart;
}

PlotContent gantt_chart(const Details& details, const Frame& frame, const Outline& outline) {
    PlotContent chart{.marker = to_units(details.now), .placeholder = "This model has no facility or machine group."};
    std::vector<int> servers;
    servers.reserve(frame.snapshot.blocks.size());
    for (const BlockView& block : frame.snapshot.blocks)
        servers.push_back(static_cast<int>(block.servers.size()));
    for (const ServerSpell& spell : details.spells)
        servers[spell.block] = std::max(servers[spell.block], spell.server + 1);
    std::vector<int> first_row;
    for (int block = 0; block < std::ssize(servers); ++block) {
        first_row.push_back(static_cast<int>(chart.y.categories.size()));
        for (int server = 0; server < servers[block]; ++server)
            chart.y.categories << server_name(block, server, servers[block] == 1, outline);
    }
    const TimeUnit unit = outline.model.unit;
    const Span shown = gantt_span(details, frame, chart.y.categories.size());
    chart.x = clock_axis(shown.from, shown.to, unit);
    chart.reach = {to_units(details.span.from), to_units(details.span.to)};

    // Without types to tell apart, colours tell the entities apart.
    constexpr std::size_t most_keys = 6;
    const bool by_type = outline.type_names.size() > 2;
    for (std::size_t type = 1;
         by_type && type < outline.type_names.size() && outline.type_names.size() <= most_keys + 1; ++type)
        chart.keys.push_back({qt(outline.type_names[type]), series_color(static_cast<int>(type))});
    std::set<ServerView::State> other_states;
    for (const ServerSpell& spell : details.spells) {
        PlotBar bar{first_row[spell.block] + spell.server, to_units(spell.span.from), to_units(spell.span.to)};
        if (spell.state == ServerView::State::working) {
            bar.color =
                by_type ? series_color(spell.token.type) : series_color(static_cast<int>((spell.token.id - 1) % 9));
            bar.label = entity_label(spell.token, outline);
        } else {
            const PlotKey key = key_of(spell.state);
            bar.color = key.color;
            bar.pattern = key.pattern;
            other_states.insert(spell.state);
        }
        // The followed entity's way through the servers stands out.
        if (details.interest.entity != 0 && spell.token.id != details.interest.entity)
            bar.color = wash(bar.color);
        chart.bars.push_back(bar);
    }
    std::ranges::transform(other_states, std::back_inserter(chart.keys), key_of);
    chart.describe_bar = [&details, &outline, unit](std::size_t bar) {
        const ServerSpell& spell = details.spells[bar];
        return QString("%1\n%2 for %3\n%4 to %5")
            .arg(entity_name(spell.token, outline), state_name(spell.state),
                 duration_text(spell.span.to - spell.span.from, unit), clock_text(spell.span.from, unit),
                 clock_text(spell.span.to, unit))
            .trimmed();
    };
    return chart;
}

PlotContent waits_chart(const Details& details, const Outline& outline) {
    if (details.waits_block < 0)
        return {.placeholder = "This model has no queue."};
    const QString queue = block_name(details.waits_block, outline);
    if (details.waits.empty())
        return {.placeholder = "No wait in " + queue + " has ended yet. Select another queue to see its waits."};

    const double longest = to_units(usual_longest(details.waits));
    const double width = longest > 0 ? round_step(longest / 40) : 1;
    std::vector<double> counts(std::max(1.0, std::ceil(longest / width)));
    std::int64_t zeros = 0;
    std::int64_t others = 0;
    std::int64_t outliers = 0;
    for (const WaitBin& bin : details.waits) {
        const auto bar = static_cast<std::size_t>(to_units(bin.from + (bin.to - bin.from) / 2) / width);
        const bool is_outlier = bar >= counts.size() && to_units(bin.to) > longest;
        (bin.to == 0 ? zeros : is_outlier ? outliers : others) += bin.count;
        if (bin.to > 0 && !is_outlier)
            counts[std::min(bar, counts.size() - 1)] += bin.count;
    }
    PlotSeries waited{.name = "Waited",
                      .style = PlotSeries::Style::histogram,
                      .color = series_color(0),
                      .value = QString::number(others)};
    for (std::size_t n = 0; n <= counts.size(); ++n)
        waited.points.emplace_back(n * width, n < counts.size() ? counts[n] : 0);
    const PlotSeries went_on{.name = "Did not wait",
                             .style = PlotSeries::Style::histogram,
                             .points = {QPointF(-width, zeros), QPointF(0, 0)},
                             .color = color(Role::good),
                             .value = QString::number(zeros)};

    const TimeUnit unit = outline.model.unit;
    PlotContent chart{
        .x = {.format = [unit](double wait) { return wait < 0 ? QString() : duration_text(to_ticks(wait), unit); }},
        .y = count_axis(),
        .series = {went_on, waited}};
    if (const double end = counts.size() * width; outliers > 0)
        chart.series.push_back({.name = "Over " + duration_text(to_ticks(end), unit),
                                .style = PlotSeries::Style::histogram,
                                .points = {QPointF(end, outliers), QPointF(end + width, 0)},
                                .color = color(Role::warning),
                                .value = QString::number(outliers)});
    chart.y.title = "Waits in " + queue + " · select another queue to see its waits";
    return chart;
}

PlotContent shares_chart(const Details& details, const Outline& outline) {
    std::map<std::pair<std::string_view, std::string_view>, double> figures;
    for (std::size_t n = 0; n < outline.rows.size(); ++n)
        figures[{outline.rows[n].block, outline.rows[n].statistic}] = details.figures[n];

    const auto percent = [](double share) { return QString("%1 %").arg(share * 100, 0, 'g', 3); };
    PlotContent chart{.x = {.min = 0, .max = 1, .format = percent},
                      .placeholder = "This model has no facility or machine group."};
    QStringList descriptions;
    for (const Block& block : outline.model.blocks) {
        if (!has_servers(block.kind))
            continue;
        double from = 0;
        for (const auto& [statistic, state] : time_shares) {
            const double share = figures[{block.name, statistic}];
            if (!(share > 0))
                continue;
            const PlotKey key = key_of(state);
            chart.bars.push_back({static_cast<int>(chart.y.categories.size()), from, from + share, key.color,
                                  key.pattern, QString("%1 %").arg(std::lround(share * 100))});
            descriptions << qt(block.name) + '\n' + key.name + ": " + percent(share) + " of the time on duty";
            from += share;
        }
        chart.y.categories << qt(block.name);
    }
    for (const auto& [statistic, state] : time_shares)
        chart.keys.push_back(key_of(state));
    chart.describe_bar = [descriptions](std::size_t bar) { return descriptions[static_cast<qsizetype>(bar)]; };
    return chart;
}

} // namespace takt::ui
