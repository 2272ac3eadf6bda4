#pragma once

#include "engine/model/kinds.hpp"

// The fields that have another shape in the file than in the model.
namespace takt {

/// After its prefix, the key of the field that holds the entries of a list after the first, as in `failures.more`.
inline constexpr const char* further_entries = "more";

/// Such a choice, whose first value is empty or `false`, is `true` or `false` in the file.
inline bool is_yes_or_no(const Field& field) {
    return field.choices.size() == 2 && field.choices[1].value == "true";
}

} // namespace takt
