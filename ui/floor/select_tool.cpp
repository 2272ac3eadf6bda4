#include "ui/floor/tool.hpp"

#include "engine/edit/floor_plan.hpp"
#include "engine/floor/geometry.hpp"
#include "ui/floor/floor_commands.hpp"
#include "ui/floor/floor_view.hpp"
#include "ui/floor/snapping.hpp"

#include <QPainter>

#include <cmath>

namespace takt::ui {
namespace {

/// What a drag does to the floor as it was when the drag began.
struct FloorDrag {
    QString label;
    std::function<void(Model&, QPointF pointer)> change;
};

struct Handle {
    QPointF at;
    bool is_round = false;
    FloorDrag drag;
};

/// Selects, moves, sizes and turns. A drag edits the model as it goes, so that the answers follow it.
class SelectTool : public FloorTool {
public:
    explicit SelectTool(FloorView& view) : view_(view), document_(view.document()) {}

    void press(QPointF point, Qt::KeyboardModifiers keys) override {
        static quint64 drags = 0;
        merge_key_ = QString("floor %1").arg(++drags);
        before_ = document_.model().floor;
        for (const Handle& handle : handles()) {
            if (QLineF(handle.at, point).length() * view_.zoom() <= pointer_reach) {
                drag_ = handle.drag;
                return;
            }
        }
        const bool extends = keys.testAnyFlags(Qt::ShiftModifier | Qt::ControlModifier);
        const Selection hit = thing_on_floor(view_, point);
        if (extends)
            document_.select(toggled(document_.selection(), hit));
        else if (hit.empty() || !document_.selection().includes(hit))
            document_.select(hit);
        if (hit.empty())
            band_ = QRectF(point, point);
        else if (!extends)
            drag_ = moving(point);
    }

    void move(QPointF point, bool dragging) override {
        if (dragging && band_)
            band_->setBottomRight(point);
        if (dragging && drag_)
            edit([&](Model& model) { drag_->change(model, point); });
    }

    void release(QPointF point, bool dragged) override {
        if (band_ && dragged)
            select_within(band_->normalized());
        // On a block or a vehicle, a drag moves and only a click asks.
        if (!dragged)
            view_.pick_at(point);
        end(true);
    }

    bool end(bool keep) override {
        if (drag_ && !keep)
            edit([](Model&) {});
        const bool was_under_way = drag_ || band_;
        drag_.reset();
        band_.reset();
        return was_under_way;
    }

    void paint(QPainter& painter) const override {
        painter.setPen(QPen(color(Role::accent), 1.3));
        painter.setBrush(color(Role::surface));
        for (const Handle& handle : handles())
            painter.drawRoundedRect(QRectF(view_.to_widget(handle.at) - QPointF(3.5, 3.5), QSizeF(7, 7)),
                                    handle.is_round ? 4 : 1, handle.is_round ? 4 : 1);
        if (band_) {
            QColor fill = color(Role::accent);
            fill.setAlpha(24);
            painter.setBrush(fill);
            painter.drawRect(view_.transform().mapRect(band_->normalized()));
        }
    }

private:
    static Selection toggled(Selection selection, const Selection& hit) {
        const auto toggle = [](auto& all, const auto& some) {
            for (const auto& one : some)
                if (all.erase(one) == 0)
                    all.insert(one);
        };
        toggle(selection.blocks, hit.blocks);
        toggle(selection.points, hit.points);
        toggle(selection.paths, hit.paths);
        return selection;
    }

    void edit(const std::function<void(Model&)>& change) {
        const auto from_the_start = [&](Model& model) {
            model.floor = before_;
            change(model);
        };
        document_.edit(drag_->label, from_the_start, merge_key_);
    }

    void select_within(const QRectF& area) {
        const FloorScene& scene = view_.scene();
        Selection selection = document_.selection();
        for (const Site& site : scene.sites())
            if (site.sort != Site::Sort::belt_end && area.contains(site.at))
                add_to(selection, site, document_.model());
        for (const Belt& belt : scene.belts())
            if (std::ranges::all_of(belt.track.corners(), [&](QPointF corner) { return area.contains(corner); }))
                selection.blocks.insert(belt.block);
        document_.select(selection);
    }

    QPolygonF guides_besides(const Names& moved) const {
        QPolygonF guides;
        for (const Site& site : view_.scene().sites())
            if (!moved.contains(site.place) && !moved.contains(site.block))
                guides << site.at;
        return guides;
    }

    FloorDrag moving(QPointF held) const {
        const Names moved = selected_places(view_);
        const Site* site = view_.scene().site_at(held, pointer_reach / view_.zoom());
        const QPointF anchor = site ? site->at : lined_up(held, {}, view_.zoom());
        return {"Move", [=, this, guides = site ? guides_besides(moved) << anchor : QPolygonF()](Model& model,
                                                                                                 QPointF pointer) {
                    move_on_floor(model, moved,
                                  as_position(lined_up(anchor + pointer - held, guides, view_.zoom()) - anchor));
                }};
    }

    std::vector<Handle> handles() const {
        const Selection& selection = document_.selection();
        if (selection.size() != 1)
            return {};
        for (const Belt& belt : view_.scene().belts())
            if (selection.blocks.contains(belt.block))
                return handles_of(belt.block);
        for (const Site& site : view_.scene().sites())
            if (site.has_area() && site.is_in(selection))
                return handles_of(site);
        return {};
    }

    std::vector<Handle> handles_of(const Site& site) const {
        constexpr double turn_step = 15;
        const auto size = [this, place = site.place, inward = site.placing().inverted()](Model& model,
                                                                                         QPointF pointer) {
            const QPointF corner = inward.map(pointer);
            const QPointF whole = lined_up(2 * QPointF(std::abs(corner.x()), std::abs(corner.y())), {}, view_.zoom());
            const Position sides = on_the_millimetre({std::max(whole.x(), 0.5), std::max(whole.y(), 0.5)});
            model.floor.footprints[place].width = sides.x;
            model.floor.footprints[place].depth = sides.y;
        };
        const auto turn = [place = site.place, middle = site.at](Model& model, QPointF pointer) {
            const double degrees = 360 - QLineF(middle, pointer).angle();
            model.floor.footprints[place].turn = std::fmod(std::round(degrees / turn_step) * turn_step, 360);
        };
        const QRectF outline = site.outline();
        // On a small block, handles would leave nothing by which to drag it.
        if (std::min(outline.width(), outline.height()) * view_.zoom() < 16)
            return {};
        std::vector<Handle> all{
            {site.placing().map(QPointF(outline.right() + 14 / view_.zoom(), 0)), true, {"Turn", turn}}};
        for (const QPointF corner :
             {outline.topLeft(), outline.topRight(), outline.bottomLeft(), outline.bottomRight()})
            all.push_back({site.placing().map(corner), false, {"Change size", size}});
        return all;
    }

    /// One on each corner, and one between each two that makes a new corner.
    std::vector<Handle> handles_of(const std::string& conveyor) const {
        const std::vector<Position>& line = document_.model().floor.lines.at(conveyor);
        const auto bend = [this, conveyor](std::size_t corner, bool is_new) {
            return FloorDrag{"Change conveyor", [=, this](Model& model, QPointF pointer) {
                                 std::vector<Position>& corners = model.floor.lines[conveyor];
                                 QPolygonF guides;
                                 std::ranges::transform(corners, std::back_inserter(guides), as_point);
                                 if (is_new)
                                     corners.emplace(corners.begin() + static_cast<std::ptrdiff_t>(corner));
                                 corners[corner] =
                                     on_the_millimetre(as_position(lined_up(pointer, guides, view_.zoom())));
                                 // A corner that is dropped on its neighbour goes.
                                 if (corners.size() > 2)
                                     corners.erase(std::ranges::unique(corners).begin(), corners.end());
                                 corners.resize(std::max<std::size_t>(corners.size(), 2), corners.back());
                             }};
        };
        std::vector<Handle> all;
        for (std::size_t n = 0; n < line.size(); ++n) {
            all.push_back({as_point(line[n]), false, bend(n, false)});
            if (n > 0 && metres_between(line[n - 1], line[n]) * view_.zoom() > 60)
                all.push_back({as_point(line[n - 1] + line[n]) / 2, true, bend(n, true)});
        }
        return all;
    }

    FloorView& view_;
    Document& document_;
    Floor before_;
    QString merge_key_;
    std::optional<FloorDrag> drag_;
    std::optional<QRectF> band_;
};

} // namespace

std::unique_ptr<FloorTool> select_tool(FloorView& view) {
    return std::make_unique<SelectTool>(view);
}

} // namespace takt::ui
