#include "ui/studies/tornado.hpp"

#include "engine/study/wording.hpp"
#include "ui/report/figures.hpp"
#include "ui/style/text.hpp"
#include "ui/style/theme.hpp"

namespace takt::ui {
namespace {

bool has_moved(const Effect::Side& side) {
    return std::isfinite(side.change.difference.mean);
}

double size_of(const Effect::Side& side) {
    return has_moved(side) ? std::abs(side.change.difference.mean) : 0;
}

/// A whole number moves by one, which its name then says: "Saws: 2 or 4".
QString effect_name(const Effect& effect) {
    QStringList values;
    for (const Effect::Side* side : {&effect.lower, &effect.higher})
        if (!side->value.empty() && parse_number<double>(side->value) && has_moved(*side))
            values << qt(side->value);
    return qt(effect.label) + (values.empty() ? "" : ": " + values.join(" or "));
}

QString side_text(const Effect::Side& side, const Row& row, const Notation& unit) {
    if (!has_moved(side))
        return side.failure.empty() ? "–" : "cannot run";
    return qt(difference_text(row, side.change.difference, unit)) +
           (side.change.counts_unfinished ? ", with those inside" : "");
}

} // namespace

TitledChart tornado_chart(const Sensitivity& sensitivity, const Row& row, std::size_t most) {
    const Notation unit = sensitivity.base.outline().model;
    const auto [symbol, scale] = unit_of(row, unit);
    const double base = scale * sensitivity.base[row].mean;
    PlotContent chart{.x = axis_in(symbol),
                      .marker = base,
                      .placeholder = "No setting changes this figure.",
                      .keys = {{"lower", wash(color(Role::accent), 3)}, {"higher", color(Role::accent)}},
                      .presented = true};
    QStringList descriptions;
    for (const Effect& effect : sensitivity.effects_on(row)) {
        if (std::max(size_of(effect.lower), size_of(effect.higher)) == 0 || !std::isfinite(base) ||
            std::cmp_greater_equal(chart.y.categories.size(), most))
            continue;
        std::array sides{&effect.lower, &effect.higher};
        // If both go the same way, the shorter is drawn over the longer.
        std::ranges::stable_sort(sides, std::greater(), [](const Effect::Side* side) { return size_of(*side); });
        for (const Effect::Side* side : sides) {
            if (!has_moved(*side))
                continue;
            const Estimate& change = side->change.difference;
            chart.bars.push_back({static_cast<int>(chart.y.categories.size()),
                                  base,
                                  base + scale * change.mean,
                                  chart.keys[side == &effect.higher ? 1 : 0].color,
                                  Qt::SolidPattern,
                                  {},
                                  change.half_width > 0 ? scale * change.half_width : 0});
            descriptions << qt(effect.label) + ": " + qt(side->value) + '\n' + side_text(*side, row, unit);
        }
        chart.y.categories << effect_name(effect);
        chart.row_notes << qt(effect.remark());
    }
    chart.describe_bar = [descriptions](std::size_t bar) { return descriptions[static_cast<qsizetype>(bar)]; };
    return {"What matters · " + figure_name(row), "each ± 10 %, or ± 1", chart};
}

Listing listing_of(const Sensitivity& sensitivity, const Row& row) {
    Listing listing{{"Setting", "If lower", "If higher"}};
    for (const Effect& effect : sensitivity.effects_on(row)) {
        ResultTable::Line& line = listing.lines.emplace_back(ResultTable::Line{effect_name(effect)});
        for (const Effect::Side* side : {&effect.lower, &effect.higher})
            line.emplace_back(side_text(*side, row, sensitivity.base.outline().model), side->change.difference.mean,
                              color(side->change.is_clear() ? Role::text : Role::muted));
    }
    return listing;
}

QString sensitivity_text(const Sensitivity& sensitivity, const Row& row) {
    const std::vector<Effect> effects = sensitivity.effects_on(row);
    const auto strongest = std::ranges::find_if(effects, &Effect::is_clear);
    if (strongest == effects.end())
        return figure_name(row) + ": no single setting changes it clearly.";
    const Effect::Side& side =
        size_of(strongest->lower) > size_of(strongest->higher) ? strongest->lower : strongest->higher;
    return QString("%1: “%2” matters most. With %3, the figure is %4.")
        .arg(figure_name(row), qt(strongest->label), qt(side.value),
             gap_text(row, side.change.difference, sensitivity.base.outline().model));
}

} // namespace takt::ui
