#include "engine/io/files.hpp"
#include "tests/fuzz/readers.hpp"
#include "tests/support/test.hpp"

/// Seeds must reach the engine, or fuzzing from them would test little. Those named `found-*` once broke a reader,
/// and need only do no harm.
class SeedsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void every_seed_is_read() {
        for (const auto& [name, read] : takt::fuzz::readers()) {
            const std::filesystem::path seeds = TAKT_SOURCE_DIR "/tests/fuzz/seeds";
            for (const std::filesystem::path& seed : std::filesystem::directory_iterator(seeds / name))
                QVERIFY2(read(takt::read_file(seed, 1 << 20)) || seed.filename().string().starts_with("found-"),
                         seed.c_str());
        }
    }
};

TAKT_TEST(SeedsTest)
#include "seeds_test.moc"
