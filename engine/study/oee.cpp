#include "engine/study/oee.hpp"

#include "engine/blocks/facility/facility.hpp"
#include "engine/study/diagnosis.hpp"

namespace takt {
namespace {

/// 0 where the report has no such row.
double mean_or_zero(const Summary& summary, const std::string& station, std::string_view statistic) {
    const double mean = summary[{station, "", std::string(statistic)}].mean;
    return std::isnan(mean) ? 0 : mean;
}

bool counts_scrap(const Model& model, const std::string& station) {
    return std::ranges::any_of(model.links, [&](const Link& link) { return link.scrap && link.from == station; });
}

/// 0 if the number of machines has no bound.
double calendar_time(const Summary& summary, const std::string& station) {
    const Plan& plan = *summary.design.plan;
    const Model& model = plan.outline.model;
    const auto& facility = plan_of<FacilityPlan>(plan, plan.blocks[model.block(station) - model.blocks.data()].exit);
    const double measured = summary[{.statistic = "end_time"}].mean - to_units(plan.outline.warmup);
    return facility.most < unlimited ? static_cast<double>(facility.most) * measured : 0;
}

} // namespace

std::vector<std::string> stations_of(const Summary& summary) {
    std::vector<std::string> names;
    for (const Strain& strain : find_strains(summary))
        if (!summary.outline().model.resources.contains(strain.name))
            names.push_back(strain.name);
    return names;
}

bool has_machine_losses(const Summary& summary, const std::string& station) {
    return counts_scrap(summary.outline().model, station) ||
           std::ranges::any_of(std::array{"planned_share", "down_share", "setup_share", "handling_share"},
                               [&](const char* share) { return mean_or_zero(summary, station, share) > 0; });
}

Waterfall waterfall_of(const Summary& summary, const std::string& station) {
    using enum Waterfall::Step::Kind;
    const auto mean = [&](std::string_view statistic) { return mean_or_zero(summary, station, statistic); };
    const double duty = mean("duty_time");
    Waterfall waterfall;
    double left = std::max(calendar_time(summary, station), duty);
    const auto keep = [&](std::string_view name) {
        // What has lost nothing goes by its later name alone.
        if (!waterfall.steps.empty() && waterfall.steps.back().kind == rest)
            waterfall.steps.pop_back();
        waterfall.steps.push_back({rest, "", name, left});
    };
    const auto lose = [&](std::string_view statistic, std::string_view name, double time) {
        if (time > 1e-9 * duty)
            waterfall.steps.push_back({loss, statistic, name, time});
        left = std::max(left - time, 0.0);
    };
    const auto lose_share = [&](std::string_view statistic, std::string_view name) {
        lose(statistic, name, duty * mean(statistic));
    };

    keep("Calendar time");
    lose("", "Off shift", left - duty);
    keep("On duty");
    lose_share("planned_share", "Planned stops");
    lose_share("down_share", "Breakdowns");
    lose_share("setup_share", "Setups");
    keep("Available");
    const double available = left;
    lose_share("waiting_share", "Waiting for a resource");
    lose_share("blocked_share", "Blocked");
    lose("idle_share", "Nothing to work on", duty * (mean("idle_share") - mean("waiting_share")));
    keep(mean("handling_share") > 0 ? "Loading, working, unloading" : "Working");
    waterfall.availability = available / duty;
    waterfall.performance = available > 0 ? left / available : 0;
    if (counts_scrap(summary.outline().model, station) && summary[{station, "", "quality"}].replications > 0) {
        waterfall.quality = mean("quality");
        lose("quality", "Scrap", left * (1 - mean("quality")));
        keep("Good work");
    }
    return waterfall;
}

} // namespace takt
