#pragma once

#include "engine/model/model.hpp"
#include "engine/study/estimate.hpp"

namespace takt {

/// An expression over the report that a search looks at: its objective, or a side of a constraint.
///
/// Its value is the mean of what it comes to in each replication. But a percentile is that of all replications
/// together, so an expression that has one is worked out from it and from the means of its other parts.
class Response {
public:
    /// What the replications must give for all the responses.
    struct Needs {
        /// Expressions, by names that say in a message what the user wrote them for.
        Table measures;
        std::vector<Row> percentiles;
    };

    /// Adds what it needs. Throws InputError.
    Response(const std::string& name, const std::string& expression, const Model& model, Needs& needs);

    /// From the figures of what is needed.
    Sectioned value(const std::vector<Sectioned>& measures, const std::vector<Sectioned>& percentiles) const;

private:
    struct Part {
        bool is_percentile = false;
        std::size_t place = 0;
    };

    double formula_at(const std::vector<double>& parts) const;

    std::vector<Part> parts_;
    /// Over the parts, as parameters. Empty if there is no percentile.
    std::string formula_;
    TimeUnit unit_;
};

} // namespace takt
