#pragma once

#include "ui/panels/table_editor.hpp"

// The sections of the page of resources.
namespace takt::ui {

/// The name of the resource that is selected in the list; empty if there is none.
using CurrentResource = std::function<std::string(const Model&)>;

/// The schedule that gives the resource's number of units; -1 if none does.
int roster_number(const Model& model, const std::string& resource);

void add_roster_section(Form& form, const CurrentResource& current);
void add_breaks_section(Form& form, const CurrentResource& current);
void add_movement_section(Form& form, const CurrentResource& current);
void add_teams_section(Form& form);

} // namespace takt::ui
