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

void FigureChooser::offer(const Outline& outline, const std::vector<Estimate>& estimates,
                          const std::optional<Row>& usual) {
    std::vector<Row> rows = headline_rows(outline);
    const std::set<Row> leading(rows.begin(), rows.end());
    for (const bool of_whole_model : {true, false})
        std::ranges::copy_if(outline.rows, std::back_inserter(rows), [&](const Row& row) {
            return row.block.empty() == of_whole_model && !leading.contains(row);
        });
    if (rows_.empty() && !awaited_) {
        const auto first = std::ranges::find_if(
            rows, [&](const Row& row) { return estimates[find_row(outline.rows, row)].replications > 0; });
        awaited_ = usual || first == rows.end() ? usual : *first;
    }
    offer(std::move(rows), [](const Row& row) { return qt(row_label(row)); });
}

void FigureChooser::offer(std::vector<Row> rows, const std::function<QString(const Row&)>& label) {
    const std::optional<Row> wanted = awaited_ ? std::exchange(awaited_, {}) : chosen();
    if (rows == rows_)
        return;
    rows_ = std::move(rows);
    QStringList labels;
    std::ranges::transform(rows_, std::back_inserter(labels), label);
    const QSignalBlocker quiet(this);
    clear();
    addItems(labels);
    const auto choice = wanted ? std::ranges::find(rows_, *wanted) : rows_.end();
    setCurrentIndex(choice == rows_.end() ? 0 : static_cast<int>(choice - rows_.begin()));
    setEnabled(true);
}

void FigureChooser::choose(const Row& row) {
    if (const auto found = std::ranges::find(rows_, row); found != rows_.end())
        setCurrentIndex(static_cast<int>(found - rows_.begin()));
    else
        awaited_ = row;
}

void FigureChooser::choose(const std::string& figure) {
    try {
        choose(parse_row(figure));
    } catch (const InputError&) {
        return; // A study need not name a figure.
    }
}

std::string FigureChooser::spelled() const {
    const std::optional<Row> row = chosen();
    return row ? row_expression(*row) : "";
}

void FigureChooser::forget() {
    const QSignalBlocker quiet(this);
    rows_.clear();
    awaited_.reset();
    clear();
    setEnabled(false);
}

std::optional<Row> FigureChooser::chosen() const {
    return currentIndex() < 0 ? std::nullopt : std::optional(rows_[currentIndex()]);
}

} // namespace takt::ui
