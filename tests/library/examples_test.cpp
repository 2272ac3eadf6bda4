#include "tests/support/test.hpp"

#include <QProcess>
#include <QRegularExpression>
#include <takt/models.hpp>

/// The example programs, against formulas and against the block models of the same systems.
class ExamplesTest : public QObject {
    Q_OBJECT

    static QString output_of(const QString& example) {
        QProcess process;
        process.start(QCoreApplication::applicationDirPath() + "/example-" + example, {});
        const bool fine = process.waitForFinished(120000) && process.exitCode() == 0;
        return fine ? process.readAllStandardOutput() : process.readAllStandardError().prepend("failed: ");
    }
    static double number_after(const QString& text, const QString& pattern) {
        return QRegularExpression(pattern + " ([0-9.]+)").match(text).captured(1).toDouble();
    }
    static takt::Results results_of(const std::string& example, const char* end) {
        takt::Model model = takt::load_model(TAKT_SOURCE_DIR "/resources/examples/" + example);
        model.run = {.end = end, .replications = 4};
        return takt::run_model(model);
    }
    static bool near(double value, double expected, double share) {
        const bool close = std::abs(value / expected - 1) < share;
        if (!close)
            qWarning("%g is not near %g", value, expected);
        return close;
    }

private Q_SLOTS:
    void machine_repair_follows_the_formula() {
        // A birth and death process over the number broken, with 10 machines and 2 repairers.
        double weight = 1;
        double total = 0;
        double waiting = 0;
        double running = 0;
        for (int broken = 0; broken <= 10; ++broken) {
            total += weight;
            waiting += weight * std::max(broken - 2, 0);
            running += weight * (10 - broken);
            weight *= (10 - broken) / 40.0 * 8 / std::min(broken + 1, 2);
        }
        const double wait = waiting / (running / 40);
        const QString output = output_of("machine_repair");
        QVERIFY2(near(number_after(output, "repairer:"), wait, 0.03), qPrintable(output));
        QVERIFY(near(number_after(output, "average:"), waiting / total, 0.03));
        QVERIFY(near(results_of("machine-repair.takt", "500000")("Broken", "wait_mean"), wait, 0.03));
    }

    void the_job_shop_agrees_with_its_loads_and_its_blocks() {
        // Four orders an hour, times the work that the mix brings to a group, over its machines.
        const std::map<std::string, double> loads{{"Saws", 4 * (0.3 * 0.6 + 0.5 * 0.8 + 0.2 * 0.7) / 3},
                                                  {"Lathes", 4 * (0.3 * 0.85 + 0.2 * 1.2) / 2},
                                                  {"Mills", 4 * (0.3 * 0.5 + 0.5 * 0.75 + 0.2 * 1) / 4},
                                                  {"Drills", 4 * (0.5 * 1.1 + 0.2 * 0.9) / 3},
                                                  {"Grinders", 4 * (0.3 * 0.5 + 0.2 * 0.25)}};
        const QString output = output_of("job_shop");
        const takt::Results blocks = results_of("job-shop.takt", "25000");
        for (const auto& [group, load] : loads) {
            QVERIFY2(near(number_after(output, QString(group.c_str()) + ": utilization"), load, 0.015),
                     qPrintable(output));
            QVERIFY(near(blocks(group, "utilization"), load, 0.015));
            // Near a load of 1, a mean wait takes far longer to settle.
            if (load < 0.9)
                QVERIFY(
                    near(number_after(output, QString(group.c_str()) + ": .* wait"), blocks(group, "wait_mean"), 0.1));
        }
    }

    void the_barbershop_in_code_is_the_one_in_the_file() {
        const takt::Results file =
            takt::run_model(takt::load_model(TAKT_SOURCE_DIR "/resources/examples/barbershop.takt"));
        QVERIFY(near(number_after(output_of("barbershop"), "wait:"), file("Chairs", "wait_mean"), 1e-5));
        QVERIFY_THROWS_EXCEPTION(takt::InputError, file("Chairs", "wait_maen"));
    }

    void a_misspelt_field_in_code_is_refused() {
        takt::Model model{.run = {.end = "1"}};
        takt::add_chain(model, {{"In", takt::BlockKind::generator, {{"interval", 1}, {"cuont", 1}}},
                                {"Out", takt::BlockKind::sink}});
        QVERIFY_THROWS_EXCEPTION(takt::InputError, takt::run_model(model));
    }

    void every_example_model_runs_without_a_warning() {
        for (const auto& entry : std::filesystem::directory_iterator(TAKT_SOURCE_DIR "/resources/examples")) {
            if (entry.path().extension() != ".takt")
                continue;
            takt::Model model = takt::load_model(entry.path());
            for (const takt::Problem& problem : takt::compile(model).problems)
                QFAIL((model.name + ": " + problem.text()).c_str());
            QCOMPARE(model.layout.size(), model.blocks.size());
            model.run.replications = 2;
            QVERIFY(takt::run_model(model)("", "wip_mean") > 0);
        }
    }
};

TAKT_TEST(ExamplesTest)
#include "examples_test.moc"
