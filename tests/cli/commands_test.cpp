#include "engine/io/model_file.hpp"
#include "tests/cli/calls.hpp"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

using namespace takt::test;

namespace {

const Record desk_wait{{"block", "Desk"}, {"statistic", "wait_mean"}};

} // namespace

class CommandsTest : public QObject, Scratch {
    Q_OBJECT

private:
    /// About one replication in a hundred stops with a negative time.
    QString sometimes_faulty() {
        return written("faulty.takt",
                       QByteArray(desk_model)
                           .replace(R"("time": 4)", R"json("time": "work", "set": {"work": "uniform(-0.01, 3)"})json"));
    }

    QList<QStringList> studies() {
        return {{"run", example("barbershop"), "--replications", "300", "--format", "json"},
                {"run", example("single-server"), "--end", "3000", "--set", "load=0.5", "--warmup", "auto",
                 "--precision", "Line.wait_mean=2%"},
                {"run", example("call-centre"), "--replications", "4"},
                {"run", sometimes_faulty(), "--replications", "2000"},
                {"compare", example("office"), "--format", "csv"},
                {"sensitivity", example("barbershop"), "--show", "Chairs.wait_p90", "--format", "csv"},
                {"optimize", example("office"), "--vary", "toilets=1..4", "--minimize", "toilets + Queue.wait_mean"}};
    }

private Q_SLOTS:
    void run_writes_every_file() {
        const QDir out(folder_.filePath("new/out"));
        const Reply reply =
            call({"run", desk(), "--format", "csv", "--out", out.path(), "--log", "--replications", "2"});
        QCOMPARE(reply.status, 0);
        QVERIFY(reply.out.contains("\nDesk,,wait_mean,4,0,2\n"));
        QCOMPARE(text_of(out.filePath("summary.csv")), reply.out);
        QCOMPARE(text_of(out.filePath("samples.csv")), "time,Desk\n0,2\n4,1\n8,0\n12,0\n");
        QCOMPARE(text_of(out.filePath("entities.csv")),
                 "entity,type,born,left,block\n1,,0,4,Out\n2,,0,8,Out\n3,,0,12,Out\n");
        QVERIFY(text_of(out.filePath("events.csv")).contains("\n8,3,,work_started,Desk\n"));
        QVERIFY(text_of(out.filePath("replications.csv")).contains("\n2,Desk,,wait_max,8\n"));
        const QString periods = text_of(out.filePath("periods.csv"));
        QVERIFY(periods.contains("\n0,6,Desk,,wait_mean,2,0,2\n"));
        QVERIFY(periods.contains("\n6,12,Desk,,wait_mean,8,0,2\n"));
        QCOMPARE(out.entryList(QDir::Files | QDir::Hidden).size(), 6);
    }

    void the_table_has_samples_and_plain_words() {
        const QString table = call({"run", desk()}).out.simplified();
        QVERIFY(table.contains("Time (min) Desk 0 2 4 1 8 0 12 0"));
        QVERIFY(table.contains("Mean wait 4 min"));
    }

    void a_long_table_ends_in_an_overview() {
        const QString table = call({"run", example("job-shop"), "--set", "saws=5", "--set", "lathes=3"}).out;
        QVERIFY(table.section("In short", 1).contains(QRegularExpression("Drills +9[0-9.]+ ± .* the bottleneck")));
    }

    void settings_and_scenarios_change_the_model() {
        for (const QStringList& options : {QStringList{"--set", "clerks=2"},
                                           {"--scenario", "Two"},
                                           {"--set", "Desk.machines=2"},
                                           {"--set", "[Desk].time=80 s"},
                                           {"--scenario", "Two", "--set", "clerks=1", "--set", "*.time=4/3"}}) {
            const Reply reply = call(QStringList{"run", desk(), "--format", "csv"} + options);
            QVERIFY2(record_with(records(reply.out), desk_wait)["mean"].startsWith("1.33333"), qPrintable(reply.err));
        }
    }

    void compare_gives_paired_differences() {
        const QList<Record> rows = records(call({"compare", desk(), "--sweep", "clerks=1..3", "--format", "csv"}).out);
        QCOMPARE(record_with(rows, desk_wait)["difference"], "");
        const Record three = record_with(rows, {{"scenario", "clerks=3"}, {"statistic", "wait_mean"}});
        QCOMPARE(three["difference"], "-4");
        QCOMPARE(three["difference_half_width"], "0");
        QVERIFY(
            call({"compare", desk(), "--show", "Desk.wait_max"}).out.simplified().contains("Two 4 min -4 min better"));
    }

    void optimize_repeats_the_search_of_format_1() {
        const QString path = written(
            "searched.takt", QByteArray(desk_model)
                                 .replace(R"("blocks")", R"("search": {"vary": {"clerks": "1..5"}, "minimize": "clerks",
                                                                 "subject_to": "Desk.wait_mean < 2"}, "blocks")"));
        QVERIFY(call({"optimize", path}).out.contains("Best: clerks=2"));
        QVERIFY(
            call({"optimize", path, "--vary", "clerks=1..3", "--maximize", "clerks"}).out.contains("Best: clerks=3"));
    }

    void saved_studies_are_repeated_by_name() {
        using Kind = takt::Study::Kind;
        takt::Model model = takt::load_model(desk().toStdString());
        model.studies = {{.name = "Staff", .vary = {{"clerks", "1..3"}}, .show = "Desk.wait_max"},
                         {.name = "Fewest", .kind = Kind::search, .vary = {{"clerks", "1..5"}}, .objective = "clerks"},
                         {.name = "Most",
                          .kind = Kind::search,
                          .vary = {{"clerks", "1..5"}},
                          .objective = "clerks",
                          .maximize = true},
                         {.name = "Why", .kind = Kind::sensitivity, .show = "Desk.wait_max"}};
        const QString path = folder_.filePath("studied.takt");
        takt::save_model(model, path.toStdString());
        QCOMPARE(call({"compare", path, "--study", "Staff"}).out,
                 call({"compare", path, "--sweep", "clerks=1..3", "--show", "Desk.wait_max"}).out);
        QVERIFY(call({"optimize", path, "--study", "Most"}).out.contains("Best: clerks=5"));
        QVERIFY(call({"sensitivity", path, "--study", "Why"}).out.contains("Desk: Longest wait, which is 8 min"));
        QVERIFY(call({"optimize", path}).err.contains(R"(which search to repeat: "Fewest", "Most")"));
        QVERIFY(call({"compare", path, "--study", "Most"}).err.contains("by the command optimize"));
        QVERIFY(call({"compare", path, "--study", "Staf"}).err.contains(R"(Did you mean "Staff")"));
    }

    /// The mean wait of 4 is 2 with one fewer arrival, 6 with one more, and 4/3 with a second clerk.
    void sensitivity_has_a_row_for_each_input_the_strongest_first() {
        const QStringList asked{"sensitivity", desk(), "--show", "Desk.wait_mean", "--out", folder_.filePath("why")};
        const QList<Record> rows = records(call(asked + QStringList{"--format", "csv"}).out);
        QCOMPARE(rows.size(), 3);
        QCOMPARE(rows[1]["setting"] + ' ' + rows[1]["higher_value"] + ' ' + rows[1]["higher_difference"],
                 "clerks 2 -2.66666666667");
        QCOMPARE(rows[0]["setting"], "In.count");
        QCOMPARE(rows[2]["setting"] + ' ' + rows[2]["lower_difference"] + ' ' + rows[2]["higher_verdict"],
                 "Desk.time -0.4 worse");
        QCOMPARE(call(asked).status, 0);
        QCOMPARE(records(text_of(folder_.filePath("why/sensitivity.csv"))), rows);
    }

    void optimize_names_the_best_or_says_that_none_fits() {
        const QStringList asked{"optimize", desk(),     "--vary", "clerks=1..5", "--minimize",
                                "clerks",   "--format", "json",   "--subject-to"};
        const auto best = [](const Reply& reply) { return QJsonDocument::fromJson(reply.out.toUtf8())["best"]; };
        QCOMPARE(best(call(asked + QStringList{"Desk.wait_mean < 2"}))["clerks"].toInt(), 2);
        const Reply none = call(asked + QStringList{"Out.flow_time_mean < 3"});
        QVERIFY(best(none).isNull());
        QVERIFY(none.err.contains("Nothing in these ranges meets the constraints"));
    }

    void a_folder_of_models_goes_on_past_a_bad_one() {
        written("class/ann.takt", desk_model);
        written("class/bob.takt", "{");
        written("class/cy.takt", desk_model);
        const QString folder = folder_.filePath("class");
        const Reply checked = call({"check", folder});
        QCOMPARE(checked.status, 2);
        QCOMPARE(checked.out.count("ready to run"), 2);
        QVERIFY(checked.err.contains("bob.takt: line 1"));

        const Reply run = call({"run", folder, "--format", "csv", "--out", folder_.filePath("marks")});
        QCOMPARE(run.status, 2);
        QCOMPARE(record_with(records(run.out), {{"model", folder + "/cy.takt"}, {"statistic", "wait_mean"}})["mean"],
                 "4");
        QVERIFY(QFile::exists(folder_.filePath("marks/cy/summary.csv")));
        QCOMPARE(QJsonDocument::fromJson(call({"run", folder, "--format", "json"}).out.toUtf8()).array().size(), 2);

        // The three leave at 4, 8 and 12.
        const QString overview =
            call({"run", folder}).out.section("==== All models ====", 1).remove(folder).simplified();
        QVERIFY2(overview.contains("/ann.takt 3 8 min 2 /bob.takt – – – error: line 1"), qPrintable(overview));
        const QString overloaded = written("overloaded.takt", R"({"takt": 1, "run": {"end": 100},
            "blocks": [{"name": "In", "kind": "generator", "interval": 1}, {"name": "Out", "kind": "sink"},
                       {"name": "Desk", "kind": "machine_group", "time": 2}],
            "links": [{"from": "In", "to": "Desk"}, {"from": "Desk", "to": "Out"}]})");
        const Reply both = call({"run", overloaded, desk()});
        QVERIFY(both.err.contains("overloaded.takt: the queue at \"Desk\" grows"));
        QVERIFY(both.out.section("==== All models ====", 1).contains("Desk (grows without bound)"));
    }

    void names_stay_text_in_every_file() {
        const QString model = written("names.takt", QByteArray(desk_model).replace("\"Desk\"", "\"=1+1, \\\"é\\\"\""));
        const QDir out(folder_.filePath("names"));
        QCOMPARE(call({"run", model, "--out", out.path(), "--log"}).status, 0);
        for (const char* name : {"summary.csv", "replications.csv", "samples.csv", "events.csv", "periods.csv"}) {
            const QString text = text_of(out.filePath(name));
            QVERIFY(text.contains("=1+1"));
            QCOMPARE(text.count("\"'=1+1, \"\"é\"\"\""), text.count("=1+1"));
        }
    }

    void scenarios_types_and_measures_stay_text_too() {
        const QString model = written("more.takt", QByteArray(desk_model)
                                                       .replace("Two", "@±")
                                                       .replace("\"count\"", "\"type\": \"+T\", \"count\"")
                                                       .replace("\"run\"", "\"measures\": {\"=m\": 1}, \"run\""));
        const QDir out(folder_.filePath("more"));
        QCOMPARE(call({"compare", model, "--out", out.path(), "--log"}).status, 0);
        QCOMPARE(call({"optimize", model, "--vary", "clerks=1..2", "--minimize", "clerks", "--subject-to",
                       "-Desk.wait_mean < 1", "--out", out.filePath("search")})
                     .status,
                 0);
        for (const auto& [name, cell] : {std::pair{"summary.csv", "\n'@±,,,'=m,"},
                                         {"replications.csv", "\n'@±,1,,,'=m,"},
                                         {"periods.csv", "\n'@±,0,6,,,'=m,"},
                                         {"entities.csv", "\n1,'+T,"},
                                         {"events.csv", ",1,'+T,"},
                                         {"search/search.csv", ",'-Desk.wait_mean < 1,"}})
            QVERIFY2(text_of(out.filePath(name)).contains(cell), name);
        QFile marked(out.filePath("replications.csv"));
        QVERIFY(marked.open(QIODevice::ReadOnly));
        QCOMPARE(marked.read(3), "\xEF\xBB\xBF");
    }

    void bad_usage_names_its_cause() {
        const QList<std::pair<QStringList, QString>> cases{
            {{}, "name a command"},
            {{"rum"}, "Did you mean \"run\"?"},
            {{"run", "nowhere.takt"}, "nowhere.takt"},
            {{"run", desk(), "--replications", "-1"}, "--replications"},
            {{"run", desk(), "--seed", "1.5"}, "--seed"},
            {{"run", desk(), "--format", "xml"}, "--format"},
            {{"run", desk(), "--replicatons", "3"}, "Did you mean \"--replications\"?"},
            {{"run", desk(), "--log"}, "--out"},
            {{"run", desk(), "--set", "clerk=2"}, "Did you mean \"clerks\"?"},
            {{"run", desk(), "--set", "clerks"}, "NAME=VALUE"},
            {{"run", desk(), "--scenario", "Tow"}, "no scenario"},
            {{"run", desk(), "--warmup", "20"}, "warm"},
            {{"run", desk(), "--precision", "Desk.wait_men=2%"}, "Did you mean \"Desk.wait_mean\"?"},
            {{"compare", desk(), "--sweep", "clerks=3..1"}, "rising range"},
            {{"compare", desk(), "--sweep", "clerks=1..1e9"}, "limit"},
            {{"optimize", desk(), "--vary", "clerks=1..3"}, "--minimize"},
            {{"optimize", desk(), "--vary", "clerks=1..3", "--minimize", "Dusk.wait_mean"}, ": the objective: "},
            {{"optimize", desk(), "--vary", "clerks=1..3", "--minimize", "clerks", "--subject-to", "clerks"},
             "two sides"},
        };
        for (const auto& [arguments, cause] : cases) {
            const Reply reply = call(arguments);
            QVERIFY2(reply.status == 2 && reply.out.isEmpty() && reply.err.contains(cause),
                     qPrintable(cause + " | " + reply.err));
        }
    }

    void a_failed_run_or_export_leaves_the_old_files() {
        const QByteArray earlier = "block,type,statistic,mean,half_width,replications\n,,created,1,,1\n";
        const QString old = written("kept/summary.csv", earlier);
        QCOMPARE(call({"run", sometimes_faulty(), "--replications", "2000", "--out", folder_.filePath("kept")}).status,
                 3);
        QCOMPARE(call({"run", desk(), "--out", old}).status, 1);
        QCOMPARE(text_of(old), earlier);
        QCOMPARE(QDir(folder_.filePath("kept")).entryList(QDir::Files | QDir::Hidden).size(), 1);
    }

    void threads_and_ranks_print_the_same_bytes() {
        for (const QStringList& study : studies()) {
            const Reply one = call(study + QStringList{"--threads", "1"});
            QVERIFY2(one.status == (study[1].endsWith("faulty.takt") ? 3 : 0), qPrintable(one.err));
            QList<Reply> others{call(study + QStringList{"--threads", "2"})};
#ifdef TAKT_MPI
            others << call(two_ranks + study, "mpirun.mpich");
#endif
            for (const Reply& other : others) {
                QCOMPARE(other.status, one.status);
                QCOMPARE(other.out, one.out);
                QCOMPARE(other.err, one.err);
            }
        }
    }
};

TAKT_TEST(CommandsTest)
#include "commands_test.moc"
