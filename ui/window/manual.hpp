#pragma once

#include <QString>

class QWidget;

namespace takt::ui {

/// Opens a page of docs/, such as "tutorial.md", in a window beside `owner`. The pages are compiled in.
void show_manual(QWidget& owner, const QString& page);

} // namespace takt::ui
