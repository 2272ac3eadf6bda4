#include "engine/study/replications.hpp"

#include "engine/expression/spelling.hpp"
#include "engine/model/limits.hpp"
#include "engine/study/wording.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <numeric>

namespace takt {
namespace {

/// Fewer give too poor an idea of the spread to stop on.
constexpr std::int64_t fewest_for_precision = 10;

Estimate estimate_of(const Row& row, const std::vector<Row>& rows, const std::vector<Estimate>& estimates) {
    const std::size_t place = std::ranges::find(rows, row) - rows.begin();
    return place < estimates.size() ? estimates[place] : Estimate();
}

void run_recorded(Worker& worker, Simulation& simulation, const Request& request) {
    std::function<void()> pass_on_trace;
    if (request.on_trace) {
        simulation.set_tracing(true);
        pass_on_trace = [&] { request.on_trace(simulation.take_trace()); };
    }
    const Tick every = request.on_sample ? outline(*simulation.plan()).sample_every : 0;
    for (Tick time = 0; every > 0 && time < never && !simulation.finished(); time += every) {
        if (time / every > limits::samples)
            throw RunFault(fmt::format("run, sample_every: more samples than the limit of {}", limits::samples), {});
        worker.advance(time, pass_on_trace);
        if (simulation.now() == time)
            request.on_sample(time, simulation.take_lengths());
    }
    worker.advance(never, pass_on_trace);
    if (request.on_trace)
        simulation.set_tracing(false);
}

/// -1 for a row that the others lack.
std::vector<int> places_among(const std::vector<Row>& rows, const std::vector<Row>& others) {
    std::vector<int> places(rows.size());
    if (rows == others) {
        std::iota(places.begin(), places.end(), 0);
        return places;
    }
    std::map<Row, int> known;
    for (const Row& row : others)
        known.emplace(row, known.size());
    std::ranges::transform(rows, places.begin(), [&](const Row& row) { return known.contains(row) ? known[row] : -1; });
    return places;
}

/// Gathers the replications of one design.
class Gathering {
public:
    Gathering(const Design& design, const Design& first, const Request& request) : design_(design) {
        const std::vector<Row>& rows = outline(*design.plan).rows;
        for (const Precision& precision : request.precisions)
            targets_.emplace_back(find_row(rows, precision.row), precision);
        if (&design == &first)
            return;
        partners_ = places_among(rows, outline(*first.plan).rows);
        gaps_.resize(rows.size());
    }

    void add(const Figures& figures, const Figures& of_first) {
        averages_.add(figures);
        for (std::size_t row = 0; row < partners_.size(); ++row)
            gaps_[row] = partners_[row] < 0 ? no_figure : figures[row] - of_first[partners_[row]];
        differences_.add(gaps_);
    }

    /// How many times too wide the worst interval is.
    double excess_width() const {
        double worst = 0;
        for (const auto& [row, precision] : targets_) {
            const Estimate estimate = averages_.estimate(row);
            const double allowed = precision.half_width * (precision.relative ? std::abs(estimate.mean) : 1);
            if (estimate.replications < fewest_for_precision)
                return std::numeric_limits<double>::infinity();
            if (estimate.half_width > 0)
                worst = std::max(worst, estimate.half_width / allowed);
        }
        return worst;
    }

    Summary summary(std::int64_t replications, bool partial) const {
        return {design_,
                replications,
                partial,
                !partial && excess_width() > 1,
                averages_.estimates(outline(*design_.plan).rows.size()),
                differences_.estimates(partners_.size())};
    }

private:
    Design design_;
    std::vector<std::pair<std::size_t, Precision>> targets_;
    /// For each row, its place among the first design's.
    std::vector<int> partners_;
    Figures gaps_;
    Averages averages_;
    Averages differences_;
};

} // namespace

std::vector<Summary> replicate(Crew& crew, const std::vector<Design>& designs, const Request& request) {
    const std::int64_t width = std::ssize(designs);
    const bool open_ended = !request.precisions.empty();
    const std::int64_t most = std::max(request.replications, open_ended ? request.replication_cap : 0);
    std::vector<Gathering> gatherings;
    gatherings.reserve(designs.size());
    for (const Design& design : designs)
        gatherings.emplace_back(design, designs.front(), request);

    const auto task = [&](Worker& worker, std::int64_t number, Figures& figures) {
        const Design& design = designs[number % width];
        try {
            Simulation& simulation = worker.start(design.plan, request.first + number / width);
            if (number == 0)
                run_recorded(worker, simulation, request);
            else
                worker.advance(never);
            simulation.report(figures);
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
        std::vector<Summary> all;
        all.reserve(gatherings.size());
        for (const Gathering& gathering : gatherings)
            all.push_back(gathering.summary(finished, partial));
        return all;
    };

    std::int64_t next_look = std::max(request.replications, fewest_for_precision);
    const auto precise_enough = [&] {
        next_look = finished + 1 + finished / 20;
        double excess = 0;
        for (const Gathering& gathering : gatherings)
            excess = std::max(excess, gathering.excess_width());
        crew.expect(width * std::llround(std::min(static_cast<double>(most), finished * excess * excess)));
        return excess <= 1;
    };

    // A replication counts once all designs have it, so that a cancelled comparison is still a fair one.
    std::vector<Figures> round(designs.size());
    const auto take = [&](std::int64_t number, const Figures& figures) {
        round[number % width] = figures;
        if (number % width + 1 < width)
            return true;
        for (std::size_t n = 0; n < designs.size(); ++n) {
            gatherings[n].add(round[n], round.front());
            if (request.on_replication)
                request.on_replication(designs[n], finished, round[n]);
        }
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
