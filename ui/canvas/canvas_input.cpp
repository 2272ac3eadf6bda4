#include "ui/canvas/canvas.hpp"

#include "engine/edit/layout.hpp"
#include "ui/canvas/gestures.hpp"
#include "ui/style/text.hpp"

#include <QApplication>
#include <QFileInfo>
#include <QMenu>
#include <QMimeData>
#include <QMouseEvent>
#include <QToolTip>

#include <cmath>

namespace takt::ui {
namespace {

QString dropped_file(const QMimeData& data) {
    return data.hasUrls() ? data.urls().value(0).toLocalFile() : QString();
}

QString suffix_of(const QString& path) {
    return QFileInfo(path).suffix().toLower();
}

} // namespace

bool Canvas::event(QEvent* event) {
    if (event->type() == QEvent::ToolTip) {
        const auto& help = static_cast<const QHelpEvent&>(*event);
        QToolTip::showText(help.globalPos(), plain_tooltip(tooltip_at(to_diagram(help.pos()))), this);
        return true;
    }
    // Qt would take Tab to move the focus before keyPressEvent saw it.
    if (event->type() == QEvent::KeyPress && hasFocus() &&
        static_cast<QKeyEvent*>(event)->keyCombination() == QKeyCombination(Qt::Key_Tab)) {
        offer_blocks(placement());
        return true;
    }
    return Viewport::event(event);
}

QString Canvas::tooltip_at(QPointF point) const {
    for (const Overlay* overlay : overlays_)
        if (QString text = overlay->tooltip(point); !text.isEmpty())
            return text;
    if (output_at(*this, point) >= 0)
        return "Drag to a block to link them";
    QStringList lines;
    if (const int number = diagram_.card_at(point, 8); number >= 0) {
        const Card& card = diagram_.cards()[number];
        lines = {card.name + ": " + card.summary, sentence(marks_.block_problems.value(card.name).message),
                 marks_.annotations.value(card.name).tooltip,
                 qt(document_.model().blocks[number].fields["notes"].text)};
    } else if (const int record = diagram_.record_at(point); record >= 0) {
        const QString& name = diagram_.records()[record].name;
        lines = {name, sentence(marks_.block_problems.value(name).message), marks_.annotations.value(name).tooltip};
    } else if (const int wire = diagram_.wire_at(point, 8); wire >= 0) {
        lines = {diagram_.wires()[wire].caption, sentence(marks_.link_problems.value(wire).message)};
    }
    lines.removeAll(QString(""));
    return lines.join('\n');
}

void Canvas::mousePressEvent(QMouseEvent* event) {
    if (gesture_)
        return end_gesture();
    const QPointF point = to_diagram(event->position());
    if (event->button() == Qt::LeftButton && output_at(*this, point) < 0)
        for (Overlay* overlay : overlays_)
            if (overlay->click(point))
                return;
    pressed_at_ = event->position();
    dragged_ = false;
    gesture_ = begin_gesture(*this, point, event->button(), event->modifiers());
}

void Canvas::mouseMoveEvent(QMouseEvent* event) {
    const QPointF point = to_diagram(event->position());
    if (gesture_) {
        dragged_ = dragged_ || (event->position() - pressed_at_).manhattanLength() > 4;
        if (dragged_)
            gesture_->move(point);
        update();
    } else if (const int output = output_at(*this, point); output != hovered_output_) {
        hovered_output_ = output;
        update();
    }
}

void Canvas::mouseReleaseEvent(QMouseEvent* event) {
    if (const std::unique_ptr<Gesture> gesture = std::move(gesture_))
        gesture->finish(to_diagram(event->position()), dragged_);
    end_gesture();
}

void Canvas::end_gesture() {
    gesture_.reset();
    if (shifted_)
        rebuild();
    update();
}

void Canvas::mouseDoubleClickEvent(QMouseEvent* event) {
    const QPointF point = to_diagram(event->position());
    if (event->button() != Qt::LeftButton)
        return mousePressEvent(event);
    document_.select(thing_at(*this, point));
    if (document_.selection().empty())
        offer_blocks({.at = point});
    else if (const int card = diagram_.card_at(point); card >= 0 && diagram_.cards()[card].kind == BlockKind::component)
        document_.go_into(diagram_.cards()[card].name.toStdString());
    else
        Q_EMIT edit_requested();
}

void Canvas::open_context_menu(QPointF point) {
    const Selection hit = thing_at(*this, point);
    if (!document_.selection().includes(hit))
        document_.select(hit);
    auto* menu = new QMenu(this);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    Q_EMIT context_menu_opening(menu, hit.blocks.empty() ? QString() : qt(*hit.blocks.begin()));
    menu->popup(mapToGlobal(to_widget(point).toPoint()));
}

/// Selects the nearest block that lies in that direction.
void Canvas::step_selection(QPointF direction, bool extend) {
    Selection selection = document_.selection();
    QRectF selected;
    for (const std::string& block : selection.blocks) {
        const Card& card = diagram_.cards()[diagram_.card_named(qt(block))];
        selected |= QRectF(card.corner(), card.rect.size());
    }
    const Card* nearest = selected.isNull() && !diagram_.cards().empty() ? &diagram_.cards().front() : nullptr;
    double least = INFINITY;
    for (const Card& card : diagram_.cards()) {
        const QPointF offset = card.corner() - selected.topLeft();
        const double ahead = QPointF::dotProduct(offset, direction);
        const double distance = ahead + 3 * (offset - ahead * direction).manhattanLength();
        if (!selected.isNull() && ahead > 0 && distance < least &&
            !selection.blocks.contains(card.name.toStdString())) {
            least = distance;
            nearest = &card;
        }
    }
    if (!nearest)
        return;
    if (!extend)
        selection = {};
    selection.blocks.insert(nearest->name.toStdString());
    document_.select(selection);
    reveal_selection();
}

void Canvas::keyPressEvent(QKeyEvent* event) {
    const int key = event->key();
    const QPointF direction((key == Qt::Key_Right) - (key == Qt::Key_Left),
                            (key == Qt::Key_Down) - (key == Qt::Key_Up));
    if (!hasFocus())
        return event->ignore();
    if (!direction.isNull() && event->modifiers().testFlag(Qt::ControlModifier))
        document_.selection().empty() ? pan_by(-60 * direction) : move_selection(document_, grid_step * direction);
    else if (!direction.isNull())
        step_selection(direction, event->modifiers().testFlag(Qt::ShiftModifier));
    else if (key == Qt::Key_Escape && !gesture_ && document_.selection().empty() && !document_.within().empty())
        document_.go_out_to(document_.within().size() - 1);
    else if (key == Qt::Key_Escape)
        gesture_ ? end_gesture() : document_.select({});
    else if (key == Qt::Key_Return || key == Qt::Key_Enter)
        Q_EMIT edit_requested();
    else if (key == Qt::Key_Backspace)
        delete_selection(document_);
    else if (key == Qt::Key_Menu)
        open_context_menu(
            document_.selection().blocks.empty()
                ? pointer_place()
                : diagram_.cards()[diagram_.card_named(qt(*document_.selection().blocks.begin()))].rect.center());
    else
        event->ignore();
}

void Canvas::dragEnterEvent(QDragEnterEvent* event) {
    if (kind_in(*event->mimeData()) || file_takers_.contains(suffix_of(dropped_file(*event->mimeData()))))
        event->acceptProposedAction();
}

void Canvas::dragMoveEvent(QDragMoveEvent* event) {
    if (const auto kind = kind_in(*event->mimeData()))
        drop_wire_ = insertion_wire(*this, *kind, to_diagram(event->position()));
    event->acceptProposedAction();
    update();
}

void Canvas::dragLeaveEvent(QDragLeaveEvent*) {
    drop_wire_ = -1;
    update();
}

void Canvas::dropEvent(QDropEvent* event) {
    const QPointF point = to_diagram(event->position());
    const QString file = dropped_file(*event->mimeData());
    if (const auto kind = kind_in(*event->mimeData())) {
        Placement placement{.at = point - QPointF(card_size(*kind).width / 2, 60),
                            .link = insertion_wire(*this, *kind, point),
                            .component = component_in(*event->mimeData())};
        // Nearly level with a neighbour is meant as level, which gives a straight link.
        for (const int card : diagram_.cards_in({point - QPointF(500, 1), QSizeF(1000, 2)}))
            if (const double top = diagram_.cards()[card].corner().y();
                std::abs(top - placement.at.y()) <= 3 * grid_step)
                placement.at.setY(top);
        add_and_show(*kind, placement);
        setFocus();
    } else if (const auto take = file_takers_.value(suffix_of(file))) {
        // A dialog must not open while the drag still holds the pointer.
        QMetaObject::invokeMethod(this, [take, file, point] { take(file, point); }, Qt::QueuedConnection);
    }
    event->acceptProposedAction();
}

} // namespace takt::ui
