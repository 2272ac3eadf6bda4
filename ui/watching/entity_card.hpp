#pragma once

#include "ui/watching/watched_run.hpp"

#include <QFrame>

class QLabel;
class QTextBrowser;

namespace takt::ui {

/// Floats over the canvas and tells of the followed entity: why it waits, its attributes and its history.
class EntityCard : public QFrame {
public:
    /// `reveal` brings a block of the run into view.
    EntityCard(WatchedRun& run, QWidget& canvas, const std::function<void(const std::string&)>& reveal);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    void refresh();
    void place();

    WatchedRun& run_;
    QLabel* name_;
    QTextBrowser* story_;
    QString html_;
};

} // namespace takt::ui
