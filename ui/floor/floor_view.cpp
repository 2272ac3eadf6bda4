#include "ui/floor/floor_view.hpp"

#include "ui/floor/trail.hpp"
#include "ui/watching/gauges.hpp"

#include <QDateTime>
#include <QFileInfo>
#include <QPainter>

namespace takt::ui {

FloorView::FloorView(WatchedRun& run) : run_(run), document_(run.document()), tool_(select_tool(*this)) {
    setObjectName("floor");
    setAccessibleName("Floor");
    setAttribute(Qt::WA_OpaquePaintEvent);
    setFocusPolicy(Qt::StrongFocus);
    // A drag with the right button pans, so the menu waits for the release.
    setContextMenuPolicy(Qt::PreventContextMenu);
    setMouseTracking(true);
    setAcceptDrops(true);
    setMinimumSize(320, 180);
    set_zooms({.least = 0.001, .actual = 30, .greatest = 300});
    since_traffic_.start();

    const auto redraw_all = [this] {
        ground_is_current_ = false;
        redraw();
    };
    connect(&document_, &Document::changed, this, &FloorView::take_change);
    connect(&document_, &Document::selection_changed, this, &FloorView::redraw);
    connect(this, &Viewport::view_changed, this, redraw_all);
    connect(&Theme::instance(), &Theme::changed, this, [this, redraw_all] {
        stage_.forget_colors();
        redraw_all();
    });
    connect(&run, &WatchedRun::frame_arrived, this, &FloorView::take_frame);
    connect(&run, &WatchedRun::details_changed, this, qOverload<>(&QWidget::update));
    connect(&run, &WatchedRun::live_changed, this, [this] {
        stage_.clear();
        stage_is_set_ = false;
        traffic_so_far_.clear();
        redraw();
    });
}

FloorView::~FloorView() = default;

void FloorView::take_change(Document::Change change) {
    scene_.reset();
    stage_.clear();
    stage_.forget_colors();
    stage_is_set_ = false;
    if (change != Document::Change::layout)
        whole_traffic_.clear();
    if (change == Document::Change::replaced) {
        wants_fit_ = true;
        choose_tool(FloorTool::Sort::select);
    }
    redraw();
}

void FloorView::take_frame() {
    constexpr int traffic_period_ms = 1000;
    if (!isVisible())
        return;
    // The shading changes slowly, and all that stands still must be drawn again with it.
    if (shows(Layer::traffic) &&
        (run_.frame().motion == Frame::Motion::paused || since_traffic_.hasExpired(traffic_period_ms))) {
        since_traffic_.restart();
        LegCounts counts = legs_of(run_.frame().snapshot.traffic, *run_.outline().ways);
        picture_is_current_ = picture_is_current_ && counts == traffic_so_far_;
        traffic_so_far_ = std::move(counts);
    }
    update();
}

const FloorScene& FloorView::scene() const {
    if (!scene_)
        scene_.emplace(document_.model());
    return *scene_;
}

const Backdrop& FloorView::backdrop() const {
    const QString file = Backdrop::file_of(document_.model());
    if (const QString version = file + QFileInfo(file).lastModified().toString(Qt::ISODateWithMs);
        version != backdrop_version_) {
        backdrop_version_ = version;
        backdrop_ = Backdrop(file);
    }
    return backdrop_;
}

FloorMarks FloorView::marks() const {
    FloorMarks marks;
    marks.selection = document_.selection();
    marks.annotations = shows(Layer::figures) ? figures_.annotations : Annotations();
    marks.stale = figures_.stale;
    marks.block_problems = figures_.block_problems;
    marks.live = run_.is_live();
    if (shows(Layer::traffic))
        marks.traffic = marks.live ? traffic_so_far_ : whole_traffic_;
    marks.complaints = fault_.toStdString();
    for (const Problem& problem : document_.compiled().problems)
        marks.complaints += '\n' + problem.message;
    marks.shows_points = tool_sort_ == FloorTool::Sort::path || tool_sort_ == FloorTool::Sort::one_way_path ||
                         !marks.selection.paths.empty() || !marks.selection.points.empty();
    marks.shows_paths = shows(Layer::paths) || marks.shows_points;
    return marks;
}

void FloorView::set_figures(const Marks& figures, const QString& fault) {
    figures_ = figures;
    fault_ = fault;
    redraw();
}

void FloorView::set_status(const QString& text, Role dot) {
    status_ = text;
    status_dot_ = dot;
    update();
}

void FloorView::set_traffic(LegCounts traffic) {
    whole_traffic_ = std::move(traffic);
    redraw();
}

void FloorView::show_layer(Layer layer, bool shown) {
    hidden_[static_cast<std::size_t>(layer)] = !shown;
    if (run_.is_live())
        take_frame();
    redraw();
    Q_EMIT layers_changed();
}

void FloorView::fit() {
    wants_fit_ = !isVisible();
    frame(whole_floor(scene(), backdrop().area(document_.model().floor)));
}

void FloorView::reveal_followed() {
    const std::optional<EntityView>& entity = run_.details().entity;
    if (!entity || !stage_is_set_)
        return;
    const Snapshot& snapshot = run_.frame().snapshot;
    const auto traveller = std::ranges::find(snapshot.travellers, entity->token.id,
                                             [](const TravellerView& each) { return each.load.id; });
    if (traveller != snapshot.travellers.end())
        centre_on(stage_.track_of(traveller->journey).at(share_done(traveller->journey, snapshot.now)).at);
    else if (const Belt* belt = stage_.belt_of(entity->block))
        centre_on(belt->track.at(share_ridden(snapshot, entity->block, entity->token.id).value_or(0)).at);
    else if (const Site* site = stage_.site_of(entity->block))
        centre_on(site->at);
}

void FloorView::choose_tool(FloorTool::Sort sort) {
    tool_sort_ = sort;
    tool_ = sort == FloorTool::Sort::select ? select_tool(*this) : drawing_tool(*this, sort);
    held_ = Qt::NoButton;
    setCursor(sort == FloorTool::Sort::select ? Qt::ArrowCursor : Qt::CrossCursor);
    redraw();
    Q_EMIT tool_changed();
}

void FloorView::finish_tool() {
    QMetaObject::invokeMethod(this, [this] { choose_tool(FloorTool::Sort::select); }, Qt::QueuedConnection);
}

void FloorView::redraw() {
    picture_is_current_ = false;
    update();
}

void FloorView::draw_pictures() {
    const QString version = backdrop_version_;
    const QRectF area = backdrop().area(document_.model().floor);
    if (!ground_is_current_ || area != ground_area_ || version != backdrop_version_ ||
        ground_.devicePixelRatio() != devicePixelRatio()) {
        ground_ = QPixmap(size() * devicePixelRatio());
        ground_.setDevicePixelRatio(devicePixelRatio());
        ground_.fill(color(Role::canvas));
        QPainter painter(&ground_);
        paint_ground(painter, backdrop_, area, transform(), rect());
        ground_area_ = area;
        ground_is_current_ = true;
    }
    picture_ = ground_;
    QPainter painter(&picture_);
    const FloorMarks shown = marks();
    paint_floor(painter, scene(), shown, transform(), rect());
    paint_scale_bar(painter, shown, zoom(), rect());
    picture_is_current_ = true;
}

void FloorView::paint_run(QPainter& painter) {
    const Snapshot& snapshot = run_.frame().snapshot;
    if (!std::exchange(stage_is_set_, true))
        stage_.set(scene(), document_.model().floor, run_.outline());
    if (shows(Layer::trails)) {
        trail_ = trail_of(run_.details(), snapshot, stage_);
        paint_trail(painter, trail_, transform());
    }
    stage_.paint(painter, snapshot, transform(), rect());
    paint_followed(painter, stage_.tokens(), run_.interest().entity);
    paint_gauges(painter, size(), height(), snapshot, run_.outline(), "");
}

QString FloorView::hint() const {
    const Interest& interest = run_.interest();
    if (tool_->hint().isEmpty() && shows(Layer::trails) && run_.is_live() && interest.entity == 0 && !interest.unit)
        return "Click a vehicle, a person or an entity to see where it has been";
    return tool_->hint();
}

void FloorView::paintEvent(QPaintEvent*) {
    if (wants_fit_)
        fit();
    if (!picture_is_current_ || picture_.devicePixelRatio() != devicePixelRatio())
        draw_pictures();
    QPainter painter(this);
    painter.drawPixmap(0, 0, picture_);
    painter.setRenderHint(QPainter::Antialiasing);
    trail_.clear();
    if (run_.is_live())
        paint_run(painter);
    tool_->paint(painter);
    if (const QString advice = hint(); !advice.isEmpty())
        paint_status(painter, advice, Role::accent, width());
    else if (!status_.isEmpty())
        paint_status(painter, status_, status_dot_, width());
}

} // namespace takt::ui
