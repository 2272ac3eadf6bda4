#include "ui/canvas/commands.hpp"

#include "engine/components/packing.hpp"
#include "engine/edit/excerpt.hpp"
#include "engine/edit/layout.hpp"
#include "engine/edit/records.hpp"
#include "engine/edit/structure.hpp"
#include "engine/edit/tidy.hpp"
#include "engine/import/paths.hpp"
#include "engine/io/model_file.hpp"
#include "engine/model/kinds.hpp"
#include "ui/style/text.hpp"

#include <QClipboard>
#include <QGuiApplication>
#include <QMimeData>

#include <cmath>

namespace takt::ui {
namespace {

constexpr const char* component_mime_type = "application/x-takt-component";
constexpr const char* kind_mime_type = "application/x-takt-block-kind";
/// Where the paths of the copied blocks' data files start.
constexpr const char* folder_mime_type = "application/x-takt-folder";

} // namespace

Position snapped(QPointF point) {
    // Adding 0 turns -0 into 0.
    return {std::round(point.x() / grid_step) * grid_step + 0.0, std::round(point.y() / grid_step) * grid_step + 0.0};
}

void add_block(Document& document, BlockKind kind, const Placement& placement) {
    document.edit_and_select("Add " + qt(describe(kind).label).toLower(), [&](Model& model) {
        const bool inserts = placement.link >= 0 && is_insertable(kind);
        const Position at = snapped(placement.at);
        const Position free = inserts ? at : free_position(model, kind, at);
        const std::string name = kind == BlockKind::component ? add_instance(model, placement.component, free)
                                                              : add_block(model, kind, free);
        if (inserts)
            insert_on_link(model, placement.link, name);
        else if (!placement.after.empty() &&
                 link_refusal(model, *model.block(placement.after), *model.block(name)).empty())
            add_link(model, placement.after, name);
        return Selection{.blocks = {name}};
    });
}

void add_link(Document& document, const std::string& from, const std::string& to) {
    document.edit("Link", [&](Model& model) { add_link(model, from, to); });
}

void add_note(Document& document, QPointF at) {
    document.edit_and_select("Add note", [&](Model& model) {
        model.labels.push_back({"Note", snapped(at)});
        return Selection{.labels = {static_cast<int>(model.labels.size()) - 1}};
    });
}

void record_selection(Document& document) {
    document.edit_and_select("Add record", [blocks = document.selection().blocks](Model& model) {
        blocks.size() == 1 ? record_at(model, *blocks.begin())
                           : measure_between(model, *blocks.begin(), *blocks.rbegin());
        return Selection{.records = {static_cast<int>(model.records.size()) - 1}};
    });
}

void move_selection(Document& document, QPointF by) {
    document.edit("Move", [&](Model& model) { move(model, document.selection(), {by.x(), by.y()}); });
}

void delete_selection(Document& document) {
    document.edit_and_select("Delete", [&](Model& model) {
        remove(model, document.selection());
        return Selection{};
    });
}

void duplicate_selection(Document& document) {
    document.edit_and_select("Duplicate", [&](Model& model) {
        Model copy = excerpt(model, document.selection());
        Position at = corner_of(copy);
        for (const auto& [name, position] : copy.layout)
            at.y = std::max(at.y, position.y);
        at = copy.blocks.empty() ? Position{at.x, at.y + 5 * grid_step} : free_position(model, copy.blocks[0].kind, at);
        return paste(model, std::move(copy), at);
    });
}

void unpack_selection(Document& document) {
    const std::string instance = document.selection().blocks.empty() ? "" : *document.selection().blocks.begin();
    document.edit_and_select("Unpack", [&](Model& model) { return unpack(model, instance); });
}

void tidy(Document& document, QSizeF view) {
    document.edit("Tidy", [&](Model& model) { tidy(model, {view.width(), view.height()}); });
}

std::vector<Offer> component_offers(const Document& document) {
    const Model& whole = document.whole();
    const bool is_inside = !document.within().empty();
    std::vector<Offer> offers;
    for (const Model& component : whole.components)
        if (const std::string& open = document.model().name;
            !is_inside || (component.name != open && !components_used(whole, component.blocks).contains(open)))
            offers.push_back({BlockKind::component, component.name});
    if (is_inside)
        offers.append_range(std::vector<Offer>{{BlockKind::input}, {BlockKind::output}});
    return offers;
}

void copy_selection(const Document& document) {
    const Model part = excerpt(document.model(), document.selection());
    if (part.blocks.empty() && part.labels.empty())
        return;
    auto* copied = new QMimeData;
    copied->setText(qt(model_text(part)));
    copied->setData(folder_mime_type, document.model().folder.c_str());
    QGuiApplication::clipboard()->setMimeData(copied);
}

void paste(Document& document, QPointF at) {
    Model part = parse_model(QGuiApplication::clipboard()->text().toStdString());
    if (const QMimeData* copied = QGuiApplication::clipboard()->mimeData(); copied->hasFormat(folder_mime_type)) {
        part.folder = copied->data(folder_mime_type).toStdString();
        if (part.folder != document.model().folder)
            move_to_folder(part, document.model().folder);
    }
    document.edit_and_select("Paste", [&](Model& model) {
        const Position corner =
            part.blocks.empty() ? snapped(at) : free_position(model, part.blocks[0].kind, snapped(at));
        return paste(model, std::move(part), corner);
    });
}

std::string component_in(const QMimeData& data) {
    return data.data(component_mime_type).toStdString();
}

QMimeData* mime_data_for(BlockKind kind, const std::string& component) {
    auto* data = new QMimeData;
    data->setData(component_mime_type, QByteArray::fromStdString(component));
    data->setData(kind_mime_type, qt(describe(kind).key).toUtf8());
    return data;
}

std::optional<BlockKind> kind_in(const QMimeData& data) {
    const std::string key = data.data(kind_mime_type).toStdString();
    for (const std::span<const Kind> all : {kinds(), component_kinds()})
        if (const auto found = std::ranges::find(all, key, &Kind::key); found != all.end())
            return found->id;
    return std::nullopt;
}

} // namespace takt::ui
