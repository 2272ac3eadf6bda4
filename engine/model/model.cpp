#include "engine/model/model.hpp"

#include "engine/model/kinds.hpp"

#include <algorithm>
#include <utility>

namespace takt {

bool Block::operator==(const Block& other) const {
    const auto agrees = [&](const Entry& field) {
        return field_text(*this, field.name) == field_text(other, field.name) &&
               fields[field.name].table == other.fields[field.name].table;
    };
    return name == other.name && kind == other.kind &&
           (fields == other.fields ||
            (std::ranges::all_of(fields, agrees) && std::ranges::all_of(other.fields, agrees)));
}

const Block* Model::block(std::string_view name) const {
    const auto found = std::ranges::find(blocks, name, &Block::name);
    return found == blocks.end() ? nullptr : &*found;
}

const Record* Model::record(std::string_view name) const {
    const auto found = std::ranges::find(records, name, &Record::name);
    return found == records.end() ? nullptr : &*found;
}

Block* Model::block(std::string_view name) {
    return const_cast<Block*>(std::as_const(*this).block(name));
}

} // namespace takt
