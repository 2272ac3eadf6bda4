#include "tests/support/test.hpp"
#include "tests/ui/playback/models.hpp"
#include "ui/playback/player.hpp"

#include <random>
#include <semaphore>

using namespace takt;
using namespace takt::ui;
using namespace takt::test;

namespace {

/// Takes a player's frames as the window does.
struct Audience {
    explicit Audience(const SharedPlan& plan) : player(plan, [this] { announced.release(); }) {}

    /// Until every order has been carried out and the run has come to rest.
    const Frame& settle() {
        while (!player.is_current(last) || last.motion != Frame::Motion::paused) {
            announced.acquire();
            take();
        }
        return last;
    }
    void take() {
        for (Frame& frame : player.take_frames()) {
            std::ranges::copy(frame.happenings, std::back_inserter(happenings));
            last = std::move(frame);
        }
    }

    Frame last{.orders = -1};
    std::vector<TraceEvent> happenings;
    std::counting_semaphore<> announced{0};
    Player player;
};

} // namespace

class PlayerTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void an_animated_run_tells_every_event_and_gives_the_unwatched_figures() {
        const SharedPlan plan = compile_or_throw(example("barbershop"));
        Audience audience(plan);
        audience.player.set_interest({.topic = Interest::Topic::figures});
        audience.player.set_speed(to_ticks(2000));
        audience.player.play();
        QVERIFY(audience.settle().over);
        QVERIFY(same_figures(audience.last.details->figures, unwatched_figures(plan)));

        Simulation traced(plan);
        traced.set_tracing(true);
        traced.run_to_end();
        QVERIFY(audience.happenings == traced.take_trace());
    }

    void a_night_without_events_is_hurried_through() {
        // At the chosen speed, the wait for the first would take hours.
        Model model = single_server("100500");
        model.blocks[0].fields.set("start", 100'000);
        Audience audience(compile_or_throw(model));
        audience.player.set_breakpoints({to_ticks(99'000)});
        audience.player.set_speed(to_ticks(1));
        audience.player.play();
        QCOMPARE(audience.settle().time, to_ticks(99'000));
        QVERIFY(audience.last.pace.event_gap < to_ticks(10));
    }

    void steps_forwards_and_back() {
        Audience audience(compile_or_throw(five_clients()));
        audience.player.seek(to_ticks(5));
        audience.player.step();
        QCOMPARE(audience.settle().time, to_ticks(6));
        audience.player.step();
        QCOMPARE(audience.settle().time, to_ticks(7));
        QCOMPARE(audience.last.snapshot.blocks[3].entered, 1);
        audience.player.step_back();
        QCOMPARE(audience.settle().time, to_ticks(6));
        QCOMPARE(audience.last.snapshot.blocks[3].entered, 0);
        QCOMPARE(audience.last.snapshot.blocks[1].waiting, 2);
        QVERIFY(!audience.last.continues);
    }

    void frames_that_nobody_takes_do_not_pile_up() {
        Audience audience(compile_or_throw(single_server("1e9")));
        audience.player.play();
        std::this_thread::sleep_for(std::chrono::milliseconds(200));
        QVERIFY(audience.player.take_frames().size() <= Player::queue_capacity);
    }

    void an_endless_race_or_jump_can_be_paused_and_closed() {
        Audience audience(compile_or_throw(single_server("4e9")));
        audience.player.run_to_end();
        audience.player.pause();
        QVERIFY(!audience.settle().over);
        audience.player.seek(to_ticks(3.9e9));
        audience.player.pause();
        QVERIFY(audience.settle().time < to_ticks(1e9));
        audience.player.run_to_end();
    }

    void a_breakpoint_pauses_a_race() {
        Audience audience(compile_or_throw(five_clients()));
        audience.player.set_breakpoints({to_ticks(29), EntryInto{{3}}});
        audience.player.run_to_end();
        QCOMPARE(audience.settle().time, to_ticks(7));
        QCOMPARE(audience.last.hit, 1U);
    }

    void any_hail_of_orders_leaves_the_result_alone() {
        const SharedPlan plan = compile_or_throw(single_server("30000"));
        Audience audience(plan);
        Player& player = audience.player;
        std::mt19937 random(1);
        for (int order = 0; order < 400; ++order) {
            switch (random() % 9) {
            case 0: player.play(); break;
            case 1: player.pause(); break;
            case 2: player.step(); break;
            case 3: player.step_back(); break;
            case 4: player.seek(to_ticks(random() % 31000)); break;
            case 5: player.set_speed(to_ticks(random() % 5000)); break;
            case 6: player.set_interest({.topic = static_cast<Interest::Topic>(random() % 5), .entity = order}); break;
            case 7: player.run_to_end(); break;
            default: audience.take(); std::this_thread::sleep_for(std::chrono::milliseconds(5));
            }
        }
        player.set_interest({.topic = Interest::Topic::figures});
        player.run_to_end();
        QVERIFY(same_figures(audience.settle().details->figures, unwatched_figures(plan)));
    }
};

TAKT_TEST(PlayerTest)
#include "player_test.moc"
