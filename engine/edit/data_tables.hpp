#pragma once

#include "engine/edit/names.hpp"

// Changes to a model's tables. They throw InputError.
namespace takt {

Names table_names_in(const Model& model);

/// With every reference to it.
void rename_table(Model& model, const std::string& from, const std::string& to);
/// In a table that the model owns. Lookups that name the column follow, and so does the attribute that it gives.
void rename_column(Model& model, const std::string& table, std::size_t column, const std::string& to);
void remove_table(Model& model, const std::string& name);

/// The table with the cells of its file as its own.
DataTable with_own_cells(const Model& model, const DataTable& table);

/// The cells of `routes_from` with the times spent at this block. For that, the table becomes the model's own, with its
/// times in the model's unit.
std::vector<std::string*> tabled_times_at(Model& model, const std::string& block);

} // namespace takt
