#include "ui/window/model_files.hpp"

#include "engine/io/model_file.hpp"
#include "engine/io/overwriting.hpp"
#include "ui/dialogs/dialogs.hpp"
#include "ui/panels/fields.hpp"
#include "ui/style/text.hpp"
#include "ui/window/notice_bar.hpp"

#include <QApplication>
#include <QCryptographicHash>
#include <QFileDialog>
#include <QSettings>

namespace takt::ui {
namespace {

constexpr const char* model_filter = "Takt models (*.takt)";

/// Empty if there is no such file.
QByteArray digest_of(const QString& path) {
    QFile file(path);
    QCryptographicHash hash(QCryptographicHash::Sha1);
    return QFileInfo(path).isFile() && file.open(QFile::ReadOnly) && hash.addData(&file) ? hash.result() : QByteArray();
}

} // namespace

ModelFiles::ModelFiles(Document& document, QWidget& window, NoticeBar& notices)
    : QObject(&window), document_(document), window_(window), notices_(notices), autosave_(document) {
    connect(&watcher_, &FileWatcher::changed, this, &ModelFiles::look_at_disk);
    connect(&autosave_, &Autosave::failed, this, &ModelFiles::message);
}

bool ModelFiles::open(const QString& path) {
    if ((import_instead && import_instead(path)) || !may_discard())
        return false;
    const QString absolute = QFileInfo(path).absoluteFilePath();
    try {
        document_.reset(load_model(absolute.toStdString()), absolute);
    } catch (const InputError& error) {
        show_error(&window_, "The model could not be opened.", error.what());
        return false;
    }
    remember(absolute);
    return true;
}

bool ModelFiles::ask_and_open() {
    const QString path =
        QFileDialog::getOpenFileName(&window_, "Open a model", QFileInfo(suggested_path()).path(),
                                     QString(model_filter) + ";;GPSS programs (*.gps *.GPS *.gpss);;All files (*)");
    return !path.isEmpty() && open(path);
}

bool ModelFiles::open_model(Model model, bool precious) {
    if (!may_discard())
        return false;
    document_.reset(std::move(model));
    remember({});
    if (precious)
        document_.history().resetClean();
    return true;
}

bool ModelFiles::save() {
    if (document_.path().isEmpty())
        return ask_and_save_as();
    const QByteArray on_disk = digest_of(document_.path());
    const bool overwrites = !on_disk.isEmpty() && on_disk != known_digest_;
    if (overwrites &&
        ask(&window_, "The file was changed by another program.", "Saving replaces those changes with yours.",
            {QMessageBox::Cancel, QMessageBox::Save}) != QMessageBox::Save)
        return false;
    return save_as(document_.path());
}

bool ModelFiles::save_as(const QString& path) {
    finish_typing();
    const QString absolute = QFileInfo(path).absoluteFilePath();
    const std::filesystem::path file = absolute.toStdString();
    try {
        protect_data_files(file, document_.whole());
        Model copy = document_.whole();
        if (adjust_for_folder && copy.folder != file.parent_path())
            adjust_for_folder(copy, file.parent_path());
        save_model(copy, file);
    } catch (const std::runtime_error& error) {
        show_error(&window_, "The model could not be saved.",
                   error.what() + QString("\n\nYour work is still open, and Save As can put it elsewhere."));
        return false;
    }
    document_.mark_saved(absolute);
    remember(absolute);
    Q_EMIT message("Saved " + absolute);
    return true;
}

bool ModelFiles::ask_and_save_as() {
    const QString path = ask_where_to_save(&window_, "Save the model", suggested_path(), {model_filter});
    return !path.isEmpty() && save_as(path);
}

bool ModelFiles::may_discard() {
    finish_typing();
    if (!document_.is_modified())
        return true;
    const auto answer =
        ask(&window_, "Save the changes to " + document_.title() + '?', "They are lost if you discard them.",
            {QMessageBox::Save, QMessageBox::Discard, QMessageBox::Cancel});
    return answer == QMessageBox::Discard || (answer == QMessageBox::Save && save());
}

void ModelFiles::offer_recovery() {
    const std::shared_ptr<Abandoned> work = Abandoned::find();
    if (!work)
        return;
    const auto recover = [this, work] {
        if (!may_discard())
            return;
        document_.reset(work->model, work->path);
        remember(work->path);
        document_.history().resetClean();
        // The work goes back to the file as it was then, which may have changed since.
        set_known_digest(work->file_digest);
        autosave_.write_now();
        work->discard();
        look_at_disk();
    };
    const auto discard = [this, work] {
        work->discard();
        offer_recovery();
    };
    const QString name = !work->path.isEmpty()      ? QFileInfo(work->path).fileName()
                         : work->model.name.empty() ? "a new model"
                                                    : qt(work->model.name);
    notices_.ask("Takt ended with unsaved changes to " + name + '.', {{"Recover", recover}, {"Discard", discard}});
}

QStringList ModelFiles::recent() {
    QStringList paths = QSettings("takt", "takt").value("recent").toStringList();
    paths.removeIf([](const QString& path) { return !QFileInfo::exists(path); });
    return paths;
}

QString ModelFiles::suggested_path() const {
    const QString near = document_.path().isEmpty() ? recent().value(0) : document_.path();
    return (near.isEmpty() ? QDir::current() : QFileInfo(near).dir()).filePath(document_.title().replace('/', '-'));
}

void ModelFiles::remember(const QString& path) {
    constexpr int most_recent = 8;
    if (noticed_digest_ != known_digest_)
        notices_.dismiss();
    set_known_digest(digest_of(path));
    lost_.reset();
    watcher_.watch(path.isEmpty() ? QStringList() : QStringList(path));
    if (known_digest_.isEmpty())
        return;
    QStringList paths = QStringList(path) + recent();
    paths.removeDuplicates();
    QSettings("takt", "takt").setValue("recent", paths.mid(0, most_recent));
}

void ModelFiles::set_known_digest(const QByteArray& digest) {
    known_digest_ = noticed_digest_ = digest;
    autosave_.set_file_digest(digest);
}

void ModelFiles::note_loss() {
    if (!document_.is_modified())
        lost_ = document_.snapshot();
    document_.history().resetClean();
}

void ModelFiles::look_at_disk() {
    const QByteArray on_disk = digest_of(document_.path());
    const bool was_at_odds = noticed_digest_ != known_digest_;
    if (std::exchange(noticed_digest_, on_disk) == on_disk)
        return;
    if (was_at_odds)
        notices_.dismiss();
    if (const auto saved = std::exchange(lost_, {}); saved && *saved == document_.whole())
        document_.history().setClean();
    if (on_disk == known_digest_)
        return;
    if (on_disk.isEmpty()) {
        note_loss();
        notices_.ask("The file was deleted or moved by another program.",
                     {{"Save it again", [this] { save(); }}, {"Not now", [] {}}});
    } else if (document_.is_modified() || QApplication::activeModalWidget()) {
        notices_.ask("The file was changed by another program, and you have unsaved changes.",
                     {{"Load the file", [this] { reload(); }}, {"Keep mine", [] {}}});
    } else {
        reload();
    }
}

void ModelFiles::reload() {
    try {
        document_.edit_whole("Reload", [this](Model& model) { model = load_model(document_.path().toStdString()); });
        document_.mark_saved(document_.path());
        remember(document_.path());
        Q_EMIT message(
            "The file was changed by another program and has been loaded again. Undo brings back what you had.");
    } catch (const InputError& error) {
        note_loss();
        notices_.ask(QString("The file was changed by another program and cannot be read: ") + error.what(),
                     {{"Keep mine", [] {}}});
    }
}

} // namespace takt::ui
