#pragma once

#include <QPolygonF>
#include <QWidget>

namespace takt::ui {

/// A small filled curve under a field: a distribution's shape, or a schedule's steps.
class Sparkline : public QWidget {
public:
    explicit Sparkline(int height);

    /// The points run from left to right. The captions stand at the two ends, and at the top.
    void set_curve(QPolygonF points, QString left = {}, QString right = {}, QString top = {});

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    QPolygonF points_;
    QString left_;
    QString right_;
    QString top_;
};

/// The density of sorted draws: spikes if they have few values, and else a smooth curve, which is level if they
/// are known to be `uniform`.
QPolygonF density_curve(const std::vector<double>& draws, bool uniform);

/// Three significant digits, whatever the locale.
QString brief_number(double value);

} // namespace takt::ui
