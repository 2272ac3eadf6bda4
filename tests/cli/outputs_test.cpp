#include "tests/cli/calls.hpp"

using namespace takt::test;

namespace {

QByteArray replaying(const QByteArray& file) {
    return QByteArray(R"({"takt": 1, "run": {"end": 100}, "links": [{"from": "In", "to": "Out"}],
        "blocks": [{"name": "Out", "kind": "sink"}, {"name": "In", "kind": "generator", "file": "FILE"}]})")
        .replace("FILE", file);
}

} // namespace

/// What the command line writes, and what it leaves alone.
class OutputsTest : public QObject, Scratch {
    Q_OBJECT

    void refuses(const QStringList& arguments, const QString& file, const QString& cause) const {
        const QString before = text_of(file);
        const Reply reply = call(arguments);
        QVERIFY2(reply.status == 1 && reply.err.contains(cause), qPrintable(reply.err));
        QCOMPARE(reply.out, "");
        QCOMPARE(text_of(file), before);
    }

private Q_SLOTS:
    void a_file_that_the_model_reads_is_never_replaced() {
        // This one even looks like an earlier output.
        const QString data = written("own/events.csv", "time,entity,type,event,block\n1,1,A,created,In\n");
        const QString out = folder_.filePath("own");
        const QString model = written("own/m.takt", replaying("events.csv"));
        QCOMPARE(call({"run", model, "--out", out}).status, 0);
        refuses({"run", model, "--out", out, "--log"}, data, "the model reads");
        refuses({"run", model, "--xlsx", data}, data, "the model reads");
        QVERIFY(QFile::link(out, folder_.filePath("link")));
        refuses({"run", model, "--out", folder_.filePath("link"), "--log"}, data, "the model reads");

        written("own/other.csv", "time\n1\n");
        const QString other = written("own/other.takt", replaying("other.csv"));
        refuses({"compare", other, "--sweep", "In.file=other.csv,events.csv", "--out", out, "--log"}, data,
                "the model reads");
        const QString scenario = written(
            "own/scenario.takt",
            replaying("other.csv").replace("\"run\"", R"("scenarios": {"B": {"In.file": "events.csv"}}, "run")"));
        refuses({"run", scenario, "--out", out, "--log"}, data, "the model reads");
    }

    void a_file_that_is_no_earlier_output_is_never_replaced() {
        int n = 0;
        for (const char* name : {"summary.csv", "replications.csv", "samples.csv", "periods.csv", "entities.csv",
                                 "events.csv", "search.csv"}) {
            const QString file = written(QString("foreign%1/%2").arg(++n).arg(name), "time,weight\n0,2\n");
            const QString out = QFileInfo(file).path();
            refuses({"optimize", desk(), "--vary", "clerks=1..2", "--minimize", "clerks", "--out", out, "--log"}, file,
                    "not an earlier output");
            QCOMPARE(QDir(out).entryList(QDir::Files | QDir::Hidden).size(), 1);
        }
        const QString out = folder_.filePath("mixed");
        QCOMPARE(call({"run", desk(), "--out", out}).status, 0);
        for (const char* text : {"time,weight\n0,2\n", "time\n1.5\n", "time\n0"})
            refuses({"run", desk(), "--out", out}, written("mixed/samples.csv", text), "not an earlier output");
        refuses({"run", desk(), "--xlsx", desk()}, desk(), "not an earlier output");
    }

    void earlier_outputs_are_replaced() {
        const QString odd = written("odd.takt", QByteArray(desk_model).replace("\"Desk\"", "\"=é;\\\",\""));
        for (const QStringList& study :
             {QStringList{"run", odd, "--log"},
              {"compare", odd, "--log", "--log-all", "--csv-decimal", "comma"},
              {"optimize", desk(), "--vary", "clerks=1..2", "--minimize", "clerks"},
              {"optimize", desk(), "--vary", "Desk.time=1..2", "--minimize", "Desk.wait_mean", "--log"},
              {"run", example("single-server"), "--end", "3000", "--warmup", "auto"},
              {"run", example("single-server"), "--end", "3000", "--warmup", "auto"}}) {
            const Reply reply =
                call(study + QStringList{"--out", folder_.filePath("again"), "--xlsx", folder_.filePath("again.xlsx")});
            QVERIFY2(reply.status == 0, qPrintable(reply.err));
        }
    }

    void import_replaces_a_model_only_by_force() {
        const QStringList import{"import", written("shop.txt", "2 2\n0 3 1 2\n1 4 0 1\n"), "--to", desk()};
        refuses(import, import.back(), "--force");
        QCOMPARE(call(import + QStringList{"--force"}).status, 0);
        QVERIFY(!text_of(import.back()).contains("Desk"));
    }

    void decimal_commas_come_with_semicolons() {
        const QString model = written(
            "commas.takt",
            QByteArray(desk_model).replace("Desk", "No. 1.5").replace("\"sample_every\": 4", "\"sample_every\": 2.5"));
        const QDir out(folder_.filePath("commas"));
        const Reply reply = call({"run", model, "--set", "*.time=1.125", "--format", "csv", "--csv-decimal", "comma",
                                  "--out", out.path(), "--log"});
        QCOMPARE(text_of(out.filePath("summary.csv")), reply.out);
        for (const auto& [name, row] : {std::pair{"summary.csv", "\nNo. 1.5;;wait_mean;1,125;;1\n"},
                                        {"replications.csv", "\n1;No. 1.5;;wait_max;2,25\n"},
                                        {"samples.csv", "time;No. 1.5\n0;2\n2,5;0\n"},
                                        {"periods.csv", "\n0;6;No. 1.5;;wait_mean;1,125;;1\n"},
                                        {"entities.csv", "\n3;;0;3,375;Out\n"},
                                        {"events.csv", "\n2,25;3;;work_started;No. 1.5\n"}})
            QVERIFY2(text_of(out.filePath(name)).contains(row), name);
    }

    void a_setting_replaces_the_field_that_it_stands_in_place_of() {
        written("one.csv", "time\n1\n");
        for (const QByteArray& source :
             {QByteArray(R"("rate": 3)"), QByteArray(R"("file": "one.csv", "columns": {"time": "time"})")}) {
            const QString model = written("source.takt", replaying("").replace(R"("file": "")", source));
            // At 5, 10 and so on up to 100.
            QVERIFY(call({"run", model, "--set", "In.interval=5", "--format", "csv"}).out.contains("\n,,created,20,"));
            QVERIFY(call({"run", model, "--set", "In.interval=5", "--set", "In.file=one.csv", "--format", "csv"})
                        .out.contains("\n,,created,1,"));
        }
    }

    void the_entity_log_has_the_attributes() {
        written("orders.csv", "order,time,weight,Customer,left\nA-1,1,2.5,=Müller,7\nB-2,2,4,,8\n");
        const QString model = written(
            "orders.takt", replaying("orders.csv").replace("\"sink\"", R"("sink", "set": {"twice": "2 * weight"})"));
        const QDir out(folder_.filePath("attributes"));
        QCOMPARE(call({"run", model, "--out", out.path(), "--log"}).status, 0);
        const QList<Record> rows = records(text_of(out.filePath("entities.csv")));
        QCOMPARE(rows.value(0), (Record{{"entity", "1"},
                                        {"type", ""},
                                        {"born", "1"},
                                        {"left", "1"},
                                        {"block", "Out"},
                                        {"order", "A-1"},
                                        {"weight", "2.5"},
                                        {"twice", "5"},
                                        {"Customer", "'=Müller"},
                                        {"left_attribute", "7"}}));
        QVERIFY(!record_with(rows, {{"order", "B-2"}, {"Customer", ""}, {"twice", "8"}}).isEmpty());
        QFile marked(out.filePath("entities.csv"));
        QVERIFY(marked.open(QIODevice::ReadOnly));
        QCOMPARE(marked.read(3), "\xEF\xBB\xBF");
    }

    void the_log_of_all_replications_adds_up_to_their_figures() {
        const QDir out(folder_.filePath("all"));
        const QStringList study{"compare",        example("barbershop"),
                                "--sweep",        "Barber.servers=1,2",
                                "--replications", "5",
                                "--out",          out.path(),
                                "--log-all"};
        QCOMPARE(call(study).status, 0);
        const QString log = text_of(out.filePath("entities.csv"));
        QMap<QString, QList<double>> flow_times;
        for (const Record& row : records(log))
            flow_times[row["scenario"] + row["replication"]] << row["left"].toDouble() - row["born"].toDouble();
        QCOMPARE(flow_times.size(), 10);
        for (const Record& row : records(text_of(out.filePath("replications.csv")))) {
            const QList<double> times = flow_times[row["scenario"] + row["replication"]];
            if (row["block"].isEmpty() && row["statistic"] == "flow_time_mean")
                QVERIFY(std::abs(std::reduce(times.begin(), times.end()) / times.size() - row["value"].toDouble()) <
                        1e-7);
        }
#ifdef TAKT_MPI
        QVERIFY(QDir(out).removeRecursively());
        QCOMPARE(call(two_ranks + study, "mpirun.mpich").status, 0);
        QCOMPARE(text_of(out.filePath("entities.csv")), log);
#endif
    }

    void a_model_can_come_from_standard_input() {
        const QString expected = call({"compare", desk(), "--format", "csv"}).out;
        QCOMPARE(call({"compare", "-", "--format", "csv"}, TAKT_CLI, desk_model).out, expected);
        QVERIFY(call({"check", "-"}, TAKT_CLI, desk_model).out.contains("ready to run"));
        const Reply bad = call({"run", "-"}, TAKT_CLI, "{");
        QVERIFY2(bad.status == 2 && bad.err.contains("standard input: line 1"), qPrintable(bad.err));
        written("here/two.csv", "time\n1\n2\n");
        QVERIFY(
            call({"-C", folder_.filePath("here"), TAKT_CLI, "run", "-", "--format", "csv"}, "env", replaying("two.csv"))
                .out.contains("\n,,created,2,"));
#ifdef TAKT_MPI
        QCOMPARE(call(two_ranks + QStringList{"compare", "-", "--format", "csv"}, "mpirun.mpich", desk_model).out,
                 expected);
#endif
    }
};

TAKT_TEST(OutputsTest)
#include "outputs_test.moc"
