#include "engine/run/report.hpp"

namespace takt::inline core {
namespace {

/// In a measure, names stand for figures and earlier measures.
struct MeasureContext : EmptyContext {
    double read(Reading reading) const {
        const double value = reading.source == Source::figure ? reporter.value(reporter.run.plan->cells[reading.index])
                                                              : measures[reading.index];
        if (std::isnan(value))
            throw ExpressionError("it reads an empty figure");
        return value;
    }

    /// A measure of an empty figure, or one that divides by zero, is empty too.
    double value_of(const Formula& measure) {
        try {
            return evaluate_number(measure.origin->term, *this);
        } catch (const ExpressionError&) {
            return no_figure;
        }
    }

    Reporter& reporter;
    std::span<const double> measures;
};

} // namespace

void write_report(const Run& run, Figures& figures, Unfinished unfinished) {
    const Plan& plan = *run.plan;
    figures.resize(plan.outline.rows.size());
    Reporter reporter(run, unfinished);
    MeasureContext context{.reporter = reporter, .measures = std::span(figures).last(plan.measures.size())};
    for (std::size_t row = 0; row < figures.size(); ++row) {
        const Cell& cell = plan.cells[row];
        figures[row] = cell.figure ? reporter.value(cell) : context.value_of(plan.measures[cell.subject]);
    }
}

} // namespace takt::inline core
