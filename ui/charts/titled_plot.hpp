#pragma once

#include "ui/charts/plot.hpp"

class QHBoxLayout;
class QLabel;

namespace takt::ui {

/// A plot under a line with its title and, at the right, its note.
class TitledPlot : public QFrame {
public:
    TitledPlot();

    void set(const TitledChart& chart);
    Plot& plot() const { return *plot_; }
    /// At the end of the title's line.
    void add_to_heading(QWidget* widget);

private:
    QHBoxLayout* heading_;
    QLabel* title_;
    QLabel* note_;
    Plot* plot_;
};

} // namespace takt::ui
