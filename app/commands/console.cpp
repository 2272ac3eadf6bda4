#include "app/commands/console.hpp"

#include "engine/io/files.hpp"
#include "engine/io/sheet.hpp"

#include <fmt/format.h>

#include <condition_variable>
#include <csignal>
#include <cstdio>
#include <mutex>
#include <unistd.h>
#include <utility>

namespace takt {
namespace {

struct Console {
    std::mutex mutex;
    bool speaks = true;
    bool shows_bar = false;
    int write_error = 0;

    void write(std::FILE* stream, std::string_view text) {
        if (!speaks)
            return;
        if (std::exchange(shows_bar, false))
            std::fputs("\r\033[K", stderr);
        if (std::fwrite(text.data(), 1, text.size(), stream) != text.size() && stream == stdout)
            write_error = errno;
    }
} console;

std::atomic<Crew*> supervised = nullptr;

void paint_progress(const std::stop_token& stop, const Crew& crew) {
    using namespace std::chrono_literals;
    constexpr int width = 30;
    std::condition_variable_any stopping;
    std::unique_lock lock(console.mutex);
    for (auto pause = 400ms; !stopping.wait_for(lock, stop, pause, [&] { return stop.stop_requested(); });
         pause = 100ms) {
        const double share = crew.progress();
        console.write(stderr,
                      fmt::format("{} [{:<{}}] {:3.0f} %", crew.stage(),
                                  std::string(static_cast<std::size_t>(share * width), '#'), width, 100 * share));
        console.shows_bar = true;
    }
    console.write(stderr, "");
}

} // namespace

void open_console(const Crew& crew) {
    console.speaks = crew.leads();
    // A limit on file sizes is then an error like a full disk, and temporary files are cleared away.
    std::signal(SIGXFSZ, SIG_IGN);
}

void close_console() {
    const int error = std::fflush(stdout) != 0 ? errno : console.write_error;
    if (error != 0)
        throw OutputError("cannot write the results: " + std::generic_category().message(error));
}

void print(std::string_view results) {
    const std::lock_guard lock(console.mutex);
    console.write(stdout, results);
}

void tell(std::string_view line) {
    const std::lock_guard lock(console.mutex);
    if (std::fflush(stdout) != 0)
        console.write_error = errno;
    console.write(stderr, printable(line) + '\n');
}

void warn(std::string_view warning) {
    tell(fmt::format("warning: {}", warning));
}

Supervision::Supervision(Crew& crew) {
    supervised = &crew;
    std::signal(SIGINT, [](int) { supervised.load()->cancel(); });
    if (::isatty(STDERR_FILENO))
        painter_ = std::jthread(paint_progress, std::cref(crew));
}

Supervision::~Supervision() {
    std::signal(SIGINT, SIG_DFL);
}

} // namespace takt
