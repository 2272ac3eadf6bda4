#pragma once

#include "ui/document/background.hpp"
#include "ui/document/document.hpp"

#include <QLockFile>
#include <QTimer>

namespace takt::ui {

/// Keeps a copy of unsaved work in the user's data folder, at most a second behind. The copy goes when the work is
/// saved or given up, so one that outlives its process is work to recover.
class Autosave : public QObject {
    Q_OBJECT

public:
    explicit Autosave(Document& document);
    ~Autosave() override;

    /// Of the model's file as it was last read or written, by which a recovery tells whether that has changed.
    void set_file_digest(const QByteArray& digest) { file_digest_ = digest; }
    /// Returns when the copy is on the disk.
    void write_now();

Q_SIGNALS:
    void failed(const QString& reason);

private:
    void write();

    Document& document_;
    QString copy_;
    QByteArray file_digest_;
    QLockFile lock_;
    QTimer timer_;
    Background writer_;
};

/// Unsaved work that a process left behind. Nobody else can claim it while this object lives.
struct Abandoned {
    Model model;
    /// Of the model's own file; empty if it had none.
    QString path;
    QByteArray file_digest;
    QString copy;
    std::unique_ptr<QLockFile> claim;

    /// The latest, or null.
    static std::shared_ptr<Abandoned> find();
    void discard() const;
};

} // namespace takt::ui
