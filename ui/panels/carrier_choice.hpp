#pragma once

#include "engine/model/kinds.hpp"
#include "ui/panels/edited_blocks.hpp"
#include "ui/panels/form.hpp"

namespace takt::ui {

/// The list of what may carry in a transport: nothing, a resource or team, or a vehicle that is added to the model.
void add_carrier(Form& form, const Field& field, const EditedBlocks& blocks);

} // namespace takt::ui
