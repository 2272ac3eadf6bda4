#pragma once

#include "ui/canvas/commands.hpp"
#include "ui/canvas/painting.hpp"
#include "ui/canvas/viewport.hpp"
#include "ui/style/theme.hpp"

#include <QPixmap>

class QMenu;

namespace takt::ui {

class Gesture;
class Minimap;
class Picker;

/// Shows the document's diagram, and edits it with the pointer and the keyboard.
/// canvas.cpp paints it, and canvas_input.cpp takes the events.
class Canvas : public Viewport {
    Q_OBJECT

public:
    explicit Canvas(Document& document, QWidget* parent = nullptr);
    ~Canvas() override;

    Document& document() const { return document_; }
    const Diagram& diagram() const { return diagram_; }
    const Marks& marks() const { return marks_; }

    /// The overlay must stay alive until it is removed or the canvas is gone.
    void add_overlay(Overlay& overlay);
    void remove_overlay(Overlay& overlay);
    /// While an overlay shows a run, cards leave their bodies to it. Otherwise they draw empty lanes and servers.
    void set_live(bool live);
    /// By the names of a run.
    void set_annotations(Annotations annotations, bool stale);
    /// The pill at the top left, with a dot in that colour. An empty text hides it.
    void set_status(const QString& text, Role dot = Role::good);
    /// Draws the route of the type of this name, if there is one.
    void show_route(const std::string& type);
    /// Marks the step of that route at this position, from 1.
    void show_step(int step);
    void show_minimap(bool shown);

    void fit() override { frame(diagram_.bounds()); }
    /// Selects blocks by their names in a run, and brings them into view, inside their component if need be. Where
    /// they lie in several, the instances stand for them.
    void reveal(const std::vector<std::string>& blocks);
    void reveal_selection();
    /// Lets files that end in `suffix` (such as "csv", in any case) be dropped.
    void accept_files(const QString& suffix, std::function<void(const QString& path, QPointF at)> take);

    /// The pointer's place if it is on the canvas, and else near the middle of the view.
    QPointF pointer_place() const;
    /// After the selected block, on the selected link, or else at `pointer_place`.
    Placement placement() const;
    Placement placement_after(int card) const;

    /// While the model is small, the view zooms out a little rather than lose its first blocks.
    void add_and_show(BlockKind kind, const Placement& placement);

    /// Each opens a list in which to type and choose.
    void offer_blocks(const Placement& placement);
    void offer_link_targets();
    void offer_search();
    void open_context_menu(QPointF point);

    /// Shows things moved while they are being dragged, until the gesture ends.
    void shift_ahead(const Selection& selection, QPointF by);

Q_SIGNALS:
    /// Cards or wires have changed or moved, also during a drag.
    void diagram_changed();
    /// The moment to add entries. `block` is the one under the pointer, or empty.
    void context_menu_opening(QMenu* menu, const QString& block);
    /// The user wants to type into what is selected.
    void edit_requested();
    void refused(const QString& reason);

protected:
    bool event(QEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dragMoveEvent(QDragMoveEvent* event) override;
    void dragLeaveEvent(QDragLeaveEvent* event) override;
    void dropEvent(QDropEvent* event) override;

private:
    void rebuild();
    void mark_problems();
    void mark_route();
    void mark_figures();
    void redraw();
    void draw_picture();
    void end_gesture();
    void step_selection(QPointF direction, bool extend);
    QString tooltip_at(QPointF point) const;

    Document& document_;
    Diagram diagram_;
    bool shifted_ = false;
    Marks marks_;
    Annotations all_annotations_;
    std::string route_type_;
    int route_step_ = 0;
    QString status_;
    Role status_dot_ = Role::good;
    /// The ground and the diagram as last drawn.
    QPixmap picture_;
    bool picture_is_current_ = false;
    std::vector<Overlay*> overlays_;
    QHash<QString, std::function<void(const QString&, QPointF)>> file_takers_;

    std::unique_ptr<Gesture> gesture_;
    QPointF pressed_at_;
    bool dragged_ = false;
    int hovered_output_ = -1;
    /// The wire on which a block from the palette would land.
    int drop_wire_ = -1;
    Minimap* minimap_;
    Picker* picker_;
};

} // namespace takt::ui
