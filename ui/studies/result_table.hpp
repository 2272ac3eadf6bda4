#pragma once

#include "engine/stats/level.hpp"
#include "ui/report/table_view.hpp"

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
    /// The same for many lines: each is made only when it is looked at.
    void set(const QStringList& header, std::size_t count, std::function<Line(std::size_t)> make);
    /// Of the line that is selected; -1 if none is.
    int selected_line() const;
    /// As wide as its columns need.
    QSize sizeHint() const override { return {needed_width_, TableView::sizeHint().height()}; }

private:
    class Lines;
    Lines* lines_;
    int needed_width_ = 0;
};

/// What a ResultTable, or a table of a report, lists.
struct Listing {
    QStringList header;
    std::vector<ResultTable::Line> lines;
};

} // namespace takt::ui
