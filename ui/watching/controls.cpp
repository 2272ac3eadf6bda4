#include "ui/watching/controls.hpp"

#include "engine/run/preview.hpp"
#include "ui/report/figures.hpp"
#include "ui/style/icons.hpp"
#include "ui/style/text.hpp"

#include <QLabel>
#include <QLineF>
#include <QMenu>
#include <QPolygonF>
#include <QSlider>
#include <QToolButton>

namespace takt::ui {

namespace {

/// So much model time a second.
struct Speed {
    int amount;
    TimeUnit unit;

    double ticks(TimeUnit model_unit) const { return convert(amount, unit, model_unit) * ticks_per_unit; }
};

const std::vector<Speed>& speeds() {
    using enum TimeUnit;
    static const std::vector<Speed> all{
        {1, millisecond},   {3, millisecond}, {10, millisecond}, {30, millisecond}, {100, millisecond},
        {300, millisecond}, {1, second},      {2, second},       {5, second},       {10, second},
        {30, second},       {1, minute},      {2, minute},       {5, minute},       {10, minute},
        {30, minute},       {1, hour},        {2, hour},         {5, hour},         {12, hour},
        {1, day},           {3, day},         {10, day},         {30, day},         {100, day}};
    return all;
}

/// Places on the slider. Its last is flat out.
constexpr int real_time = 6;
constexpr int usual_speed = 13;
/// Enough for a year.
constexpr int clock_width = 132;

/// The ticks a second at which the fastest vehicle or person can still be followed across the floor.
double pace_of_travel(const Model& model) {
    constexpr double seconds_across = 2.4;
    double fastest = 0;
    const auto add = [&](const std::string& speed) {
        if (const Preview seen = speed.empty() ? Preview() : preview(model, speed, false, 1); seen.mean > fastest)
            fastest = seen.mean;
    };
    for (const Entry& resource : model.resource_fields)
        add(resource.value.table["speed"].text);
    for (const Block& block : model.blocks)
        if (block.kind == BlockKind::transport)
            add(block.fields["speed"].text);
    QPolygonF places;
    for (const auto& [name, at] : model.floor.places)
        places << QPointF(at.x, at.y);
    const double across = QLineF(places.boundingRect().topLeft(), places.boundingRect().bottomRight()).length();
    return fastest > 0 && across > 0 ? across / fastest * ticks_per_unit / seconds_across : static_cast<double>(never);
}

} // namespace

Controls::Controls(WatchedRun& run, MainWindow& window)
    : QObject(&run), run_(run), window_(window), speed_(new QSlider(Qt::Horizontal)),
      speed_label_(plain_label({}, "small")), clock_(plain_label({}, "title")) {
    add_actions();
    add_speed();
    add_breakpoint_actions();
    clock_->setObjectName("clock");
    clock_->setAccessibleName("Clock");
    // A fixed size keeps the toolbar still, and spares it a new layout for every frame.
    clock_->setFixedSize(clock_width, 28);
    window.add_widget(MainWindow::Slot::run_controls, clock_);

    connect(&run, &WatchedRun::moved, this, &Controls::refresh);
    connect(&run, &WatchedRun::live_changed, this, &Controls::choose_speed);
    connect(&window, &MainWindow::view_changed, this, &Controls::choose_speed);
    connect(&run, &WatchedRun::faulted, this, &Controls::report);
    connect(&run, &WatchedRun::refused, this, [this] {
        const bool empty = window_.document().whole().blocks.empty();
        if (!empty)
            window_.show_problems();
        window_.show_message(empty ? "Add some blocks first, or open an example."
                                   : "The model cannot run until its errors are fixed.");
    });
    connect(&run, &WatchedRun::outdated, this,
            [this] { window_.show_message("The model has changed, so the run was reset."); });
    connect(&run, &WatchedRun::paused_at, this, [this](const WrittenBreakpoint& breakpoint) {
        window_.show_message("Paused because " + breakpoint.description());
    });
    connect(&window.document(), &Document::changed, this, [this](Document::Change change) {
        if (change == Document::Change::replaced) {
            speed_->setValue(usual_speed);
            speed_is_chosen_ = false;
        }
        show_speed();
    });
    show_speed();
    refresh();
}

void Controls::add_actions() {
    const auto add = [this](const char* name, const QString& text, const QKeySequence& keys, const QString& tip,
                            std::function<void()> act) {
        QAction* action = window_.add_action(MainWindow::Menu::run, name, text, keys, std::move(act));
        action->setToolTip(QString("%1 (%2)").arg(tip, keys.toString(QKeySequence::NativeText)));
        return action;
    };
    play_ = add("play", "Play", Qt::Key_F5, "Play or pause the run",
                [this] { run_.is_moving() ? run_.pause() : run_.play(); });
    play_->setShortcuts({Qt::Key_F5, Qt::Key_Space});
    step_back_ =
        add("step_back", "Step back", Qt::Key_F7, "Go back to the previous event", [this] { run_.step_back(); });
    step_ = add("step", "Step", Qt::Key_F8, "Go on to the next event", [this] { run_.step(); });
    to_end_ = add("run_to_end", "Run to end", Qt::Key_F10, "Run to the end, flat out", [this] { run_.run_to_end(); });
    reset_ = add("reset", "Reset", Qt::SHIFT | Qt::Key_F5, "Clear the run", [this] { run_.reset(); });
    add("slower", "Slower", Qt::Key_F11, "Slower", [this] { speed_->triggerAction(QSlider::SliderSingleStepSub); });
    add("faster", "Faster", Qt::Key_F12, "Faster", [this] { speed_->triggerAction(QSlider::SliderSingleStepAdd); });
    play_->setIcon(icon("play", Role::on_accent));
    play_->setIconVisibleInMenu(false);
    step_back_->setIcon(icon("step-back"));
    step_->setIcon(icon("step"));
    to_end_->setIconText("To end");

    QToolButton* play = window_.add_button(MainWindow::Slot::run_controls, play_);
    set_look(*play, "primary");
    play->setFixedWidth(80);
    for (QAction* action : {step_back_, step_}) {
        QToolButton* button = window_.add_button(MainWindow::Slot::run_controls, action);
        button->setToolButtonStyle(Qt::ToolButtonIconOnly);
        button->setAccessibleName(action->text());
        action->setIconVisibleInMenu(false);
    }
    for (QAction* action : {to_end_, reset_})
        window_.add_button(MainWindow::Slot::run_controls, action);
}

void Controls::add_speed() {
    speed_->setObjectName("speed");
    speed_->setAccessibleName("Speed");
    speed_->setToolTip("Speed, from real time to flat out (F11, F12)");
    speed_->setRange(0, static_cast<int>(speeds().size()));
    speed_->setValue(usual_speed);
    speed_->setPageStep(2);
    speed_->setFixedWidth(90);
    QLabel* title = plain_label("Speed", "small");
    title->setIndent(10);
    window_.add_widget(MainWindow::Slot::run_controls, title);
    speed_label_->setFixedWidth(58);
    window_.add_widget(MainWindow::Slot::run_controls, speed_);
    window_.add_widget(MainWindow::Slot::run_controls, speed_label_);
    connect(speed_, &QSlider::valueChanged, this, [this] {
        speed_is_chosen_ = true;
        show_speed();
    });
}

void Controls::add_breakpoint_actions() {
    window_.menu(MainWindow::Menu::run).addSeparator();
    window_.add_action(MainWindow::Menu::run, "toggle_breakpoint", "Pause on entry to the selected blocks", Qt::Key_F9,
                       [this] {
                           const auto& blocks = window_.document().selection().blocks;
                           if (blocks.empty())
                               window_.show_message("Select the block to pause at.");
                           for (const std::string& block : blocks)
                               run_.toggle({WrittenBreakpoint::Kind::block, qt(window_.document().flat_name(block))});
                       });
    connect(&window_.canvas(), &Canvas::context_menu_opening, this, [this](QMenu* menu, const QString& block) {
        if (block.isEmpty())
            return;
        const WrittenBreakpoint breakpoint{WrittenBreakpoint::Kind::block,
                                           qt(window_.document().flat_name(block.toStdString()))};
        QAction* action =
            menu->addAction("Pause when an entity enters", this, [this, breakpoint] { run_.toggle(breakpoint); });
        action->setCheckable(true);
        action->setChecked(std::ranges::count(run_.breakpoints(), breakpoint) > 0);
    });
}

/// The fastest at which the eye can follow: in each block, something happens about every other second.
void Controls::choose_speed() {
    if (!run_.is_live() || speed_is_chosen_)
        return;
    const Frame& frame = run_.frame();
    double wanted = frame.pace.event_gap * std::max(1.5, 0.5 * frame.snapshot.blocks.size());
    if (window_.view() == MainWindow::View::floor)
        wanted = std::min(wanted, pace_of_travel(run_.outline().model));
    const TimeUnit unit = run_.outline().model.unit;
    const auto slower = std::ranges::count_if(speeds(), [&](Speed speed) { return speed.ticks(unit) <= wanted; });
    speed_->setValue(static_cast<int>(slower) - 1);
    speed_is_chosen_ = false;
}

void Controls::show_speed() {
    const TimeUnit unit = window_.document().whole().unit;
    speed_->setMinimum(unit <= TimeUnit::second ? 0 : real_time);
    if (speed_->value() == speed_->maximum()) {
        speed_label_->setText("Flat out");
        run_.set_speed(static_cast<double>(never));
        return;
    }
    const Speed speed = speeds()[speed_->value()];
    speed_label_->setText(
        speed_->value() == real_time ? "Real time" : QString("%1 %2/s").arg(speed.amount).arg(qt(symbol(speed.unit))));
    run_.set_speed(speed.ticks(unit));
}

void Controls::refresh() {
    const Frame& frame = run_.frame();
    if (const QString text = run_.is_moving() ? "Pause" : "Play"; text != play_->text()) {
        play_->setText(text);
        play_->setIcon(icon(text.toLower(), Role::on_accent));
    }
    step_->setEnabled(!frame.over);
    to_end_->setEnabled(!frame.over);
    step_back_->setEnabled(frame.time != before_start);
    reset_->setEnabled(run_.is_live());

    const WallClock clock = clock_of(window_.document().whole(), window_.document().compiled().plan);
    if (const QString time = running_clock_text(frame.snapshot.now, clock); time != clock_->text()) {
        if (const int width = clock_->fontMetrics().horizontalAdvance(time) + 4;
            width > clock_->width() || !run_.is_live())
            clock_->setFixedWidth(std::max(width + 8, clock_width));
        clock_->setText(time);
    }
    window_.set_status(MainWindow::View::diagram, status());
}

QString Controls::status() const {
    if (!run_.is_live())
        return {};
    const Frame& frame = run_.frame();
    const QString in_system = QString(" · replication 1 · %1 in system").arg(frame.snapshot.alive);
    if (run_.is_moving() || frame.seeking)
        return "Running" + in_system;
    const TimeUnit unit = run_.outline().model.unit;
    const QString time = QString::number(to_units(frame.snapshot.now), 'g', 9) + ' ' + qt(symbol(unit));
    return (frame.fault ? "Stopped by a fault at " : frame.over ? "Ended at " : "Paused at ") + time + in_system;
}

void Controls::report(const RunFault& fault) {
    if (!fault.blocks.empty())
        window_.canvas().reveal(fault.blocks);
    window_.note_fault(fault.what(), fault.blocks);
    window_.show_problems();
}

} // namespace takt::ui
