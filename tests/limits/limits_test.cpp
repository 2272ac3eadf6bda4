#include "tests/cli/calls.hpp"

// moc counts the braces within raw strings.
#ifndef Q_MOC_RUN
#include "tests/limits/models.hpp"
#endif

using namespace takt::test;

/// The limits that docs/limits.md states, each tried in 2 GB of address space, as if on 64 cores.
class LimitsTest : public QObject {
    Q_OBJECT

    Reply run(const QByteArray& model, const QStringList& options = {}) const {
        QFile file(folder_.filePath("model.takt"));
        file.open(QIODevice::WriteOnly);
        file.write(model);
        file.close();
        const QStringList capped{"LD_PRELOAD=" MANY_CORES, "prlimit", "--as=2147483648", TAKT_CLI};
        return call(capped + QStringList{"run", file.fileName(), "--format", "csv"} + options, "env");
    }

    void holds(QByteArray (*model_of)(int), int limit, int finished, int status, const QString& message) const {
        const Reply within = run(model_of(limit));
        QVERIFY2(within.status == 0, qPrintable(within.err));
        QVERIFY(within.out.contains(QString("\n,,finished,%1,").arg(finished)));
        const Reply past = run(model_of(limit + 1));
        QVERIFY2(past.status == status && past.err.contains(message), qPrintable(past.err));
    }

    QTemporaryDir folder_;

private Q_SLOTS:
    void file_size() const { holds(of_bytes, 64 << 20, 1, 2, "limit of 64 MB"); }
    void blocks() const { holds(of_blocks, 50'000, 1, 2, "limit of 50000"); }
    void links() const { holds(of_links, 200'000, 1, 2, "limit of 200000"); }
    void types() const { holds(of_types, 10'000, 1, 2, "limit of 10000"); }
    void expression_depth() const { holds(of_depth, 1'000, 1, 2, "more than 1000 deep"); }
    void expression_length() const { holds(of_length, 1'000'000, 1, 2, "block \"B0\", time: it is longer than"); }
    void chained_queues() const { holds(of_chained_queues, 1'000, 1, 2, "at most 1000 queues"); }
    void servers() const { holds(of_servers, 1'000'000, 1'000'000, 2, "at most 1000000 servers"); }
    void entities() const { holds(of_entities, 10'000'000, 10'000'000, 3, "more than 10000000 entities"); }

    void many_threads_leave_one_run_room_for_all_its_entities() const {
        const Reply reply = run(overloaded(station, 0), {"--replications", "128"});
        QVERIFY2(reply.status == 3 && reply.err.contains("more than 10000000 entities"), qPrintable(reply.err));
    }

    void an_overloaded_queue_is_named_data() const {
        QTest::addColumn<QString>("threads");
        QTest::addColumn<int>("attributes");
        QTest::addColumn<QByteArray>("block");
        QTest::newRow("one thread") << "1" << 0 << station;
        QTest::newRow("two threads") << "2" << 4 << station;
        QTest::newRow("memory gives out in one large piece") << "16" << 100 << station;
        QTest::newRow("memory gives out in many small pieces") << "16" << 0 << batch_that_never_fills;
    }

    void an_overloaded_queue_is_named() const {
        QFETCH(QString, threads);
        QFETCH(int, attributes);
        QFETCH(QByteArray, block);
        const Reply reply = run(overloaded(block, attributes), {"--threads", threads, "--replications", "32"});
        QVERIFY2(reply.status == 3 && reply.err.contains("block \"B0\"") &&
                     reply.err.contains("faster than they can leave"),
                 qPrintable(reply.err));
    }
};

TAKT_TEST(LimitsTest)
#include "limits_test.moc"
