#pragma once

#include "engine/model/model.hpp"

// Changes to fields and definitions that take others along, so that the model goes on running.
namespace takt {

/// Clears the fields that this one stands in place of, as a generator's `rate` does its `interval`.
void set_field(Block& block, std::string_view key, Value value);

/// A weight makes the link's block choose at random. After a percentage, a lone other link gets the rest.
void set_weight(Model& model, int link, const std::string& weight);

/// The link takes the last in line. Without a condition it gets one: to another queue, that this line is two longer.
void pick_last(Model& model, int link);
/// Links each of these queues to each other by `pick_last`, the nearest in the list first, unless it is linked already.
void let_change_lines(Model& model, const std::vector<std::string>& queues);
/// Adds a measure of the share of all entities that leave at this sink.
void measure_share(Model& model, const std::string& sink);

/// Unless the model knows `due`, its generators set it: five times a route's work after arrival, or else a day after.
/// Those that read a file are left alone, since the file may have such a column.
void give_due_dates(Model& model);

/// A generator's `type` as a table of weights, and back.
Table type_weights(const Value& type);
Value type_value(Table weights);

/// Appends a type with a fresh name, which it returns. If the model has one generator, that creates it too.
std::string add_type(Model& model);
/// For a new name that the user writes over `old` in a block's table. If `old` still has the name that it was given,
/// and no other table has it, it is renamed; otherwise the name is a new definition. Throws InputError if it is taken.
void name_type(Model& model, const std::string& old, const std::string& name);
void name_resource(Model& model, const std::string& old, const std::string& name);

/// Generators and setup tables forget it too.
void remove_type(Model& model, std::size_t type);

/// With an empty `shift`, the resource is always on duty.
void set_shift_of_resource(Model& model, std::string_view resource, const std::string& shift);

} // namespace takt
