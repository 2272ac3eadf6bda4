#pragma once

#include "engine/plan/compile.hpp"
#include "engine/study/estimate.hpp"
#include "ui/charts/plot_content.hpp"
#include "ui/report/table_view.hpp"

#include <QComboBox>

class QBoxLayout;
class QLineEdit;
class QTableWidget;

// The pieces that several pages of studies share.
namespace takt::ui {

/// A table of texts, which sorts by the numbers behind them.
class ResultTable : public TableView {
public:
    struct Cell {
        Cell(QString text = {}, double key = no_figure, QColor color = {})
            : text(std::move(text)), key(key), color(color) {}

        QString text;
        double key;
        QColor color;
    };
    using Line = std::vector<Cell>;

    explicit ResultTable(const QString& accessible_name);

    /// With as many lines and columns as before, the selection and the scrolling stay.
    void set(const QStringList& header, std::vector<Line> lines);
    /// Of the line that is selected; -1 if none is.
    int selected_line() const;
    /// As wide as its columns need.
    QSize sizeHint() const override { return {needed_width_, TableView::sizeHint().height()}; }

private:
    class Lines;
    Lines* lines_;
    int needed_width_ = 0;
};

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

/// What can be varied: the parameters and resources, then the blocks' fields. `whole` keeps to whole numbers.
QStringList setting_names(const Model& model, bool whole);

/// The unit in which a row is shown, and the factor that its figures are multiplied by for that.
std::pair<QString, double> unit_of(const Row& row, TimeUnit unit);
/// An axis whose labels end in this unit.
PlotAxis axis_in(const QString& unit);

/// A combo box that can be typed in, and that never grows with its longest entry.
QComboBox* typing_box(const QString& name, const QString& accessible_name, const QString& hint);
/// Replaces its entries, and keeps what is typed in it.
void offer_in(QComboBox& box, const QStringList& entries);
QLineEdit* text_field(const QString& name, const QString& accessible_name, const QString& hint);
QTableWidget* editing_table(const QString& name, const QString& accessible_name);

/// Widgets side by side. The one at `stretching` takes the spare width; null stands for a gap that does.
QBoxLayout* row_of(const QWidgetList& widgets, int stretching = -1);

} // namespace takt::ui
