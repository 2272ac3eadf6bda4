#pragma once

#include "ui/floor/floor_view.hpp"

class QLabel;
class QListWidget;

namespace takt::ui {

/// Stands in the palette's place beside the floor: the tools, the blocks that have no place yet, and what to show.
class FloorPanel : public QWidget {
    Q_OBJECT

public:
    explicit FloorPanel(FloorView& view);

Q_SIGNALS:
    void picture_wanted();

protected:
    void showEvent(QShowEvent* event) override;

private:
    void add_tools();
    void add_layers();
    QLabel* add_heading(const QString& text);
    void refresh();

    FloorView& view_;
    QListWidget* unplaced_;
    QLabel* unplaced_heading_ = nullptr;
    QWidget* scale_ = nullptr;
};

} // namespace takt::ui
