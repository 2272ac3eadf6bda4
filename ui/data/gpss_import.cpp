#include "ui/data/gpss_import.hpp"

#include "engine/import/gpss/gpss.hpp"
#include "engine/study/wording.hpp"
#include "ui/data/form_parts.hpp"
#include "ui/style/text.hpp"

#include <QBoxLayout>
#include <QDialog>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>

namespace takt::ui {
namespace {

void open_program(MainWindow& window, const Imported& imported) {
    if (window.open_unsaved(imported.model)) {
        window.show_view(MainWindow::View::diagram);
        window.show_message(qt(imported.notes.front()));
    }
}

void ask_before_opening(MainWindow& window, const std::filesystem::path& file, Imported imported) {
    constexpr std::size_t most_warnings = 6;
    auto* dialog = new QDialog(&window);
    dialog->setObjectName("gpss preview");
    dialog->setWindowTitle("A GPSS program");
    dialog->setFixedWidth(560);
    auto* column = new QVBoxLayout(dialog);
    column->addWidget(plain_label(qt(file.filename().string()), "title"));
    add_lines(*column, imported.notes, "", imported.notes.size());
    add_lines(*column, imported.warnings, "warning", most_warnings);
    if (imported.warnings.size() > most_warnings)
        column->addWidget(plain_label("The model's notes have these and the other warnings.", "muted"));
    QLineEdit* end = nullptr;
    if (imported.needs_end) {
        end = new QLineEdit;
        end->setObjectName("end");
        end->setPlaceholderText("a time, such as 480");
        column->addLayout(captioned("No START or timer ends the run. When should it end?", end));
    }
    QPushButton* accept = add_dialog_buttons(*dialog, *column, "Open");
    accept->setEnabled(!end);
    if (end)
        QObject::connect(end, &QLineEdit::textChanged, accept, [accept](const QString& text) {
            accept->setEnabled(parse_number<double>(text.toStdString()).value_or(0) > 0);
        });
    QObject::connect(dialog, &QDialog::accepted, &window, [&window, end, imported = std::move(imported)] mutable {
        if (end)
            imported.model.run.end = end->text().trimmed().toStdString();
        open_program(window, imported);
    });
    dialog->open();
}

} // namespace

void import_program(MainWindow& window, const std::filesystem::path& file) {
    try {
        if (Imported imported = import_gpss(file); imported.needs_end || !imported.warnings.empty())
            ask_before_opening(window, file, std::move(imported));
        else
            open_program(window, imported);
    } catch (const InputError& error) {
        window.show_error("The program cannot be translated", qt(error.what()));
    }
}

} // namespace takt::ui
