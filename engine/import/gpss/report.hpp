#pragma once

#include "engine/model/model.hpp"

namespace takt::gpss {

/// A column of GPSS's standard report, which the measures such as `FR$BARBER` fill.
struct ReportColumn {
    std::string_view attribute;
    std::string_view header;
    /// What a measure is divided by to give the report's figure.
    double scale = 1;
};

struct ReportTable {
    /// Such as "Facility".
    std::string_view subject;
    std::vector<ReportColumn> columns;
    std::vector<std::string> names;
};

/// The tables for which the model has measures, whether it was imported or not.
std::vector<ReportTable> report_tables(const Model& model);

std::string measure_name(std::string_view attribute, std::string_view subject);

} // namespace takt::gpss
