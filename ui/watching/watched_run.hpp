#pragma once

#include "ui/document/document.hpp"
#include "ui/playback/player.hpp"

namespace takt::ui {

/// Reads a time as the clock shows it, or as a model's field takes it. Throws InputError.
Tick time_written(const QString& text, const Model& model);

/// A breakpoint as the user wrote it, so that it outlasts edits and runs.
struct WrittenBreakpoint {
    enum class Kind { block, time, condition };

    /// Throws InputError.
    Breakpoint resolve(const Plan& plan) const;
    /// Such as "an entity enters Lathes".
    QString description() const;
    bool operator==(const WrittenBreakpoint&) const = default;

    Kind kind = Kind::block;
    QString text;
};

/// The run of the open model that the window shows. It begins when it is first moved, and ends when the logic changes.
class WatchedRun : public QObject {
    Q_OBJECT

public:
    WatchedRun(Document& document, QObject* parent);
    ~WatchedRun() override;

    Document& document() { return document_; }
    /// Whether there is a run with something to show. Only then are `outline`, `frame` and `details` of use.
    bool is_live() const { return live_; }
    const Outline& outline() const { return takt::outline(*plan_); }
    const Frame& frame() const { return frame_; }
    const Details& details() const { return details_; }
    /// Whether the frame reflects all that has been asked for.
    bool is_current() const { return !player_ || (live_ && player_->is_current(frame_)); }
    /// As of the latest request, which the frame may not reflect yet.
    bool is_moving() const { return moving_; }

    /// A run that is over plays again from its start.
    void play();
    void pause();
    void step();
    void step_back();
    void run_to_end();
    void seek(Tick time);
    void reset();
    /// In ticks a second.
    void set_speed(double speed);
    double speed() const { return speed_; }

    const Interest& interest() const { return interest_; }
    void set_topic(Interest::Topic topic);
    void set_zoom(std::optional<Span> zoom);
    /// 0 for none.
    void follow(std::int64_t entity);
    void follow_unit(Interest::Unit unit);

    const std::vector<WrittenBreakpoint>& breakpoints() const { return breakpoints_; }
    /// Adds it, or removes it if it is there.
    void toggle(const WrittenBreakpoint& breakpoint);

Q_SIGNALS:
    /// A run has got its first frame, or is gone.
    void live_changed();
    /// For every frame, with `frame()` set to it. For those who need the happenings.
    void frame_arrived();
    /// Once for a batch of frames, and when the run starts or stops moving.
    void moved();
    void details_changed();
    void breakpoints_changed();
    void paused_at(const takt::ui::WrittenBreakpoint& breakpoint);
    void faulted(const takt::RunFault& fault);
    /// The model has errors, so no run could begin.
    void refused();
    /// An edit has ended the run.
    void outdated();

private:
    /// Begins a run if there is none. False if the model has errors.
    bool begin();
    void follow_chart();
    void set_moving(bool moving);
    void take_frames();
    void send_interest();
    void send_breakpoints();

    Document& document_;
    SharedPlan plan_;
    Frame frame_;
    Details details_;
    bool live_ = false;
    bool moving_ = false;
    double speed_ = ticks_per_unit;
    Interest interest_;
    std::vector<std::string> charted_;
    std::vector<WrittenBreakpoint> breakpoints_;
    /// Those that the player has: the ones that make sense in this model.
    std::vector<WrittenBreakpoint> armed_;
    std::unique_ptr<Player> player_;
};

} // namespace takt::ui
