#include "ui/floor/tool.hpp"

#include "engine/edit/aisles.hpp"
#include "engine/edit/floor_plan.hpp"
#include "engine/floor/geometry.hpp"
#include "engine/study/wording.hpp"
#include "ui/floor/floor_view.hpp"
#include "ui/floor/snapping.hpp"
#include "ui/style/text.hpp"

#include <QPainter>

namespace takt::ui {
namespace {

/// Collects corners: one for each click, or the two ends of a drag.
class CornerTool : public FloorTool {
public:
    explicit CornerTool(FloorView& view) : view_(view) {}

    void press(QPointF point, Qt::KeyboardModifiers) override {
        pointer_ = snapped(point);
        if (corners_.isEmpty() || corners_.back() != pointer_->at) {
            corners_ << pointer_->at;
            take_corner();
        }
    }
    void move(QPointF point, bool) override { pointer_ = snapped(point); }
    void release(QPointF point, bool dragged) override {
        if (dragged && corners_.size() == 1) {
            press(point, {});
            end(true);
        }
    }
    bool end(bool) override { return !std::exchange(corners_, {}).isEmpty(); }

    void paint(QPainter& painter) const override {
        if (!pointer_)
            return;
        const QPolygonF line = QPolygonF(corners_) << pointer_->at;
        const QPointF tip = view_.to_widget(pointer_->at);
        painter.setPen(QPen(color(Role::accent), 2));
        painter.drawPolyline(view_.transform().map(line));
        painter.setBrush(color(pointer_->joins ? Role::accent : Role::surface));
        painter.drawEllipse(tip, 4.5, 4.5);
        if (const double metres = Track(line).length(); metres > 0)
            paint_pill(painter, tip + QPointF(42, -18), metres_text(metres), color(Role::text), color(Role::surface),
                       color(Role::border));
    }

protected:
    static QString metres_text(double metres) { return qt(with_decimals(metres, metres < 10 ? 2 : 1)) + " m"; }

    virtual Snap snapped(QPointF point) const { return snap_to(view_.scene(), point, corners_, view_.zoom()); }
    virtual void take_corner() = 0;

    FloorView& view_;
    QPolygonF corners_;
    std::optional<Snap> pointer_;
};

class PathTool : public CornerTool {
public:
    PathTool(FloorView& view, bool one_way) : CornerTool(view), one_way_(one_way) {}

    QString hint() const override {
        return corners_.isEmpty() ? "Click where the path starts: on a block, on a path or anywhere"
                                  : "Click each corner. A block, a double click or Esc ends the path";
    }

private:
    void take_corner() override {
        if (corners_.size() < 2)
            return;
        const QPointF from = corners_.takeFirst(), to = corners_.front();
        if (const Site* site = view_.scene().site_at(to, 0); site && site->has_area())
            corners_.clear();
        view_.document().edit("Draw path",
                              [&](Model& model) { add_path(model, as_position(from), as_position(to), one_way_); });
    }

    bool one_way_;
};

class PointTool : public CornerTool {
public:
    using CornerTool::CornerTool;

    QString hint() const override { return "Click where the point is to be, such as a charger or a rest area"; }

private:
    void take_corner() override {
        const Position at = as_position(corners_.takeFirst());
        view_.document().edit_and_select("Add point", [&](Model& model) {
            const std::string name = point_at(model, at);
            if (model.block(name))
                return Selection{.blocks = {name}};
            model.floor.footprints.try_emplace(name);
            return Selection{.points = {name}};
        });
        view_.finish_tool();
        Q_EMIT view_.edit_requested();
    }
};

class ConveyorTool : public CornerTool {
public:
    using CornerTool::CornerTool;

    QString hint() const override {
        return corners_.isEmpty() ? "Click the block from which the conveyor leads, or where it starts"
                                  : "Click each corner. A block, a double click or Enter ends the conveyor";
    }

    bool end(bool keep) override {
        const QPolygonF corners = std::exchange(corners_, {});
        if (keep && corners.size() >= 2)
            draw(corners);
        return !corners.isEmpty();
    }

private:
    const Site* station_at(QPointF point) const {
        const Site* site = view_.scene().site_at(point, 0);
        return site && site->sort == Site::Sort::station ? site : nullptr;
    }

    void take_corner() override {
        if (corners_.size() >= 2 && station_at(corners_.back()))
            end(true);
    }

    void draw(const QPolygonF& corners) {
        std::vector<Position> line;
        std::ranges::transform(corners, std::back_inserter(line), as_position);
        // A belt ends at the edge of a block, and not at its middle.
        const auto trim = [&](Position& end, Position next) {
            const Site* site = station_at(as_point(end));
            if (site)
                end = way_out(end, site->footprint, next, 0);
            return site ? site->block : std::string();
        };
        const std::string from = trim(line.front(), line[1]), to = trim(line.back(), line[line.size() - 2]);
        if (length_of(line) < 0.01)
            throw InputError("There is no room for a conveyor between them.");
        const auto& selected = view_.document().selection().blocks;
        view_.document().edit_and_select("Draw conveyor", [&](Model& model) {
            return Selection{
                .blocks = {draw_conveyor(model, line, selected.size() == 1 ? *selected.begin() : "", from, to)}};
        });
        view_.finish_tool();
    }
};

class MeasureTool : public CornerTool {
public:
    using CornerTool::CornerTool;

    QString hint() const override { return result_.isEmpty() ? "Click two points to measure between them" : result_; }

    void paint(QPainter& painter) const override {
        painter.setPen(QPen(color(Role::accent), 2));
        if (corners_.isEmpty())
            painter.drawPolyline(view_.transform().map(measured_));
        CornerTool::paint(painter);
    }

private:
    void take_corner() override {
        result_.clear();
        if (corners_.size() < 2)
            return;
        measured_ = std::exchange(corners_, {});
        result_ = metres_text(Track(measured_).length()) + " in a straight line";
        const Site *from = view_.scene().site_at(measured_[0], 0), *to = view_.scene().site_at(measured_[1], 0);
        if (const Floor& floor = view_.document().model().floor; from && to && !floor.paths.empty()) {
            const Ways ways(floor);
            const double metres = ways.distance(ways.find(from->place), ways.find(to->place));
            result_ += metres == Ways::endless ? ", and no way along the paths"
                                               : ", " + metres_text(metres) + " along the paths";
        }
    }

    QPolygonF measured_;
    QString result_;
};

class ScaleTool : public CornerTool {
public:
    using CornerTool::CornerTool;

    QString hint() const override {
        return "To set the scale, click two points of the picture whose distance you know";
    }

private:
    /// The points are the picture's, which knows nothing of the grid.
    Snap snapped(QPointF point) const override { return {point}; }

    void take_corner() override {
        if (corners_.size() < 2)
            return;
        const double metres = Track(std::exchange(corners_, {})).length();
        view_.finish_tool();
        Q_EMIT view_.scale_measured(metres);
    }
};

} // namespace

std::unique_ptr<FloorTool> drawing_tool(FloorView& view, FloorTool::Sort sort) {
    using enum FloorTool::Sort;
    switch (sort) {
    case point: return std::make_unique<PointTool>(view);
    case conveyor: return std::make_unique<ConveyorTool>(view);
    case measure: return std::make_unique<MeasureTool>(view);
    case scale: return std::make_unique<ScaleTool>(view);
    default: return std::make_unique<PathTool>(view, sort == one_way_path);
    }
}

} // namespace takt::ui
