// Times the whole window, painting included, with a model of 2,000 blocks.
#include "engine/edit/structure.hpp"
#include "engine/io/model_file.hpp"
#include "ui/application/application.hpp"

#include <QApplication>
#include <QTemporaryDir>

#include <fmt/format.h>

#include <algorithm>
#include <ctime>

namespace {

using namespace takt;

/// 100 lines of 20 blocks, each with a link back for rework. No block has a position.
Model factory() {
    Model model = blank_model();
    for (int line = 0; line < 100; ++line) {
        const auto name = [line](int place) { return fmt::format("Block {}-{}", line, place); };
        model.blocks.push_back({name(0), BlockKind::generator, {{"interval", "exponential(10)"}}});
        for (int place = 1; place < 19; place += 2) {
            model.blocks.push_back({name(place), BlockKind::queue});
            model.blocks.push_back({name(place + 1), BlockKind::facility, {{"time", "6 ± 2"}}});
        }
        model.blocks.back().fields.set("routing", "random");
        model.blocks.push_back({name(19), BlockKind::sink});
        for (int place = 1; place < 20; ++place)
            model.links.push_back({name(place - 1), name(place)});
        model.links.push_back({.from = name(18), .to = name(13), .weight = "0.1"});
    }
    return model;
}

/// In milliseconds. On a busy machine only the processor time of the window's thread says anything about the window.
struct Timing {
    double elapsed;
    double processor;
};

double milliseconds_on(clockid_t clock) {
    timespec now{};
    clock_gettime(clock, &now);
    return static_cast<double>(now.tv_sec) * 1e3 + static_cast<double>(now.tv_nsec) / 1e6;
}

/// The medians, from the start of `work` until the window has painted it.
Timing time_of(int repeats, const std::function<void(int)>& work) {
    std::vector<double> elapsed, processor;
    for (int n = 0; n < repeats; ++n) {
        const Timing start{milliseconds_on(CLOCK_MONOTONIC), milliseconds_on(CLOCK_THREAD_CPUTIME_ID)};
        work(n);
        QApplication::processEvents();
        elapsed.push_back(milliseconds_on(CLOCK_MONOTONIC) - start.elapsed);
        processor.push_back(milliseconds_on(CLOCK_THREAD_CPUTIME_ID) - start.processor);
    }
    std::ranges::sort(elapsed);
    std::ranges::sort(processor);
    return {elapsed[repeats / 2], processor[repeats / 2]};
}

void report(std::string_view work, Timing timing, double target) {
    fmt::print("{:<44}{:>7.1f} ms{:>7.1f} ms of CPU   target {:g} ms\n", work, timing.elapsed, timing.processor,
               target);
}

} // namespace

int main(int argc, char** argv) {
    const QTemporaryDir home;
    for (const char* folder : {"XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_RUNTIME_DIR"})
        qputenv(folder, home.path().toLocal8Bit());
    const QApplication application(argc, argv);
    const QString path = home.filePath("factory.takt");
    save_model(factory(), path.toStdString());

    const auto window = ui::make_window();
    window->resize(1600, 960);
    window->show();
    ui::Document& document = window->document();
    ui::Canvas& canvas = window->canvas();
    report("Opening 2,000 blocks, with their layout", time_of(3, [&](int) { window->open(path); }), 1000);

    const QPointF middle = canvas.rect().center();
    for (const double zoom : {canvas.zoom(), 0.2, 0.4, 1.0}) {
        const auto move_view = [&](int n) {
            canvas.zoom_to(zoom * (1 + n % 2 * 0.02), middle);
            canvas.pan_by({3, 2});
        };
        report(fmt::format("A frame of panning and zooming at {:.0f} %", 100 * zoom), time_of(30, move_view), 33);
    }

    canvas.reveal({"Block 50-2"});
    const auto set_time = [&](int n) {
        document.edit("Change", [n](Model& model) { model.block("Block 50-2")->fields.set("time", 1 + n / 10.0); });
    };
    report("Editing a field", time_of(30, set_time), 16);
    report("Undoing it", time_of(30, [&](int) { document.history().undo(); }), 16);
    report("Moving a block", time_of(30, [&](int) { ui::move_selection(document, {0, 1}); }), 16);
}
