#include "engine/run/preview.hpp"
#include "tests/engine/runs.hpp"

namespace takt::test {

class ExpressionTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void constants_are_worked_out() {
        Model model;
        model.parameters = {{"agents", 4}, {"mean time", 2.5}};
        const std::vector<std::pair<const char*, double>> cases{
            {"1 + 2 * 3", 7},
            {"-2 ^ 2", -4},
            {"2 ^ 3 ^ 2", 512},
            {"7 % 4", 3},
            {"7 % -4", -1},
            {"7 % agents", 3},
            {"25%", 0.25},
            {"50 % * 8", 4},
            {"max(25 %, 50%)", 0.5},
            {"0.2 < 25% and 1", 1},
            {"2 days + 3 mins + 30 seconds", 2883.5},
            {"not 1 < 2 or 3 == 3", 1},
            {"90 s", 1.5},
            {"1.5 h + 10", 100},
            {"agents * [mean time]", 10},
            {"if(agents > 3, 1, 1 / 0)", 1},
            {"0 and 1 / 0", 0},
            {"max(1, 5, 3) - min(4, 2)", 3},
            {"floor(2.7) + ceil(2.1) + round(2.5) + abs(-1) + sqrt(16) + ln(1)", 13}};
        for (const auto& [text, wanted] : cases) {
            const Preview got = preview(model, text, false);
            QVERIFY2(got.form == Preview::Form::constant && got.mean == wanted, text);
        }
    }

    void a_choice_of_types_is_no_error() {
        Model model;
        model.types = {{"Gear"}};
        Previewer previewer(model);
        for (const char* text : {"sequence(1, 2)", R"(discrete("Gear", 1))", R"(discrete("Shaft", 1))", "now", "now"})
            QVERIFY2(previewer(text, false).form == Preview::Form::varying, text);
        QCOMPARE(previewer("exponential(3)", true).mean, 3);
    }

    void errors_name_their_cause() {
        Model model;
        model.parameters = {{"agents", 4}};
        const std::vector<std::pair<std::string, const char*>> cases{
            {"4 ± 6", "negative"},
            {"exp(3)", "exponential"},
            {"agnets", "agents"},
            {"normal(10, 6)", "lognormal"},
            {"uniform(50, 60 s)", "unit"},
            {"1 / 0", "zero"},
            {"triangular(3, 1, 2)", "min, mode, max"},
            {"1,5", "point"},
            {"10 ± 20%", "what the percentage is of"},
            {"normal(10, 5 %)", "what the percentage is of"},
            {"agents + 5%", "what the percentage is of"},
            {"agents %", "after a number"},
            {"agents / h", "1 h"},
            {"agents per hour", "600 / 1 h"},
            {"if agents then 1 else 2", "if(condition"},
            {"Queue 2.length", "[Queue 2]"},
            {"1:30", "1 h + 30 min"},
            {"10..20", "uniform"},
            {"agents min", "follows a number"},
            {"EXPO(5)", "exponential"},
            {"true", "1 for true"},
            {"type == 'Gear'", "double quotes"},
            {"(1 + 2", ")"},
            {std::string(5000, '(') + '1', "deep"},
            {std::string(1'000'001, 'x'), "limit of 1000000 bytes"}};
        for (const auto& [text, cause] : cases) {
            const std::string error = preview(model, text, true).error;
            VERIFY_SAYS(error, cause);
        }
    }

    // The moments are the textbook's. Each is drawn as a delay's time, which is the way that runs draw.
    void each_distribution_has_its_mean_and_variance() {
        const std::vector<std::tuple<const char*, double, double>> cases{
            {"18 ± 6", 18, 12},
            {"60 ± 30 s", 1, 1.0 / 12},
            {"exponential(2)", 2, 4},
            {"erlang(3, 2)", 3, 4.5},
            {"erlang(3, 9)", 3, 1},
            {"gamma(2, 0.5)", 2, 8},
            {"lognormal(5, 2)", 5, 4},
            {"normal(20, 2)", 20, 4},
            {"normal(0, 1, 0)", 0.797885, 0.363380},
            {"weibull(1, 2)", 0.886227, 0.214602},
            {"triangular(1, 2, 6)", 3, 7.0 / 6},
            {"pert(0, 3, 6)", 3, 9.0 / 7},
            {"beta(2, 6)", 0.25, 0.0208333},
            {"beta(0.5, 0.5, 10, 14)", 12, 2},
            {"beta(0.001, 0.001)", 0.5, 0.249501},
            {"loglogistic(2, 8)", 2.052344, 0.230766},
            {"binomial(10, 0.3)", 3, 2.1},
            {"binomial(1000, 0.9)", 900, 90},
            {"geometric(0.25)", 3, 12},
            {"poisson(4)", 4, 4},
            {"integer(1, 6)", 3.5, 35.0 / 12},
            {"chance(0.3)", 0.3, 0.21},
            {"discrete(1, 3, 5, 1)", 2, 3},
            {"empirical(0, 0, 2, 0.5, 6, 1)", 2.5, 37.0 / 12}};
        constexpr int count = 40'000;
        for (const auto& [text, mean, variance] : cases) {
            Model model = model_of(
                R"("blocks": [{"name": "In", "kind": "generator", "interval": 1}, {"name": "Away", "kind": "delay"},
                {"name": "Out", "kind": "sink"}], "links": [{"from": "In", "to": "Away"}, {"from": "Away", "to": "Out"}])");
            model.block("In")->fields.set("count", count);
            model.block("Away")->fields.set("time", text);
            Simulation simulation(compile_or_throw(model));
            simulation.set_tracing(true);
            simulation.run_to_end();
            double sum = 0;
            double squares = 0;
            for (const TraceEvent& event : simulation.take_trace()) {
                const double time = event.kind == TraceEvent::Kind::finished ? to_units(event.time - event.born) : 0;
                sum += time;
                squares += time * time;
            }
            QVERIFY2(std::abs(sum / count - mean) < 4 * std::sqrt(variance / count), text);
            QVERIFY2(std::abs(squares / count - sum * sum / count / count - variance) < 0.06 * variance, text);
            const Preview said = preview(model, text, true);
            QVERIFY2(said.exact && std::abs(said.mean - mean) < 1e-5 && std::abs(said.variance - variance) < 1e-5,
                     text);
        }
    }

    void an_edit_to_one_block_leaves_the_draws_of_the_others_alone() {
        Model model = load_model(TAKT_SOURCE_DIR "/resources/examples/barbershop.takt");
        const auto arrivals = [&] {
            Simulation simulation(compile_or_throw(model));
            simulation.set_tracing(true);
            simulation.run_to_end();
            std::vector<TraceEvent> trace = simulation.take_trace();
            std::erase_if(trace, [](const TraceEvent& event) { return event.kind != TraceEvent::Kind::created; });
            return trace;
        };
        const std::vector<TraceEvent> before = arrivals();
        model.block("Barber")->fields.set("time", "exponential(5) + lognormal(3, 1)");
        QVERIFY(before.size() > 20 && arrivals() == before);
    }
};

TAKT_TEST(ExpressionTest)

} // namespace takt::test

#include "expression_test.moc"
