#pragma once

#include "engine/plan/compile.hpp"
#include "ui/charts/plot_content.hpp"
#include "ui/studies/result_table.hpp"

#include <QComboBox>

class QBoxLayout;
class QLineEdit;
class QTableWidget;

// The pieces that several pages of studies share.
namespace takt::ui {

/// What can be varied: the parameters and resources, then the blocks' fields. `whole` keeps to whole numbers.
QStringList setting_names(const Model& model, bool whole);
/// What a scenario gets if it says nothing; a question mark if the model has no such setting.
QString model_value(const Model& model, const QString& setting);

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
