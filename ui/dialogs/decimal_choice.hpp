#pragma once

#include "engine/io/sheet.hpp"

class QMenu;

namespace takt::ui {

/// The decimal mark of the numbers that go to a spreadsheet, by export or clipboard: that of the user's locale, unless
/// they have chosen one.
Decimal export_decimal();

void add_decimal_choice(QMenu& menu);

} // namespace takt::ui
