#include "ui/studies/figure_chooser.hpp"

#include "engine/study/scenarios.hpp"
#include "engine/study/wording.hpp"
#include "ui/style/text.hpp"

#include <set>

namespace takt::ui {

FigureChooser::FigureChooser() {
    setObjectName("figure");
    setAccessibleName("Figure to show");
    setSizeAdjustPolicy(AdjustToMinimumContentsLengthWithIcon);
    setMinimumContentsLength(22);
    setMaxVisibleItems(18);
    setPlaceholderText("Figure");
    setEnabled(false);
}

void FigureChooser::offer(const Outline& outline, const std::vector<Estimate>& estimates) {
    const std::optional<Row> before = chosen();
    std::vector<Row> rows = headline_rows(outline);
    const std::set<Row> leading(rows.begin(), rows.end());
    for (const bool of_whole_model : {true, false})
        std::ranges::copy_if(outline.rows, std::back_inserter(rows), [&](const Row& row) {
            return row.block.empty() == of_whole_model && !leading.contains(row);
        });
    if (rows == rows_)
        return;
    rows_ = std::move(rows);
    QStringList labels;
    for (const Row& row : rows_)
        labels << qt(row_label(row));
    const QSignalBlocker quiet(this);
    clear();
    addItems(labels);
    auto choice = before ? std::ranges::find(rows_, *before) : rows_.end();
    if (choice == rows_.end())
        choice = std::ranges::find_if(
            rows_, [&](const Row& row) { return estimates[find_row(outline.rows, row)].replications > 0; });
    setCurrentIndex(choice == rows_.end() ? 0 : static_cast<int>(choice - rows_.begin()));
    setEnabled(true);
}

void FigureChooser::forget() {
    const QSignalBlocker quiet(this);
    rows_.clear();
    clear();
    setEnabled(false);
}

std::optional<Row> FigureChooser::chosen() const {
    return currentIndex() < 0 ? std::nullopt : std::optional(rows_[currentIndex()]);
}

} // namespace takt::ui
