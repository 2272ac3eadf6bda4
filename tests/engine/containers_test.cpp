#include "engine/state/index_set.hpp"
#include "engine/state/key_map.hpp"
#include "tests/support/test.hpp"

#include <map>
#include <set>

namespace takt::test {

/// Each is put through random changes beside the standard container that it stands in for.
class ContainersTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void an_index_set_finds_its_next_member() {
        Stream stream;
        for (const Index size : {1, 64, 65, 4096, 4097, 20'000}) {
            IndexSet set;
            set.resize(size);
            std::set<Index> expected;
            for (int change = 0; change < 3000; ++change) {
                // Few members leave whole words empty.
                const bool adds = expected.size() < 1 + stream() % 6;
                const Index n = adds ? stream() % size : *std::next(expected.begin(), stream() % expected.size());
                set.set(n, adds);
                adds ? void(expected.insert(n)) : void(expected.erase(n));
                const Index from = stream() % (size + 1);
                const auto next = expected.lower_bound(from);
                QCOMPARE(set.lowest_from(from), next == expected.end() ? none : *next);
            }
        }
    }

    void a_key_map_keeps_its_entries() {
        Stream stream;
        for (const std::uint64_t keys : {3, 50, 2000}) {
            KeyMap<int> map;
            std::map<std::uint64_t, int> expected;
            for (int change = 0; change < 20'000; ++change) {
                const std::uint64_t key = stream() % keys;
                QCOMPARE(map.find(key) != nullptr, expected.contains(key));
                QCOMPARE(map.find_or_add(key, change), expected.emplace(key, change).first->second);
                if (stream() % 2 == 0) {
                    map.erase(key);
                    expected.erase(key);
                }
            }
            std::size_t size = 0;
            map.for_each([&](int) { ++size; });
            QCOMPARE(size, expected.size());
        }
    }
};

TAKT_TEST(ContainersTest)

} // namespace takt::test

#include "containers_test.moc"
