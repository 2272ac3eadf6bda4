#pragma once

#include "engine/kernel/time_unit.hpp"

#include <QComboBox>

#include <filesystem>
#include <functional>

class QBoxLayout;
class QDialog;
class QLineEdit;
class QPushButton;

// What the dialogs for data files have in common.
namespace takt::ui {

/// The unit of a column of plain numbers.
class UnitChoice : public QComboBox {
public:
    explicit UnitChoice(TimeUnit models);

    void choose(std::optional<TimeUnit> unit);
    /// ` in s`, to follow a header; empty for the unit of the header or the model.
    std::string suffix() const;
};

/// The sheets of a workbook. It shows only if there are several.
class SheetChoice : public QComboBox {
public:
    SheetChoice();

    /// Nothing is selected if `current` is none of the names.
    void set(const std::vector<std::string>& names, const std::string& current);
    /// For the option `sheet`; empty while there is nothing to choose.
    std::string chosen() const;
};

/// The field for the option `where`.
QLineEdit* filter_field();

/// A field below its label.
QBoxLayout* captioned(const QString& caption, QWidget* field);

/// The first of these sentences, each as a label that wraps.
void add_lines(QBoxLayout& column, const std::vector<std::string>& lines, const char* look, std::size_t most);

/// Ends the dialog's column with Cancel and the returned button, which accepts it and starts out disabled.
QPushButton* add_dialog_buttons(QDialog& dialog, QBoxLayout& column, const QString& accept_text);

/// Returns at once. `take` is not called if the user cancels.
void ask_for_data_file(QWidget* parent, const QString& title, const std::filesystem::path& folder,
                       const std::function<void(const std::filesystem::path&)>& take, bool any_file = false);

} // namespace takt::ui
