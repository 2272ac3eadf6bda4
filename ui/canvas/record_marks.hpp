#pragma once

#include <QPainterPath>
#include <QString>

#include <vector>

namespace takt::ui {

class Diagram;

/// A record as it is drawn: a bracket that joins its blocks, like a dimension in a drawing, with a tag on it.
struct RecordMark {
    QString name;
    /// Cards.
    std::vector<int> from, at;
    /// These are empty if it is not drawn.
    QRectF tag;
    QPainterPath bracket;
    /// The arrowheads at the blocks where it is taken.
    QPainterPath heads;
};

/// Puts each above or below its blocks, as near as it can be without covering anything.
void place_record_marks(std::vector<RecordMark>& marks, const Diagram& diagram);

} // namespace takt::ui
