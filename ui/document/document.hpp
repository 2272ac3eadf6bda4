#pragma once

#include "engine/edit/selection.hpp"
#include "engine/model/components.hpp"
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

    /// What the diagram shows and edits: the whole model, or the component that is open. Every block has a position.
    const Model& model() const { return model_; }
    /// What is saved, run and studied.
    const Model& whole() const { return within_.empty() ? model_ : whole_; }
    /// A copy of the whole that never changes, for other threads.
    std::shared_ptr<const Model> snapshot();

    /// One step of undo, unless it changes nothing. If `change` throws, the model stays as it was. Edits in a row with
    /// the same `merge_key` become one step.
    void edit(const QString& label, const std::function<void(Model&)>& change, const QString& merge_key = {});
    /// The same, for a change that returns what is to be selected after it.
    void edit_and_select(const QString& label, const std::function<Selection(Model&)>& change,
                         const QString& merge_key = {});
    /// The same for the whole model. It leaves the component that is open.
    void edit_whole(const QString& label, const std::function<void(Model&)>& change, const QString& merge_key = {});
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

    /// Those of `compiled`, by the names in `model`. One that lies deeper belongs to the instance that holds it.
    const std::vector<Problem>& problems_here() const {
        return within_.empty() && model_.components.empty() ? compiled_.problems : problems_here_;
    }

    /// The way to the component that is open; empty if none is.
    const CopyPath& within() const { return within_; }
    /// What something in `model` is called in a run.
    std::string flat_name(const std::string& name) const { return prefix_of(within_) + name; }
    void go_to(CopyPath path);
    /// Into the first copy of one of the blocks of `model`.
    void go_into(const std::string& instance);
    /// Keeps so many steps of the way, and selects the instance that it has come out of.
    void go_out_to(std::size_t depth);
    /// Opens the level at which something of a run is written, and returns its name there.
    std::string go_to_level_of(const std::string& flat_name);

    const Selection& selection() const { return selection_; }
    void select(Selection selection);

Q_SIGNALS:
    void changed(takt::ui::Document::Change change);
    void checked();
    /// Another component or copy is shown, or the whole again. It comes after `changed`.
    void went(bool to_other_level);
    void selection_changed();
    /// The path, or whether there are unsaved changes.
    void file_state_changed();

private:
    class Step;

    void announce(Change change, Selection selection);
    /// Makes `model_` the whole again, and then opens as much of a way as there is.
    void close_component();
    void open_component(CopyPath path);
    void announce_way_from(const CopyPath& before);
    void start_check();
    void finish_check(Compiled compiled, int revision);

    Model model_;
    /// Of use only while a component is open.
    Model whole_;
    CopyPath within_;
    std::vector<Problem> problems_here_;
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
