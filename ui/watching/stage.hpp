#pragma once

#include "ui/style/theme.hpp"
#include "ui/watching/glides.hpp"
#include "ui/watching/sprites.hpp"

namespace takt::ui {

/// One picture of a run on the cards: it paints their bodies, and remembers where it put what.
class Stage {
public:
    struct PlacedToken {
        Token token;
        QPointF centre;
        double diameter = 0;
    };
    struct PlacedServer {
        QRectF rect;
        int block = 0;
        int server = 0;
    };

    /// Tokens that are still gliding are left out where they have arrived.
    void paint(QPainter& painter, const Diagram& diagram, const QRectF& visible, const Snapshot& snapshot,
               const Cast& cast, Glides& glides);
    void forget_colors() { sprites_.clear(); }
    void clear();

    const std::vector<PlacedToken>& tokens() const { return tokens_; }
    /// Each is null if there is none.
    const PlacedToken* token_at(QPointF point) const;
    const PlacedServer* server_at(QPointF point) const;

private:
    struct Caption {
        QRectF rect;
        int alignment = 0;
        QString text;
        TextStyle style = TextStyle::small;
    };

    void place_card(const Card& card, int block, const BlockView& view, Tick now);
    void place_on_chip(const Card& card, const BlockView& view);
    void place_lane(const Card& card, const BlockView& view);
    void place_count(const Card& card, std::int64_t count);
    void place_belt(const Card& card, const BeltView& belt);
    void place_walkers(const Card& card, const BlockView& view, Tick now);
    void place_servers(const Card& card, int block, const BlockView& view, Tick now);
    void paint_captions(QPainter& painter) const;

    Sprites sprites_;
    std::vector<PlacedToken> tokens_;
    std::vector<PlacedServer> servers_;
    std::vector<Caption> captions_;
};

/// Null if none is there.
const Stage::PlacedToken* nearest_token(const std::vector<Stage::PlacedToken>& tokens, QPointF point);
/// Rings its token, if it has one.
void paint_followed(QPainter& painter, const std::vector<Stage::PlacedToken>& tokens, std::int64_t entity);
/// At most five characters.
QString short_count(std::int64_t count);

} // namespace takt::ui
