#pragma once

#include "ui/canvas/diagram.hpp"
#include "ui/canvas/rect_index.hpp"

namespace takt::ui {

/// Finds the ways of wires: round the cards, and on no line that another wire has, unless the two share an end.
class Router {
public:
    /// How far a wire keeps from the cards that it goes round.
    static constexpr double clearance = 20;
    /// How far above and below its ends it looks for a way.
    static constexpr double reach = 300;

    /// The diagram's cards must be in place.
    explicit Router(const Diagram& diagram) : diagram_(diagram) {}

    /// Gives it a straight line or a curve, if no card is in the way of that.
    bool lead_directly(Wire& wire) const;
    /// Gives it a way out, along a gap between the cards, and in.
    void lead_round(Wire& wire) const;
    /// Later wires keep off its lines.
    void note(const Wire& wire);

private:
    struct Ends {
        int from;
        int to;
    };

    /// What is bad about a way: first the cards that it touches, and then the lines that it shares.
    int faults_of(const QPolygonF& corners, Ends ends, const std::vector<int>& near) const;

    const Diagram& diagram_;
    RectIndex<Ends> level_;
    RectIndex<Ends> upright_;
};

} // namespace takt::ui
