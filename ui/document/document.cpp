#include "ui/document/document.hpp"

#include "engine/components/opening.hpp"
#include "engine/edit/layout.hpp"
#include "engine/edit/patch.hpp"
#include "engine/edit/structure.hpp"
#include "engine/model/stocks.hpp"
#include "ui/document/local_problems.hpp"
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
    std::erase_if(selection.points, [&](const std::string& name) {
        return !model.floor.places.contains(name) && !model.floor.lines.contains(name);
    });
    std::erase_if(selection.paths, [&](int path) { return path >= std::ssize(model.floor.paths); });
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
          merge_key_(std::move(merge_key)), within_(document.within_) {}

    void undo() override { redo(); }

    void redo() override {
        const CopyPath before = document_.within_;
        document_.close_component();
        patch_.apply(document_.model_);
        document_.open_component(same_level(before, within_) ? before : within_);
        std::swap(selection_, other_selection_);
        document_.announce(patch_.changes_logic() ? Change::logic : Change::layout, other_selection_);
        document_.announce_way_from(before);
    }

    int id() const override { return merge_key_.isEmpty() ? -1 : 0; }

    bool mergeWith(const QUndoCommand* command) override {
        const auto& next = static_cast<const Step&>(*command);
        if (next.merge_key_ != merge_key_)
            return false;
        Model before = document_.whole();
        Patch(next.patch_).apply(before);
        patch_.apply(before);
        patch_ = Patch(document_.whole(), before);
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
    /// Where the edit was made, and so where it is undone.
    CopyPath within_;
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
        // A block or point that has been renamed stays selected.
        Selection selection = selection_;
        if (model.blocks.size() == model_.blocks.size())
            for (std::size_t n = 0; n < model.blocks.size(); ++n)
                if (model.blocks[n].name != model_.blocks[n].name && selection.blocks.erase(model_.blocks[n].name) > 0)
                    selection.blocks.insert(model.blocks[n].name);
        if (selection.points.size() == 1 && !model.floor.places.contains(*selection.points.begin()))
            for (const auto& [name, at] : model.floor.places)
                if (!model_.floor.places.contains(name))
                    selection.points = {name};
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
    if (!within_.empty()) {
        Model whole = whole_;
        put_back(whole, model_, std::move(edited));
        edited = std::move(whole);
    }
    if (Patch patch(whole(), edited); !patch.empty()) {
        next_snapshot_ = std::make_shared<const Model>(std::move(edited));
        history_.push(new Step(*this, label, std::move(patch), std::move(selection), merge_key));
    }
}

void Document::edit_whole(const QString& label, const std::function<void(Model&)>& change, const QString& merge_key) {
    go_to({});
    edit(label, change, merge_key);
}

void Document::close_component() {
    if (!std::exchange(within_, {}).empty())
        model_ = std::exchange(whole_, {});
}

void Document::open_component(CopyPath path) {
    while (!level_at(model_, path))
        path.pop_back();
    within_ = std::move(path);
    if (!within_.empty()) {
        whole_ = std::move(model_);
        model_ = opened(whole_, *level_at(whole_, within_));
    }
}

void Document::announce_way_from(const CopyPath& before) {
    if (before == within_)
        return;
    problems_here_ = local_problems(whole(), within_, compiled_.problems);
    Q_EMIT went(!same_level(before, within_));
}

void Document::go_to(CopyPath path) {
    if (path == within_)
        return;
    const CopyPath before = within_;
    if (!same_level(before, path))
        select({});
    next_snapshot_ = snapshot_;
    close_component();
    open_component(std::move(path));
    announce(Change::layout, selection_);
    announce_way_from(before);
}

void Document::go_into(const std::string& instance) {
    const Block* block = model_.block(instance);
    CopyPath path = within_;
    path.push_back({instance, block && block->fields.contains("copies") ? 1 : 0});
    go_to(std::move(path));
}

void Document::go_out_to(std::size_t depth) {
    if (depth >= within_.size())
        return;
    const std::string left = within_[depth].instance;
    go_to({within_.begin(), within_.begin() + static_cast<std::ptrdiff_t>(depth)});
    select({.blocks = {left}});
}

std::string Document::go_to_level_of(const std::string& flat_name) {
    Located found = locate(whole(), whole(), flat_name);
    go_to(std::move(found.path));
    return std::move(found.name);
}

std::shared_ptr<const Model> Document::snapshot() {
    if (!snapshot_)
        snapshot_ = std::make_shared<const Model>(whole());
    return snapshot_;
}

void Document::reset(Model model, const QString& path) {
    go_to({});
    select({});
    place_unplaced(model);
    model_ = std::move(model);
    path_ = path;
    compiled_ = {};
    problems_here_.clear();
    history_.clear();
    announce(Change::replaced, {});
    Q_EMIT file_state_changed();
}

QString Document::title() const {
    if (!path_.isEmpty())
        return QFileInfo(path_).completeBaseName();
    return whole().name.empty() ? "Untitled" : qt(whole().name);
}

void Document::mark_saved(const QString& path) {
    path_ = path;
    history_.setClean();
    Q_EMIT file_state_changed();
}

const Compiled& Document::check_now() {
    if (!is_checked())
        finish_check(compile_guarded(whole()), revision_);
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
    if (!whole().components.empty())
        problems_here_ = local_problems(whole(), within_, compiled_.problems);
    Q_EMIT checked();
}

} // namespace takt::ui
