#pragma once

#include "engine/fit/fit.hpp"
#include "engine/model/model.hpp"

#include <QDialog>

class QComboBox;
class QLineEdit;
class QPlainTextEdit;
class QTableWidget;

namespace takt::ui {

class Plot;
class ReadingStatus;
class SheetChoice;
class UnitChoice;

/// Fits distributions to a column of a file or to pasted numbers, and lets the user pick one.
class FitDialog : public QDialog {
    Q_OBJECT

public:
    FitDialog(const Model& model, const QString& accept_text, QWidget* parent);

    void open_file(const std::filesystem::path& file);
    /// Of the selected row.
    std::string expression() const;

private:
    struct Result {
        Observations observed;
        Fits fits;
    };

    QWidget* make_source_pane();
    void open_sheet(const std::string& name);
    void clear();
    void fit();
    void show_fits();
    void show_selected();
    std::string selection() const;
    Table options() const;

    std::filesystem::path folder_;
    std::filesystem::path file_;
    /// Null while the numbers are pasted ones.
    std::shared_ptr<const DataSheet> sheet_;
    std::shared_ptr<const Result> result_;
    QPushButton* choose_;
    SheetChoice* sheets_;
    QComboBox* column_;
    QComboBox* start_;
    QLineEdit* filter_;
    QPlainTextEdit* pasted_;
    UnitChoice* unit_;
    QTableWidget* ranking_;
    Plot* histogram_;
    Plot* quantiles_;
    ReadingStatus* status_;
    QPushButton* accept_;
};

} // namespace takt::ui
