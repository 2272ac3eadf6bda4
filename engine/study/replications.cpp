#include "engine/study/replications.hpp"

#include "engine/expression/spelling.hpp"
#include "engine/model/limits.hpp"
#include "engine/study/gathering.hpp"
#include "engine/study/wording.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <cmath>

namespace takt {
namespace {

Estimate estimate_of(const Row& row, const std::vector<Row>& rows, const std::vector<Estimate>& estimates) {
    const std::size_t place = std::ranges::find(rows, row) - rows.begin();
    return place < estimates.size() ? estimates[place] : Estimate();
}

/// Runs a started simulation to its end, and stops on the way for the samples of the first replication and for levels.
Figures run_recorded(Worker& worker, Simulation& simulation, const Request& request, std::int64_t replication,
                     const std::optional<LevelRecord>& levels) {
    std::function<void()> pass_on_trace;
    if (request.on_trace && replication == 0) {
        simulation.set_tracing(true);
        pass_on_trace = [&] { request.on_trace(simulation.take_trace()); };
    }
    const Tick every = request.on_sample && replication == 0 ? outline(*simulation.plan()).sample_every : 0;
    Figures readings;
    for (Tick next_sample = every > 0 ? 0 : never; !simulation.finished();) {
        if (next_sample < never && next_sample / every > limits::samples)
            throw RunFault(fmt::format("run, sample_every: more samples than the limit of {}", limits::samples), {});
        const Tick next_reading = levels ? levels->next_reading(replication, readings) : never;
        worker.advance(std::min(next_sample, next_reading), pass_on_trace);
        if (simulation.now() == next_sample) {
            request.on_sample(next_sample, simulation.take_lengths());
            next_sample = std::min(next_sample + every, never);
        }
        if (next_reading < never && (simulation.now() == next_reading || simulation.finished()))
            levels->read(simulation, readings);
    }
    if (pass_on_trace)
        simulation.set_tracing(false);
    return readings;
}

} // namespace

std::vector<Summary> replicate(Crew& crew, const std::vector<Design>& designs, const Request& request) {
    const std::int64_t width = std::ssize(designs);
    const bool open_ended = !request.precisions.empty();
    const std::int64_t most = std::max(request.replications, open_ended ? request.replication_cap : 0);
    Gathering gathering(designs, request.precisions);
    std::optional<LevelRecord> levels;
    if (request.levels)
        levels.emplace(crew, designs.front().plan);

    const auto task = [&](Worker& worker, std::int64_t number, Figures& figures) {
        const Design& design = designs[number % width];
        try {
            Simulation& simulation = worker.start(design.plan, request.first + number / width);
            Figures readings;
            if (number % width == 0)
                readings = run_recorded(worker, simulation, request, number / width, levels);
            else
                worker.advance(never);
            gathering.pack(number % width, simulation, figures);
            figures.insert(figures.end(), readings.begin(), readings.end());
        } catch (const RunFault& fault) {
            const std::string scenario = design.name.empty() ? "" : fmt::format(R"(scenario "{}", )", design.name);
            if (width * most == 1)
                throw;
            throw DesignFault(
                {fmt::format("{}replication {}: {}", scenario, number / width + 1, fault.what()), fault.blocks},
                number % width);
        }
    };

    std::int64_t finished = 0;
    const auto summaries = [&](bool partial) {
        std::vector<Summary> all = gathering.summaries(partial, request.distributions);
        if (levels)
            all.front().levels = levels->bands();
        return all;
    };

    std::int64_t next_look = std::max(request.replications, fewest_for_precision);
    const auto precise_enough = [&] {
        next_look = finished + 1 + finished / 20;
        const double excess = gathering.excess_width();
        crew.expect(width * std::llround(std::min(static_cast<double>(most), finished * excess * excess)));
        return excess <= 1;
    };

    // A replication counts once all designs have it, so that a cancelled comparison is still a fair one.
    std::vector<Figures> waiting(designs.size() - 1);
    std::vector<Packed> round(designs.size());
    Figures report;
    const auto take = [&](std::int64_t number, const Figures& figures) {
        if (const std::int64_t design = number % width; design + 1 < width) {
            round[design] = waiting[design] = figures;
            return true;
        }
        round.back() = figures;
        for (std::size_t n = 0; n < designs.size() && request.on_replication; ++n) {
            report.assign(round[n].begin(), round[n].begin() + std::ssize(outline(*designs[n].plan).rows));
            request.on_replication(designs[n], finished, report);
        }
        gathering.add(round);
        if (levels)
            levels->add(round.front());
        ++finished;
        if (request.on_interim && std::has_single_bit<std::uint64_t>(finished) && !request.on_interim(summaries(true)))
            return false;
        return !open_ended || finished != next_look || !precise_enough();
    };

    crew.begin_stage("Replications", width * most);
    return summaries(!crew.run(width * most, task, take));
}

Summary replicate(const SharedPlan& plan) {
    Crew crew;
    return replicate(crew, {{"", plan}}, {.replications = outline(*plan).model.run.replications}).front();
}

Estimate Summary::operator[](const Row& row) const {
    return estimate_of(row, rows(), estimates);
}

Estimate Summary::difference(const Row& row) const {
    return estimate_of(row, rows(), differences);
}

Change Summary::change(const Row& row) const {
    return change(std::ranges::find(rows(), row) - rows().begin());
}

Change Summary::change(std::size_t row) const {
    return row < differences.size() ? change_of(rows()[row], differences[row], differences_with_unfinished[row])
                                    : Change();
}

std::map<Row, Estimate> Summary::by_row() const {
    std::map<Row, Estimate> all;
    for (std::size_t n = 0; n < estimates.size(); ++n)
        all.emplace(rows()[n], estimates[n]);
    return all;
}

Precision parse_precision(std::string_view text) {
    const std::size_t equals = text.rfind('=');
    if (equals == std::string_view::npos)
        throw InputError(
            fmt::format(R"(precision "{}": write a figure and a half-width, as in Chairs.wait_mean=2%)", text));
    return parse_half_width(parse_row(text.substr(0, equals)), text.substr(equals + 1));
}

Precision parse_half_width(const Row& row, std::string_view text) {
    std::string_view amount = trimmed(text);
    const bool relative = amount.ends_with('%');
    amount.remove_suffix(relative ? 1 : 0);
    const std::optional<double> width = parse_number<double>(amount);
    if (!width || *width <= 0)
        throw InputError(fmt::format(R"(precision: "{}" is not a half-width above 0, such as 2% or 0.1)", text));
    return {row, relative ? *width / 100 : *width, relative};
}

std::size_t find_row(const std::vector<Row>& rows, const Row& row) {
    if (const auto found = std::ranges::find(rows, row); found != rows.end())
        return found - rows.begin();
    std::vector<std::string> known(rows.size());
    std::ranges::transform(rows, known.begin(), row_expression);
    const std::string wanted = row_expression(row);
    throw InputError(fmt::format(R"(the report has no figure "{}".{})", wanted,
                                 did_you_mean(wanted, std::vector<std::string_view>(known.begin(), known.end()))));
}

} // namespace takt
