#include "tests/cli/calls.hpp"

#include <csignal>

using namespace takt::test;

/// The command line among signals, pipes, limits and launchers.
class ProcessTest : public QObject, Scratch {
    Q_OBJECT

    static QStringList endless_study(const QString& out) {
        return {"run", example("job-shop"), "--replications", "100000000", "--format", "csv", "--out", out};
    }

    /// The files have no names yet. Others are open too: while a program is loaded, its libraries.
    static qint64 bytes_written(qint64 process, const QDir& folder) {
        qint64 bytes = 0;
        for (const QFileInfo& file :
             QDir(QString("/proc/%1/fd").arg(process)).entryInfoList(QDir::Files | QDir::System))
            if (file.symLinkTarget().startsWith(folder.path()))
                bytes += file.size();
        return bytes;
    }

private Q_SLOTS:
    void a_signal_keeps_what_has_finished_data() {
        QTest::addColumn<int>("signal");
        QTest::newRow("interrupt") << SIGINT;
        QTest::newRow("terminate") << SIGTERM;
        QTest::newRow("hang up") << SIGHUP;
    }

    void a_signal_keeps_what_has_finished() {
        QFETCH(int, signal);
        const QDir out(folder_.filePath(QTest::currentDataTag()));
        QProcess process;
        process.start("env", QStringList{"--default-signal", TAKT_CLI} + endless_study(out.path()));
        QTRY_VERIFY_WITH_TIMEOUT(bytes_written(process.processId(), out) > 50'000, 60'000);
        kill(static_cast<pid_t>(process.processId()), signal);
        const Reply reply = reply_of(process);
        // A shell leaves its loop only if the signal itself has ended the program.
        QCOMPARE(process.exitStatus(), QProcess::CrashExit);
        QCOMPARE(process.exitCode(), signal);
        const QString count = record_with(records(reply.out), {{"statistic", "partial"}})["replications"];
        QVERIFY(count.toInt() > 0);
        QVERIFY(text_of(out.filePath("replications.csv")).section('\n', -2).startsWith(count + ','));
        QCOMPARE(text_of(out.filePath("summary.csv")), reply.out);
        QCOMPARE(out.entryList({".takt*"}, QDir::Files | QDir::Hidden), QStringList());
    }

    void the_files_are_written_though_the_reader_has_left() {
        const QString out = folder_.filePath("head");
        const QString model =
            written("long.takt", QByteArray(desk_model).replace(R"("sample_every": 4)", R"("sample_every": 0.0001)"));
        const Reply reply =
            call({"-o", "pipefail", "-c", R"("$0" run "$1" --out "$2" | head -1)", TAKT_CLI, model, out}, "bash");
        QCOMPARE(reply.status, 0);
        QCOMPARE(reply.err, "");
        QVERIFY(text_of(out + "/summary.csv").contains("\nDesk,,wait_mean,4,"));
    }

#ifdef TAKT_MPI
    void the_launcher_of_another_mpi_is_refused() {
        const auto as_rank = [&](const QString& rank) {
            return call({"OMPI_COMM_WORLD_SIZE=2", "OMPI_COMM_WORLD_RANK=" + rank, TAKT_MPI, "run", desk()}, "env");
        };
        const Reply first = as_rank("0"), second = as_rank("1");
        QVERIFY2(first.status == 2 && first.err.contains("another MPI"), qPrintable(first.err));
        QCOMPARE(first.out + second.out + second.err, "");
    }
#endif
};

TAKT_TEST(ProcessTest)
#include "process_test.moc"
