#include "engine/study/diagnosis.hpp"
#include "tests/study/models.hpp"

using namespace takt;
using namespace takt::test;

class DiagnosisTest : public QObject {
    Q_OBJECT

    /// One entity every 10 goes through stations A, B and so on, each of which is busy for a tenth of its time.
    static Summary line_of(const std::vector<double>& times) {
        Model model{.run = {.end = "1100", .warmup = "100"},
                    .blocks = {{"In", BlockKind::generator, {{"interval", 10}}}}};
        for (char name = 'A'; const double time : times) {
            model.links.push_back({model.blocks.back().name, {name}});
            model.blocks.push_back({{name++}, BlockKind::machine_group, {{"time", time}}});
        }
        model.links.push_back({model.blocks.back().name, "Out"});
        model.blocks.push_back({"Out", BlockKind::sink});
        return replicate(compile_or_throw(model));
    }

    static QString named(const std::vector<double>& times) { return listed(find_bottlenecks(line_of(times))).c_str(); }

private Q_SLOTS:
    void a_bottleneck_is_clearly_ahead_and_busy_enough() {
        QCOMPARE(named({5, 9, 8}), "B");
        QCOMPARE(named({8.9, 9, 5}), "B and A");
        QCOMPARE(named({2, 4, 3}), "");
        QCOMPARE(named({9, 9, 9, 9}), "");
        QCOMPARE(named({9}), "");
        const Model shop = with_settings(example("job-shop"), {{"saws", 5}, {"lathes", 3}});
        QCOMPARE(find_bottlenecks(replicate(compile_or_throw(shop))).at(0).c_str(), "Drills");
    }

    void the_findings_say_what_limits() {
        const auto text = [](const std::vector<double>& times) {
            return QString(findings_text(line_of(times), {}).c_str());
        };
        QCOMPARE(text({5, 9}), "The bottleneck is B, busy 90 % of the time. Nothing waits in a queue.");
        QVERIFY(text({2, 4}).startsWith("Nothing is a bottleneck: even B is only busy 40 % of the time."));
        QVERIFY(text({9, 9, 9, 9}).startsWith("No single bottleneck stands out: 4 stations"));
        QVERIFY(findings_text(line_of({5, 11}), {"B"}).starts_with("More arrives at B than can be served"));
    }

    void the_findings_say_where_the_time_goes() {
        // Three come at once and take 4 each: they wait 0 + 4 + 8 of their 4 + 8 + 12.
        const Model model = with_settings(one_station("0", "4", "12"), {{"In.start", 0}, {"In.count", 3}});
        QCOMPARE(findings_text(replicate(compile_or_throw(model)), {}).c_str(),
                 "Desk is busy 100 % of the time. Waiting takes 50 % of the time inside, all of that at Line.");
    }
};

TAKT_TEST(DiagnosisTest)
#include "diagnosis_test.moc"
