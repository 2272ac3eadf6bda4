#include "ui/document/document.hpp"

#include "engine/edit/layout.hpp"
#include "engine/edit/patch.hpp"
#include "engine/edit/structure.hpp"
#include "engine/model/stocks.hpp"
#include "ui/style/text.hpp"

#include <QFileInfo>

#include <unordered_set>

namespace takt::ui {
namespace {

/// What is left of a selection in a model that has changed.
Selection surviving(Selection selection, const Model& model) {
    if (!selection.blocks.empty()) {
        std::unordered_set<std::string_view> names;
        for (const Block& block : model.blocks)
            if (selection.blocks.contains(block.name))
                names.insert(block.name);
        std::erase_if(selection.blocks, [&](const std::string& name) { return !names.contains(name); });
    }
    std::erase_if(selection.links, [&](int link) { return link >= std::ssize(model.links); });
    std::erase_if(selection.labels, [&](int label) { return label >= std::ssize(model.labels); });
    std::erase_if(selection.records, [&](int record) { return record >= std::ssize(model.records); });
    return selection;
}

Compiled compile_guarded(const Model& model) {
    try {
        return compile(model);
    } catch (const std::exception& error) {
        return {nullptr, {{.message = error.what()}}};
    }
}

} // namespace

/// Undo and redo are the same move, since a patch turns into its opposite when it is applied.
class Document::Step : public QUndoCommand {
public:
    Step(Document& document, const QString& label, Patch patch, Selection selection, QString merge_key)
        : QUndoCommand(QString(label).replace('&', "&&").replace('\n', ' ')), document_(document),
          patch_(std::move(patch)), selection_(std::move(selection)), other_selection_(document.selection_),
          merge_key_(std::move(merge_key)) {}

    void undo() override { redo(); }

    void redo() override {
        patch_.apply(document_.model_);
        std::swap(selection_, other_selection_);
        document_.announce(patch_.changes_logic() ? Change::logic : Change::layout, other_selection_);
    }

    int id() const override { return merge_key_.isEmpty() ? -1 : 0; }

    bool mergeWith(const QUndoCommand* command) override {
        const auto& next = static_cast<const Step&>(*command);
        if (next.merge_key_ != merge_key_)
            return false;
        Model before = document_.model_;
        Patch(next.patch_).apply(before);
        patch_.apply(before);
        patch_ = Patch(document_.model_, before);
        setObsolete(patch_.empty());
        return true;
    }

private:
    Document& document_;
    Patch patch_;
    /// What is selected after the next move, and after the one back.
    Selection selection_;
    Selection other_selection_;
    QString merge_key_;
};

Document::Document(QObject* parent) : QObject(parent), model_(blank_model()) {
    connect(&history_, &QUndoStack::cleanChanged, this, &Document::file_state_changed);
}

Document::~Document() {
    history_.disconnect();
}

void Document::edit(const QString& label, const std::function<void(Model&)>& change, const QString& merge_key) {
    const auto keep_selection = [&](Model& model) {
        change(model);
        // A block that has been renamed stays selected.
        Selection selection = selection_;
        if (model.blocks.size() == model_.blocks.size())
            for (std::size_t n = 0; n < model.blocks.size(); ++n)
                if (model.blocks[n].name != model_.blocks[n].name && selection.blocks.erase(model_.blocks[n].name) > 0)
                    selection.blocks.insert(model.blocks[n].name);
        return selection;
    };
    edit_and_select(label, keep_selection, merge_key);
}

void Document::edit_and_select(const QString& label, const std::function<Selection(Model&)>& change,
                               const QString& merge_key) {
    Model edited = model_;
    Selection selection = change(edited);
    put_stocks_last(edited);
    place_unplaced(edited);
    if (Patch patch(model_, edited); !patch.empty()) {
        next_snapshot_ = std::make_shared<const Model>(std::move(edited));
        history_.push(new Step(*this, label, std::move(patch), std::move(selection), merge_key));
    }
}

std::shared_ptr<const Model> Document::snapshot() {
    if (!snapshot_)
        snapshot_ = std::make_shared<const Model>(model_);
    return snapshot_;
}

void Document::reset(Model model, const QString& path) {
    select({});
    place_unplaced(model);
    model_ = std::move(model);
    path_ = path;
    compiled_ = {};
    history_.clear();
    announce(Change::replaced, {});
    Q_EMIT file_state_changed();
}

QString Document::title() const {
    if (!path_.isEmpty())
        return QFileInfo(path_).completeBaseName();
    return model_.name.empty() ? "Untitled" : qt(model_.name);
}

void Document::mark_saved(const QString& path) {
    path_ = path;
    history_.setClean();
    Q_EMIT file_state_changed();
}

const Compiled& Document::check_now() {
    if (!is_checked())
        finish_check(compile_guarded(model_), revision_);
    return compiled_;
}

void Document::recheck() {
    announce(Change::logic, selection_);
}

void Document::select(Selection selection) {
    selection = surviving(std::move(selection), model_);
    if (selection == selection_)
        return;
    selection_ = std::move(selection);
    Q_EMIT selection_changed();
}

void Document::announce(Change change, Selection selection) {
    // Freeing a large model takes a millisecond, which another thread can spend.
    checker_.start([outdated = std::exchange(snapshot_, std::exchange(next_snapshot_, {}))] {});
    const Selection before = std::exchange(selection_, surviving(std::move(selection), model_));
    if (change != Change::layout) {
        ++revision_;
        QMetaObject::invokeMethod(this, &Document::start_check, Qt::QueuedConnection);
    }
    Q_EMIT changed(change);
    if (selection_ != before)
        Q_EMIT selection_changed();
}

void Document::start_check() {
    if (checking_ || is_checked())
        return;
    checking_ = true;
    checker_.start([this, model = snapshot(), revision = revision_] {
        QMetaObject::invokeMethod(this, [this, revision, compiled = compile_guarded(*model)]() mutable {
            checking_ = false;
            finish_check(std::move(compiled), revision);
            start_check();
        });
    });
}

void Document::finish_check(Compiled compiled, int revision) {
    if (revision != revision_ || is_checked())
        return;
    checker_.start([outdated = std::exchange(compiled_, std::move(compiled))] {});
    checked_revision_ = revision;
    Q_EMIT checked();
}

} // namespace takt::ui
