#pragma once

#include "ui/document/document.hpp"

#include <QPointF>

class QMimeData;

// The edits of the diagram, each as one step of undo. Menus, keys and gestures share them.
namespace takt::ui {

/// Where a new block goes.
struct Placement {
    /// Its top left corner.
    QPointF at;
    /// The block from which a link is to lead to it, if any.
    std::string after;
    /// The link on which it is to stand, or -1.
    int link = -1;
    /// That of which it is to be an instance, if it is one.
    std::string component;
};

/// Something that can be added to the diagram.
struct Offer {
    BlockKind kind;
    /// Empty unless it is an instance of one.
    std::string component;
};

/// The model's components that can stand at the level that is shown, and inside one, ports.
std::vector<Offer> component_offers(const Document& document);
/// On the grid.
Position snapped(QPointF point);

void add_block(Document& document, BlockKind kind, const Placement& placement);
void add_link(Document& document, const std::string& from, const std::string& to);
void add_note(Document& document, QPointF at);
/// Records the time between the two selected blocks, or a value at the one.
void record_selection(Document& document);
void move_selection(Document& document, QPointF by);
void delete_selection(Document& document);
void duplicate_selection(Document& document);
/// Throws InputError.
void unpack_selection(Document& document);
/// `view` is the room on the screen.
void tidy(Document& document, QSizeF view);

/// The clipboard holds the text of a model file, so blocks also travel through an editor or a mail.
void copy_selection(const Document& document);
/// Throws InputError if the clipboard holds something else.
void paste(Document& document, QPointF at);

/// What the palette drags.
QMimeData* mime_data_for(BlockKind kind, const std::string& component = {});
std::string component_in(const QMimeData& data);
std::optional<BlockKind> kind_in(const QMimeData& data);

} // namespace takt::ui
