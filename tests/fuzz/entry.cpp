// What libFuzzer calls. The program's first argument names the reader, as in `fuzz --model`.
#include "engine/io/model_file.hpp"
#include "tests/fuzz/mutation.hpp"
#include "tests/fuzz/readers.hpp"

#include <cstdint>

namespace {

takt::fuzz::Reader chosen_reader = nullptr;

} // namespace

extern "C" int LLVMFuzzerInitialize(const int* argc, char*** argv) {
    chosen_reader = takt::fuzz::readers().at(*argc > 1 ? std::string_view((*argv)[1]).substr(2) : "");
    return 0;
}

// Weak, so that this file also links without libFuzzer.
extern "C" [[gnu::weak]] std::size_t LLVMFuzzerMutate(char* bytes, std::size_t size, std::size_t room);

/// Half of a model's mutations are edits.
extern "C" std::size_t LLVMFuzzerCustomMutator(char* bytes, std::size_t size, std::size_t room, unsigned seed) try {
    if (seed % 2 == 0 && chosen_reader == takt::fuzz::readers().at("model")) {
        takt::Model model = takt::parse_model({bytes, size});
        takt::fuzz::mutate(model, seed);
        return takt::model_text(model).copy(bytes, room);
    }
    return LLVMFuzzerMutate(bytes, size, room);
} catch (const takt::InputError&) {
    return LLVMFuzzerMutate(bytes, size, room);
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) {
    chosen_reader({reinterpret_cast<const char*>(bytes), size});
    return 0;
}
