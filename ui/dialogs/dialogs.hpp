#pragma once

#include <QMessageBox>

// Messages and questions in windows of their own. All texts are plain.
namespace takt::ui {

void show_error(QWidget* parent, const QString& heading, const QString& text);

/// Waits for the answer. The first of `buttons` is the default.
QMessageBox::StandardButton ask(QWidget* parent, const QString& heading, const QString& text,
                                std::initializer_list<QMessageBox::StandardButton> buttons);

/// Empty if the user cancels. A name without an ending gets that of the chosen filter.
QString ask_where_to_save(QWidget* parent, const QString& title, const QString& suggestion, const QStringList& filters);

} // namespace takt::ui
