#pragma once

#include "engine/import/import.hpp"

#include <QDialog>

class QComboBox;
class QStandardItemModel;

namespace takt::ui {

class ColumnsForm;
class Plot;
class ReadingStatus;
class SheetChoice;
class TableView;

/// Previews a file of arrivals, orders, rates or shifts, and lets the user say what its columns hold and how it is to
/// be used.
class ArrivalsDialog : public QDialog {
    Q_OBJECT

public:
    /// Without `columns`, they are guessed.
    ArrivalsDialog(std::filesystem::path file, std::optional<Table> columns, TimeUnit unit, const QString& accept_text,
                   QWidget* parent);

    const std::filesystem::path& file() const { return file_; }
    Table columns() const;
    /// Has it start with the hourly rates, not with a replay.
    void count_rates() { wants_rates_ = true; }
    /// The file is to make a whole model, which the preview then runs and compares with it.
    void expect_whole_model() { is_whole_model_ = true; }
    /// If the user wants the file's rates or shifts, and not its rows.
    const std::optional<TimeTable>& time_table() const { return time_table_; }
    /// If the user wants a model of the process behind a log.
    const std::optional<Model>& generalized() const { return generalized_; }

private:
    void open_sheet(const std::string& name, const std::optional<Table>& columns);
    void read();
    void read_rows();
    void generalize();
    void show_time_table(const TimeTable& table);

    std::filesystem::path file_;
    TimeUnit unit_;
    QString accept_text_;
    bool is_whole_model_ = false;
    bool wants_rates_ = false;
    std::optional<TimeTable> time_table_;
    std::optional<Model> generalized_;
    SheetChoice* sheets_;
    QComboBox* use_;
    ColumnsForm* form_;
    Plot* plot_;
    QStandardItemModel* likeness_;
    TableView* likeness_view_;
    ReadingStatus* status_;
    QPushButton* accept_;
};

} // namespace takt::ui
