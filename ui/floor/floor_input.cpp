#include "ui/floor/floor_view.hpp"

#include "ui/floor/floor_commands.hpp"
#include "ui/floor/snapping.hpp"
#include "ui/style/text.hpp"
#include "ui/watching/words.hpp"

#include <QFileInfo>
#include <QMenu>
#include <QMimeData>
#include <QMouseEvent>
#include <QToolTip>

#include <cmath>

namespace takt::ui {
namespace {

/// Empty if it is anything else.
QString dropped_picture(const QMimeData& data) {
    const QString path = data.urls().value(0).toLocalFile();
    return QStringList{"png", "jpg", "jpeg", "svg"}.contains(QFileInfo(path).suffix().toLower()) ? path : QString();
}

QString traveller_text(const TravellerView& unit, Tick now, const Outline& outline) {
    constexpr std::array states{"free", "in use", "on a break or charging", "off duty"};
    const QString load = unit.load.id != 0 ? " with " + entity_name(unit.load, outline) : QString();
    return QString("%1: %2%3, %4 %5")
        .arg(unit_name(unit.journey, outline), states[static_cast<std::size_t>(unit.state)], load,
             now < unit.journey.arrives ? "on the way to" : "at", qt(outline.ways->name(unit.journey.to)));
}

} // namespace

void FloorView::attempt(const std::function<void()>& act) {
    try {
        act();
    } catch (const InputError& refusal) {
        Q_EMIT refused(refusal.what());
    }
    update();
}

bool FloorView::event(QEvent* event) {
    if (event->type() == QEvent::ToolTip) {
        const auto& help = static_cast<const QHelpEvent&>(*event);
        QToolTip::showText(help.globalPos(), plain_tooltip(tooltip_at(help.pos())), this);
        return true;
    }
    if (event->type() == QEvent::Show && run_.is_live())
        take_frame();
    return Viewport::event(event);
}

QString FloorView::tooltip_at(QPointF pixel) const {
    if (const auto* unit = stage_.traveller_at(pixel))
        return traveller_text(unit->traveller, run_.frame().snapshot.now, run_.outline());
    if (const auto* placed = stage_.token_at(pixel))
        return entity_name(placed->token, run_.outline()) + "\nClick to see what it is doing, and why.";
    const QPointF point = to_diagram(pixel);
    const double reach = pointer_reach / zoom();
    const Site* site = scene().site_at(point, reach);
    const FloorMarks shown = marks();
    QStringList lines;
    if (const Belt* belt = scene().belt_at(point, reach); site || belt) {
        const QString name = qt(!site ? belt->block : site->block.empty() ? site->place : site->block);
        lines = {name, site ? cutoff_text(*site, shown) : QString(), sentence(shown.block_problems.value(name).message),
                 figures_.annotations.value(name).tooltip};
    } else if (const Aisle* aisle = scene().aisle_at(point, reach)) {
        lines << QString::number(scene().line_of(*aisle).length(), 'f', 1) + (aisle->one_way ? " m, one way" : " m");
        if (const auto count = shown.traffic.find(std::minmax(aisle->from, aisle->to)); count != shown.traffic.end())
            lines << QString(shown.live ? "Journeys so far: %1" : "Journeys in the first replication: %1")
                         .arg(count->second);
    }
    lines.removeAll(QString(""));
    return lines.join('\n');
}

void FloorView::pick_at(QPointF point) {
    // The press may have changed the selection, but what was painted still holds.
    const auto* unit = stage_.traveller_at(to_widget(point));
    const auto* placed = stage_.token_at(to_widget(point));
    if (unit && (!placed || shows(Layer::trails))) {
        const Journey journey = unit->traveller.journey;
        run_.follow_unit({journey.resource, journey.unit});
        Q_EMIT resource_picked(run_.outline().model.resources.entries[journey.resource].name);
    } else if (placed) {
        run_.follow(placed->token.id);
    } else if (document_.selection().empty()) {
        Q_EMIT ground_picked();
    }
}

void FloorView::mousePressEvent(QMouseEvent* event) {
    if (held_ != Qt::NoButton) {
        held_ = Qt::NoButton;
        return attempt([&] { tool_->end(false); });
    }
    held_ = event->button();
    pressed_at_ = event->position();
    held_point_ = to_diagram(pressed_at_);
    dragged_ = false;
    if (held_ == Qt::LeftButton)
        attempt([&] { tool_->press(held_point_, event->modifiers()); });
}

void FloorView::mouseMoveEvent(QMouseEvent* event) {
    dragged_ = held_ != Qt::NoButton && (dragged_ || (event->position() - pressed_at_).manhattanLength() > 4);
    if (dragged_ && held_ != Qt::LeftButton)
        pan_by(event->position() - to_widget(held_point_));
    else if (dragged_ || tool_sort_ != FloorTool::Sort::select)
        attempt([&] { tool_->move(to_diagram(event->position()), dragged_); });
}

void FloorView::mouseReleaseEvent(QMouseEvent* event) {
    const Qt::MouseButton held = std::exchange(held_, Qt::NoButton);
    attempt([&] {
        if (held == Qt::LeftButton)
            tool_->release(to_diagram(event->position()), dragged_);
        else if (held == Qt::RightButton && !dragged_ && !tool_->end(true))
            open_menu(event->position());
    });
}

void FloorView::mouseDoubleClickEvent(QMouseEvent* event) {
    if (event->button() != Qt::LeftButton)
        return mousePressEvent(event);
    attempt([&] {
        if (!tool_->end(true) && tool_sort_ == FloorTool::Sort::select && !document_.selection().empty())
            Q_EMIT edit_requested();
    });
}

void FloorView::open_menu(QPointF pixel) {
    const auto* unit = stage_.traveller_at(pixel);
    const std::string resource =
        unit ? run_.outline().model.resources.entries[unit->traveller.journey.resource].name : "";
    if (const Selection hit = thing_on_floor(*this, to_diagram(pixel)); !unit && !document_.selection().includes(hit))
        document_.select(hit);
    auto* menu = new QMenu(this);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    fill_floor_menu(*menu, *this, resource);
    menu->popup(mapToGlobal(pixel.toPoint()));
}

/// Selects the nearest place that lies in that direction.
void FloorView::step_selection(QPointF direction, bool extend) {
    Selection selection = document_.selection();
    const std::vector<Site>& sites = scene().sites();
    const auto from = std::ranges::find_if(sites, [&](const Site& site) { return site.is_in(selection); });
    const auto remoteness = [&](const Site& site) {
        const QPointF offset = from == sites.end() ? direction : site.at - from->at;
        const double ahead = QPointF::dotProduct(offset, direction);
        return ahead > 0 && !site.is_in(selection) ? ahead + 3 * (offset - ahead * direction).manhattanLength()
                                                   : INFINITY;
    };
    const auto nearest = std::ranges::min_element(sites, {}, remoteness);
    if (nearest == sites.end() || std::isinf(remoteness(*nearest)))
        return;
    if (!extend)
        selection = {};
    add_to(selection, *nearest, document_.model());
    setAccessibleDescription(qt(nearest->place) + " is selected");
    bring_into_view(nearest->box().adjusted(-1, -1, 1, 1));
    document_.select(selection);
}

void FloorView::keyPressEvent(QKeyEvent* event) {
    const int key = event->key();
    const QPointF direction((key == Qt::Key_Right) - (key == Qt::Key_Left),
                            (key == Qt::Key_Down) - (key == Qt::Key_Up));
    const bool is_plain = event->modifiers() == Qt::NoModifier;
    attempt([&] {
        if (!direction.isNull() && event->modifiers().testFlag(Qt::ControlModifier)) {
            document_.selection().empty() ? pan_by(-60 * direction) : nudge_selection(*this, direction);
        } else if (!direction.isNull()) {
            step_selection(direction, event->modifiers().testFlag(Qt::ShiftModifier));
        } else if (key == Qt::Key_Escape) {
            held_ = Qt::NoButton;
            if (tool_->end(false))
                return;
            tool_sort_ == FloorTool::Sort::select ? document_.select({}) : choose_tool(FloorTool::Sort::select);
            run_.follow(0);
        } else if (key == Qt::Key_Return || key == Qt::Key_Enter || key == Qt::Key_F2) {
            if (!tool_->end(true))
                Q_EMIT edit_requested();
        } else if (key == Qt::Key_Delete || key == Qt::Key_Backspace) {
            tool_->end(false);
            take_selection_off(*this);
        } else if (key == Qt::Key_R && is_plain) {
            turn_selection(*this);
        } else if (key == Qt::Key_J && is_plain) {
            join_selection(*this);
        } else {
            event->ignore();
        }
    });
}

void FloorView::dragEnterEvent(QDragEnterEvent* event) {
    if (!block_to_place(*event->mimeData()).isEmpty() || !dropped_picture(*event->mimeData()).isEmpty())
        event->acceptProposedAction();
}

void FloorView::dropEvent(QDropEvent* event) {
    if (const QString block = block_to_place(*event->mimeData()); !block.isEmpty())
        attempt([&] { place_block(*this, block.toStdString(), to_diagram(event->position())); });
    else // A dialog must not open while the drag still holds the pointer.
        QMetaObject::invokeMethod(
            this, [this, path = dropped_picture(*event->mimeData())] { Q_EMIT picture_dropped(path); },
            Qt::QueuedConnection);
    setFocus();
    event->acceptProposedAction();
}

} // namespace takt::ui
