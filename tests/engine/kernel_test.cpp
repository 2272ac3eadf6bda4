#include "engine/kernel/event_set.hpp"
#include "engine/random/distribution.hpp"
#include "engine/stats/tally.hpp"
#include "tests/support/test.hpp"

#include <set>

namespace takt::test {

class KernelTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void decimal_times_meet_exactly() {
        QCOMPARE(to_ticks(0.1) + to_ticks(0.2), to_ticks(0.3));
        QCOMPARE(3 * to_ticks(20.0 / 60), to_ticks(1));
        QCOMPARE(to_ticks(1e300), never);
    }

    void events_come_by_time_and_then_in_the_order_added() {
        struct Event {
            Tick time;
            int number;
        };
        for (int seed = 0; seed < 60; ++seed) {
            Stream stream(seed);
            EventSet<Event> events;
            std::set<std::pair<Tick, int>> wanted;
            const std::uint64_t reach = std::uint64_t{1} << (1 + seed % 45);
            Tick now = 0;
            for (int number = 0; number < 3000 || !wanted.empty(); ++number) {
                // It grows in some stretches and shrinks in others.
                if (number < 3000 && (wanted.empty() || stream.uniform() < (number / 500 % 2 == 0 ? 0.8 : 0.3))) {
                    const Tick time = now + static_cast<Tick>((stream() % reach) >> (stream() % 8));
                    events.push({time, number});
                    wanted.emplace(time, number);
                    continue;
                }
                if (number % 701 == 0) {
                    events.remove_if([&](const Event& event) { return event.number % 3 == seed % 3; });
                    std::erase_if(wanted, [&](const auto& event) { return event.second % 3 == seed % 3; });
                    continue;
                }
                const Event event = events.pop();
                QCOMPARE(std::pair(event.time, event.number), wanted.extract(wanted.begin()).value());
                now = event.time;
                QCOMPARE(events.has_more_at(now), !wanted.empty() && wanted.begin()->first == now);
                QCOMPARE(events.size(), wanted.size());
            }
        }
    }

    void a_level_counts_only_what_outlasts_its_instant() {
        Level level;
        Peak peak;
        for (const auto& [change, time] : {std::pair{2, 10}, {5, 20}, {-6, 20}}) {
            peak.note(level.value(), time);
            level.add(change, time);
        }
        QCOMPARE(static_cast<Tick>(level.area(50)), 2 * 10 + 1 * 30);
        QCOMPARE(peak.maximum(level.value()), 2);
    }

    void percentiles_are_nearest_rank_within_one_percent() {
        for (const std::size_t count : {1, 2, 20, 128, 129, 5000}) {
            Stream stream(count);
            std::vector<Tick> all;
            std::array<Tally, 2> halves;
            for (std::size_t n = 0; n < count; ++n) {
                all.push_back(stream() % 4 == 0 ? 0 : to_ticks(std::pow(unit_exponential(stream), 3)));
                halves[stream() % 3 / 2].add(all.back());
            }
            halves[1].add(halves[0]);
            const TimeSpread spread = halves[1].spread();
            std::ranges::sort(all);
            QCOMPARE(spread.zeros, std::ranges::count(all, 0));
            QCOMPARE(spread.max, to_units(all.back()));
            for (const auto& [percent, got] : {std::pair(50, spread.p50), {90, spread.p90}, {95, spread.p95}}) {
                const double wanted = to_units(all[(count * percent + 99) / 100 - 1]);
                QVERIFY(std::abs(got - wanted) <= (count <= Tally::exact_count ? 0 : 0.01 * wanted));
            }
        }
    }

    void nothing_but_zeros_has_percentiles_of_zero() {
        Tally tally;
        for (int n = 0; n < 300; ++n)
            tally.add(0);
        QCOMPARE(tally.spread().zeros, 300);
        QCOMPARE(tally.spread().p95, 0);
        QVERIFY(std::isnan(tally.spread().mean_nonzero));
    }
};

TAKT_TEST(KernelTest)

} // namespace takt::test

#include "kernel_test.moc"
