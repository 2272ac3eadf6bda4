#include "engine/io/files.hpp"
#include "tests/engine/runs.hpp"

#include <QTemporaryDir>

namespace takt::test {

/// What a run says of itself.
class QuestionsTest : public QObject {
    Q_OBJECT

    /// An entity comes at 1, 2 and 3 to `Lathes`, which has these fields.
    static Simulation shop_at(double time, const std::string& fields, const std::string& tables = "") {
        Simulation simulation(compile_or_throw(model_of(tables + R"("run": {"end": 100},
            "links": [{"from": "In", "to": "Lathes"}, {"from": "Lathes", "to": "Out"}],
            "blocks": [{"name": "In", "kind": "generator", "interval": 1, "count": 3}, {"name": "Out", "kind": "sink"},
                       {"name": "Lathes", "kind": "machine_group", "time": 10)" +
                                                        fields + "}]")));
        simulation.run_until(to_ticks(time));
        return simulation;
    }

private Q_SLOTS:
    void says_why_an_entity_waits() {
        const std::vector<std::tuple<Simulation, int, const char*>> cases{
            {shop_at(5, ""), 1, "Work on server 1 until 11 min."},
            {shop_at(5, ""), 3, "It waits: Lathes is full. 1 is ahead of it."},
            {shop_at(5, R"(, "failures": {"between": 2, "repair": 50})"), 2, "Lathes is down"},
            {shop_at(5, R"(, "failures": {"between": 2, "repair": 50})"), 1, "Server 1 is being repaired."},
            {shop_at(5, R"(, "machines": 3, "uses": {"Turner": 1})", R"("resources": {"Turner": 1},)"), 2,
             "no Turner is free for Lathes"},
            {shop_at(5, R"(, "machines": "Shift")", R"("schedules": {"Shift": {"steps": [[8, 1]]}},)"), 1,
             "nobody is on duty at Lathes"}};
        for (const auto& [simulation, id, words] : cases) {
            const std::string status = simulation.inspect(id).value().status;
            VERIFY_SAYS(status, words);
        }
        QVERIFY(!shop_at(15, "").inspect(1));
    }

    void lists_what_is_pending() {
        const std::vector<PendingEvent> pending = shop_at(1.5, "").pending(10);
        QCOMPARE(pending.size(), 2);
        QCOMPARE(pending[0].time, to_ticks(2));
        QCOMPARE(pending[1].time, to_ticks(11));
        QCOMPARE(pending[1].token.id, 1);
    }

    void an_order_keeps_its_name() {
        const QTemporaryDir folder;
        Model model = model_of(
            R"("blocks": [{"name": "In", "kind": "generator", "file": "orders.csv"}, {"name": "Saws", "kind": "machine_group"}])");
        model.folder = folder.path().toStdString();
        write_file(model.folder / "orders.csv", "order,time,at,duration\nB-7,1,Saws,1\nA-1,0,Saws,4\nB-7,,Saws,2\n");
        Simulation simulation(compile_or_throw(model));
        simulation.set_tracing(true);
        simulation.run_until(to_ticks(2));
        const auto name = [&](const Token& token) { return order_name(outline(*simulation.plan()), token.origin); };
        QCOMPARE(name(simulation.snapshot().blocks[1].servers[0].token), "A-1");
        QCOMPARE(name(token_in(simulation.take_trace().back())), "B-7");
        QCOMPARE(name(shop_at(5, "").inspect(1)->token), "");
    }

    void a_watch_reads_the_state() {
        const Simulation simulation = shop_at(5, "");
        QCOMPARE(Watch(*simulation.plan(), "10 * Lathes.length + Lathes.busy + now / 10").value(simulation), 21.5);
        QVERIFY_THROWS_EXCEPTION(InputError, Watch(*simulation.plan(), "priority > 1"));
    }
};

TAKT_TEST(QuestionsTest)

} // namespace takt::test

#include "questions_test.moc"
