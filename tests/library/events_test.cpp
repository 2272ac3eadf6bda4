#include "tests/support/test.hpp"

#include <rapidcheck.h>
#include <takt/events.hpp>

#include <sstream>

class EventsTest : public QObject {
    Q_OBJECT

    using Letters = takt::events::Simulation<char>;
    using Misuse = takt::events::Misuse;

    static std::string all_of(Letters& simulation) {
        std::string seen;
        simulation.run([&](char letter) { seen += letter; });
        return seen;
    }

private Q_SLOTS:
    void one_instant_keeps_the_order_of_scheduling() {
        Letters simulation(1);
        simulation.schedule(0.1, 'a');
        simulation.schedule_at(0.3, 'b');
        simulation.schedule(1, 'e');
        simulation.schedule(1.5, 'x');
        QCOMPARE(simulation.next(), 'a');
        simulation.schedule(0.2, 'c');
        simulation.schedule_at(0.3, 'd');
        QCOMPARE(all_of(simulation), "bcde");
        QCOMPARE(simulation.now(), 1.0);
        QCOMPARE(simulation.pending(), 1U);
    }

    void cancelling_says_whether_it_did_anything() {
        Letters simulation;
        const auto happened = simulation.schedule(1, 'a');
        simulation.next();
        const auto timeout = simulation.schedule(5, 't');
        QVERIFY(!simulation.cancel(happened));
        QVERIFY(!simulation.cancel({}));
        QVERIFY(simulation.cancel(timeout));
        QVERIFY(!simulation.cancel(timeout));
        QCOMPARE(all_of(simulation), "");
        QCOMPARE(simulation.now(), 1.0);
    }

    void events_come_as_a_sorted_list_would_give_them() {
        QVERIFY(rc::check([](const std::vector<std::uint8_t>& delays) {
            takt::events::Simulation<std::unique_ptr<int>> simulation;
            std::multimap<int, int> expected;
            for (int n = 0; n < 8 * std::ssize(delays); ++n) {
                const int delay = delays[n / 8] % 16;
                const auto handle = simulation.schedule(delay, std::make_unique<int>(n));
                if (n % 4 == 0)
                    expected.emplace(delay, n);
                else
                    RC_ASSERT(simulation.cancel(handle));
            }
            RC_ASSERT(simulation.pending() == expected.size());
            for (const auto& [time, number] : expected)
                RC_ASSERT(**simulation.next() == number && simulation.now() == time);
            RC_ASSERT(!simulation.next());
        }));
    }

    void a_stopped_loop_can_go_on() {
        Letters simulation;
        simulation.schedule(1, 'a');
        simulation.schedule(2, 'b');
        simulation.run([&](char) { simulation.stop(); });
        QCOMPARE(simulation.now(), 1.0);
        QCOMPARE(all_of(simulation), "b");
    }

    void a_queue_keeps_its_statistics() {
        Letters simulation(10);
        takt::events::Queue<std::string> queue(simulation);
        simulation.schedule(1, '+');
        simulation.schedule(2, '+');
        simulation.schedule(5, '-');
        simulation.run([&](char sign) {
            sign == '+' ? queue.push(simulation.now() < 2 ? "first" : "second") : void(queue.pop());
        });
        QCOMPARE(queue.front(), "second");
        QCOMPARE(queue.length_mean(), (4 + 8) / 10.0);
        QCOMPARE(queue.length_max(), 2);
        QCOMPARE(queue.waits().mean, 4.0);
    }

    void arrivals_are_the_streams_draws() {
        takt::events::Random random("arrivals");
        takt::events::Arrivals arrivals(3);
        for (int n = 0; n < 200; ++n)
            QCOMPARE(arrivals.next_gap(), random.exponential(3));
    }

    void debugging_stops_at_each_event() {
        Letters simulation;
        for (const char letter : {'a', 'b', 'c'})
            simulation.schedule(letter - 'a', letter);
        std::istringstream in("\nc\n");
        std::ostringstream out;
        simulation.debug([](char letter) { return std::string(1, letter); }, in, out);
        QCOMPARE(all_of(simulation), "abc");
        QCOMPARE(out.str(), "time 0: a\n  pending at 1: b\n  pending at 2: c\nEnter to step, c to continue> "
                            "time 1: b\n  pending at 2: c\nEnter to step, c to continue> ");
    }

    void misuse_is_an_error() {
        Letters simulation;
        Letters other;
        takt::events::Queue<int> queue(simulation);
        takt::events::Random random;
        simulation.schedule(2, 'a');
        simulation.next();
        QVERIFY_THROWS_EXCEPTION(Misuse, simulation.schedule_at(1, 'b'));
        QVERIFY_THROWS_EXCEPTION(Misuse, simulation.schedule(-1, 'b'));
        QVERIFY_THROWS_EXCEPTION(Misuse, simulation.schedule(std::nan(""), 'b'));
        QVERIFY_THROWS_EXCEPTION(Misuse, simulation.cancel(other.schedule(1, 'b')));
        QVERIFY_THROWS_EXCEPTION(Misuse, queue.pop());
        QVERIFY_THROWS_EXCEPTION(Misuse, Letters(-1));
        QVERIFY_THROWS_EXCEPTION(Misuse, Letters(1e12));
        QVERIFY_THROWS_EXCEPTION(Misuse, random.uniform(2, 1));
        QVERIFY_THROWS_EXCEPTION(Misuse, random.pick({}));
        QCOMPARE(simulation.pending(), 0U);
    }
};

TAKT_TEST(EventsTest)
#include "events_test.moc"
