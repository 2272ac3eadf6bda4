#include "ui/watching/run_overlay.hpp"

#include "ui/canvas/stock_painting.hpp"
#include "ui/style/text.hpp"
#include "ui/watching/gauges.hpp"
#include "ui/watching/words.hpp"

#include <QPainter>

namespace takt::ui {

RunOverlay::RunOverlay(WatchedRun& run, Canvas& canvas) : QObject(&run), run_(run), canvas_(canvas) {
    canvas.add_overlay(*this);
    since_animated_.start();
    afterglide_.setSingleShot(true);
    afterglide_.setTimerType(Qt::PreciseTimer);
    connect(&afterglide_, &QTimer::timeout, this, &RunOverlay::animate);
    connect(&run, &WatchedRun::frame_arrived, this, &RunOverlay::take_frame);
    connect(&run, &WatchedRun::breakpoints_changed, this, [this] { canvas_.update(); });
    connect(&run, &WatchedRun::live_changed, this, [this] {
        glides_.clear();
        stage_.clear();
        canvas_.set_live(run_.is_live());
    });
    connect(&canvas, &Canvas::diagram_changed, this, [this] { glides_.forget_paths(); });
    connect(&Theme::instance(), &Theme::changed, this, [this] { stage_.forget_colors(); });
}

RunOverlay::~RunOverlay() {
    canvas_.remove_overlay(*this);
}

void RunOverlay::take_frame() {
    if (!run_.frame().continues)
        glides_.clear();
    animate();
    glides_.add(run_.frame().happenings);
    if (!glides_.empty())
        afterglide_.start(run_.is_moving() ? 40 : 16);
}

void RunOverlay::animate() {
    const double seconds = since_animated_.nsecsElapsed() / 1e9;
    since_animated_.restart();
    if (!glides_.empty()) {
        glides_.advance(seconds / hop_seconds(), canvas_.diagram());
        afterglide_.start(16);
    }
    canvas_.update();
}

/// A small part of the time for which an entity typically stays in a block.
double RunOverlay::hop_seconds() const {
    constexpr double longest = 0.5;
    const Frame& frame = run_.frame();
    const double stay = static_cast<double>(frame.pace.event_gap) * frame.snapshot.blocks.size() / run_.speed();
    return run_.is_moving() ? std::clamp(stay / 4, 0.15, longest) : longest;
}

void RunOverlay::paint(QPainter& painter, const Diagram& diagram, const QRectF& visible, double /*zoom*/) {
    painter.setRenderHint(QPainter::Antialiasing);
    paint_breakpoints(painter, diagram);
    if (!run_.is_live())
        return;
    stage_.paint(painter, diagram, visible, run_.frame().snapshot, glides_);
    for (const int card : diagram.cards_in(visible))
        paint_stock_gauge(painter, diagram.cards()[card], run_.frame().snapshot.blocks[card].stock);
    paint_followed(painter);
    paint_gauges(painter, canvas_.size(), run_.frame().snapshot, run_.outline());
}

void RunOverlay::paint_breakpoints(QPainter& painter, const Diagram& diagram) const {
    painter.setPen(QPen(color(Role::surface), 2));
    painter.setBrush(color(Role::danger));
    for (const WrittenBreakpoint& breakpoint : run_.breakpoints())
        if (const int card = diagram.card_named(breakpoint.text);
            card >= 0 && breakpoint.kind == WrittenBreakpoint::Kind::block)
            painter.drawEllipse(diagram.cards()[card].rect.topLeft() + QPointF(0, 22), 6, 6);
}

void RunOverlay::paint_followed(QPainter& painter) const {
    const auto found = std::ranges::find(stage_.tokens(), run_.interest().entity,
                                         [](const Stage::PlacedToken& placed) { return placed.token.id; });
    if (found == stage_.tokens().end())
        return;
    const double radius = found->diameter / 2 + (found->token.members > 0 ? 5 : 2);
    painter.setPen(QPen(color(Role::text), 1.5));
    painter.setBrush(Qt::NoBrush);
    painter.drawEllipse(found->centre, radius, radius);
}

bool RunOverlay::click(QPointF point) {
    const Stage::PlacedToken* placed = stage_.token_at(point);
    if (placed)
        run_.follow(placed->token.id);
    return placed != nullptr;
}

QString RunOverlay::tooltip(QPointF point) const {
    if (const Stage::PlacedToken* placed = stage_.token_at(point))
        return entity_name(placed->token, run_.outline()) + "\nClick to see what it is doing, and why.";
    const Stage::PlacedServer* placed = stage_.server_at(point);
    if (!placed)
        return {};
    const BlockView& view = run_.frame().snapshot.blocks[placed->block];
    if (placed->server < std::ssize(view.carriers))
        return QString("%1 %2: %3")
            .arg(qt(run_.outline().model.blocks[placed->block].fields["by"].text), QString::number(placed->server + 1),
                 carrier_state_name(view.carriers[placed->server]));
    const std::vector<ServerView>& servers = view.servers;
    if (placed->server >= std::ssize(servers))
        return {};
    const ServerView& server = servers[placed->server];
    return (server_name(placed->block, placed->server, servers.size() == 1, run_.outline()) + ": " +
            state_name(server.state).toLower() + '\n' + entity_name(server.token, run_.outline()))
        .trimmed();
}

} // namespace takt::ui
