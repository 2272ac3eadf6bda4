// Preloaded into a program, it makes any machine seem to have 64 cores.
#include <cstring>
#include <sched.h>

extern "C" int sched_getaffinity(pid_t, size_t bytes, cpu_set_t* mask) {
    std::memset(mask, 0, bytes);
    std::memset(mask, 0xFF, 64 / 8);
    return 0;
}
