#include "ui/canvas/card.hpp"

#include <cmath>

namespace takt::ui {
namespace {

constexpr double card_padding = 12;
constexpr double port_height = 60;
constexpr double server_pitch = 36;

QRectF server_room(const Card& card) {
    const QRectF body = card.body();
    if (card.has_lane_and_servers())
        return {card.lane().right() + card_padding, body.top() + 1, 3 * server_pitch, body.height()};
    return {body.left(), body.top() + 1, 4 * server_pitch, server_pitch};
}

} // namespace

QPointF Card::corner() const {
    return rect.topLeft() - QPointF(0, is_chip ? chip_drop : 0);
}

QRectF Card::badge_room() const {
    return {rect.left() + 24, rect.top() - 19, rect.width() - 30, 25};
}

QPointF Card::input() const {
    return corner() + QPointF(0, port_height);
}

QPointF Card::output() const {
    return corner() + QPointF(rect.width(), port_height);
}

QRectF Card::body() const {
    const double height = has_lane_and_servers() ? 52 : 32;
    return {rect.left() + card_padding, rect.top() + port_height - 16, rect.width() - 2 * card_padding, height};
}

QRectF Card::lane() const {
    if (is_chip || kind == BlockKind::component || kind == BlockKind::facility || kind == BlockKind::generator ||
        kind == BlockKind::sink || kind == BlockKind::stock)
        return {};
    return {body().left(), rect.top() + port_height - 11, has_lane_and_servers() ? 100.0 : body().width() - 44, 22};
}

std::vector<QRectF> Card::server_boxes(std::size_t count) const {
    const QRectF room = server_room(*this);
    double pitch = server_pitch;
    while (pitch > 4 && std::floor(room.width() / pitch) * std::floor(room.height() / pitch) < count)
        --pitch;
    const double side = pitch * server_side / server_pitch;
    const auto columns = static_cast<std::size_t>(room.width() / pitch);
    const double top = room.top() + (count <= columns ? (server_side - side) / 2 : 0);
    std::vector<QRectF> boxes;
    for (std::size_t n = 0; n < count; ++n) {
        const std::size_t row = n / columns;
        boxes.emplace_back(room.left() + n % columns * pitch, top + row * pitch, side, side);
    }
    return boxes;
}

QRectF Card::crowd_bar() const {
    const QRectF room = server_room(*this);
    return {room.left(), room.top() + 22, room.width() - 4, 6};
}

QRectF Card::bar() const {
    return {body().left(), rect.bottom() - 31, body().width(), 5};
}

QRectF Card::footer() const {
    return {body().left(), rect.bottom() - 24, body().width(), 18};
}

} // namespace takt::ui
