#pragma once

#include <QPointF>
#include <QString>

#include <memory>

class QPainter;

namespace takt::ui {

class FloorView;

/// What the left button does on the floor. Points are in metres. Each may throw InputError.
class FloorTool {
public:
    enum class Sort : std::uint8_t { select, path, one_way_path, point, conveyor, measure, scale };

    virtual ~FloorTool() = default;

    virtual void press(QPointF point, Qt::KeyboardModifiers keys) = 0;
    /// `dragging` once the pointer has left the place where its button was pressed.
    virtual void move(QPointF point, bool dragging) = 0;
    virtual void release(QPointF point, bool dragged) = 0;
    /// Ends what is under way, by keeping or dropping it. False if nothing was.
    virtual bool end(bool keep) = 0;
    /// In pixels.
    virtual void paint(QPainter& painter) const = 0;
    /// What to do next.
    virtual QString hint() const { return {}; }
};

std::unique_ptr<FloorTool> select_tool(FloorView& view);
/// Any other sort.
std::unique_ptr<FloorTool> drawing_tool(FloorView& view, FloorTool::Sort sort);

} // namespace takt::ui
