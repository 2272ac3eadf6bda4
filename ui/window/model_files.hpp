#pragma once

#include "ui/document/autosave.hpp"
#include "ui/document/file_watcher.hpp"

namespace takt::ui {

class NoticeBar;

/// Opens and saves the document, and asks before any work is lost: the user's own, or that of another program in the
/// same file. A command is false if it failed or was cancelled, and then the open model is as it was.
class ModelFiles : public QObject {
    Q_OBJECT

public:
    ModelFiles(Document& document, QWidget& window, NoticeBar& notices);

    bool open(const QString& path);
    bool ask_and_open();
    /// A model that has no file. If it is `precious`, closing it unsaved is asked about.
    bool open_model(Model model, bool precious);
    bool save();
    bool save_as(const QString& path);
    bool ask_and_save_as();
    bool may_discard();
    void offer_recovery();

    static QStringList recent();
    /// A path without an ending, from which to start a dialog.
    QString suggested_path() const;

    std::function<void(Model&, const std::filesystem::path&)> adjust_for_folder;
    /// Is shown each file that is to be opened, and says whether it has taken over, since that is no model.
    std::function<bool(const QString& path)> import_instead;

Q_SIGNALS:
    void message(const QString& text);

private:
    /// The model and the file at `path` are the same as of now.
    void remember(const QString& path);
    void look_at_disk();
    void reload();
    /// The open model is now the only copy.
    void note_loss();
    void set_known_digest(const QByteArray& digest);

    Document& document_;
    QWidget& window_;
    NoticeBar& notices_;
    Autosave autosave_;
    FileWatcher watcher_;
    /// Of the file as it was last read or written here, and as it was last noticed.
    QByteArray known_digest_;
    QByteArray noticed_digest_;
    /// The model as it was saved, while that file is gone or spoilt.
    std::shared_ptr<const Model> lost_;
};

} // namespace takt::ui
