#include "ui/results/headline_card.hpp"

#include "ui/style/text.hpp"

#include <QPainter>

namespace takt::ui {

HeadlineCard::HeadlineCard() {
    setObjectName("headline");
    setAttribute(Qt::WA_Hover);
    setCursor(Qt::PointingHandCursor);
    setFocusPolicy(Qt::TabFocus);
    setFixedHeight(headline_height);
    setMinimumWidth(150);
}

void HeadlineCard::set(Headline headline) {
    headline_ = std::move(headline);
    const QString text = headline_.label + ": " + headline_.value + ' ' + headline_.interval;
    setAccessibleName(text);
    setAccessibleDescription(headline_.detail);
    setToolTip(plain_tooltip(text + '\n' + headline_.detail + "\nClick for its chart, or to show another figure."));
    update();
}

void HeadlineCard::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    paint_headline(painter, rect(), headline_, hasFocus() ? Role::accent : underMouse() ? Role::line : Role::border);
}

} // namespace takt::ui
