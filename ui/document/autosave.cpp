#include "ui/document/autosave.hpp"

#include "engine/io/model_file.hpp"

#include <QDir>
#include <QStandardPaths>
#include <QUuid>

// A copy has a line with the path and digest of the model's file, one with its folder, and then the model.
namespace takt::ui {
namespace {

QDir recovery_folder() {
    const QDir folder(QStandardPaths::writableLocation(QStandardPaths::GenericDataLocation) + "/takt/recovery");
    folder.mkpath(".");
    return folder;
}

std::string encoded_line(QByteArrayList words) {
    for (QByteArray& word : words)
        word = word.toPercentEncoding();
    return words.join(' ').toStdString() + '\n';
}

QByteArrayList decoded_line(QFile& file) {
    QByteArrayList words = file.readLine().trimmed().split(' ');
    for (QByteArray& word : words)
        word = QByteArray::fromPercentEncoding(word);
    return words;
}

/// A lock names its process and host, but the host may be another or have a new name, and the number be in use again.
/// What tells is the system's own lock on that file, which ends with its process and prevents the removal.
bool claim_if_abandoned(QLockFile& lock) {
    lock.setStaleLockTime(0);
    return lock.tryLock() || (lock.removeStaleLockFile() && lock.tryLock());
}

} // namespace

Autosave::Autosave(Document& document)
    : document_(document), copy_(recovery_folder().filePath(QUuid::createUuid().toString(QUuid::Id128) + ".unsaved")),
      lock_(copy_ + ".lock") {
    timer_.setSingleShot(true);
    timer_.setInterval(1000);
    connect(&timer_, &QTimer::timeout, this, &Autosave::write);
    // Writing at once would hold up the painting of the edit.
    const auto write_soon = [this] {
        if (!timer_.isActive())
            timer_.start();
    };
    connect(&document, &Document::changed, this, write_soon);
    connect(&document, &Document::file_state_changed, this,
            [=, this] { document_.is_modified() ? write_soon() : write(); });
}

Autosave::~Autosave() {
    writer_.wait();
    QFile::remove(copy_);
}

void Autosave::write_now() {
    write();
    writer_.wait();
}

void Autosave::write() {
    if (!document_.is_modified())
        return writer_.start([this] { QFile::remove(copy_); });
    if (!lock_.isLocked())
        lock_.tryLock();
    writer_.start([this, model = document_.snapshot(), path = document_.path().toUtf8(), digest = file_digest_] {
        try {
            write_file(copy_.toStdString(),
                       encoded_line({path, digest}) + encoded_line({model->folder.c_str()}) + model_text(*model));
        } catch (const OutputError& error) {
            Q_EMIT failed(QString("Autosave failed: ") + error.what());
        }
    });
}

std::shared_ptr<Abandoned> Abandoned::find() {
    for (const QFileInfo& entry : recovery_folder().entryInfoList({"*.unsaved"}, QDir::Files, QDir::Time)) {
        auto found = std::make_shared<Abandoned>();
        found->copy = entry.filePath();
        found->claim = std::make_unique<QLockFile>(found->copy + ".lock");
        QFile file(found->copy);
        if (!claim_if_abandoned(*found->claim) || !file.open(QFile::ReadOnly))
            continue;
        const QByteArrayList origin = decoded_line(file);
        found->path = origin.front();
        found->file_digest = origin.value(1);
        const QByteArray folder = decoded_line(file).front();
        try {
            found->model = parse_model(file.readAll().toStdString());
        } catch (const InputError& error) {
            qWarning("%s: %s", qPrintable(found->copy), error.what());
            continue;
        }
        found->model.folder = folder.toStdString();
        return found;
    }
    return nullptr;
}

void Abandoned::discard() const {
    QFile::remove(copy);
}

} // namespace takt::ui
