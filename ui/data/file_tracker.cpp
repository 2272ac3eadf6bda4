#include "ui/data/file_tracker.hpp"

#include "engine/import/paths.hpp"
#include "ui/data/form_parts.hpp"
#include "ui/style/text.hpp"

#include <QFileInfo>
#include <QMessageBox>
#include <QPushButton>

namespace takt::ui {

FileTracker::FileTracker(MainWindow& window) : QObject(&window), window_(window) {
    settling_.setSingleShot(true);
    settling_.setInterval(300);
    Document& document = window.document();
    connect(&watcher_, &QFileSystemWatcher::fileChanged, &settling_, qOverload<>(&QTimer::start));
    connect(&settling_, &QTimer::timeout, &document, &Document::recheck);
    connect(&document, &Document::checked, this, &FileTracker::watch);
    connect(&document, &Document::changed, this, [this](Document::Change change) {
        // Later, so that the question comes over a window that shows the model.
        if (change == Document::Change::replaced)
            QTimer::singleShot(0, this, &FileTracker::ask_for_missing);
    });
}

void FileTracker::watch() {
    const Model& model = window_.document().model();
    if (const QStringList watched = watcher_.files(); !watched.isEmpty())
        watcher_.removePaths(watched);
    for (const std::string& path : data_paths(model))
        if (const QString file = qt((model.folder / path).string()); QFileInfo::exists(file))
            watcher_.addPath(file);
}

void FileTracker::ask_for_missing() {
    const Model& model = window_.document().model();
    for (const std::string& path : data_paths(model)) {
        const QFileInfo expected(qt((model.folder / path).string()));
        if (expected.exists())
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
            window_.document().edit("Find data file", [&](Model& edited) { relocate(edited, path, file); });
            ask_for_missing();
        };
        connect(find, &QPushButton::clicked, this, [this, found, title = QString("Find %1").arg(expected.fileName())] {
            ask_for_data_file(&window_, title, window_.document().model().folder, found);
        });
        question->open();
        return;
    }
}

} // namespace takt::ui
