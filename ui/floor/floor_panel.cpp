#include "ui/floor/floor_panel.hpp"

#include "ui/floor/floor_commands.hpp"
#include "ui/style/icons.hpp"
#include "ui/style/text.hpp"

#include <QCheckBox>
#include <QKeyEvent>
#include <QLabel>
#include <QListWidget>
#include <QPushButton>
#include <QVBoxLayout>

#include <ranges>

namespace takt::ui {
namespace {

class UnplacedList : public QListWidget {
protected:
    QMimeData* mimeData(const QList<QListWidgetItem*>& items) const override {
        return mime_data_for_placing(items.first()->text());
    }
};

/// The first spot at which a new block covers no other, from the middle of the view downwards.
QPointF free_spot(const FloorView& view) {
    QPointF spot = view.visible_area().center();
    while (view.scene().site_at(spot, Footprint().width))
        spot.ry() += Footprint().depth;
    return spot;
}

} // namespace

FloorPanel::FloorPanel(FloorView& view) : view_(view), unplaced_(new UnplacedList) {
    setFixedWidth(184);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(10, 4, 10, 10);
    column->setSpacing(1);
    add_heading("Draw");
    add_tools();
    add_heading("Show");
    add_layers();
    unplaced_heading_ = add_heading("Not placed yet");
    unplaced_->setObjectName("unplaced");
    unplaced_->setAccessibleName("Blocks that are not placed yet");
    unplaced_->setDragDropMode(QAbstractItemView::DragOnly);
    unplaced_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    unplaced_->setUniformItemSizes(true);
    unplaced_->setIconSize({18, 18});
    unplaced_->setMinimumHeight(1);
    column->addWidget(unplaced_, 1);

    connect(unplaced_, &QListWidget::itemActivated, this, [this](const QListWidgetItem* item) {
        view_.attempt([this, block = item->text().toStdString()] { place_block(view_, block, free_spot(view_)); });
        view_.setFocus();
    });
    // Later, as the list may be in the middle of the drag that has changed the model.
    connect(&view.document(), &Document::changed, this, &FloorPanel::refresh, Qt::QueuedConnection);
}

QLabel* FloorPanel::add_heading(const QString& text) {
    QLabel* heading = plain_label(text.toUpper(), "caption");
    heading->setContentsMargins(6, 12, 0, 4);
    layout()->addWidget(heading);
    return heading;
}

void FloorPanel::add_tools() {
    const auto add = [this](const char* sign, const QString& text, const QString& tip) {
        auto* button = new QPushButton(icon(sign, Role::muted), ' ' + text);
        button->setObjectName(text);
        button->setAccessibleName(text);
        button->setToolTip(tip);
        button->setFocusPolicy(Qt::TabFocus);
        set_look(*button, "row");
        layout()->addWidget(button);
        return button;
    };
    const auto add_tool = [&](FloorTool::Sort sort, const char* sign, const QString& text, const QString& tip) {
        QPushButton* button = add(sign, text, tip);
        const auto follow = [this, button, sort] { button->setChecked(view_.tool() == sort); };
        button->setCheckable(true);
        follow();
        connect(&view_, &FloorView::tool_changed, button, follow);
        connect(button, &QPushButton::clicked, this, [this, sort] {
            view_.choose_tool(sort);
            view_.setFocus();
        });
        return button;
    };
    using Sort = FloorTool::Sort;
    add_tool(Sort::select, "select", "Select", "Move, size and turn what is on the floor (Esc)");
    add_tool(Sort::path, "path", "Path", "An aisle along which vehicles and people go");
    add_tool(Sort::one_way_path, "link", "One-way path", "An aisle that leads only the way in which you draw it");
    add_tool(Sort::conveyor, "conveyor", "Conveyor", "A belt, as long as the line that you draw");
    add_tool(Sort::point, "point", "Point", "A place with a name and no block, such as a charger");
    add_tool(Sort::measure, "measure", "Measure", "The distance between two points");
    connect(add("picture", "Picture…", "A plan of the hall to draw on: PNG, JPEG or SVG"), &QPushButton::clicked, this,
            &FloorPanel::picture_wanted);
    scale_ = add_tool(Sort::scale, "scale", "Set the scale", "By two points of the picture whose distance you know");
}

void FloorPanel::add_layers() {
    const auto add = [this](FloorView::Layer layer, const QString& text, const QString& tip) {
        auto* box = new QCheckBox(text);
        box->setObjectName(text);
        box->setToolTip(tip);
        box->setChecked(view_.shows(layer));
        box->setFocusPolicy(Qt::TabFocus);
        set_look(*box, "row");
        connect(box, &QCheckBox::toggled, this, [this, layer](bool shown) { view_.show_layer(layer, shown); });
        layout()->addWidget(box);
    };
    using enum FloorView::Layer;
    add(figures, "Figures", "The results, at each block");
    add(paths, "Paths", "The aisles");
    add(traffic, "Traffic", "Shades each path by its use");
    add(trails, "Trails", "Where the vehicle, person or entity that you click has been");
}

void FloorPanel::showEvent(QShowEvent*) {
    refresh();
}

void FloorPanel::refresh() {
    constexpr int most_listed = 500;
    if (!isVisible())
        return;
    const Model& model = view_.document().model();
    scale_->setEnabled(!model.floor.image.empty());
    unplaced_->clear();
    for (const Block& block : view_.scene().unplaced() | std::views::take(most_listed))
        (new QListWidgetItem(kind_icon(block.kind), qt(block.name), unplaced_))
            ->setToolTip("Drag it to its place, or press Enter");
    unplaced_heading_->setVisible(unplaced_->count() > 0);
}

} // namespace takt::ui
