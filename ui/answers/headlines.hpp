#pragma once

#include "ui/answers/answers.hpp"

class QPainter;

namespace takt::ui {

/// One of the few figures that lead the results.
struct Headline {
    Row row;
    QString label;
    /// Such as "3.4 h", then "± 0.1", and below them "95 % within 7.9 h".
    QString value;
    QString interval;
    QString detail;
    /// Whether the detail is a warning.
    bool is_doubtful = false;
};

/// The most telling figures that the summary has, as many as there is room for.
std::vector<Row> usual_headlines(const Summary& summary);

/// Those that the user has chosen, where the report has them, and else the usual ones.
std::vector<Headline> headlines_of(const Answers& answers, const Shown& shown);

/// The first of them.
std::optional<Row> leading_figure(const Summary& summary, const Shown& shown);

inline constexpr int headline_height = 92;
void paint_headline(QPainter& painter, const QRectF& area, const Headline& headline, Role edge = Role::border);

/// Beside digits the typeface has other forms of signs such as ±, which are lost when text is copied from a PDF.
QFont with_plain_signs(QFont font);

} // namespace takt::ui
