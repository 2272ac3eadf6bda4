#include "app/commands/console.hpp"

#include "engine/io/files.hpp"
#include "engine/io/sheet.hpp"
#include "engine/study/wording.hpp"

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
    std::string progress_note;
    bool outlives_reader = false;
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

std::atomic<Crew*> console_crew = nullptr;
std::atomic<int> interruption = 0;

void interrupt(int signal) {
    interruption = signal;
    console_crew.load()->cancel();
}

void paint_progress(const std::stop_token& stop, const Crew& crew) {
    using namespace std::chrono_literals;
    constexpr int width = 20;
    const char* stage = nullptr;
    std::chrono::steady_clock::time_point began;
    std::condition_variable_any stopping;
    std::unique_lock lock(console.mutex);
    for (auto pause = 400ms; !stopping.wait_for(lock, stop, pause, [&] { return stop.stop_requested(); });
         pause = 100ms) {
        const double share = crew.progress();
        const auto now = std::chrono::steady_clock::now();
        if (std::exchange(stage, crew.stage()) != stage)
            began = now;
        const double seconds = std::chrono::duration<double>(now - began).count();
        const std::string left = seconds > 1 && share > 0 ? ", " + time_left(seconds * (1 - share) / share) : "";
        // With wrapping off, a long note cannot push the line out of reach of the next one.
        console.write(stderr, fmt::format("\033[?7l{} [{:<{}}] {:3.0f} %{}  {}\033[?7h", stage,
                                          std::string(static_cast<std::size_t>(share * width), '#'), width, 100 * share,
                                          left, console.progress_note));
        console.shows_bar = true;
    }
    console.write(stderr, "");
    console.progress_note.clear();
}

} // namespace

void open_console(Crew& crew) {
    console_crew = &crew;
    console.speaks = crew.leads();
    // A limit on file sizes is then an error like a full disk, and temporary files are cleared away.
    std::signal(SIGXFSZ, SIG_IGN);
}

void close_console() {
    const int error = std::fflush(stdout) != 0 ? errno : console.write_error;
    const bool is_expected = error == EPIPE && console.outlives_reader;
    if (error != 0 && !is_expected)
        throw OutputError("cannot write the results: " + std::generic_category().message(error));
}

void outlive_reader() {
    console.outlives_reader = true;
    std::signal(SIGPIPE, SIG_IGN);
}

std::string read_input(std::size_t most_bytes) {
    return console_crew.load()->from_leader([=] { return read_standard_input(most_bytes); });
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

void note_progress(const std::string& note) {
    const std::lock_guard lock(console.mutex);
    console.progress_note = printable(note);
}

void warn(std::string_view warning) {
    tell(fmt::format("warning: {}", warning));
}

int interrupted_status() {
    // A rank that had no signal itself is cancelled along with one that had.
    return 128 + (interruption != 0 ? interruption.load() : SIGINT);
}

void pass_on_interruption() {
    if (const int signal = interruption) {
        std::signal(signal, SIG_DFL);
        std::raise(signal);
    }
}

Supervision::Supervision(Crew& crew) {
    // SIGXCPU is how a limit on processor time announces the end.
    for (const int signal : {SIGINT, SIGTERM, SIGXCPU})
        std::signal(signal, interrupt);
    // Under `nohup` it stays ignored.
    if (struct sigaction hangup{}; ::sigaction(SIGHUP, nullptr, &hangup) == 0 && hangup.sa_handler != SIG_IGN)
        std::signal(SIGHUP, interrupt);
    try {
        if (::isatty(STDERR_FILENO))
            painter_ = std::jthread(paint_progress, std::cref(crew));
    } catch (const std::system_error&) {
        return; // With no thread to spare, the work goes without a bar.
    }
}

} // namespace takt
