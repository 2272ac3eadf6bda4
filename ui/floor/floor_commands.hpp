#pragma once

#include "engine/edit/names.hpp"
#include "ui/floor/scene.hpp"

class QMenu;
class QMimeData;

// What keys, menus and gestures on the floor share. Each edit is one step of undo, and may throw InputError.
namespace takt::ui {

class FloorView;

void add_to(Selection& selection, const Site& site, const Model& model);
/// The place, belt or path that is there, in that order.
Selection thing_on_floor(const FloorView& view, QPointF point);
/// Those that move with the selection, and its conveyors.
Names selected_places(const FloorView& view);

void place_block(FloorView& view, const std::string& block, QPointF at);
void nudge_selection(FloorView& view, QPointF direction);
void turn_selection(FloorView& view);
/// Two places by a path between them, and any other number each to its nearest aisle.
void join_selection(FloorView& view);
void take_selection_off(FloorView& view);
/// For the selection, or for a unit of this resource.
void fill_floor_menu(QMenu& menu, FloorView& view, const std::string& resource);

/// What the list of unplaced blocks drags.
QMimeData* mime_data_for_placing(const QString& block);
/// Empty if it is something else.
QString block_to_place(const QMimeData& data);

} // namespace takt::ui
