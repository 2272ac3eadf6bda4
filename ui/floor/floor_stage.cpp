#include "ui/floor/floor_stage.hpp"

#include "engine/model/kinds.hpp"
#include "ui/floor/floor_painting.hpp"
#include "ui/panels/plots.hpp"
#include "ui/style/text.hpp"
#include "ui/watching/words.hpp"

#include <QPainter>
#include <QtMath>

#include <cmath>
#include <ranges>
#include <unordered_map>

namespace takt::ui {
namespace {

constexpr double largest_floor_token = 14;
/// With more of them in the model, their names would hide them.
constexpr std::size_t most_named_units = 16;

/// As many squares as fit in the room, as large as can be, in rows about its middle.
std::vector<QRectF> cells_in(const QRectF& room, std::size_t count, double largest, double least) {
    const auto across = [&](double side) { return static_cast<std::size_t>(std::max(room.width(), 0.0) / side); };
    const auto down = [&](double side) { return static_cast<std::size_t>(std::max(room.height(), 0.0) / side); };
    double side = std::floor(largest);
    while (side > least && across(side) * down(side) < count)
        --side;
    count = std::min(count, across(side) * down(side));
    if (count == 0)
        return {};
    const std::size_t rows = (count - 1) / across(side) + 1, columns = (count - 1) / rows + 1;
    const QPointF corner = room.center() - QPointF(columns, rows) * side / 2;
    std::vector<QRectF> cells;
    for (std::size_t n = 0; n < count; ++n) {
        const std::size_t row = n / columns;
        cells.emplace_back(corner + QPointF(n % columns, row) * side, QSizeF(side, side));
    }
    return cells;
}

/// About the origin, heading right.
void draw_unit(QPainter& painter, QSizeF size, TravellerView::State state) {
    using enum TravellerView::State;
    const bool is_a_person = size.width() == size.height();
    const QColor ink = color(state == stopped    ? Role::danger
                             : state == off_duty ? Role::line
                             : is_a_person       ? Role::accent
                                                 : Role::text);
    const double length = size.width() / 2, width = size.height() / 2;
    painter.setPen(QPen(color(Role::surface), 1));
    painter.setBrush(ink);
    if (is_a_person) {
        painter.drawEllipse(QPointF(), 0.65 * length, 1.1 * width);
        painter.setBrush(color(Role::surface));
        painter.drawEllipse(QPointF(0.1 * length, 0), 0.36 * width, 0.36 * width);
        return;
    }
    painter.drawRoundedRect(QRectF(-length, -width, 2 * length, 2 * width), width / 2.5, width / 2.5);
    painter.setPen(Qt::NoPen);
    painter.drawPolygon(
        QPolygonF({{length + 1, -0.55 * width}, {length + 1 + 0.6 * width, 0}, {length + 1, 0.55 * width}}));
}

} // namespace

double share_done(const Journey& journey, Tick now) {
    return now >= journey.arrives ? 1
                                  : std::max(0.0, static_cast<double>(now - journey.departs) /
                                                      static_cast<double>(journey.arrives - journey.departs));
}

QString unit_name(const Journey& journey, const Outline& outline) {
    return QString("%1 %2").arg(qt(outline.model.resources.entries[journey.resource].name),
                                QString::number(journey.unit + 1));
}

Footprint body_of(const Model& model, const Floor& floor, const std::string& resource) {
    if (const auto chosen = floor.footprints.find(resource); chosen != floor.footprints.end())
        return chosen->second;
    const bool carries =
        std::ranges::any_of(model.blocks, [&](const Block& block) { return block.fields["by"].text == resource; });
    return carries ? body_of_a_vehicle : body_of_a_person;
}

void FloorStage::set(const FloorScene& scene, const Floor& floor, const Outline& outline) {
    clear();
    scene_ = &scene;
    outline_ = &outline;
    const Model& model = outline.model;
    std::unordered_map<std::string_view, int> numbers;
    for (const auto& [number, block] : std::views::enumerate(model.blocks))
        numbers[block.name] = static_cast<int>(number);
    sites_.assign(model.blocks.size(), nullptr);
    belts_.assign(model.blocks.size(), nullptr);
    for (const Site& site : scene.sites()) {
        if (site.sort != Site::Sort::station || !numbers.contains(site.block))
            continue;
        Station& station = stations_.emplace_back(&site, numbers[site.block]);
        sites_[station.block] = &site;
        for (const std::string& guest : site.guests)
            if (numbers.contains(guest))
                sites_[station.guests.emplace_back(numbers[guest])] = &site;
    }
    for (const Belt& belt : scene.belts())
        if (numbers.contains(belt.block))
            belts_[numbers[belt.block]] = &belt;
    for (const Entry& resource : model.resources)
        bodies_.push_back(body_of(model, floor, resource.name));
}

void FloorStage::clear() {
    stations_.clear();
    bodies_.clear();
    tracks_.clear();
    tokens_.clear();
    travellers_.clear();
}

const Track& FloorStage::track_of(const Journey& journey) {
    const auto [entry, is_new] = tracks_.try_emplace({journey.from, journey.to});
    if (is_new)
        entry->second = scene_->track(*outline_->ways, journey.from, journey.to);
    return entry->second;
}

void FloorStage::paint(QPainter& painter, const Snapshot& snapshot, const QTransform& view, const QRectF& screen) {
    tokens_.clear();
    travellers_.clear();
    labels_.clear();
    view_ = view;
    screen_ = screen.adjusted(-40, -40, 40, 40);
    painter.setRenderHint(QPainter::Antialiasing);
    auto seen = stations_ | std::views::filter([&](const Station& station) {
                    return screen_.intersects(view.mapRect(station.site->box()));
                });
    for (const Station& station : seen)
        tint(painter, station, snapshot.blocks[station.block]);
    for (const BeltView& belt : snapshot.belts) {
        if (belts_[belt.block] && belt.state == BeltView::State::down) {
            painter.setPen(QPen(wash(color(Role::danger), 3), drawn_belt_width(view.m11()), Qt::SolidLine, Qt::FlatCap,
                                Qt::RoundJoin));
            painter.drawPolyline(view.map(belts_[belt.block]->track.corners()));
        }
    }
    sprites_.begin(painter);
    for (const BeltView& belt : snapshot.belts)
        place_belt(belt);
    for (const Station& station : seen)
        place_station(station, snapshot);
    place_travellers(snapshot);
    sprites_.end();

    QFont letters = font(TextStyle::small);
    letters.setPixelSize(11);
    painter.setFont(letters);
    painter.setPen(color(Role::muted));
    for (const Label& label : labels_)
        painter.drawText(label.rect, label.alignment | Qt::TextDontClip | Qt::TextSingleLine, label.text);
}

/// A single machine takes on the colour of its state.
void FloorStage::tint(QPainter& painter, const Station& station, const BlockView& view) const {
    if (view.servers.size() != 1 || view.servers[0].state == ServerView::State::idle)
        return;
    QColor shade = color(state_role(view.servers[0].state));
    painter.setPen(QPen(shade, 1.3));
    shade.setAlpha(34);
    painter.setBrush(shade);
    paint_outline(painter, *station.site, view_);
}

void FloorStage::place_token(const Token& token, QPointF centre, double diameter) {
    tokens_.push_back({token, centre, diameter});
    sprites_.token(token, centre, std::round(diameter));
}

void FloorStage::place_station(const Station& station, const Snapshot& snapshot) {
    const Site& site = *station.site;
    const BlockView& view = snapshot.blocks[station.block];
    const QRectF room = station_room(site, view_);
    std::vector<Token> waiting;
    std::int64_t count = 0;
    const auto add = [&](const BlockView& block) {
        waiting.append_range(block.tokens);
        count += block.waiting;
    };
    if (has_servers(site.kind)) {
        place_servers(room, view);
        add(view);
    } else if (!view.stock.empty()) {
        place_stock(room, view.stock);
    } else if (site.kind == BlockKind::generator || site.kind == BlockKind::sink) {
        if (room.width() >= 20)
            labels_.push_back({room, Qt::AlignCenter, short_count(view.entered)});
    } else {
        place_crowd(room, view.tokens, view.waiting);
    }
    for (const int guest : station.guests)
        add(snapshot.blocks[guest]);

    const QRectF box = view_.mapRect(site.box());
    const double pitch = std::round(std::clamp(view_.m11(), 4.0, 12.0));
    const double y = site.is_served_from_above ? box.top() - 2 - pitch / 2 : box.bottom() + 2 + pitch / 2;
    const auto shown = std::min(std::ssize(waiting), static_cast<std::ptrdiff_t>(box.width() / pitch));
    for (std::ptrdiff_t n = 0; n < shown; ++n)
        place_token(waiting[n], {box.left() + (n + 0.5) * pitch, y}, pitch);
    if (count > shown && shown > 1)
        labels_.push_back(
            {{box.left() + shown * pitch + 2, y, 0, 0}, Qt::AlignVCenter, '+' + short_count(count - shown)});
}

void FloorStage::place_servers(const QRectF& room, const BlockView& view) {
    const std::vector<QRectF> cells = cells_in(room, view.servers.size(), 28, 5);
    if (std::max(view.on_duty, view.occupied) > std::ssize(cells)) {
        if (room.width() >= 20)
            labels_.push_back({room, Qt::AlignCenter, short_count(view.occupied) + " of " + short_count(view.on_duty)});
        return;
    }
    for (const auto& [server, cell] : std::views::zip(view.servers, cells)) {
        using enum ServerView::State;
        const bool is_tint_enough = view.servers.size() == 1 && (server.state == idle || server.state == working);
        if (!is_tint_enough)
            sprites_.server(server.state, cell);
        if (server.token.id != 0 && server.state != down && server.state != planned)
            place_token(server.token, cell.center(), std::min(largest_floor_token, cell.width() * 0.56));
    }
}

void FloorStage::place_crowd(const QRectF& room, const std::vector<Token>& tokens, std::int64_t count) {
    constexpr double line_height = 13;
    std::vector<QRectF> cells = cells_in(room, tokens.size(), largest_floor_token - 2, 6);
    if (count > std::ssize(cells) && room.width() >= 20) {
        cells = cells_in(room.adjusted(0, 0, 0, -line_height), tokens.size(), largest_floor_token - 2, 6);
        labels_.push_back({room, Qt::AlignHCenter | Qt::AlignBottom, short_count(count)});
    }
    for (const auto& [token, cell] : std::views::zip(tokens, cells))
        place_token(token, cell.center(), cell.width());
}

/// A shelf for each type, or else a few that fill from the bottom.
void FloorStage::place_stock(QRectF room, std::span<const StockView> stock) {
    constexpr double line_height = 13, least_pitch = 4, greatest_pitch = 14;
    if (room.height() >= line_height + least_pitch && room.width() >= 20) {
        labels_.push_back({room, Qt::AlignHCenter | Qt::AlignBottom, brief_number(stock[0].level)});
        room.adjust(0, 0, 0, -line_height);
    }
    const bool by_type = stock.size() > 1 && room.height() >= least_pitch * static_cast<double>(stock.size() - 1);
    const int shelves =
        by_type ? static_cast<int>(stock.size()) - 1 : static_cast<int>(std::clamp(room.height() / 8, 1.0, 4.0));
    const double pitch = std::floor(std::clamp(room.height() / shelves, 2.0, greatest_pitch));
    const int bins = static_cast<int>(std::min(room.width() / pitch, 200.0));
    const QPointF corner = room.center() - QPointF(bins, shelves) * pitch / 2;
    for (int shelf = 0; shelf < shelves; ++shelf) {
        const StockView& part = stock[by_type ? shelf + 1 : 0];
        const double filled = bins * (by_type ? part.fill() : part.fill() * shelves - (shelves - 1 - shelf));
        for (int bin = 0; bin < bins; ++bin) {
            const QPointF at = corner + QPointF(bin, shelf) * pitch;
            sprites_.fill({at, QSizeF(pitch - 1, pitch - 1)}, color(Role::border));
            if (bin < filled)
                sprites_.fill({at, QSizeF((pitch - 1) * std::min(filled - bin, 1.0), pitch - 1)},
                              series_color(part.type));
        }
    }
}

void FloorStage::place_belt(const BeltView& view) {
    if (!belts_[view.block])
        return;
    const Track& track = belts_[view.block]->track;
    const double width = drawn_belt_width(view_.m11());
    const double item = view.item / view.length * track.length() * view_.m11();
    // An entity's position is that of its front, and it is drawn wholly on the belt.
    const double half = std::min(view.item, view.length) / view.length / 2;
    for (const RiderView& rider : view.riders) {
        const Track::Pose pose = track.at(std::min(rider.position / view.length, 1.0) - half);
        const QPointF centre = view_.map(pose.at);
        if (!screen_.contains(centre))
            continue;
        if (item >= 5) {
            place_token(rider.token, centre, std::min(item, width) / (rider.token.members > 0 ? 1.3 : 1));
            continue;
        }
        // Too small for a dot: stripes, which run together where they have closed up.
        QSizeF size(std::ceil(item), std::clamp(0.5 * width, 3.0, 6.0));
        if (std::abs(pose.heading.y()) > std::abs(pose.heading.x()))
            size.transpose();
        tokens_.push_back({rider.token, centre, item});
        sprites_.fill({centre - QPointF(size.width(), size.height()) / 2, size}, series_color(rider.token.type));
    }
}

void FloorStage::place_travellers(const Snapshot& snapshot) {
    const bool are_named = std::ranges::count_if(snapshot.travellers, [](const TravellerView& each) {
                               return each.journey.resource >= 0;
                           }) <= static_cast<std::ptrdiff_t>(most_named_units);
    const double walker = std::round(std::clamp(view_.m11(), 6.0, 12.0));
    std::map<std::pair<int, bool>, int> standing;
    for (const TravellerView& traveller : snapshot.travellers) {
        const Journey& journey = traveller.journey;
        const Track& track = track_of(journey);
        if (track.corners().isEmpty())
            continue;
        const bool is_unit = journey.resource >= 0;
        const bool stands = snapshot.now >= journey.arrives;
        Track::Pose pose = track.at(share_done(journey, snapshot.now));
        pose.at = view_.map(pose.at);
        const int others = stands ? standing[{journey.to, is_unit}]++ : 0;
        if (stands && is_unit) {
            // Side by side, to the left and right in turn.
            const int place = others % 2 == 0 ? others / 2 : -(others + 1) / 2;
            pose.at += QPointF(-pose.heading.y(), pose.heading.x()) * place *
                       std::max(bodies_[journey.resource].depth * view_.m11() + 2, 13.0);
        } else if (stands) {
            // They wait to be fetched, in rows beside the place.
            const Site& site = scene_->sites()[journey.to];
            const QRectF box = view_.mapRect(site.box());
            const int rows = std::max(1, static_cast<int>(box.height() / walker)), column = others / rows;
            if (column >= 3)
                continue;
            pose.at = box.topRight() + QPointF(column + 0.5, others % rows + 0.5) * walker + QPointF(2, 0);
        }
        if (!screen_.contains(pose.at))
            continue;
        if (is_unit)
            place_unit(traveller, pose, are_named && (!stands || scene_->sites()[journey.to].sort != Site::Sort::zone));
        else
            place_token(traveller.load, pose.at, walker);
    }
}

void FloorStage::place_unit(const TravellerView& unit, const Track::Pose& pose, bool is_named) {
    constexpr int step_degrees = 5;
    const Footprint& body = bodies_[unit.journey.resource];
    // It stays large enough to be seen, and small enough to be kept as a picture.
    const double width = std::round(std::clamp(body.depth * view_.m11(), is_person(body) ? 13.0 : 11.0, 200.0));
    const QSizeF size(std::round(width * std::clamp(body.width / std::max(body.depth, 0.01), 0.3, 5.0)), width);
    const double side = 2 * std::ceil(std::max(size.width(), width) / 2 + width / 2 + 2);
    const int turn = (qRound(qRadiansToDegrees(std::atan2(pose.heading.y(), pose.heading.x())) / step_degrees) + 360) %
                     (360 / step_degrees);
    const auto variant =
        static_cast<std::uint32_t>((unit.journey.resource * 4 + static_cast<int>(unit.state)) * 128 + turn);
    sprites_.shape(variant, {pose.at - QPointF(side, side) / 2, QSizeF(side, side)}, [&](QPainter& painter) {
        painter.translate(side / 2, side / 2);
        painter.rotate(turn * step_degrees);
        draw_unit(painter, size, unit.state);
    });
    // Names that are close together could not be read.
    is_named =
        is_named && std::ranges::none_of(travellers_, [&](const PlacedTraveller& other) {
            return std::abs(other.centre.x() - pose.at.x()) < 48 && std::abs(other.centre.y() - pose.at.y()) < 20;
        });
    travellers_.push_back({unit, pose.at, std::max(size.width(), width) / 2 + 2});
    if (unit.load.id != 0)
        place_token(unit.load, is_person(body) ? pose.at + pose.heading * 0.7 * width : pose.at,
                    std::min(0.75 * width, 20.0));
    if (is_named) {
        const bool is_upright = std::abs(pose.heading.y()) > 0.7;
        labels_.push_back(
            {{pose.at + (is_upright ? QPointF(width / 2 + 4, 0) : QPointF(0, width / 2 + 2)), QSizeF(0, 0)},
             is_upright ? Qt::AlignVCenter : Qt::AlignHCenter,
             unit_name(unit.journey, *outline_)});
    }
}

const Stage::PlacedToken* FloorStage::token_at(QPointF pixel) const {
    return nearest_token(tokens_, pixel);
}

const FloorStage::PlacedTraveller* FloorStage::traveller_at(QPointF pixel) const {
    const auto distance = [&](const PlacedTraveller& placed) { return QLineF(placed.centre, pixel).length(); };
    const auto nearest = std::ranges::min_element(travellers_, {}, distance);
    return nearest != travellers_.end() && distance(*nearest) <= nearest->reach ? &*nearest : nullptr;
}

} // namespace takt::ui
