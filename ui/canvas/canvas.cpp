#include "ui/canvas/canvas.hpp"

#include "engine/edit/structure.hpp"
#include "engine/model/kinds.hpp"
#include "ui/canvas/captions.hpp"
#include "ui/canvas/gestures.hpp"
#include "ui/canvas/minimap.hpp"
#include "ui/canvas/picker.hpp"
#include "ui/canvas/readouts.hpp"
#include "ui/style/icons.hpp"
#include "ui/style/text.hpp"

#include <QPainter>
#include <QResizeEvent>

#include <cmath>

namespace takt::ui {
namespace {

void paint_dots(QPainter& painter, const Viewport& view) {
    double step = 20 * view.zoom();
    while (step < 19)
        step *= 2;
    const QPointF origin = view.to_widget({0, 0});
    const QPointF first(std::fmod(origin.x(), step), std::fmod(origin.y(), step));
    QColor ink = color(Role::border);
    ink.setAlpha(150);
    for (int row = 0; first.y() + row * step < view.height(); ++row)
        for (int column = 0; first.x() + column * step < view.width(); ++column)
            painter.fillRect(QRect((first + QPointF(column, row) * step).toPoint(), QSize(2, 2)), ink);
}

template <typename Key>
void keep_gravest(QHash<Key, Problem>& problems, const Key& key, const Problem& problem) {
    if (!problems.contains(key) || problem.severity > problems[key].severity)
        problems[key] = problem;
}

} // namespace

Canvas::Canvas(Document& document, QWidget* parent)
    : Viewport(parent), document_(document), minimap_(new Minimap(*this)), picker_(new Picker(this)) {
    setObjectName("canvas");
    setAccessibleName("Diagram");
    setAttribute(Qt::WA_OpaquePaintEvent);
    setFocusPolicy(Qt::StrongFocus);
    // A drag with the right button pans, so the menu waits for the release.
    setContextMenuPolicy(Qt::PreventContextMenu);
    setMouseTracking(true);
    setAcceptDrops(true);
    setMinimumSize(320, 180);

    connect(&document, &Document::changed, this, [this](Document::Change change) {
        gesture_.reset();
        picker_->dismiss();
        const QRectF before = diagram_.bounds();
        rebuild();
        if (diagram_.bounds() != before)
            hold_still();
        if (change == Document::Change::replaced) {
            mark_problems();
            fit();
        }
    });
    connect(&document, &Document::went, this, [this](bool to_other_level) {
        mark_problems();
        mark_figures();
        if (to_other_level)
            fit();
    });
    connect(&document, &Document::checked, this, &Canvas::mark_problems);
    connect(&document, &Document::selection_changed, this, [this] {
        const auto& blocks = document_.selection().blocks;
        setAccessibleDescription(blocks.size() == 1 ? qt(*blocks.begin()) + " is selected" : QString());
        marks_.selection = document_.selection();
        redraw();
    });
    connect(&Theme::instance(), &Theme::changed, this, &Canvas::mark_route);
    connect(this, &Viewport::view_changed, this, &Canvas::redraw);
    rebuild();
}

Canvas::~Canvas() = default;

void Canvas::rebuild() {
    // During a drag, wires do not make way for the cards that are shifted.
    diagram_ = shifted_ ? Diagram(document_.model()) : Diagram(document_.model(), diagram_);
    shifted_ = false;
    hovered_output_ = drop_wire_ = -1;
    mark_route();
    Q_EMIT diagram_changed();
}

void Canvas::shift_ahead(const Selection& selection, QPointF by) {
    diagram_.shift(selection, by);
    shifted_ = true;
    mark_route();
    Q_EMIT diagram_changed();
}

void Canvas::mark_problems() {
    if (document_.problems_here().empty() && marks_.block_problems.isEmpty() && marks_.link_problems.isEmpty())
        return;
    marks_.block_problems.clear();
    marks_.link_problems.clear();
    for (const Problem& problem : document_.problems_here()) {
        if (problem.place.part == Place::Part::block || problem.place.part == Place::Part::record)
            keep_gravest(marks_.block_problems, qt(problem.place.name), problem);
        else if (problem.place.part == Place::Part::link)
            keep_gravest(marks_.link_problems, problem.place.index, problem);
    }
    redraw();
}

void Canvas::mark_route() {
    marks_.route =
        route_type_.empty() ? RouteMarks() : RouteMarks(document_.model(), diagram_, route_type_, route_step_);
    redraw();
}

void Canvas::add_overlay(Overlay& overlay) {
    overlays_.push_back(&overlay);
    update();
}

void Canvas::remove_overlay(Overlay& overlay) {
    std::erase(overlays_, &overlay);
    update();
}

void Canvas::set_live(bool live) {
    if (std::exchange(marks_.live, live) != live)
        redraw();
}

void Canvas::set_annotations(Annotations annotations, bool stale) {
    marks_.stale = stale;
    all_annotations_ = std::move(annotations);
    mark_figures();
}

void Canvas::mark_figures() {
    const QString prefix = qt(document_.flat_name(""));
    marks_.annotations = prefix.isEmpty() ? all_annotations_ : Annotations();
    for (auto each = all_annotations_.cbegin(); !prefix.isEmpty() && each != all_annotations_.cend(); ++each)
        if (each.key().startsWith(prefix))
            marks_.annotations[each.key().mid(prefix.size())] = each.value();
    redraw();
}

void Canvas::set_status(const QString& text, Role dot) {
    status_ = text;
    status_dot_ = dot;
    update();
}

void Canvas::show_route(const std::string& type) {
    if (std::exchange(route_type_, type) != type)
        show_step(0);
}

void Canvas::show_step(int step) {
    route_step_ = step;
    mark_route();
}

void Canvas::show_minimap(bool shown) {
    minimap_->set_wanted(shown);
}

void Canvas::reveal(const std::vector<std::string>& blocks) {
    std::vector<Located> all;
    all.reserve(blocks.size());
    for (const std::string& block : blocks)
        all.push_back(locate(document_.whole(), document_.whole(), block));
    CopyPath shared = all.empty() ? document_.within() : all[0].path;
    for (const Located& one : all)
        shared.erase(std::ranges::mismatch(shared, one.path).in1, shared.end());
    Selection selection;
    for (const Located& one : all)
        selection.blocks.insert(one.path.size() > shared.size() ? one.path[shared.size()].instance : one.name);
    document_.go_to(shared);
    document_.select(selection);
    reveal_selection();
}

void Canvas::reveal_selection() {
    QRectF area;
    for (const std::string& block : document_.selection().blocks)
        area |= diagram_.cards()[diagram_.card_named(qt(block))].rect;
    for (const int link : document_.selection().links)
        area |= diagram_.wires()[link].path.controlPointRect().adjusted(-20, -20, 20, 20);
    for (const int label : document_.selection().labels)
        area |= diagram_.notes()[label].rect;
    for (const int record : document_.selection().records)
        area |= diagram_.records()[record].tag;
    bring_into_view(area);
}

void Canvas::accept_files(const QString& suffix, std::function<void(const QString&, QPointF)> take) {
    file_takers_[suffix.toLower()] = std::move(take);
}

QPointF Canvas::pointer_place() const {
    return underMouse() ? to_diagram(mapFromGlobal(QCursor::pos())) : visible_area().center() - QPointF(90, 60);
}

Placement Canvas::placement() const {
    const Selection& selection = document_.selection();
    if (selection.size() == 1 && selection.blocks.size() == 1) {
        const int card = diagram_.card_named(qt(*selection.blocks.begin()));
        if (describe(diagram_.cards()[card].kind).has_output)
            return placement_after(card);
    }
    if (selection.size() == 1 && selection.links.size() == 1) {
        const int link = *selection.links.begin();
        return {.at = diagram_.wires()[link].path.pointAtPercent(0.5) - QPointF(90, 60), .link = link};
    }
    return {.at = diagram_.cards().empty() ? to_diagram({40, 80}) : pointer_place()};
}

Placement Canvas::placement_after(int card) const {
    const Card& before = diagram_.cards()[card];
    return {.at = before.corner() + QPointF(before.rect.width() + 50, 0), .after = before.name.toStdString()};
}

void Canvas::add_and_show(BlockKind kind, const Placement& placement) {
    constexpr double least_pleasant_zoom = 0.7;
    const bool showed_all = visible_area().contains(diagram_.bounds());
    add_block(document_, kind, placement);
    if (showed_all && !visible_area().contains(diagram_.bounds()) &&
        zoom_to_frame(diagram_.bounds()) >= least_pleasant_zoom)
        fit();
    reveal_selection();
}

void Canvas::offer_blocks(const Placement& placement) {
    std::vector<Picker::Item> items;
    for (const Kind& kind : kinds()) {
        const auto add = [this, id = kind.id, placement] { add_and_show(id, placement); };
        if (placement.link >= 0 ? is_insertable(kind.id) : placement.after.empty() || kind.has_input)
            items.push_back({kind_icon(kind.id), qt(kind.label), search_words(kind.id), add});
    }
    for (const auto& [kind, component] : component_offers(document_)) {
        Placement of_it = placement;
        of_it.component = component;
        if (placement.link < 0 || is_insertable(kind))
            items.push_back({kind_icon(kind), qt(component.empty() ? describe(kind).label : component),
                             search_words(kind), [this, kind, of_it] { add_and_show(kind, of_it); }});
    }
    const QString heading = placement.link >= 0       ? "Insert on the link"
                            : placement.after.empty() ? "Add a block"
                                                      : "Add and link after " + qt(placement.after);
    picker_->open(to_widget(placement.at).toPoint(), heading, std::move(items));
}

void Canvas::offer_link_targets() {
    if (document_.selection().blocks.size() != 1)
        return Q_EMIT refused("First select the block from which the link is to lead.");
    const std::string from = *document_.selection().blocks.begin();
    std::vector<Picker::Item> items;
    for (const Block& block : document_.model().blocks) {
        const auto link = [this, from, to = block.name] {
            try {
                add_link(document_, from, to);
            } catch (const InputError& refusal) {
                Q_EMIT refused(refusal.what());
            }
        };
        if (describe(block.kind).has_input)
            items.push_back({kind_icon(block.kind), qt(block.name), {}, link});
    }
    picker_->open(to_widget(placement().at).toPoint(), "Link " + qt(from) + " to", std::move(items));
}

void Canvas::offer_search() {
    std::vector<Picker::Item> items;
    const auto offer = [&](const Block& block) {
        const auto show = [this, flat_name = block.name] {
            const std::string name = document_.go_to_level_of(flat_name);
            if (const int card = diagram_.card_named(qt(name)); card >= 0) {
                zoom_to(std::max(zoom(), 0.7), {});
                document_.select({.blocks = {name}});
                centre_on(diagram_.cards()[card].rect.center());
            }
        };
        items.push_back({kind_icon(block.kind), qt(block.name), qt(describe(block.kind).label), show});
    };
    std::ranges::for_each(document_.whole().blocks, offer);
    if (const SharedPlan plan = document_.whole().components.empty() ? nullptr : document_.check_now().plan)
        for (const Block& block : outline(*plan).model.blocks)
            if (step_into(document_.whole().blocks, block.name))
                offer(block);
    picker_->open({width(), 0}, "Find a block", std::move(items));
}

void Canvas::redraw() {
    picture_is_current_ = false;
    update();
}

void Canvas::draw_picture() {
    if (picture_.size() != size() * devicePixelRatio())
        picture_ = QPixmap(size() * devicePixelRatio());
    picture_.setDevicePixelRatio(devicePixelRatio());
    picture_.fill(color(Role::canvas));
    QPainter painter(&picture_);
    paint_dots(painter, *this);
    painter.setTransform(transform());
    paint_diagram(painter, diagram_, marks_, visible_area(), zoom());
    picture_is_current_ = true;
}

void Canvas::resizeEvent(QResizeEvent* event) {
    const QRectF seen(to_diagram({0, 0}), QSizeF(event->oldSize()) / zoom());
    Viewport::resizeEvent(event);
    // A panel that opens must not hide part of a model that was in view as a whole.
    if (seen.contains(diagram_.bounds()) && !visible_area().contains(diagram_.bounds()))
        fit();
}

void Canvas::paintEvent(QPaintEvent*) {
    if (!picture_is_current_ || picture_.devicePixelRatio() != devicePixelRatio())
        draw_picture();
    QPainter painter(this);
    painter.drawPixmap(0, 0, picture_);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setTransform(transform());
    for (Overlay* overlay : overlays_) {
        painter.save();
        overlay->paint(painter, diagram_, visible_area(), zoom());
        painter.restore();
    }
    if (hovered_output_ >= 0 && !gesture_)
        paint_pill(painter, diagram_.cards()[hovered_output_].output(), "+", color(Role::on_accent),
                   color(Role::accent), color(Role::accent));
    paint_insertion(painter, diagram_, drop_wire_);
    if (gesture_)
        gesture_->paint(painter);
    painter.resetTransform();
    if (!status_.isEmpty() && !diagram_.cards().empty())
        paint_status(painter, status_, status_dot_, width());
}

} // namespace takt::ui
