#pragma once

#include "ui/panels/form.hpp"

namespace takt::ui {

/// A table with a row for each cost of each resource.
void add_resource_costs(Form& form);

} // namespace takt::ui
