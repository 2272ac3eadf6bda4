#include "engine/state/index_set.hpp"
#include "engine/state/waitlist.hpp"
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

    void a_waitlist_gives_its_members_by_their_earliest_precedence() {
        Stream stream;
        constexpr Index members = 50;
        Waitlist list(members);
        std::map<Index, Tick> expected;
        for (int change = 0; change < 20'000; ++change) {
            if (expected.empty() || stream() % 3 > 0) {
                const auto member = static_cast<Index>(stream() % members);
                const auto since = static_cast<Tick>(stream() >> 8);
                list.add(member, {MoveClass::work_or_queue, {.since = since}});
                expected[member] = std::min(expected.emplace(member, since).first->second, since);
                continue;
            }
            const auto first = std::ranges::min_element(expected, {}, [](const auto& entry) { return entry.second; });
            QCOMPARE(list.first().since, first->second);
            QCOMPARE(list.pop(), first->first);
            expected.erase(first);
        }
    }
};

TAKT_TEST(ContainersTest)

} // namespace takt::test

#include "containers_test.moc"
