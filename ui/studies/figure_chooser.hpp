#pragma once

#include "engine/plan/compile.hpp"
#include "engine/study/estimate.hpp"

#include <QComboBox>

namespace takt::ui {

/// Offers a report's rows, the most telling first, and keeps the choice from one report to the next.
class FigureChooser : public QComboBox {
public:
    FigureChooser();

    /// Without an earlier choice, it chooses the first row that has a figure among `estimates`.
    void offer(const Outline& outline, const std::vector<Estimate>& estimates);
    void forget();
    /// Nothing until some have been offered.
    std::optional<Row> chosen() const;

private:
    std::vector<Row> rows_;
};

} // namespace takt::ui
