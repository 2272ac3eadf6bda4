// bench-window [playing] [floor] [editing] [answering] [running]: times the whole window, at 1600 x 960 and without
// OpenGL, against its targets.
#include "engine/floor/ways.hpp"
#include "engine/io/model_file.hpp"
#include "engine/study/replications.hpp"
#include "tests/bench/timing.hpp"
#include "ui/answers/live_answers.hpp"
#include "ui/application/application.hpp"
#include "ui/floor/floor_view.hpp"
#include "ui/watching/run_overlay.hpp"

#include <QApplication>
#include <QDir>
#include <QElapsedTimer>
#include <QTemporaryDir>
#include <QThread>

#include <fmt/format.h>

#include <clocale>
#include <random>

using namespace takt;
using namespace takt::ui;

namespace {

using bench::median;

void print(std::string_view work, double figure, std::string_view unit, std::string_view target) {
    fmt::print("{:<64}{:>8.1f} {:<10}{}\n", work, figure, unit, target);
}

template <class Work>
double milliseconds(Work work) {
    QElapsedTimer timer;
    timer.start();
    work();
    return static_cast<double>(timer.nsecsElapsed()) / 1e6;
}

template <class Condition>
void wait_until(Condition done) {
    QTimer alarm;
    alarm.start(10);
    while (!done())
        QApplication::processEvents(QEventLoop::WaitForMoreEvents);
    QApplication::processEvents();
}

void wait(int duration) {
    const QDeadlineTimer deadline(duration);
    wait_until([&] { return deadline.hasExpired(); });
}

/// Rows that each lead from a generator through stations to a sink. `station` is given its place in the row.
Model rows_of(int rows, int columns, const std::string& end, const std::function<Block(int)>& station) {
    Model model{.run = {.end = end}};
    for (int row = 0; row < rows; ++row) {
        for (int column = 0; column < columns; ++column) {
            Block block{{}, BlockKind::sink};
            if (column == 0)
                block = {{}, BlockKind::generator, {{"interval", "exponential(1)"}}};
            else if (column < columns - 1)
                block = station(column);
            block.name = fmt::format("Block {}.{}", row + 1, column + 1);
            if (column > 0)
                model.links.push_back({model.blocks.back().name, block.name});
            model.layout[block.name] = {column * 290.0, row * 160.0};
            model.blocks.push_back(block);
        }
    }
    return model;
}

Block machines(int /*place*/) {
    return {{}, BlockKind::machine_group, {{"machines", 2}, {"time", "exponential(1.7)"}}};
}

/// The application's window, once the work that opening a model sets off has died down.
struct Subject {
    explicit Subject(Model model) {
        window->resize(1600, 960);
        window->show();
        window->document().reset(std::move(model));
        wait(3000);
    }
    void settle() {
        wait_until([&] { return run.is_current() && !run.is_moving(); });
    }

    std::unique_ptr<MainWindow> window = make_window();
    WatchedRun& run = *window->findChild<WatchedRun*>();
    Canvas& canvas = window->canvas();
};

struct PaintCounter : Overlay {
    void paint(QPainter& /*painter*/, const Diagram& /*diagram*/, const QRectF& /*visible*/, double /*zoom*/) override {
        ++count;
    }
    int count = 0;
};

void playing() {
    PaintCounter frames;
    Subject subject(rows_of(10, 20, "2000", [](int place) {
        if (place % 3 == 0)
            return Block{{}, BlockKind::machine_group, {{"machines", 40}, {"time", "exponential(38)"}}};
        return Block{{}, BlockKind::delay, {{"time", "exponential(32)"}}};
    }));
    subject.run.seek(to_ticks(1500));
    subject.settle();
    subject.run.set_speed(to_ticks(5));
    subject.run.play();
    wait(500);
    subject.canvas.add_overlay(frames);
    const double took = milliseconds([] { wait(4000); });
    const std::size_t tokens = subject.window->findChild<RunOverlay*>()->stage().tokens().size();
    print(fmt::format("Playing 200 blocks with {} visible tokens and charts", tokens), frames.count * 1000 / took,
          "frames/s", "60");
}

std::string crossing(int column, int row) {
    return fmt::format("Point {}{:03}", column + 1, row);
}

/// Aisles between crossings that are about so many metres apart.
Floor grid_of(int columns, int rows, double pitch) {
    std::mt19937 random(1);
    std::uniform_real_distribution<double> stray(0, pitch / 8);
    Floor floor;
    for (int column = 0; column < columns; ++column) {
        for (int row = 0; row < rows; ++row) {
            floor.places[crossing(column, row)] = {column * pitch + stray(random), row * pitch + stray(random)};
            if (column > 0)
                floor.paths.push_back({crossing(column - 1, row), crossing(column, row)});
            if (row > 0)
                floor.paths.push_back({crossing(column, row - 1), crossing(column, row)});
        }
    }
    return floor;
}

void finding_ways() {
    const Floor floor = grid_of(50, 40, 5);
    std::optional<Ways> ways;
    print("A floor of 2,000 places, ready to be asked", milliseconds([&] { ways.emplace(floor); }), "ms", "200");
    print("The ways from each of them to each", milliseconds([&] {
              for (int to = 0; to < ways->size(); ++to)
                  ways->distance(0, to);
          }),
          "ms", "200");
}

/// Ten lines, each with a belt that holds 500 parts, and orders that 200 vehicles carry across the hall.
Model busy_hall() {
    constexpr int lines = 10;
    Model model{.run = {.end = "60"}, .floor = grid_of(lines, lines, 12)};
    model.resources.set("AGV", 200);
    model.resource_fields.set("AGV", Table{{"speed", 60}, {"home", crossing(0, 0)}});
    for (int line = 0; line < lines; ++line) {
        const auto row_of = [&](std::vector<Block> blocks) {
            for (Block& block : blocks) {
                block.name = fmt::format("{} {}", block.name, line + 1);
                if (&block != blocks.data())
                    model.links.push_back({model.blocks.back().name, block.name});
                model.blocks.push_back(block);
            }
        };
        row_of({{"Parts", BlockKind::generator, {{"interval", 0.02}}},
                {"Belt", BlockKind::conveyor, {{"item", 0.15}, {"speed", 10}}},
                {"Packed", BlockKind::sink}});
        model.floor.lines[fmt::format("Belt {}", line + 1)] = {{120, 12.0 * line}, {220, 12.0 * line}};
        row_of({{"Orders", BlockKind::generator, {{"interval", "exponential(0.22)"}, {"place", crossing(0, line)}}},
                {"Carry", BlockKind::transport, {{"by", "AGV"}}},
                {"Done", BlockKind::sink, {{"place", crossing(lines - 1, lines - 1 - line)}}}});
    }
    return model;
}

struct PaintEvents : QObject {
    bool eventFilter(QObject* /*watched*/, QEvent* event) override {
        count += event->type() == QEvent::Paint ? 1 : 0;
        return false;
    }
    int count = 0;
};

void playing_the_floor() {
    PaintEvents frames;
    Subject subject(busy_hall());
    subject.window->show_view(MainWindow::View::floor);
    auto& view = *subject.window->findChild<FloorView*>();
    subject.run.seek(to_ticks(20));
    subject.settle();
    subject.run.set_speed(to_ticks(0.2));
    subject.run.play();
    wait(500);
    view.installEventFilter(&frames);
    const double took = milliseconds([] { wait(4000); });
    print(fmt::format("Playing a floor with {} vehicles and {} parts in view", view.stage().travellers().size(),
                      view.stage().tokens().size()),
          frames.count * 1000 / took, "frames/s", "60");
    subject.run.pause();
    subject.settle();
    constexpr int repeats = 50;
    print("Painting one such frame, of the processor's time", 1000 * bench::cpu_seconds([&] {
                                                                  for (int n = 0; n < repeats; ++n)
                                                                      view.repaint();
                                                              }) / repeats,
          "ms", "16");
}

void editing() {
    const QTemporaryDir folder;
    const QString path = folder.filePath("large.takt");
    save_model(rows_of(50, 40, "100", machines), path.toStdString());
    Subject subject({});
    Canvas& canvas = subject.canvas;
    Document& document = subject.window->document();
    const auto shown = [](const auto& work) {
        return milliseconds([&] {
            work();
            QApplication::processEvents();
        });
    };
    print("Opening 2,000 blocks", shown([&] { subject.window->open(path); }), "ms", "1000");
    wait(2000);

    // The slowest of the zooms from the whole model in to 100 %.
    double slowest = 0;
    const double widest = canvas.zoom();
    for (int step = 0; widest * std::pow(1.5, step) < 1.5; ++step) {
        const double zoom = widest * std::pow(1.5, step);
        std::vector<double> frames(20);
        for (int frame = 0; frame < std::ssize(frames); ++frame) {
            frames[frame] = shown([&] {
                canvas.zoom_to(zoom * (1 + frame / 200.0), canvas.rect().center());
                canvas.pan_by({3, 2});
            });
        }
        slowest = std::max(slowest, median(frames));
    }
    print("Panning and zooming 2,000 blocks, at the slowest zoom", 1000 / slowest, "frames/s", "30");

    canvas.zoom_to(1, canvas.rect().center());
    std::vector<double> edits;
    std::vector<double> undos;
    for (int round = 0; round < 15; ++round) {
        edits.push_back(
            shown([&] { document.edit("Edit", [](Model& model) { model.blocks[1020].fields.set("machines", 3); }); }));
        wait(100);
        undos.push_back(shown([&] { document.history().undo(); }));
        wait(100);
    }
    print("One edit among 2,000 blocks", median(edits), "ms", "16");
    print("One undo among 2,000 blocks", median(undos), "ms", "16");

    subject.window->findChild<QAction*>("show_answers")->trigger();
    wait(500);
    document.history().redo();
    QApplication::processEvents();
    double longest = 0;
    for (const QDeadlineTimer deadline(3000); !deadline.hasExpired(); QThread::msleep(2))
        longest = std::max(longest, milliseconds([] { QApplication::processEvents(); }));
    print("Longest stall while their answers come into the table", longest, "ms", "50");
}

void answering() {
    Subject subject({});
    Document& document = subject.window->document();
    LiveAnswers& live = *subject.window->findChild<LiveAnswers*>();
    double slowest = 0;
    double slowest_overview = 0;
    double slowest_whole = 0;
    for (const QFileInfo& example : QDir(":/resources/examples").entryInfoList({"*.takt"})) {
        QFile file(example.filePath());
        file.open(QFile::ReadOnly);
        document.reset(parse_model(file.readAll().toStdString()));
        const auto after_an_edit = [&](const auto& is_done) {
            std::vector<double> delays;
            for (int edit = 0; edit < 7; ++edit) {
                wait(100);
                delays.push_back(milliseconds([&] {
                    document.edit("Edit", [](Model& model) { ++model.run.seed; });
                    wait_until(is_done);
                }));
            }
            return median(delays);
        };
        slowest = std::max(slowest, after_an_edit([&] { return live.fresh() != nullptr; }));
        subject.window->findChild<QAction*>("show_overview")->trigger();
        slowest_overview = std::max(slowest_overview, after_an_edit([&] { return live.fresh() != nullptr; }));
        slowest_whole =
            std::max(slowest_whole, after_an_edit([&] { return live.fresh() && !live.fresh()->summary.partial; }));
    }
    print("First answers after an edit, in the slowest example", slowest, "ms", "100");
    print("Its Overview, painted", slowest_overview, "ms", "300");
    print("The Overview with all its replications, in the slowest", slowest_whole, "ms", "");
}

void long_run(const std::string& name, Model model) {
    // A short run tells how long one must be to have so many events.
    const auto lasting = [&](double events) {
        model.run.end = "10000";
        Simulation sample(compile_or_throw(model));
        sample.run_to_end();
        model.run.end = fmt::format("{:.0f}", events / static_cast<double>(sample.events()) * 10000);
        return model;
    };
    Subject subject(lasting(1e7));
    subject.run.run_to_end();
    subject.settle();
    std::mt19937_64 random(1);
    double longest = 0;
    for (int jump = 0; jump < 30; ++jump) {
        longest = std::max(longest, milliseconds([&] {
                               subject.run.seek(static_cast<Tick>(random() % subject.run.frame().end));
                               subject.settle();
                           }));
    }
    print("Longest of 30 jumps in 10 million events, " + name, longest, "ms", "100");

    subject.window->document().reset(lasting(2e7));
    wait(3000);
    const double unwatched = milliseconds([&] { replicate(compile_or_throw(model)); });
    const double watched = milliseconds([&] {
        subject.run.run_to_end();
        subject.settle();
    });
    print("Running to the end, of the command line's speed, " + name, 100 * unwatched / watched, "%", "70");

    subject.run.reset();
    longest = 0;
    for (int pause = 0; pause < 10; ++pause) {
        subject.run.run_to_end();
        wait(30);
        longest = std::max(longest, milliseconds([&] {
                               subject.run.pause();
                               subject.settle();
                           }));
    }
    print("Longest of 10 pauses, " + name, longest, "ms", "50");
}

} // namespace

int main(int argc, char** argv) {
    const QTemporaryDir home;
    for (const char* folder : {"XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_CACHE_HOME", "XDG_RUNTIME_DIR"})
        qputenv(folder, home.path().toLocal8Bit());
    // The offscreen platform warns of each window that it cannot pass on size hints.
    qputenv("QT_LOGGING_RULES", "default.warning=false");
    const QApplication application(argc, argv);
    std::setlocale(LC_NUMERIC, "C");
    const QStringList parts = QApplication::arguments().mid(1);
    const auto wanted = [&](const char* part) { return parts.empty() || parts.contains(part); };
    try {
        fmt::print("{:<64}{:>8} {:<10}{}\n", "Window", "", "", "Target");
        if (wanted("playing"))
            playing();
        if (wanted("floor")) {
            finding_ways();
            playing_the_floor();
        }
        if (wanted("editing"))
            editing();
        if (wanted("answering"))
            answering();
        if (wanted("running")) {
            long_run("plain line", rows_of(1, 7, {}, machines));
            long_run("with blocking", rows_of(1, 7, {}, [](int place) {
                         Block block = machines(place);
                         block.fields.set("capacity", 20);
                         return block;
                     }));
        }
        return 0;
    } catch (const std::exception& error) {
        std::fputs(error.what(), stderr);
        return 1;
    }
}
