// Makes a model of the process behind a log, which can be asked about other days and other loads.
#include "engine/data/cells.hpp"
#include "engine/edit/tidy.hpp"
#include "engine/fit/fit.hpp"
#include "engine/import/import.hpp"
#include "engine/import/log_facts.hpp"
#include "engine/import/staffing.hpp"
#include "engine/study/replications.hpp"
#include "engine/study/wording.hpp"

#include <fmt/format.h>

#include <numeric>

namespace takt {
namespace {

double curve_mean(const Curve& curve) {
    constexpr int points = 2'000;
    double sum = 0;
    for (int n = 0; n < points; ++n)
        sum += curve.quantile((n + 0.5) / points);
    return sum / points;
}

/// Evenly spaced among the sorted values. More would only make the fit slow.
Observations thinned(const std::vector<double>& sorted) {
    Observations observed{.values = std::vector<double>(std::min(sorted.size(), 2'000UZ))};
    for (std::size_t n = 0; n < observed.values.size(); ++n)
        observed.values[n] = sorted[(2 * n + 1) * sorted.size() / (2 * observed.values.size())];
    return observed;
}

/// An expression that draws such times. Loads follow from the mean, so a curve that misses that is not used.
std::string fitted_time(std::vector<double> times) {
    const auto all = static_cast<double>(times.size());
    std::erase_if(times, [](double time) { return time < 1e-6; });
    if (times.empty())
        return "0";
    std::ranges::sort(times);
    const auto count = static_cast<double>(times.size());
    const double mean = std::reduce(times.begin(), times.end()) / count;
    std::string time = with_digits(mean, 5);
    if (const Observations observed = thinned(times);
        times.size() >= fewest_observations && observed.values.back() - observed.values.front() > mean / 1000) {
        const Fits fits = fit_distributions(observed);
        const auto best = std::ranges::find_if(fits.ranked, [&](const Fit& fit) {
            return fit.close && std::abs(curve_mean(fit.curve) / mean - 1) < 0.01;
        });
        time = best == fits.ranked.end() ? fits.own_distribution : best->expression;
    }
    return count == all ? time : fmt::format("if(chance({}), {}, 0)", with_digits(count / all, 4), time);
}

class Generalizer {
public:
    Generalizer(Model& model, const Arrivals& orders, const LogFacts& facts)
        : model_(model), orders_(orders), facts_(facts), staffing_(model, orders), entrances_(facts.places.size()) {}

    void build() {
        const std::string source = add_arrivals();
        for (std::size_t place = 0; place < facts_.outside; ++place)
            if (!facts_.places[place].times.empty())
                add_block(place, station(place));
        const std::string sink = staffing_.new_name("Done");
        add_block(facts_.outside, {sink, BlockKind::sink});
        for (std::size_t worker = 0; worker < facts_.shifts.size(); ++worker)
            if (const std::string& resource = staffing_.resource(worker); !resource.empty())
                model_.resource_fields.set(resource, shift_field(worker));

        std::map<std::string, std::map<std::string, std::int64_t>> onward;
        for (const auto& [move, count] : facts_.moves) {
            const std::string& to = move.to == facts_.outside ? sink : orders_.places[move.to];
            onward[move.from == facts_.outside ? source : orders_.places[move.from]]
                  [move.has_gap ? entrances_[move.to] : to] += count;
        }
        for (const auto& [from, ways] : onward) {
            if (ways.size() > 1)
                model_.block(from)->fields.set("routing", "random");
            for (const auto& [to, count] : ways)
                model_.links.push_back(
                    {.from = from, .to = to, .weight = ways.size() > 1 ? fmt::to_string(count) : ""});
        }
        tidy(model_);
    }

private:
    std::string add_arrivals() {
        const std::vector<Tick>& times = orders_.times;
        std::string name = staffing_.new_name("Orders");
        // Arrivals end with the log's, and the run when all are done, so that the two can be compared.
        model_.blocks.push_back({name,
                                 BlockKind::generator,
                                 {{"start", with_decimals(to_units(times.front()), 1)},
                                  {"stop", with_decimals(to_units(times.back()) + 0.1, 1)}}});
        Table& fields = model_.blocks.back().fields;
        if (times.front() == times.back()) {
            fields.set("interval", 0);
            fields.set("count", static_cast<int>(times.size()));
        } else if (facts_.arrival_rates) {
            follow_rates(model_, name, *facts_.arrival_rates);
            model_.run.end.clear();
        } else {
            std::vector<double> intervals(times.size() - 1);
            for (std::size_t n = 0; n < intervals.size(); ++n)
                intervals[n] = to_units(times[n + 1] - times[n]);
            fields.set("interval", fitted_time(std::move(intervals)));
        }
        return name;
    }

    Block station(std::size_t place) {
        Block group = staffing_.group_at(place);
        group.fields.set("time", fitted_time(facts_.places[place].times));
        if (!group.fields.contains("uses"))
            group.fields.set("shift", shift_field(orders_.log->teams[place].front())["shift"]);
        if (facts_.places[place].pauses > 0)
            group.fields.set("off_shift", "pause");
        return group;
    }

    /// With a delay before it, if that matters.
    void add_block(std::size_t place, Block block) {
        const LogFacts::Place& logged = facts_.places[place];
        entrances_[place] = block.name;
        const double visits = static_cast<double>(logged.gaps) / static_cast<double>(orders_.times.size());
        if (visits * logged.mean_delay() > orders_.log->flow_time / 1000) {
            entrances_[place] = staffing_.new_name("Before " + block.name);
            model_.blocks.push_back({entrances_[place], BlockKind::delay, {{"time", fitted_time(logged.delays)}}});
            model_.links.push_back({entrances_[place], block.name});
        }
        model_.blocks.push_back(std::move(block));
    }

    Table shift_field(std::size_t worker) {
        if (facts_.shifts[worker].all())
            return {};
        std::vector<ScheduleStep> week = week_of(facts_.shifts[worker]);
        auto known = std::ranges::find(model_.schedules, week, &Schedule::week);
        if (known == model_.schedules.end())
            known = model_.schedules.insert(known, {.name = staffing_.new_name("Shift"), .week = std::move(week)});
        return {{"shift", known->name}};
    }

    Model& model_;
    const Arrivals& orders_;
    const LogFacts& facts_;
    Staffing staffing_;
    /// For each place, the block that an order enters after an earlier step.
    std::vector<std::string> entrances_;
};

std::vector<Likeness> compare_with_log(const Model& model, const Arrivals& orders, const LogFacts& facts) {
    const Summary summary = replicate(compile_or_throw(model));
    const auto figure = [&](const std::string& block, const char* statistic) {
        return summary[{block, "", statistic}];
    };
    const auto count = static_cast<double>(orders.times.size());
    std::vector<Likeness> all;
    const auto add = [&](const std::string& label, const char* statistic, double logged, const Estimate& modelled) {
        const Row row{"", "", statistic};
        // A share of a wait that is next to nothing would alarm.
        const bool is_wait = row.statistic == "wait_mean";
        all.push_back({label, estimate_text(row, {logged}, model.unit), estimate_text(row, modelled, model.unit),
                       is_wait
                           ? difference_text(row, {modelled.mean - logged, modelled.half_width, modelled.replications},
                                             model.unit)
                       : logged > 0 ? fmt::format("{:+.0f} %", 100 * (modelled.mean / logged - 1))
                                    : ""});
    };
    // A log that begins each order with its first work does not show the wait for that.
    Estimate flow_time = figure("", "flow_time_mean");
    bool hides_waits = false;
    for (const auto& [move, made] : facts.moves)
        if (!move.has_gap && move.to != facts.outside) {
            hides_waits = true;
            if (const double wait = figure(orders.places[move.to], "wait_mean").mean; wait > 0)
                flow_time.mean -= wait * static_cast<double>(made) / count;
        }
    add(hides_waits ? "Mean flow time, from the first start" : "Mean flow time", "flow_time_mean",
        orders.log->flow_time, flow_time);

    // While orders come. After that, both run empty.
    const Tick until = orders.times.back() > orders.times.front() ? orders.times.back() : std::ranges::max(facts.ends);
    Model shorter = model;
    shorter.run.end = fmt::to_string(to_units(until));
    const Estimate finished = replicate(compile_or_throw(shorter))[{"", "", "finished"}];
    const double days = to_units(until - orders.times.front()) / 1440;
    add("Orders finished a day", "finished",
        static_cast<double>(std::ranges::count_if(facts.ends, [&](Tick end) { return end <= until; })) / days,
        {finished.mean / days, finished.half_width / days, finished.replications});
    for (std::size_t place = 0; place < facts.outside; ++place)
        if (const LogFacts::Place& logged = facts.places[place]; logged.gaps > 0)
            add("Mean wait for " + orders.places[place], "wait_mean",
                std::max(0.0, logged.gap_time / static_cast<double>(logged.gaps) - logged.mean_delay()),
                figure(orders.places[place], "wait_mean"));
    return all;
}

} // namespace

Imported generalize_log(const std::filesystem::path& file, const Table& columns) {
    Imported imported{{.name = file.stem().string()}};
    Model& model = imported.model;
    const auto orders = load_arrivals(file, columns, model.unit);
    if (!orders->log || orders->log->flow_time == 0)
        throw InputError(orders->source + " does not say when each step began and ended, so it can only be replayed.");
    refuse_too_many_places(*orders, model);
    imported.warnings = orders->warnings;
    model.notes = fmt::format("The process behind {}, which it no longer needs: random arrivals, routes by how often "
                              "they were taken, fitted times, and shifts where the log shows hours without work.",
                              orders->source);
    if (orders->zero.day)
        model.run.start = date_text(*orders->zero.day);
    // Enough to judge by, and still quick for a long log.
    model.run.replications = std::clamp<std::int64_t>(1'000'000 / std::ssize(orders->steps), 2, 20);
    const LogFacts facts(*orders);
    Generalizer(model, *orders, facts).build();
    try {
        imported.likeness = compare_with_log(model, *orders, facts);
    } catch (const std::runtime_error& fault) {
        imported.notes.push_back(fmt::format("The model does not run yet: {}", fault.what()));
    }
    return imported;
}

} // namespace takt
