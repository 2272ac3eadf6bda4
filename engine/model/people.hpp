#pragma once

#include "engine/model/kinds.hpp"

// What a resource has beside its units, and what a claim has beside its number.
namespace takt {

/// The single values in a resource's entry of `Model::resource_fields`. The file format and renaming follow from them.
std::span<const Field> fields_of_resources();
/// Those of each of its breaks.
std::span<const Field> fields_of_breaks();

/// In their order, each with keys such as `between` and `repair`.
std::vector<Table> breaks_of(const Model& model, std::string_view resource);
void set_breaks(Model& model, std::string_view resource, const std::vector<Table>& breaks);
void set_field_of_resource(Model& model, std::string_view resource, std::string_view key, Value value);

/// One entry of a field of units. Its text is their number.
Value claim_of(std::string units, bool is_for_same = false);
/// Whether it waits for the very unit that the entity had last.
bool is_for_same(const Value& claim);

} // namespace takt
