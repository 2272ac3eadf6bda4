#pragma once

#include "engine/plan/compile.hpp"
#include "engine/study/estimate.hpp"

#include <QComboBox>

#include <functional>

namespace takt::ui {

/// Offers a report's rows, the most telling first, and keeps the choice from one report to the next.
class FigureChooser : public QComboBox {
public:
    FigureChooser();

    /// Without an earlier choice, it chooses `usual`, or else the first row that has a figure among `estimates`.
    void offer(const Outline& outline, const std::vector<Estimate>& estimates, const std::optional<Row>& usual = {});
    /// Just these rows, under these labels. Without an earlier choice, it chooses the first.
    void offer(std::vector<Row> rows, const std::function<QString(const Row&)>& label);
    /// Also one that is yet to be offered.
    void choose(const Row& row);
    /// The same for a figure as a measure spells it. Any other text changes nothing.
    void choose(const std::string& figure);
    /// The chosen one in that way, or nothing.
    std::string spelled() const;
    void forget();
    /// Nothing until some have been offered.
    std::optional<Row> chosen() const;

private:
    std::vector<Row> rows_;
    std::optional<Row> awaited_;
};

} // namespace takt::ui
