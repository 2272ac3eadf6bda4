#pragma once

#include "ui/panels/edited_blocks.hpp"
#include "ui/panels/form.hpp"

namespace takt::ui {

/// The fields of one stop at a time, under a list of them once there are several.
void add_stops(Form& form, const EditedBlocks& blocks);

/// Such as "every 50 pieces" or "3 stops". Empty if there is none.
QString stops_summary(const Block& block);

} // namespace takt::ui
