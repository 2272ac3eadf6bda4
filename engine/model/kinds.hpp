#pragma once

#include "engine/model/model.hpp"

#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <variant>

namespace takt {

class CaptionWords;
inline namespace core {
struct Figure;
struct NodePlan;
} // namespace core

enum class FieldType {
    duration,    ///< an expression, in the model's time unit
    number,      ///< an expression; its `choices`, if any, name common ones
    count,       ///< an expression whose value is whole
    choice,      ///< one of `choices`
    text,        ///< free text
    assignments, ///< a table of name: expression
    units,       ///< a table of resource: units
    quantities,  ///< a table of stock: quantity
    stock,       ///< the name of a stock
    type_mix,    ///< a type's name, or a table of type: weight
    setup,       ///< a duration, or a table of from: {to: duration}
    file,        ///< the path of a data file
    columns,     ///< a table of texts that say how to read the data file
    schedule,    ///< the name of a schedule
    place,       ///< the name of a place on the floor
    attribute,   ///< the name of an attribute
    stops,       ///< a table of tables, each with the keys of `failures`
    resource,    ///< the name of a resource or team
    arguments,   ///< a table of parameter: expression, whose names are those inside a component
    picture,     ///< one of `choices`, each the name of a picture
    phrase,      ///< free text of one line
};

struct Choice {
    std::string_view value;
    std::string_view label;
};

/// What an expression may use.
enum class Reach {
    constant,  ///< numbers and parameters
    followed,  ///< the state of the run too. It is followed as that changes, so it has no draw, clock or entity
    run,       ///< all but an entity
    condition, ///< all but draws, as it is read any number of times
    entity,    ///< all but `last_type`
    setup,     ///< all
};

/// The one description of a field, with its rules.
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
    Reach reach = Reach::entity;
    /// Without one, it is 0 for a duration or a count.
    std::optional<double> least = {};
    /// It may hold several expressions: a list in the file, with commas between them elsewhere.
    bool is_list = false;
    bool may_be_text = false;
    /// What an absent field means, in words, where the fallback does not say it.
    std::string_view if_empty = {};
};

/// One of the simple blocks that a compound block stands for.
struct Part {
    BlockKind kind;
    /// The keys of its own that the compound calls otherwise, each with the compound's key. Any other is the same.
    std::vector<std::pair<std::string_view, std::string_view>> keys = {};
    /// Those of the compound's fields that are not for it, although its kind has them.
    std::vector<std::string_view> left_out = {};
    /// For a part that is no block by itself, and has the compound's kind.
    std::unique_ptr<NodePlan> (*make)() = nullptr;
};

/// The one description of a kind of block. The palette, inspector, file format, report and manual follow from it.
/// The members that are references cannot be left out.
struct Kind {
    using MakePlan = std::unique_ptr<NodePlan>();

    BlockKind id;
    std::string_view key;
    std::string_view label;
    /// Its heading in the palette.
    std::string_view group;
    std::string_view help;
    std::vector<Field> fields;
    /// The line under a block's name, such as "3 machines".
    std::string (&caption)(const CaptionWords&);
    /// The rows of a block in the report. A compound also has those of its parts.
    const std::vector<Figure>& (&figures)();
    /// A simple block is one node of a plan. A compound is its parts, linked in a row.
    std::variant<std::reference_wrapper<MakePlan>, std::vector<Part>> makeup;
    /// What an expression can read of a block beside its `length`; of a compound, those of its last part.
    std::vector<std::string_view> readings = {};
    bool has_input = true;
    bool has_output = true;

    /// Null if the kind has no such field.
    const Field* field(std::string_view key) const;
};

/// In the order of BlockKind.
std::span<const Kind> kinds();
/// Those that follow them: `component`, `input` and `output`.
std::span<const Kind> component_kinds();
const Kind& describe(BlockKind kind);

/// The text of a block's field, or its default.
std::string_view field_text(const Block& block, std::string_view key);

constexpr bool has_queue(BlockKind kind) {
    return kind == BlockKind::queue || kind == BlockKind::machine_group || kind == BlockKind::transport;
}

constexpr bool has_servers(BlockKind kind) {
    return kind == BlockKind::facility || kind == BlockKind::machine_group;
}

} // namespace takt
