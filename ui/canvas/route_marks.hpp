#pragma once

#include "engine/edit/routes.hpp"
#include "ui/canvas/diagram.hpp"

#include <QColor>

namespace takt::ui {

/// One type's route, as it is drawn on a diagram.
struct RouteMarks {
    struct Arrow {
        int from = 0;
        int to = 0;
        RouteLeg::Sort sort = RouteLeg::Sort::onward;
        QPainterPath path;
    };

    RouteMarks() = default;
    /// Of a long route, only the steps near the one at position `focus` get arrows.
    RouteMarks(const Model& model, const Diagram& diagram, const std::string& type, int focus);

    std::vector<Arrow> arrows;
    /// By card, such as "step 2, 5".
    std::map<int, QString> visits;
    /// The cards of the step in focus.
    std::vector<int> focused;
    /// As in the plan's outline, for its colour.
    int type_number = 0;
};

} // namespace takt::ui
