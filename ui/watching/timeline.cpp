#include "ui/watching/timeline.hpp"

#include "ui/report/figures.hpp"
#include "ui/style/text.hpp"

#include <QHBoxLayout>
#include <QLabel>
#include <QMouseEvent>
#include <QSlider>
#include <QStyle>

namespace takt::ui {

namespace {

constexpr int timeline_places = 100'000;

/// A press anywhere brings the handle there and takes hold of it.
class JumpingSlider : public QSlider {
public:
    JumpingSlider() : QSlider(Qt::Horizontal) {}

protected:
    void mousePressEvent(QMouseEvent* event) override {
        if (event->button() != Qt::LeftButton)
            return;
        setSliderDown(true);
        mouseMoveEvent(event);
    }
    void mouseMoveEvent(QMouseEvent* event) override {
        constexpr int handle = 16;
        if (isSliderDown())
            setValue(QStyle::sliderValueFromPosition(0, maximum(), event->pos().x() - handle / 2, width() - handle));
    }
    void mouseReleaseEvent(QMouseEvent* /*event*/) override { setSliderDown(false); }
};

} // namespace

Timeline::Timeline(WatchedRun& run)
    : run_(run), start_(plain_label({}, "small")), slider_(new JumpingSlider), end_(plain_label({}, "small")) {
    slider_->setObjectName("timeline");
    slider_->setAccessibleName("Timeline");
    slider_->setToolTip("Drag to go back or forward in the run");
    slider_->setRange(0, timeline_places);
    slider_->setSingleStep(timeline_places / 200);
    slider_->setPageStep(timeline_places / 10);
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins({});
    row->addWidget(start_);
    row->addWidget(slider_, 1);
    row->addWidget(end_);
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);

    connect(slider_, &QSlider::valueChanged, this, [this](int place) {
        // In two parts, so that nothing overflows and the last place is the very end.
        run_.seek(length_ / timeline_places * place + length_ % timeline_places * place / timeline_places);
    });
    connect(slider_, &QSlider::sliderPressed, this, [this] {
        resume_ = run_.frame().motion == Frame::Motion::playing;
        run_.pause();
    });
    connect(slider_, &QSlider::sliderReleased, this, [this] {
        if (resume_ && slider_->value() < timeline_places)
            run_.play();
        refresh();
    });
    connect(&run, &WatchedRun::moved, this, &Timeline::refresh);
    connect(&run.document(), &Document::checked, this, &Timeline::refresh);
    refresh();
}

Tick Timeline::length() const {
    if (!run_.is_live()) {
        const SharedPlan& plan = run_.document().compiled().plan;
        return plan && outline(*plan).end < never ? outline(*plan).end : 0;
    }
    const Frame& frame = run_.frame();
    Tick length = frame.pace.first_horizon;
    while (length < frame.furthest)
        length *= 2;
    return frame.end < never ? frame.end : length;
}

void Timeline::refresh() {
    if (slider_->isSliderDown())
        return;
    length_ = length();
    const WallClock clock = clock_of(run_.document().whole(), run_.document().compiled().plan);
    start_->setText(clock_text(0, clock));
    end_->setText(length_ > 0 ? clock_text(length_, clock) : "");
    slider_->setEnabled(length_ > 0);
    if (!run_.is_current() && !run_.is_moving())
        return;
    const QSignalBlocker quiet(slider_);
    const double share = length_ > 0 ? static_cast<double>(run_.frame().snapshot.now) / length_ : 0;
    slider_->setValue(static_cast<int>(std::lround(share * timeline_places)));
}

} // namespace takt::ui
