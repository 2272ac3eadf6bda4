#include "ui/animation/animation.hpp"

#include "engine/io/overwriting.hpp"
#include "ui/animation/gif_file.hpp"
#include "ui/floor/floor_sheet.hpp"
#include "ui/floor/floor_stage.hpp"
#include "ui/playback/frame.hpp"
#include "ui/report/figures.hpp"
#include "ui/watching/gauges.hpp"

#include <QPainter>

#include <fmt/format.h>

#include <cmath>

namespace takt::ui {
namespace {

constexpr QSizeF largest_frame(1100, 620);

/// Paints the frames of one view.
class Camera {
public:
    virtual ~Camera() = default;
    virtual QSizeF size() const = 0;
    virtual void paint_still(QPainter& painter) const = 0;
    virtual void hear(std::span<const TraceEvent> /*events*/) {}
    virtual void paint_run(QPainter& painter, const Snapshot& snapshot) = 0;
};

class FloorCamera : public Camera {
public:
    FloorCamera(const Model& model, const Outline& outline, const FloorMarks& marks)
        : sheet_(model, marks, largest_frame) {
        stage_.set(sheet_.scene(), model.floor, outline);
    }

    QSizeF size() const override { return sheet_.size(); }
    void paint_still(QPainter& painter) const override { sheet_.paint(painter); }
    void paint_run(QPainter& painter, const Snapshot& snapshot) override {
        stage_.paint(painter, snapshot, sheet_.view(), {{}, size()});
    }

private:
    FloorSheet sheet_;
    FloorStage stage_;
};

class DiagramCamera : public Camera {
public:
    DiagramCamera(const Model& model, const Outline& outline, Marks marks)
        : diagram_(model), cast_(outline, "", diagram_), marks_(std::move(marks)) {
        constexpr QMarginsF margins(24, 60, 24, 48);
        const QRectF area = diagram_.bounds();
        const QSizeF room = largest_frame.shrunkBy(margins);
        const double scale = std::min({room.width() / area.width(), room.height() / area.height(), 1.25});
        size_ = (area.size() * scale).grownBy(margins).expandedTo({480, 0});
        view_ = {scale,
                 0,
                 0,
                 scale,
                 std::round(size_.width() / 2 - area.center().x() * scale),
                 std::round(margins.top() - area.top() * scale)};
    }

    QSizeF size() const override { return size_; }
    void paint_still(QPainter& painter) const override {
        painter.setTransform(view_);
        paint_diagram(painter, diagram_, marks_, diagram_.bounds(), view_.m11());
    }
    void hear(std::span<const TraceEvent> events) override { glides_.add(events, cast_); }
    void paint_run(QPainter& painter, const Snapshot& snapshot) override {
        constexpr double hops_a_second = 3;
        glides_.advance(hops_a_second / GifFile::frames_a_second, diagram_);
        painter.setTransform(view_);
        stage_.paint(painter, diagram_, view_.inverted().mapRect(QRectF({}, size_)), snapshot, cast_, glides_);
    }

private:
    Diagram diagram_;
    Cast cast_;
    Marks marks_;
    QSizeF size_;
    QTransform view_;
    Stage stage_;
    Glides glides_;
};

/// What may turn up only in a later frame.
QList<QRgb> colors_of_a_run(const Outline& outline) {
    QList<QRgb> colors;
    for (int role = 0; role <= static_cast<int>(Role::planned); ++role)
        for (const QColor& shade : {color(static_cast<Role>(role)), wash(color(static_cast<Role>(role))),
                                    wash(color(static_cast<Role>(role)), 4)})
            colors << shade.rgb();
    for (int type = 0; type < std::min<int>(outline.type_names.size(), 10); ++type)
        colors << series_color(type).rgb() << wash(series_color(type), 4).rgb();
    return colors;
}

} // namespace

void check_stretch(const Animation& animation) {
    if (animation.to <= animation.from || animation.to >= never)
        throw InputError("An animation must end after it starts, at a time that the clock can reach.");
    if (std::isnan(animation.seconds) || animation.seconds < 0.1 || animation.seconds > Animation::most_seconds)
        throw InputError(fmt::format("An animation can play for 0.1 to {} seconds.", Animation::most_seconds));
}

bool export_animation(const Model& model, const SharedPlan& plan, const Animation& animation, const QString& path,
                      const std::function<bool(double)>& goes_on) {
    constexpr std::int64_t between_looks = 50'000;
    if (!path.endsWith(".gif", Qt::CaseInsensitive))
        throw InputError(path.toStdString() + ": an animation's name must end in .gif.");
    check_stretch(animation);
    protect_data_files(path.toStdString(), model);
    const Outline& shape = outline(*plan);
    FloorMarks marks = animation.marks;
    marks.live = true;
    std::unique_ptr<Camera> camera;
    if (animation.is_of_the_floor)
        camera = std::make_unique<FloorCamera>(model, shape, marks);
    else
        camera = std::make_unique<DiagramCamera>(model, shape, marks);

    Simulation run(plan);
    const auto reach = [&](Tick time, double done) {
        for (bool there = false; !there;) {
            there = replay_until(run, time, between_looks);
            camera->hear(run.take_trace());
            if (!goes_on(done))
                return false;
        }
        return true;
    };
    if (!reach(animation.from, 0))
        return false;
    if (run.finished())
        throw InputError("The run is over by " + clock_text(run.now(), clock_of(shape)).toStdString() +
                         ", before the animation starts.");
    run.set_tracing(!animation.is_of_the_floor);

    QImage still(camera->size().toSize(), QImage::Format_RGB32);
    still.fill(color(Role::canvas));
    {
        QPainter painter(&still);
        camera->paint_still(painter);
    }
    std::optional<GifFile> gif;
    const int frames = qRound(animation.seconds * GifFile::frames_a_second);
    for (int number = 0; number < frames && !run.finished(); ++number) {
        const double share = number / (frames - 1.0);
        if (!reach(animation.from + static_cast<Tick>(share * static_cast<double>(animation.to - animation.from)),
                   share))
            return false;
        const Snapshot snapshot = run.snapshot(Frame::most_tokens, Frame::most_servers);
        QImage frame = still;
        QPainter painter(&frame);
        painter.setRenderHint(QPainter::Antialiasing);
        camera->paint_run(painter, snapshot);
        painter.resetTransform();
        paint_gauges(painter, frame.size(), frame.height(), snapshot, shape, "");
        paint_status(painter, running_clock_text(snapshot.now, clock_of(shape)), Role::good, frame.width());
        painter.end();
        if (!gif)
            gif.emplace(path, frame, colors_of_a_run(shape));
        gif->add(frame);
    }
    if (gif)
        gif->commit();
    return true;
}

} // namespace takt::ui
