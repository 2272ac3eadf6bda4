#pragma once

#include "engine/model/kinds.hpp"

namespace takt::ui {

/// Whether a run keeps the history of such a block's length without being asked to.
constexpr bool has_length_curve(BlockKind kind) {
    return has_queue(kind) || kind == BlockKind::conveyor;
}

} // namespace takt::ui
