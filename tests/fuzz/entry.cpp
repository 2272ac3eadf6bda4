// What libFuzzer calls. The program's first argument names the reader, as in `fuzz --model`.
#include "tests/fuzz/readers.hpp"

#include <cstdint>

namespace {

takt::fuzz::Reader chosen_reader = nullptr;

} // namespace

extern "C" int LLVMFuzzerInitialize(const int* argc, char*** argv) {
    chosen_reader = takt::fuzz::readers().at(*argc > 1 ? std::string_view((*argv)[1]).substr(2) : "");
    return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) {
    chosen_reader({reinterpret_cast<const char*>(bytes), size});
    return 0;
}
