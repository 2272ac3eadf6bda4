#pragma once

#include "engine/model/model.hpp"

#include <span>

namespace takt {

enum class FieldType {
    duration,    ///< an expression, in the model's time unit
    number,      ///< an expression; its `choices`, if any, name common ones
    count,       ///< an expression whose value is whole
    choice,      ///< one of `choices`
    text,        ///< free text
    assignments, ///< a table of name: expression
    units,       ///< a table of resource: units
    type_mix,    ///< a type's name, or a table of type: weight
    setup,       ///< a duration, or a table of from: {to: duration}
    file,        ///< the path of a data file
    columns,     ///< a table of texts that say how to read the data file
};

struct Choice {
    std::string_view value;
    std::string_view label;
};

struct Field {
    /// As in the file. A dot stands for nesting there: `failures.repair`.
    std::string_view key;
    std::string_view label;
    FieldType type;
    /// Empty for the few main fields; the others fold away under this heading.
    std::string_view section;
    /// What an absent field means, as it would be written. Empty if it then has no value.
    std::string_view fallback;
    std::string_view help;
    /// What a newly drawn block starts with.
    std::string_view initial = {};
    std::vector<Choice> choices = {};
    /// The keys of the fields that it stands in place of. A block may have only one of them.
    std::vector<std::string_view> excludes = {};
};

/// The one description of a kind of block. The palette, inspector, file format and manual follow from it.
struct Kind {
    BlockKind id;
    std::string_view key;
    std::string_view label;
    /// Its heading in the palette.
    std::string_view group;
    std::string_view help;
    std::vector<Field> fields;
    bool has_input = true;
    bool has_output = true;

    /// Null if the kind has no such field.
    const Field* field(std::string_view key) const;
};

/// In the order of BlockKind.
std::span<const Kind> kinds();
const Kind& describe(BlockKind kind);

/// The text of a block's field, or its default.
std::string_view field_text(const Block& block, std::string_view key);

constexpr bool has_queue(BlockKind kind) {
    return kind == BlockKind::queue || kind == BlockKind::machine_group;
}

constexpr bool has_servers(BlockKind kind) {
    return kind == BlockKind::facility || kind == BlockKind::machine_group;
}

} // namespace takt
