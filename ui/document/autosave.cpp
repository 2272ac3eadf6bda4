#include "ui/document/autosave.hpp"

#include "engine/io/model_file.hpp"
#include "ui/style/text.hpp"

#include <QDir>
#include <QStandardPaths>
#include <QUuid>

// A copy has the model's path and its folder, percent-encoded, on a line each, and then the model.
namespace takt::ui {
namespace {

QDir recovery_folder() {
    const QDir folder(QStandardPaths::writableLocation(QStandardPaths::GenericDataLocation) + "/takt/recovery");
    folder.mkpath(".");
    return folder;
}

std::string encoded_line(const QString& text) {
    return text.toUtf8().toPercentEncoding().toStdString() + '\n';
}

QString decoded_line(QFile& file) {
    return QString::fromUtf8(QByteArray::fromPercentEncoding(file.readLine().trimmed()));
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
    writer_.start([this, model = document_.snapshot(), path = document_.path()] {
        try {
            write_file(copy_.toStdString(),
                       encoded_line(path) + encoded_line(qt(model->folder.string())) + model_text(*model));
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
        // A lock is stale only when its process is gone, however old it is.
        found->claim->setStaleLockTime(0);
        QFile file(found->copy);
        if (!found->claim->tryLock() || !file.open(QFile::ReadOnly))
            continue;
        found->path = decoded_line(file);
        const QString folder = decoded_line(file);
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
