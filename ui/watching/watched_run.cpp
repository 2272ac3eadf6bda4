#include "ui/watching/watched_run.hpp"

#include "engine/run/preview.hpp"
#include "ui/watching/cast.hpp"

#include <QRegularExpression>

namespace takt::ui {

Tick time_written(const QString& text, const Model& model) {
    static const QRegularExpression clock(R"(^\s*(?:day\s*([1-9]\d*),?\s+)?(\d+):([0-5]\d)(?::([0-5]\d))?\s*$)",
                                          QRegularExpression::CaseInsensitiveOption);
    if (const auto match = clock.match(text); match.hasMatch()) {
        const auto part = [&](int n) { return match.captured(n).toDouble(); };
        const double seconds = ((std::max(part(1) - 1, 0.0) * 24 + part(2)) * 60 + part(3)) * 60 + part(4);
        return to_ticks(convert(seconds, TimeUnit::second, model.unit));
    }
    const Preview time = preview(model, text.toStdString(), true, 1);
    if (time.form == Preview::Form::invalid)
        throw InputError(time.error);
    if (time.form != Preview::Form::constant || time.mean < 0)
        throw InputError("Write a fixed time, such as 120, 1.5 h, 05:30 or Tue 08:00.");
    return to_ticks(time.mean);
}

Breakpoint WrittenBreakpoint::resolve(const Plan& plan) const {
    const Model& model = outline(plan).model;
    if (kind == Kind::time)
        return time_written(text, model);
    if (kind == Kind::condition)
        return Watch(plan, text.toStdString());
    std::vector<int> blocks = BlockFinder(outline(plan))(text.toStdString());
    if (blocks.empty())
        throw InputError("There is no block \"" + text.toStdString() + "\".");
    return EntryInto{std::move(blocks)};
}

QString WrittenBreakpoint::description() const {
    return (kind == Kind::block ? "an entity enters " : kind == Kind::time ? "the time is " : "") + text;
}

WatchedRun::WatchedRun(Document& document, QObject* parent) : QObject(parent), document_(document) {
    connect(&document, &Document::changed, this, [this](Document::Change change) {
        if (change == Document::Change::layout)
            return follow_chart();
        const bool was_live = live_;
        reset();
        if (change == Document::Change::replaced) {
            breakpoints_.clear();
            Q_EMIT breakpoints_changed();
        } else if (was_live) {
            Q_EMIT outdated();
        }
    });
    connect(&document, &Document::selection_changed, this, &WatchedRun::send_interest);
    connect(&document, &Document::went, this, &WatchedRun::send_interest);
}

WatchedRun::~WatchedRun() = default;

bool WatchedRun::begin() {
    if (player_)
        return true;
    plan_ = document_.check_now().plan;
    if (!plan_ || outline().model.blocks.empty()) {
        Q_EMIT refused();
        return false;
    }
    // A call that outlives its player finds the next one's queue, or none, so no frame of an old run gets through.
    charted_ = document_.whole().shown.chart;
    player_ = std::make_unique<Player>(
        plan_, [this] { QMetaObject::invokeMethod(this, &WatchedRun::take_frames, Qt::QueuedConnection); }, charted_);
    player_->set_speed(speed_);
    send_interest();
    send_breakpoints();
    return true;
}

/// A level that is new on the chart has no history yet, so the run is made again up to where it stands.
void WatchedRun::follow_chart() {
    if (!player_ || charted_ == document_.whole().shown.chart)
        return;
    player_.reset();
    frame_.orders = 0;
    seek(frame_.over ? never : frame_.time);
    if (moving_)
        frame_.motion == Frame::Motion::racing ? run_to_end() : play();
}

void WatchedRun::reset() {
    player_.reset();
    frame_ = {};
    details_ = {};
    interest_.entity = 0;
    interest_.unit.reset();
    interest_.zoom.reset();
    moving_ = false;
    if (std::exchange(live_, false)) {
        Q_EMIT live_changed();
        Q_EMIT details_changed();
    }
    Q_EMIT moved();
}

void WatchedRun::set_moving(bool moving) {
    moving_ = moving;
    Q_EMIT moved();
}

void WatchedRun::play() {
    if (!begin())
        return;
    if (frame_.over && is_current())
        player_->seek(before_start);
    player_->play();
    set_moving(true);
}

void WatchedRun::pause() {
    if (player_)
        player_->pause();
    set_moving(false);
}

void WatchedRun::step() {
    if (begin())
        player_->step();
    set_moving(false);
}

void WatchedRun::step_back() {
    if (player_)
        player_->step_back();
    set_moving(false);
}

void WatchedRun::run_to_end() {
    if (!begin())
        return;
    player_->run_to_end();
    set_moving(true);
}

void WatchedRun::seek(Tick time) {
    if (begin())
        player_->seek(time);
}

void WatchedRun::set_speed(double speed) {
    speed_ = speed;
    if (player_)
        player_->set_speed(speed);
}

void WatchedRun::set_topic(Interest::Topic topic) {
    interest_.topic = topic;
    send_interest();
}

void WatchedRun::set_zoom(std::optional<Span> zoom) {
    interest_.zoom = zoom;
    send_interest();
}

void WatchedRun::follow(std::int64_t entity) {
    interest_.entity = entity;
    interest_.unit.reset();
    send_interest();
}

void WatchedRun::follow_unit(Interest::Unit unit) {
    interest_.entity = 0;
    interest_.unit = unit;
    send_interest();
}

void WatchedRun::send_interest() {
    if (!player_)
        return;
    interest_.blocks.clear();
    const BlockFinder find(outline());
    for (const std::string& block : document_.selection().blocks)
        interest_.blocks.append_range(find(document_.flat_name(block)));
    std::ranges::sort(interest_.blocks);
    player_->set_interest(interest_);
}

void WatchedRun::toggle(const WrittenBreakpoint& breakpoint) {
    if (std::erase(breakpoints_, breakpoint) == 0)
        breakpoints_.push_back(breakpoint);
    send_breakpoints();
    Q_EMIT breakpoints_changed();
}

void WatchedRun::send_breakpoints() {
    if (!player_)
        return;
    std::vector<Breakpoint> resolved;
    armed_.clear();
    for (const WrittenBreakpoint& breakpoint : breakpoints_) {
        try {
            resolved.push_back(breakpoint.resolve(*plan_));
            armed_.push_back(breakpoint);
        } catch (const InputError&) {
            continue; // An edit has taken away what it names. The list of breakpoints says so.
        }
    }
    player_->set_breakpoints(std::move(resolved));
}

void WatchedRun::take_frames() {
    std::vector<Frame> frames = player_ ? player_->take_frames() : std::vector<Frame>();
    if (frames.empty())
        return;
    // Only a player that has given up sends a frame without a picture.
    if (const Frame& last = frames.back(); last.fault && last.snapshot.blocks.empty()) {
        reset();
        Q_EMIT faulted(*last.fault);
        return;
    }
    const bool had_fault = frame_.fault.has_value();
    bool has_details = false;
    std::optional<std::size_t> hit;
    for (Frame& frame : frames) {
        frame_ = std::move(frame);
        hit = frame_.hit ? frame_.hit : hit;
        if (frame_.details) {
            details_ = *std::exchange(frame_.details, {});
            has_details = true;
        }
        if (!std::exchange(live_, true))
            Q_EMIT live_changed();
        Q_EMIT frame_arrived();
    }
    set_moving(frame_.orders < player_->orders_given() ? moving_ : frame_.motion != Frame::Motion::paused);
    if (has_details)
        Q_EMIT details_changed();
    if (hit && *hit < armed_.size())
        Q_EMIT paused_at(armed_[*hit]);
    if (frame_.fault && !had_fault)
        Q_EMIT faulted(*frame_.fault);
}

} // namespace takt::ui
