#include "ui/watching/run_overlay.hpp"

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
        cast_.reset();
        canvas_.set_live(run_.is_live());
    });
    connect(&canvas, &Canvas::diagram_changed, this, [this] {
        glides_.forget_paths();
        cast_.reset();
    });
    connect(&canvas.document(), &Document::went, this, [this] { glides_.clear(); });
    connect(&run, &WatchedRun::paused_at, this, &RunOverlay::show_copy_of);
    connect(&Theme::instance(), &Theme::changed, this, [this] { stage_.forget_colors(); });
}

RunOverlay::~RunOverlay() {
    canvas_.remove_overlay(*this);
}

const Cast& RunOverlay::cast() {
    return cast_ ? *cast_ : cast_.emplace(run_.outline(), canvas_.document().flat_name(""), canvas_.diagram());
}

/// A breakpoint inside a component leads to the copy in which it has paused the run.
void RunOverlay::show_copy_of(const WrittenBreakpoint& breakpoint) {
    std::string name = breakpoint.text.toStdString();
    if (breakpoint.kind != WrittenBreakpoint::Kind::block || !step_into(canvas_.document().whole().blocks, name))
        return;
    const std::vector<int> blocks = BlockFinder(run_.outline())(name);
    for (const TraceEvent& event : run_.frame().happenings)
        if (event.kind == TraceEvent::Kind::entered && std::ranges::binary_search(blocks, event.block))
            name = run_.outline().model.blocks[event.block].name;
    canvas_.reveal({name});
}

void RunOverlay::take_frame() {
    if (!run_.frame().continues)
        glides_.clear();
    animate();
    glides_.add(run_.frame().happenings, cast());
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
    stage_.paint(painter, diagram, visible, run_.frame().snapshot, cast(), glides_);
    paint_followed(painter, stage_.tokens(), run_.interest().entity);
    // The gauges rise no higher than the foot of a model that is in view as a whole.
    const double top = visible.contains(diagram.bounds()) ? canvas_.to_widget(diagram.bounds().bottomLeft()).y()
                                                          : canvas_.height() / 2.0;
    paint_gauges(painter, canvas_.size(), top, run_.frame().snapshot, run_.outline(), canvas_.document().flat_name(""));
}

void RunOverlay::paint_breakpoints(QPainter& painter, const Diagram& diagram) const {
    painter.setPen(QPen(color(Role::surface), 2));
    painter.setBrush(color(Role::danger));
    const Document& document = canvas_.document();
    for (const WrittenBreakpoint& breakpoint : run_.breakpoints()) {
        const Located found = locate(document.whole(), document.whole(), breakpoint.text.toStdString());
        const auto is_shown = [](const Descent& set, const Descent& shown) {
            return set.instance == shown.instance && (set.copy == 0 || set.copy == shown.copy);
        };
        if (const int card = diagram.card_named(qt(found.name));
            card >= 0 && breakpoint.kind == WrittenBreakpoint::Kind::block &&
            std::ranges::equal(found.path, document.within(), is_shown))
            painter.drawEllipse(diagram.cards()[card].rect.topLeft() +
                                    (diagram.cards()[card].is_chip ? QPointF(8, 2) : QPointF(0, 22)),
                                6, 6);
    }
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
