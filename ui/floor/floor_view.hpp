#pragma once

#include "ui/canvas/viewport.hpp"
#include "ui/floor/floor_painting.hpp"
#include "ui/floor/floor_stage.hpp"
#include "ui/floor/tool.hpp"
#include "ui/watching/watched_run.hpp"

#include <QElapsedTimer>
#include <QPixmap>

#include <bitset>

namespace takt::ui {

/// Shows the document's floor and the watched run on it, and edits it. Its plane is in metres, so its zoom is in pixels
/// a metre. floor_view.cpp paints it, and floor_input.cpp takes the events.
class FloorView : public Viewport {
    Q_OBJECT

public:
    enum class Layer : std::uint8_t { figures, paths, traffic, trails };

    explicit FloorView(WatchedRun& run);
    ~FloorView() override;

    Document& document() const { return document_; }
    /// Each is worked out when it is first needed, so a floor that nobody looks at costs nothing.
    const FloorScene& scene() const;
    const Backdrop& backdrop() const;
    FloorMarks marks() const;
    /// As last painted.
    const FloorStage& stage() const { return stage_; }
    const std::vector<QPolygonF>& trail() const { return trail_; }

    /// What the diagram shows of the results and the problems, and what has stopped a run.
    void set_figures(const Marks& figures, const QString& fault);
    void set_status(const QString& text, Role dot);
    /// Of a whole run. While one is watched, its own traffic so far is shown.
    void set_traffic(LegCounts traffic);
    bool shows(Layer layer) const { return !hidden_[static_cast<std::size_t>(layer)]; }
    void show_layer(Layer layer, bool shown);
    void fit() override;
    /// Brings the entity that is being followed into the middle of the view, if it is on the floor.
    void reveal_followed();

    FloorTool::Sort tool() const { return tool_sort_; }
    void choose_tool(FloorTool::Sort sort);
    /// Turns to Select, once the event in hand is over.
    void finish_tool();
    /// Follows the entity or the unit that is drawn there, if there is one.
    void pick_at(QPointF point);
    /// Tells the user of the InputError that it may throw.
    void attempt(const std::function<void()>& act);

Q_SIGNALS:
    void tool_changed();
    void layers_changed();
    /// The user wants to type into what is selected.
    void edit_requested();
    /// A click has hit nothing, or a unit of this resource.
    void ground_picked();
    void resource_picked(const std::string& resource);
    void refused(const QString& reason);
    void picture_dropped(const QString& path);
    /// Two points of the picture are now this far apart.
    void scale_measured(double metres);

protected:
    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;

private:
    void take_change(Document::Change change);
    void take_frame();
    void redraw();
    void draw_pictures();
    void paint_run(QPainter& painter);
    QString hint() const;
    QString tooltip_at(QPointF pixel) const;
    void step_selection(QPointF direction, bool extend);
    void open_menu(QPointF pixel);

    WatchedRun& run_;
    Document& document_;
    mutable std::optional<FloorScene> scene_;
    mutable Backdrop backdrop_;
    /// The file that the backdrop is of, and when that was written.
    mutable QString backdrop_version_;
    Marks figures_;
    QString fault_;
    QString status_;
    Role status_dot_ = Role::good;
    LegCounts whole_traffic_;
    LegCounts traffic_so_far_;
    QElapsedTimer since_traffic_;
    std::bitset<4> hidden_{1U << static_cast<unsigned>(Layer::trails)};

    FloorStage stage_;
    bool stage_is_set_ = false;
    std::vector<QPolygonF> trail_;
    /// The ground alone, and with all on it that stands still.
    QPixmap ground_;
    QPixmap picture_;
    QRectF ground_area_;
    bool ground_is_current_ = false;
    bool picture_is_current_ = false;
    bool wants_fit_ = true;

    FloorTool::Sort tool_sort_ = FloorTool::Sort::select;
    std::unique_ptr<FloorTool> tool_;
    Qt::MouseButton held_ = Qt::NoButton;
    QPointF pressed_at_;
    QPointF held_point_;
    bool dragged_ = false;
};

} // namespace takt::ui
