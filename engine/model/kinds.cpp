#include "engine/model/kinds.hpp"

#include <algorithm>

namespace takt {

const Field* Kind::field(std::string_view key) const {
    const auto found = std::ranges::find(fields, key, &Field::key);
    return found == fields.end() ? nullptr : &*found;
}

const Kind& describe(BlockKind kind) {
    const auto number = static_cast<std::size_t>(kind);
    return kind < BlockKind::component ? kinds()[number] : component_kinds()[number - kinds().size()];
}

std::string_view field_text(const Block& block, std::string_view key) {
    if (const std::string& text = block.fields[key].text; !text.empty())
        return text;
    const Field* field = describe(block.kind).field(key);
    return field ? field->fallback : "";
}

} // namespace takt
