#pragma once

#include "engine/edit/selection.hpp"
#include "engine/plan/compile.hpp"
#include "ui/document/background.hpp"

#include <QObject>
#include <QUndoStack>

#include <functional>

namespace takt::ui {

/// The open model, with its history, its problems and what is selected in it.
class Document : public QObject {
    Q_OBJECT

public:
    enum class Change {
        layout,   ///< only positions, notes or saved studies; results still hold
        logic,    ///< anything that may change a result
        replaced, ///< another model was opened
    };

    explicit Document(QObject* parent = nullptr);
    ~Document() override;

    /// Every block has a position.
    const Model& model() const { return model_; }
    /// A copy that never changes, for other threads.
    std::shared_ptr<const Model> snapshot();

    /// One step of undo, unless it changes nothing. If `change` throws, the model stays as it was. Edits in a row with
    /// the same `merge_key` become one step.
    void edit(const QString& label, const std::function<void(Model&)>& change, const QString& merge_key = {});
    /// The same, for a change that returns what is to be selected after it.
    void edit_and_select(const QString& label, const std::function<Selection(Model&)>& change,
                         const QString& merge_key = {});
    /// Starts afresh with another model. `path` is empty if it has no file.
    void reset(Model model, const QString& path = {});
    QUndoStack& history() { return history_; }

    const QString& path() const { return path_; }
    /// The file's name, or else the model's.
    QString title() const;
    bool is_modified() const { return !history_.isClean(); }
    void mark_saved(const QString& path);

    /// The outcome of the latest check, which runs on another thread after each change of logic.
    const Compiled& compiled() const { return compiled_; }
    /// False from a change of logic until `checked`: `compiled` is then that of an earlier model.
    bool is_checked() const { return checked_revision_ == revision_; }
    /// Checks on this thread if need be, for a command that must have the plan now.
    const Compiled& check_now();
    /// Reports a change of logic although the model is the same, as when a data file has changed.
    void recheck();

    const Selection& selection() const { return selection_; }
    void select(Selection selection);

Q_SIGNALS:
    void changed(takt::ui::Document::Change change);
    void checked();
    void selection_changed();
    /// The path, or whether there are unsaved changes.
    void file_state_changed();

private:
    class Step;

    void announce(Change change, Selection selection);
    void start_check();
    void finish_check(Compiled compiled, int revision);

    Model model_;
    /// Null until it is asked for. An edit leaves the copy that it worked on, which becomes the next.
    std::shared_ptr<const Model> snapshot_;
    std::shared_ptr<const Model> next_snapshot_;
    QString path_;
    Selection selection_;
    QUndoStack history_;
    Compiled compiled_;
    int revision_ = 0;
    int checked_revision_ = 0;
    bool checking_ = false;
    Background checker_;
};

} // namespace takt::ui
