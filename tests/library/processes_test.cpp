#include "tests/support/test.hpp"

#include <fmt/format.h>
#include <takt/processes.hpp>

namespace takt::processes {

struct Stage {
    Simulation simulation;
    Queue queue{simulation};
    Resource tools{simulation, 2};
    /// Who did something, and when.
    std::string log;

    void note(std::string_view who) { log += fmt::format("{}@{} ", who, simulation.now()); }
    std::string run(Process first, double end = forever) {
        simulation.simulate(std::move(first), end);
        return log;
    }
};

Process sleeper(Stage& stage, const char* name, double patience = forever) {
    const bool woken = co_await wait(stage.queue, patience);
    stage.note(woken ? name : "timeout");
}

Process waker(Stage& stage, double gap) {
    while (!stage.queue.empty()) {
        co_await hold(gap);
        activate(stage.queue.front());
        stage.note("wake");
    }
}

Process worker(Stage& stage, const char* name, int units, double time, double patience = forever) {
    const bool served = co_await stage.tools.acquire_within(patience, units);
    stage.note(served ? name : "timeout");
    if (served) {
        co_await hold(time);
        stage.tools.release(units);
    }
}

Process descent(int depth, double time) {
    if (depth > 0)
        co_await descent(depth - 1, time);
    else
        co_await hold(time);
}

Process caller(Stage& stage, Process first, Process second) {
    try {
        co_await std::move(first);
        stage.note("back");
    } catch (const Misuse&) {
        stage.note("caught");
    }
    co_await std::move(second);
}

Process keeper(Stage& stage,
               [[maybe_unused]] std::shared_ptr<void> kept) { // NOLINT(performance-unnecessary-value-param)
    co_await wait(stage.queue);
}

Process doer(std::function<void()> deed) { // NOLINT(performance-unnecessary-value-param): a coroutine outlives its call
    co_await hold(1);
    deed();
}

Process host(Stage& stage, Id& guest) {
    Queue own(stage.simulation);
    guest = stage.simulation.start([](Queue& queue, Stage& stage) -> Process {
        co_await wait(queue);
        stage.note("guest");
    }(own, stage));
    co_await hold(0.5);
}

class ProcessesTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void an_activated_process_goes_on_after_its_waker() {
        Stage stage;
        stage.simulation.start(sleeper(stage, "a", 3));
        stage.simulation.start(sleeper(stage, "b", 1));
        stage.simulation.start(sleeper(stage, "c"));
        QCOMPARE(stage.run(waker(stage, 2), 10), "timeout@1 wake@2 a@2 wake@4 c@4 ");
        QCOMPARE(stage.queue.waits().max, 4.0);
        QCOMPARE(stage.queue.length_mean(), (2 + 1 + 4) / 10.0);
    }

    void one_instant_keeps_the_order_of_becoming_due() {
        Stage stage;
        stage.simulation.start(doer([&] {
            stage.simulation.start(sleeper(stage, "impatient", 0));
            stage.simulation.start(worker(stage, "new", 1, 0));
        }));
        QCOMPARE(stage.run(doer([&] { stage.note("old"); })), "old@1 new@1 timeout@1 ");
    }

    void a_resource_serves_in_turn() {
        Stage stage;
        stage.simulation.start(worker(stage, "a", 1, 4));
        stage.simulation.start(worker(stage, "b", 2, 1, 3));
        stage.simulation.start(worker(stage, "c", 1, 2));
        QCOMPARE(stage.run(worker(stage, "d", 2, 5)), "a@0 timeout@3 c@3 d@5 ");
        QCOMPARE(stage.tools.utilization(), (4 + 2 + 10) / 20.0);
    }

    void sub_processes_need_no_stack() {
        Stage stage;
        QCOMPARE(stage.run(caller(stage, descent(100'000, 2), descent(100'000, 5)), 3), "back@2 ");
    }

    void an_exception_reaches_the_caller_and_then_simulate() {
        Stage stage;
        QVERIFY_THROWS_EXCEPTION(std::out_of_range,
                                 stage.run(caller(stage, descent(3, -1), doer([] { throw std::out_of_range(""); }))));
        QCOMPARE(stage.log, "caught@0 ");
    }

    void suspended_processes_are_destroyed_youngest_first() {
        Stage stage;
        for (const char* name : {"old", "young"})
            stage.simulation.start(keeper(stage, {nullptr, [&stage, name](void*) {
                                                      activate(stage.queue.front());
                                                      stage.note(name);
                                                  }}));
        QCOMPARE(stage.run(descent(1, 9), 5), "young@5 old@5 ");

        const auto token = std::make_shared<int>();
        Simulation().start(keeper(stage, token));
        QCOMPARE(token.use_count(), 1);
    }

    void a_process_may_outlive_its_queue() {
        Stage stage;
        Id guest;
        stage.simulation.start(host(stage, guest));
        QCOMPARE(stage.run(doer([&] { activate(guest); })), "guest@1 ");
        QVERIFY(guest.has_finished());
    }

    void misuse_is_an_error() {
        const auto refusal = [](const std::function<void(Stage&, Id)>& deed, double other_holds = 2) -> std::string {
            Stage stage;
            const Id other = stage.simulation.start(descent(0, other_holds));
            try {
                return stage.run(doer([&] { deed(stage, other); }));
            } catch (const Misuse& error) {
                return error.what();
            }
        };
        QCOMPARE(refusal([](Stage& stage, const Id&) { activate(stage.simulation.current()); }),
                 "The process to activate is running.");
        QVERIFY(refusal([](Stage&, const Id& other) { activate(other); }).ends_with("about to go on."));
        QCOMPARE(refusal([](Stage&, const Id& other) { activate(other); }, 0), "The process to activate has finished.");
        QCOMPARE(refusal([](Stage&, const Id&) {}, -1), "The hold -1 is not 0 or more.");
        QCOMPARE(refusal([](Stage&, const Id&) { activate({}); }), "The id names no process.");
        QCOMPARE(refusal([](Stage& stage, const Id&) { stage.queue.front(); }), "The queue is empty.");
        QVERIFY(refusal([](Stage& stage, const Id&) { stage.tools.release(); }).starts_with("A release of 1"));
        QVERIFY(refusal([](Stage& stage, const Id&) {
                    stage.simulation.start(worker(stage, "", 3, 1));
                }).starts_with("A request for 3"));
        QVERIFY(
            refusal([](Stage& stage, const Id&) { stage.run(descent(0, 1)); }).starts_with("A simulation runs once"));
        Stage elsewhere;
        QVERIFY(refusal([&](Stage& stage, const Id&) {
                    stage.simulation.start(sleeper(elsewhere, ""));
                }).ends_with("another simulation."));
    }
};

TAKT_TEST(ProcessesTest)

} // namespace takt::processes

#include "processes_test.moc"
