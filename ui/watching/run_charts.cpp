#include "ui/watching/run_charts.hpp"

#include "engine/model/kinds.hpp"
#include "engine/study/wording.hpp"
#include "ui/charts/scale.hpp"
#include "ui/playback/length_curves.hpp"
#include "ui/report/figures.hpp"
#include "ui/style/text.hpp"
#include "ui/style/theme.hpp"
#include "ui/watching/words.hpp"

#include <cmath>
#include <map>
#include <ranges>
#include <set>

namespace takt::ui {

namespace {

/// Whole numbers stand on an axis from 0 that is labelled with whole numbers.
PlotAxis level_axis(const std::vector<LengthCurve>& curves) {
    for (const LengthCurve& curve : curves)
        for (const auto [time, value] : curve.steps)
            if (value < 0 || value != std::floor(value))
                return {};
    return {.min = 0, .least_size = 4, .step = [](double least) { return round_step(std::max(least, 1.0)); }};
}

PlotKey key_of(ServerView::State state) {
    using enum ServerView::State;
    const Qt::BrushStyle pattern = state == setup     ? Qt::BDiagPattern
                                   : state == down    ? Qt::DiagCrossPattern
                                   : state == blocked ? Qt::FDiagPattern
                                   : state == planned ? Qt::CrossPattern
                                   : state == halted  ? Qt::Dense6Pattern
                                                      : Qt::SolidPattern;
    return {state_name(state), color(state_role(state)), pattern};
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
    for (const auto& [unit, span] : details.unit_spells)
        if (unit.state == UnitView::State::in_use)
            last_work = std::max(last_work, span.to);
    const Tick to =
        frame.motion == Frame::Motion::paused && details.now - last_work > width ? last_work + width / 8 : details.now;
    const Tick from = std::max(details.span.from, to - width);
    return {from, from > 0 ? to : width};
}

QColor color_of(const Token& token, const Outline& outline) {
    // Without types to tell apart, colours tell the entities apart.
    return series_color(outline.type_names.size() > 2 ? token.type : static_cast<int>((token.id - 1) % 9));
}

QString unit_name(const UnitView& unit, const Details& details, const Outline& outline) {
    const bool is_alone = std::ranges::count(details.units, unit.resource, &UnitView::resource) == 1;
    return qt(outline.model.resources.entries[unit.resource].name) +
           (is_alone ? "" : QString(" %1").arg(unit.number + 1));
}

/// Those that have a bar, in its order. The others are shaded.
auto barred_unit_spells(const Details& details) {
    return details.unit_spells |
           std::views::filter([](const UnitSpell& spell) { return spell.unit.state != UnitView::State::off_duty; });
}

/// Null for the bar of a server.
const UnitSpell* unit_spell_of(const Details& details, std::size_t bar) {
    if (bar < details.spells.size())
        return nullptr;
    auto spells = barred_unit_spells(details);
    return &*std::ranges::next(spells.begin(), static_cast<std::ptrdiff_t>(bar - details.spells.size()));
}

/// A row for each unit of a resource, below those of the servers.
void add_unit_rows(PlotContent& chart, const Details& details, const Outline& outline) {
    using enum UnitView::State;
    std::map<std::pair<int, int>, int> rows;
    for (const UnitView& unit : details.units) {
        rows[{unit.resource, unit.number}] = static_cast<int>(chart.y.categories.size());
        chart.y.categories << unit_name(unit, details, outline);
    }
    const PlotKey at_rest{"On a break", color(Role::planned), Qt::CrossPattern};
    const PlotKey at_repair{"Repairing", color(Role::danger), Qt::BDiagPattern};
    for (const auto& [unit, span] : details.unit_spells) {
        PlotBar bar{rows[{unit.resource, unit.number}], to_units(span.from), to_units(span.to), color(Role::border)};
        if (unit.state == off_duty) {
            chart.shades.push_back(bar);
            continue;
        }
        if (unit.state == in_use) {
            bar.color = color_of(unit.token, outline);
            bar.label = entity_label(unit.token, outline);
        } else {
            const PlotKey& key = unit.state == resting ? at_rest : at_repair;
            bar.color = key.color;
            bar.pattern = key.pattern;
            if (!std::ranges::contains(chart.keys, key.name, &PlotKey::name))
                chart.keys.push_back(key);
        }
        if (details.interest.entity != 0 && unit.token.id != details.interest.entity)
            bar.color = wash(bar.color);
        chart.bars.push_back(bar);
    }
}

QString doing_of(const UnitView& unit, const Outline& outline) {
    return unit.state == UnitView::State::resting     ? "On a break"
           : unit.state == UnitView::State::repairing ? "Repairing " + block_name(unit.block, outline)
                                                      : "At " + block_name(unit.block, outline);
}

} // namespace

Token token_of_bar(const Details& details, std::size_t bar) {
    const UnitSpell* spell = unit_spell_of(details, bar);
    return spell ? spell->unit.token : details.spells[bar].token;
}

PlotContent lengths_chart(const Details& details, const Outline& outline) {
    PlotContent chart{.x = clock_axis(details.span.from, details.span.to, clock_of(outline)),
                      .y = level_axis(details.curves),
                      .marker = to_units(details.now),
                      .placeholder = "This model has no queue. Add to the chart whatever else has a level."};
    const std::vector<Block>& blocks = outline.model.blocks;
    for (const LengthCurve& curve : details.curves) {
        // A queue keeps its colour whichever others are selected.
        const auto place = !details.curves.front().name.empty()
                               ? std::ssize(chart.series)
                               : std::count_if(blocks.begin(), blocks.begin() + curve.block,
                                               [](const Block& block) { return has_length_curve(block.kind); });
        PlotSeries series{.name = curve.block < 0 ? level_name(curve.name) : block_name(curve.block, outline),
                          .style = PlotSeries::Style::steps,
                          .color = series_color(static_cast<int>(place)),
                          .value = qt(with_digits(curve.steps.back().length, 4))};
        for (const auto [time, length] : curve.steps)
            series.points.emplace_back(to_units(time), length);
        chart.series.push_back(std::move(series));
    }
    return chart;
}

PlotContent gantt_chart(const Details& details, const Frame& frame, const Outline& outline) {
    PlotContent chart{.marker = to_units(details.now),
                      .placeholder = "This model has no facility, machine group or resource."};
    std::vector<int> servers;
    servers.reserve(frame.snapshot.blocks.size());
    for (const BlockView& block : frame.snapshot.blocks)
        servers.push_back(static_cast<int>(block.servers.size()));
    for (const ServerSpell& spell : details.spells)
        servers[spell.block] = std::max(servers[spell.block], spell.server + 1);
    for (const OffShift& off : details.off_shift)
        servers[off.block] = std::max(servers[off.block], off.server + 1);
    std::vector<int> first_row;
    for (int block = 0; block < std::ssize(servers); ++block) {
        first_row.push_back(static_cast<int>(chart.y.categories.size()));
        for (int server = 0; server < servers[block]; ++server)
            chart.y.categories << server_name(block, server, servers[block] == 1, outline);
    }
    const WallClock clock = clock_of(outline);
    const Span shown = gantt_span(details, frame, chart.y.categories.size() + std::ssize(details.units));
    chart.x = clock_axis(shown.from, shown.to, clock);
    chart.reach = {to_units(details.span.from), to_units(details.span.to)};

    constexpr std::size_t most_keys = 6;
    const bool by_type = outline.type_names.size() > 2;
    for (std::size_t type = 1;
         by_type && type < outline.type_names.size() && outline.type_names.size() <= most_keys + 1; ++type)
        chart.keys.push_back({qt(outline.type_names[type]), series_color(static_cast<int>(type))});
    std::set<ServerView::State> other_states;
    // Loading and unloading are the pale ends of the entity's bar.
    constexpr float handling_coats = 3.5;
    bool has_handling = false;
    for (const ServerSpell& spell : details.spells) {
        PlotBar bar{first_row[spell.block] + spell.server, to_units(spell.span.from), to_units(spell.span.to)};
        const QColor own = color_of(spell.token, outline);
        if (spell.state == ServerView::State::loading || spell.state == ServerView::State::unloading) {
            bar.color = wash(own, handling_coats);
            has_handling = true;
        } else if (spell.state == ServerView::State::working) {
            bar.color = own;
            bar.label = entity_label(spell.token, outline) +
                        (spell.token.members > 1 ? QString(" (%1)").arg(spell.token.members) : "");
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
    if (has_handling)
        chart.keys.push_back({"Pale: loading, unloading", wash(series_color(0), handling_coats)});
    std::ranges::transform(other_states, std::back_inserter(chart.keys), key_of);
    for (const auto& [block, server, span] : details.off_shift)
        chart.shades.push_back(
            {first_row[block] + server, to_units(span.from), to_units(span.to), color(Role::border)});
    add_unit_rows(chart, details, outline);
    if (!chart.shades.empty())
        chart.keys.push_back({state_name(ServerView::State::off_duty), color(Role::border)});
    chart.describe_bar = [&details, &outline, clock](std::size_t bar) {
        const UnitSpell* of_unit = unit_spell_of(details, bar);
        const Span span = of_unit ? of_unit->span : details.spells[bar].span;
        return QString("%1\n%2 for %3\n%4 to %5")
            .arg(entity_name(token_of_bar(details, bar), outline),
                 of_unit ? doing_of(of_unit->unit, outline) : state_name(details.spells[bar].state),
                 duration_text(span.to - span.from, clock.unit), clock_text(span.from, clock),
                 clock_text(span.to, clock))
            .trimmed();
    };
    return chart;
}

} // namespace takt::ui
