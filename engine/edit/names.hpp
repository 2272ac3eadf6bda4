#pragma once

#include "engine/model/model.hpp"

#include <functional>
#include <set>

namespace takt {

using Names = std::set<std::string, std::less<>>;
using Renames = std::map<std::string, std::string, std::less<>>;

/// The names that expressions share: of blocks, resources, parameters, variables, schedules, measures and attributes.
Names names_in(const Model& model);
Names type_names_in(const Model& model);
/// What its scenarios, studies and overrides set.
Names setting_names_in(const Model& model);
/// The attributes that the types give, or that blocks and steps set.
Names attributes_in(const Model& model);

/// The names and texts in an expression; none if it cannot be parsed.
Names words_of(const std::string& expression);

/// Throws InputError if the name is empty or taken.
void refuse_unless_free(const Names& taken, const std::string& name);
/// "Lathes time" gives `lathes_time`.
std::string identifier(std::string_view words);
/// `wanted` if it is free, and else with the next free number at its end: "Queue 2".
std::string fresh_name(const Names& taken, std::string_view wanted);
/// The same with a letter, since "Cell 2" is what a copy of "Cell" is called.
std::string fresh_instance_name(const Names& taken, const std::string& wanted);
/// Takt never writes to a linked file, so a name in one cannot follow a renaming. Throws InputError.
void refuse_if_in_a_file(const Model& model, const std::string& name, bool is_type);

/// Renames things of `names_in`, and every reference to them. No new name may be an old one.
void rename(Model& model, const Renames& given);
/// The same for one name, checked: throws InputError if the new one is empty or taken.
void rename(Model& model, const std::string& from, const std::string& to);
/// A block that shares its name, as in a faulty file, is renamed alone.
void rename_block(Model& model, std::size_t block, const std::string& to);
void rename_type(Model& model, const std::string& from, const std::string& to);
void rename_scenario(Model& model, std::size_t scenario, const std::string& to);

void for_each_expression(Model& model, const std::function<void(std::string&)>& visit);
/// The fields that name a data file, in blocks, tables and scenarios.
void for_each_file(Model& model, const std::function<void(std::string&)>& visit);

/// The names, of types and tables too, to which the blocks, links, types and resources refer.
Names references_in(Model model);

} // namespace takt
