#pragma once

#include <QFileSystemWatcher>
#include <QTimer>

namespace takt::ui {

/// Tells when one of some files has changed, gone or come back.
class FileWatcher : public QObject {
    Q_OBJECT

public:
    FileWatcher();

    /// In place of the earlier ones. They need not be there yet.
    void watch(const QStringList& paths);

Q_SIGNALS:
    /// A moment after the last change, since programs save in several steps.
    void changed();

private:
    /// The system forgets a file that is replaced or deleted. Returns whether any is watched anew.
    bool resume();

    QStringList paths_;
    QFileSystemWatcher watcher_;
    QTimer settling_;
    /// Runs while a file is missing. Its folder may be gone too, so there is nothing to watch in its place.
    QTimer searching_;
};

} // namespace takt::ui
