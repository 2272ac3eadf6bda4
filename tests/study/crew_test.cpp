#include "engine/study/crew.hpp"
#include "tests/support/test.hpp"

#include <QScopeGuard>

#include <pthread.h>
#include <sched.h>

class CrewTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void threads_follow_the_affinity_mask() {
        cpu_set_t before{}, one{};
        QCOMPARE(sched_getaffinity(0, sizeof before, &before), 0);
        const auto restore = qScopeGuard([&] { sched_setaffinity(0, sizeof before, &before); });
        CPU_SET(sched_getcpu(), &one);
        QCOMPARE(sched_setaffinity(0, sizeof one, &one), 0);
        QCOMPARE(takt::Crew().threads(), 1);
    }

    void the_work_is_done_though_no_thread_can_start() {
        pthread_attr_t before{}, hopeless{};
        pthread_getattr_default_np(&before);
        pthread_attr_init(&hopeless);
        pthread_attr_setstacksize(&hopeless, std::size_t{1} << 60);
        QCOMPARE(pthread_setattr_default_np(&hopeless), 0);
        const auto restore = qScopeGuard([&] { pthread_setattr_default_np(&before); });

        double sum = 0;
        const auto task = [](takt::Worker&, std::int64_t number, takt::Figures& figures) {
            figures = {static_cast<double>(number)};
        };
        QVERIFY(takt::Crew(8).run(101, task, [&](std::int64_t, const takt::Figures& figures) {
            sum += figures[0];
            return true;
        }));
        QCOMPARE(sum, 5050);
    }
};

TAKT_TEST(CrewTest)
#include "crew_test.moc"
