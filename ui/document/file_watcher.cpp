#include "ui/document/file_watcher.hpp"

#include <QFileInfo>

namespace takt::ui {

FileWatcher::FileWatcher() {
    settling_.setSingleShot(true);
    settling_.setInterval(250);
    searching_.setInterval(500);
    connect(&watcher_, &QFileSystemWatcher::fileChanged, &settling_, qOverload<>(&QTimer::start));
    connect(&settling_, &QTimer::timeout, this, [this] {
        watch(paths_);
        Q_EMIT changed();
    });
    connect(&searching_, &QTimer::timeout, this, [this] {
        if (resume())
            settling_.start();
    });
}

void FileWatcher::watch(const QStringList& paths) {
    paths_ = paths;
    paths_.removeDuplicates();
    if (const QStringList watched = watcher_.files(); !watched.isEmpty())
        watcher_.removePaths(watched);
    resume();
}

bool FileWatcher::resume() {
    const QStringList watched = watcher_.files();
    bool found = false;
    for (const QString& path : paths_)
        found |= !watched.contains(path) && QFileInfo(path).isFile() && watcher_.addPath(path);
    watcher_.files().size() < paths_.size() ? searching_.start() : searching_.stop();
    return found;
}

} // namespace takt::ui
