#include "ui/data/file_tracker.hpp"

#include "engine/import/paths.hpp"
#include "ui/data/form_parts.hpp"
#include "ui/style/text.hpp"

#include <QFileInfo>
#include <QMessageBox>
#include <QPushButton>

namespace takt::ui {

FileTracker::FileTracker(MainWindow& window) : QObject(&window), window_(window) {
    Document& document = window.document();
    connect(&watcher_, &FileWatcher::changed, &document, &Document::recheck);
    connect(&document, &Document::checked, this, &FileTracker::watch);
    connect(&document, &Document::changed, this, [this](Document::Change change) {
        // Later, so that the question comes over a window that shows the model.
        if (change == Document::Change::replaced)
            QTimer::singleShot(0, this, &FileTracker::ask_for_missing);
    });
}

void FileTracker::watch() {
    const Model& model = window_.document().whole();
    QStringList files;
    for (const std::string& path : data_paths(model))
        files << qt((model.folder / path).string());
    watcher_.watch(files);
}

void FileTracker::ask_for_missing() {
    const Model& model = window_.document().whole();
    for (const std::string& path : data_paths(model)) {
        const QFileInfo expected(qt((model.folder / path).string()));
        // The floor asks for its own picture, which no run needs.
        if (expected.exists() || path == model.floor.image)
            continue;
        auto* question = new QMessageBox(
            QMessageBox::NoIcon, "A data file is missing",
            QString("The model reads %1, which is no longer in %2.").arg(expected.fileName(), expected.absolutePath()),
            QMessageBox::NoButton, &window_);
        question->setTextFormat(Qt::PlainText);
        question->setAttribute(Qt::WA_DeleteOnClose);
        question->addButton("Not now", QMessageBox::RejectRole);
        QPushButton* find = question->addButton("Find it…", QMessageBox::AcceptRole);
        set_look(*find, "primary");
        question->setDefaultButton(find);
        const auto found = [this, path](const std::filesystem::path& file) {
            window_.document().edit_whole("Find data file", [&](Model& edited) { relocate(edited, path, file); });
            ask_for_missing();
        };
        connect(find, &QPushButton::clicked, this, [this, found, title = QString("Find %1").arg(expected.fileName())] {
            ask_for_data_file(&window_, title, window_.document().whole().folder, found);
        });
        question->open();
        return;
    }
}

} // namespace takt::ui
