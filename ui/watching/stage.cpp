#include "ui/watching/stage.hpp"

#include "engine/model/kinds.hpp"
#include "ui/canvas/stock_painting.hpp"
#include "ui/playback/frame.hpp"
#include "ui/watching/words.hpp"

#include <QPainter>

#include <cmath>

namespace takt::ui {

namespace {

constexpr double token_diameter = 13;
/// Below this zoom nobody could read the counters.
constexpr double least_zoom_for_text = 0.4;

double share_done(const ServerView& server, Tick now) {
    return std::clamp(static_cast<double>(now - server.began) / std::max<Tick>(server.ends - server.began, 1), 0.0,
                      1.0);
}

} // namespace

QString short_count(std::int64_t count) {
    if (count < 10'000)
        return QString::number(count);
    return count < 1'000'000 ? QString("%1k").arg(count / 1000) : QString("%1M").arg(count / 1e6, 0, 'f', 1);
}

void Stage::clear() {
    tokens_.clear();
    servers_.clear();
    captions_.clear();
}

void Stage::paint(QPainter& painter, const Diagram& diagram, const QRectF& visible, const Snapshot& snapshot,
                  const Cast& cast, Glides& glides) {
    clear();
    sprites_.begin(painter);
    for (const int number : diagram.cards_in(visible)) {
        const Card& card = diagram.cards()[number];
        const std::vector<int>& blocks = cast.blocks_of(number);
        if (blocks.empty())
            continue;
        const auto belt = std::ranges::lower_bound(snapshot.belts, blocks[0], {}, &BeltView::block);
        if (blocks.size() > 1 || card.kind == BlockKind::component)
            place_card(card, blocks[0], cast.view_of(number, snapshot), snapshot.now);
        else if (belt != snapshot.belts.end() && belt->block == blocks[0])
            place_belt(card, *belt);
        else
            place_card(card, blocks[0], snapshot.blocks[blocks[0]], snapshot.now);
    }
    std::erase_if(tokens_, [&](const PlacedToken& placed) { return glides.contains(placed.token.id); });
    for (const auto& [token, at] : glides.places(diagram))
        if (visible.contains(at))
            tokens_.push_back({token, at, token_diameter});
    for (const PlacedToken& placed : tokens_)
        sprites_.token(placed.token, placed.centre, placed.diameter);
    sprites_.end();
    if (painter.worldTransform().m11() >= least_zoom_for_text)
        paint_captions(painter);
    for (const int card : diagram.cards_in(visible))
        if (diagram.cards()[card].kind == BlockKind::stock)
            paint_stock_gauge(painter, diagram.cards()[card], cast.view_of(card, snapshot).stock);
}

void Stage::place_card(const Card& card, int block, const BlockView& view, Tick now) {
    if (card.kind == BlockKind::transport && card.servers == 0)
        return place_walkers(card, view, now);
    if (card.is_chip)
        return place_on_chip(card, view);
    if (card.kind == BlockKind::component)
        captions_.push_back(
            {card.body(), Qt::AlignLeft, short_count(view.waiting + view.occupied) + " inside", TextStyle::body});
    if (!card.lane().isNull())
        place_lane(card, view);
    if (has_servers(card.kind) || card.kind == BlockKind::transport)
        place_servers(card, block, view, now);
    if (card.kind == BlockKind::generator || card.kind == BlockKind::sink) {
        QString text = short_count(view.entered) + (card.kind == BlockKind::sink ? " finished" : " created");
        if (view.waiting > 0)
            text += " · " + short_count(view.waiting) + " held";
        captions_.push_back({card.body(), Qt::AlignLeft, text, TextStyle::body});
    }
}

/// Those that cannot go on stand below it.
void Stage::place_on_chip(const Card& card, const BlockView& view) {
    constexpr int most = 6;
    QPointF centre = card.rect.bottomRight() + QPointF(-22, 11);
    for (int n = 0; n < std::min<int>(most, std::ssize(view.tokens)); ++n, centre.rx() -= token_diameter + 1)
        tokens_.push_back({view.tokens[n], centre, token_diameter});
    if (view.outside > 0)
        captions_.push_back({{card.rect.topLeft() + QPointF(14, -20), QSizeF(card.rect.width(), 20)},
                             Qt::AlignLeft,
                             short_count(view.outside) + " waiting",
                             TextStyle::caption});
    if (view.waiting > most)
        captions_.push_back({{centre - QPointF(40, 10), QSizeF(44, 20)},
                             Qt::AlignRight,
                             short_count(view.waiting),
                             TextStyle::caption});
}

void Stage::place_lane(const Card& card, const BlockView& view) {
    const QRectF lane = card.lane();
    sprites_.lane(lane);
    const bool batches = std::ranges::any_of(view.tokens, &Token::members);
    const double wide_pitch = batches ? 18 : 14;
    // A queue too long for one row stands in two rows of smaller tokens.
    const int rows = !batches && view.waiting > (lane.width() - 8) / wide_pitch ? 2 : 1;
    const double pitch = rows == 2 ? 8 : wide_pitch;
    const int places = std::min<int>(rows * static_cast<int>((lane.width() - 8) / pitch), view.tokens.size());
    for (int place = 0; place < places; ++place) {
        const int column = place / rows;
        const QPointF centre(lane.right() - 4 - (column + 0.5) * pitch,
                             lane.center().y() + (place % rows - (rows - 1) / 2.0) * pitch);
        tokens_.push_back({view.tokens[place], centre, std::min(pitch, token_diameter)});
    }
    if (!card.has_lane_and_servers())
        place_count(card, view.waiting);
    else if (view.waiting > 0)
        captions_.push_back({{lane.bottomLeft(), QSizeF(lane.width(), 20)},
                             Qt::AlignHCenter,
                             short_count(view.waiting) + " waiting",
                             TextStyle::caption});
}

void Stage::place_count(const Card& card, std::int64_t count) {
    captions_.push_back({{card.lane().topRight(), QPointF(card.body().right(), card.lane().bottom())},
                         Qt::AlignRight,
                         short_count(count),
                         count < 1000 ? TextStyle::title : TextStyle::strong});
}

/// To scale. Entities that are too small for tokens are stripes. Where those merge, only the closed-up are in full
/// colour.
void Stage::place_belt(const Card& card, const BeltView& belt) {
    constexpr double least_diameter = 5;
    sprites_.lane(card.lane());
    const QRectF run = card.lane().adjusted(6, 5, -6, -5);
    const double pitch =
        run.width() * std::min(belt.item, belt.length) / (belt.length + std::min(belt.item, belt.length));
    const double diameter = std::min(pitch, token_diameter);
    double drawn_from = run.right() + 1;
    for (double ahead = belt.length + belt.item; const auto& [token, position] : belt.riders) {
        const bool is_loose = pitch < 2 && std::exchange(ahead, position) - position > 1.01 * belt.item;
        const double x = run.left() + pitch / 2 + (run.width() - pitch) * position / belt.length;
        if (diameter >= least_diameter) {
            tokens_.push_back({token, {x, run.center().y()}, diameter});
        } else if (x <= drawn_from - 0.5) {
            sprites_.fill({x - 1, run.top(), std::max(2.0, pitch + 1), run.height()},
                          is_loose ? wash(series_color(token.type), 4) : series_color(token.type));
            drawn_from = x;
        }
    }
    using enum BeltView::State;
    if (belt.state != running)
        sprites_.fill({card.lane().right() - 4, card.lane().top(), 4, card.lane().height()},
                      color(belt.state == blocked ? Role::blocked
                            : belt.state == down  ? Role::danger
                                                  : Role::line));
    if (belt.state == down || belt.state == off_duty)
        captions_.push_back({{card.lane().bottomLeft(), QSizeF(card.lane().width(), 16)},
                             Qt::AlignRight,
                             belt.state == down ? "down" : "off shift",
                             TextStyle::caption});
    place_count(card, std::ssize(belt.riders));
}

/// Each as far along the lane as it has got on its way.
void Stage::place_walkers(const Card& card, const BlockView& view, Tick now) {
    sprites_.lane(card.lane());
    const QRectF run = card.lane().adjusted(11, 0, -11, 0);
    for (const ServerView& walker : view.carriers) {
        const double done = walker.state == ServerView::State::working   ? share_done(walker, now)
                            : walker.state == ServerView::State::loading ? 0
                                                                         : 1;
        tokens_.push_back({walker.token, {run.left() + run.width() * done, run.center().y()}, token_diameter});
    }
    place_count(card, view.occupied);
}

void Stage::place_servers(const Card& card, int block, const BlockView& view, Tick now) {
    const std::vector<ServerView>& servers = card.kind == BlockKind::transport ? view.carriers : view.servers;
    if (std::max(view.on_duty, view.occupied) > std::ssize(servers)) {
        const QRectF bar = card.crowd_bar();
        const double share = static_cast<double>(view.occupied) / std::max(view.on_duty, view.occupied);
        sprites_.fill(bar, color(Role::lane));
        sprites_.fill({bar.topLeft(), QSizeF(bar.width() * share, bar.height())}, color(Role::good));
        captions_.push_back({{bar.topLeft() - QPointF(0, 22), QSizeF(bar.width(), 20)},
                             Qt::AlignLeft,
                             short_count(view.occupied) + " of " + short_count(view.on_duty) + " busy",
                             TextStyle::caption});
        return;
    }
    const std::vector<QRectF> boxes =
        card.server_boxes(std::max<int>(servers.size(), std::min(card.servers, Frame::most_servers)));
    // The run knows nothing of servers whose first shift is yet to come.
    for (std::size_t n = servers.size(); n < boxes.size(); ++n)
        sprites_.server(ServerView::State::off_duty, boxes[n]);
    for (int n = 0; n < std::ssize(servers); ++n) {
        const ServerView& server = servers[n];
        const QRectF& rect = boxes[n];
        const double side = rect.width();
        sprites_.server(server.state, rect);
        servers_.push_back({rect, block, n});
        using enum ServerView::State;
        if (server.token.id == 0 || server.state == down || server.state == planned)
            continue;
        const bool roomy = side >= 20;
        tokens_.push_back({server.token, rect.center() - QPointF(0, roomy ? side / 12 : 0),
                           std::min(token_diameter, side * (roomy ? 0.48 : 0.62))});
        const bool in_progress = std::ranges::contains(std::array{setup, loading, working, unloading}, server.state);
        if (roomy && in_progress && server.ends > server.began) {
            const double done = share_done(server, now);
            sprites_.fill({rect.left() + side / 4, rect.top() + side * 0.73, side / 2 * done, side / 11},
                          color(state_role(server.state)));
        }
    }
}

void Stage::paint_captions(QPainter& painter) const {
    for (const TextStyle style : {TextStyle::body, TextStyle::strong, TextStyle::caption, TextStyle::title}) {
        // Zoomed out, the counters grow a little to stay legible.
        QFont letters = font(style);
        const double growth =
            std::clamp(0.8 / painter.worldTransform().m11(), 1.0, style == TextStyle::body ? 1.15 : 1.35);
        letters.setPixelSize(qRound(letters.pixelSize() * growth));
        painter.setFont(letters);
        painter.setPen(color(Role::text));
        for (const Caption& caption : captions_)
            if (caption.style == style)
                painter.drawText(caption.rect, caption.alignment | Qt::AlignVCenter | Qt::TextDontClip, caption.text);
    }
}

const Stage::PlacedToken* Stage::token_at(QPointF point) const {
    return nearest_token(tokens_, point);
}

const Stage::PlacedToken* nearest_token(const std::vector<Stage::PlacedToken>& tokens, QPointF point) {
    const auto distance = [&](const Stage::PlacedToken& placed) { return QLineF(placed.centre, point).length(); };
    const auto nearest = std::ranges::min_element(tokens, {}, distance);
    return nearest != tokens.end() && distance(*nearest) <= nearest->diameter / 2 + 2 ? &*nearest : nullptr;
}

void paint_followed(QPainter& painter, const std::vector<Stage::PlacedToken>& tokens, std::int64_t entity) {
    const auto found =
        std::ranges::find(tokens, entity, [](const Stage::PlacedToken& placed) { return placed.token.id; });
    if (found == tokens.end())
        return;
    const double radius = found->diameter / 2 + (found->token.members > 0 ? 5 : 2);
    painter.setPen(QPen(color(Role::text), 1.5));
    painter.setBrush(Qt::NoBrush);
    painter.drawEllipse(found->centre, radius, radius);
}

const Stage::PlacedServer* Stage::server_at(QPointF point) const {
    const auto found = std::ranges::find_if(servers_, [&](const auto& placed) { return placed.rect.contains(point); });
    return found == servers_.end() ? nullptr : &*found;
}

} // namespace takt::ui
