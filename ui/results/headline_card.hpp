#pragma once

#include "ui/answers/headlines.hpp"

#include <QAbstractButton>

namespace takt::ui {

/// A headline figure, which can be pressed.
class HeadlineCard : public QAbstractButton {
public:
    HeadlineCard();

    const Headline& headline() const { return headline_; }
    void set(Headline headline);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    Headline headline_;
};

} // namespace takt::ui
