#pragma once

#include "engine/model/notation.hpp"
#include "engine/study/search.hpp"
#include "ui/charts/plot_content.hpp"
#include "ui/studies/result_table.hpp"

namespace takt::ui {

/// `Queue 2.capacity` is `[Queue 2].capacity` in an expression.
QString setting_expression(const Model& model, const std::string& setting);

/// The confirmed best, then the others that were tried.
void list_in(ResultTable& table, const Model& model, const Goal& goal, const SearchResult& result);

/// The objective against the left side of one of the result's constraints, near the best design. With no such
/// constraint, against the first setting.
PlotContent trade_chart(const Goal& goal, const SearchResult& result, std::size_t constraint, const Notation& unit);

} // namespace takt::ui
