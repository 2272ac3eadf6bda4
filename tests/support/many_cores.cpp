// Preloaded into a program, it makes any machine seem to have 64 cores.
extern "C" int get_nprocs() {
    return 64;
}
