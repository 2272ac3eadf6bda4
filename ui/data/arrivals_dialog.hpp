#pragma once

#include "engine/fit/rates.hpp"

#include <QDialog>

class QComboBox;

namespace takt::ui {

class ColumnsForm;
class Plot;
class ReadingStatus;

/// Previews a file of arrivals or orders, and lets the user say what its columns hold and how it is to be used.
class ArrivalsDialog : public QDialog {
    Q_OBJECT

public:
    /// Without `columns`, they are guessed.
    ArrivalsDialog(std::filesystem::path file, std::optional<Table> columns, TimeUnit unit, const QString& accept_text,
                   QWidget* parent);

    const std::filesystem::path& file() const { return file_; }
    Table columns() const;
    /// Has it start with the hourly rates, not with a replay.
    void count_rates();
    /// If the user wants random arrivals at the file's rates, and not its rows.
    const std::optional<DailyRates>& rates() const { return rates_; }

private:
    void read();
    void show_rates(const DailyRates& rates);

    std::filesystem::path file_;
    TimeUnit unit_;
    std::optional<DailyRates> rates_;
    QComboBox* use_;
    ColumnsForm* form_;
    Plot* plot_;
    ReadingStatus* status_;
    QPushButton* accept_;
};

} // namespace takt::ui
