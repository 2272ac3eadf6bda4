#include "engine/model/model.hpp"

#include <algorithm>
#include <utility>

namespace takt {

const Block* Model::block(std::string_view name) const {
    const auto found = std::ranges::find(blocks, name, &Block::name);
    return found == blocks.end() ? nullptr : &*found;
}

Block* Model::block(std::string_view name) {
    return const_cast<Block*>(std::as_const(*this).block(name));
}

} // namespace takt
