#pragma once

#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <chrono>
#include <ctime>
#include <stdexcept>
#include <string>
#include <vector>

namespace takt::bench {

struct Cost {
    double cpu_seconds = 0;
    double wall_seconds = 0;
    /// At least the size of this process, from which the command starts as a copy.
    double megabytes = 0;
};

/// Of all this process's threads.
template <class Work>
double cpu_seconds(Work work) {
    const std::clock_t before = std::clock();
    work();
    return static_cast<double>(std::clock() - before) / CLOCKS_PER_SEC;
}

/// Runs a shell command and discards what it prints.
inline Cost cost_of(const std::string& command) {
    const std::string quiet = std::string("exec >/dev/null; ").append(command);
    const auto began = std::chrono::steady_clock::now();
    const pid_t child = fork();
    if (child == 0)
        _exit(execl("/bin/sh", "sh", "-c", quiet.c_str(), nullptr));
    int status = 0;
    rusage used{};
    if (child < 0 || wait4(child, &status, 0, &used) < 0 || status != 0)
        throw std::runtime_error(command + " failed");
    const auto seconds = [](timeval time) {
        return static_cast<double>(time.tv_sec) + 1e-6 * static_cast<double>(time.tv_usec);
    };
    return {seconds(used.ru_utime) + seconds(used.ru_stime),
            std::chrono::duration<double>(std::chrono::steady_clock::now() - began).count(),
            static_cast<double>(used.ru_maxrss) / 1024};
}

inline double median(std::vector<double> values) {
    std::ranges::sort(values);
    return values[values.size() / 2];
}

} // namespace takt::bench
