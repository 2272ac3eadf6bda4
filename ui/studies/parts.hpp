#pragma once

#include "ui/report/figures.hpp"
#include "ui/studies/result_table.hpp"

#include <QComboBox>

class QBoxLayout;
class QLineEdit;
class QTableWidget;

// The pieces that several pages of studies share.
namespace takt::ui {

/// What can be varied: the parameters and resources, then the blocks' fields.
QStringList setting_names(const Model& model);
/// What a scenario gets if it says nothing; a question mark if the model has no such setting.
QString model_value(const Model& model, const QString& setting);

/// A combo box that can be typed in, and that never grows with its longest entry.
QComboBox* typing_box(const QString& name, const QString& accessible_name, const QString& hint);
/// Replaces its entries, and keeps what is typed in it.
void offer_in(QComboBox& box, const QStringList& entries);
QLineEdit* text_field(const QString& name, const QString& accessible_name, const QString& hint);
QTableWidget* editing_table(const QString& name, const QString& accessible_name);

/// Widgets side by side. The one at `stretching` takes the spare width; null stands for a gap that does.
QBoxLayout* row_of(const QWidgetList& widgets, int stretching = -1);

} // namespace takt::ui
