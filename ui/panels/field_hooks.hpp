#pragma once

#include <functional>
#include <string>
#include <vector>

class QWidget;

namespace takt::ui {

/// What other features add to the inspector. Each may be left empty.
struct FieldHooks {
    /// Makes the editor of a generator's `file` and `columns`, about 260 wide. It edits and follows the document
    /// by itself, and is deleted when the inspector turns to something else.
    std::function<QWidget*(const std::string& block)> data_file_editor;
    /// Called by "Count in a file…" on a generator's rate.
    std::function<void(const std::string& block)> count_rates;
    /// Called by "Fit to data…" on a duration. `accept` puts an expression in the field, as an edit that can be
    /// undone. It may be called later.
    std::function<void(std::function<void(const std::string& expression)> accept)> fit_to_data;
    /// Makes these the levels on the run's chart, and shows it.
    std::function<void(const std::vector<std::string>& levels)> chart_levels;
    /// Called when a field has added blocks, which may lie out of view.
    std::function<void()> show_whole_diagram;
};

} // namespace takt::ui
