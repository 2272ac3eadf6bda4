#include "ui/dialogs/dialogs.hpp"

#include "ui/style/text.hpp"

#include <QFileDialog>
#include <QPushButton>

namespace takt::ui {
namespace {

void fill_box(QMessageBox& box, const QString& heading, const QString& text) {
    constexpr int longest_text = 2000;
    box.setWindowTitle("Takt");
    // The informative text would be read as HTML if it looked like it.
    box.setTextFormat(Qt::PlainText);
    box.setText(heading + "\n\n" + text.left(longest_text));
}

} // namespace

void show_error(QWidget* parent, const QString& heading, const QString& text) {
    auto* box = new QMessageBox(parent);
    box->setAttribute(Qt::WA_DeleteOnClose);
    fill_box(*box, heading, text);
    box->open();
}

QMessageBox::StandardButton ask(QWidget* parent, const QString& heading, const QString& text,
                                std::initializer_list<QMessageBox::StandardButton> buttons) {
    QMessageBox box(parent);
    fill_box(box, heading, text);
    for (const auto button : buttons)
        box.addButton(button)->setIcon({});
    box.setDefaultButton(*buttons.begin());
    set_look(*box.defaultButton(), "primary");
    return static_cast<QMessageBox::StandardButton>(box.exec());
}

QString ask_where_to_save(QWidget* parent, const QString& title, const QString& suggestion,
                          const QStringList& filters) {
    QFileDialog dialog(parent, title, QFileInfo(suggestion).path());
    dialog.setAcceptMode(QFileDialog::AcceptSave);
    dialog.setNameFilters(filters);
    dialog.setViewMode(QFileDialog::List);
    const auto take_ending = [&](const QString& filter) {
        dialog.setDefaultSuffix(filter.section('.', -1).chopped(1));
    };
    QObject::connect(&dialog, &QFileDialog::filterSelected, &dialog, take_ending);
    take_ending(filters.first());
    dialog.selectFile(QFileInfo(suggestion).fileName() + '.' + dialog.defaultSuffix());
    return dialog.exec() == QDialog::Accepted ? dialog.selectedFiles().first() : QString();
}

} // namespace takt::ui
