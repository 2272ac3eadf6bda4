#pragma once

#include "ui/panels/grid/grid_source.hpp"

// The pages of the inspector. Blocks, links and labels are numbered as in the model.
namespace takt::ui {

/// Of one block, or of several of one kind.
Form* block_page(Document& document, const FieldHooks& hooks, const std::vector<int>& blocks);
/// The links whose counts the page of a split or a join shows.
std::vector<int> counted_links(const Model& model, const Block& block);
Form* instance_page(Document& document, const FieldHooks& hooks, int block);
Form* port_page(Document& document, const FieldHooks& hooks, int block);
/// Of the one that is open.
Form* component_page(Document& document, const FieldHooks& hooks);
/// For the ends of a link that are components with several ports.
void add_port_choices(Form& form, int link);
Form* link_page(Document& document, const FieldHooks& hooks, int link);
Form* note_page(Document& document, const FieldHooks& hooks, int label);
Form* record_page(Document& document, const FieldHooks& hooks, int record);
/// If two blocks are selected.
void add_measure_button(Form& form);
void add_record_list(Form& form);
/// Of a selection of different things.
Form* several_page(Document& document, const FieldHooks& hooks);

/// The model's name and notes, and the run settings.
Form* run_page(Document& document, const FieldHooks& hooks);
Form* resources_page(Document& document, const FieldHooks& hooks);
/// Parameters, variables or measures.
Form* definitions_page(Document& document, const FieldHooks& hooks, Place::Part part);
using ShowGrid = std::function<void(const GridSubject&)>;
/// `show_route` is told the name of the selected type.
Form* types_page(Document& document, const FieldHooks& hooks, std::function<void(const std::string&)> show_route,
                 const ShowGrid& show_grid);
/// The blocks that a route can visit, and a row for the first of them that is not among `steps`.
QStringList route_stops(const Model& model);
Cells fresh_route_step(const Model& model, const Rows& steps);
Form* tables_page(Document& document, const FieldHooks& hooks, const ShowGrid& show_grid);
Form* schedules_page(Document& document, const FieldHooks& hooks);

} // namespace takt::ui
