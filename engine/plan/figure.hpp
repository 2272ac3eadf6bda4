#pragma once

#include "engine/expression/term.hpp"
#include "engine/model/statistics.hpp"

namespace takt::inline core {

class Reporter;
struct Plan;

/// One kind of row of the report, declared once.
struct Figure {
    Statistic statistic;
    /// For the reporter's present subject and type.
    double (*value)(Reporter&);
    /// Not if the subject's fields make it always 0 or empty. A measure can still read it. Null for always.
    bool (*is_shown)(const Plan&, Index subject) = nullptr;
    bool by_type = false;
    /// It is worked out from the subject's waits or flow times.
    bool of_durations = false;
    /// Of an average over time: the present value of what is averaged.
    double (*level)(Reporter&) = nullptr;
    /// Its subject is a record.
    bool of_record = false;
    /// Of one that is kept by type: whether the subject has it for this one. Null for all.
    bool (*has_type)(const Plan&, Index subject, Index type) = nullptr;
    /// Of a share: what it is a share of, if the report has no row for that.
    const Figure* weight = nullptr;
};
using FigureList = std::vector<Figure>;

// Those of all that is not a block.
const FigureList& resource_figures();
const FigureList& variable_figures();
const FigureList& model_figures();
const FigureList& record_figures(bool is_time);
/// Their subject is a payer, or `none` for the model.
const FigureList& cost_figures();

/// Where a row of the report gets its figure.
struct Cell {
    /// Null for a measure.
    const Figure* figure = nullptr;
    /// A node, resource, variable, record or measure; `none` for the whole model.
    Index subject = none;
    /// 0 for all types together.
    Index type = 0;
    /// Into Plan::together, if it is of several copies of a component. The subject is then the first of them.
    Index together = none;
};

/// How a figure of several copies follows from those of each.
struct Together {
    /// `pooled`: it is worked out from the waits or flow times of them all.
    enum class Rule : std::uint8_t { sum, mean, greatest, least, pooled };

    struct Part {
        Cell cell;
        /// What it counts for in a mean; 1 without a figure.
        Cell weight;
    };

    Rule rule = Rule::sum;
    std::vector<Part> parts;
};

} // namespace takt::inline core
