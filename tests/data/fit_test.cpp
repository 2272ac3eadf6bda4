#include "engine/fit/fit.hpp"
#include "engine/random/distribution.hpp"
#include "tests/data/files.hpp"

using namespace takt;
using namespace takt::test;

class FitTest : public QObject {
    Q_OBJECT

    static Observations drawn(Family family, const std::vector<double>& arguments, std::uint64_t seed,
                              std::size_t size = 5000) {
        Stream stream(seed);
        Observations observed{std::vector<double>(size)};
        for (double& value : observed.values)
            value = Distribution{family, arguments}.draw(stream);
        std::ranges::sort(observed.values);
        return observed;
    }
    static std::string expression_of(const Fits& fits, std::string_view family) {
        return std::ranges::find(fits.ranked, family, [](const Fit& fit) { return fit.curve.family; })->expression;
    }
    static std::vector<double> pasted(std::string_view text) { return observe(pasted_sheet(text), "values").values; }

private Q_SLOTS:
    void recovers_family_and_arguments() {
        struct Case {
            std::string_view name;
            Family family;
            std::vector<double> arguments;
        };
        const std::vector<Case> cases{
            {"exponential", Family::exponential, {4}},   {"gamma", Family::gamma, {10, 3}},
            {"gamma", Family::gamma, {0.002, 0.5}},      {"lognormal", Family::lognormal, {8, 5}},
            {"weibull", Family::weibull, {20, 1.8}},     {"normal", Family::normal, {50, 8}},
            {"normal", Family::normal, {-3, 2}},         {"triangular", Family::triangular, {2, 5, 12}},
            {"uniform", Family::uniform, {1e6, 1e6 + 9}}};
        for (const auto& [name, family, arguments] : cases) {
            for (const std::uint64_t seed : {1, 2, 3}) {
                const Fits fits = fit_distributions(drawn(family, arguments, seed));
                const Fit& best = fits.ranked.front();
                QVERIFY2(best.curve.family == name && best.close, best.expression.c_str());
                for (std::size_t n = 0; n < arguments.size(); ++n)
                    QVERIFY2(std::abs(best.curve.arguments[n].value / arguments[n] - 1) < 0.06,
                             best.expression.c_str());
                for (const Fit& fit : fits.ranked)
                    QVERIFY(std::abs(fit.curve.share_below(fit.curve.quantile(0.3)) - 0.3) < 1e-6);
            }
        }
    }

    void estimates_are_those_worked_by_hand() {
        const Fits fits = fit_distributions({{2, 4, 4, 4, 5, 5, 7, 9}, TimeUnit::second});
        QCOMPARE(expression_of(fits, "normal"), "normal(5 s, 2 s)");
        QCOMPARE(expression_of(fits, "exponential"), "exponential(5 s)");
        QCOMPARE(expression_of(fits, "uniform"), "uniform(2 s, 9 s)");
        QCOMPARE(fits.own_distribution, "discrete(2 s, 1, 4 s, 3, 5 s, 2, 7 s, 1, 9 s, 1)");
        QCOMPARE(expression_of(fit_distributions({{1000001, 1000002, 1000003, 1000004, 1000005}}), "uniform"),
                 "uniform(1000001, 1000005)");
    }

    void two_humps_fit_nothing() {
        Observations observed = drawn(Family::normal, {10, 1}, 1);
        for (const double value : drawn(Family::normal, {30, 1}, 2).values)
            observed.values.push_back(value);
        const Fits fits = fit_distributions(observed);
        QVERIFY(!fits.recommended());
        QVERIFY(fits.verdict.starts_with("No family fits"));
        QVERIFY(fits.own_distribution.starts_with("empirical("));
    }

    void the_true_family_is_called_poor_once_in_twenty() {
        for (const auto& [name, family, arguments] :
             std::vector<std::tuple<std::string_view, Family, std::vector<double>>>{
                 {"normal", Family::normal, {50, 8}},
                 {"exponential", Family::exponential, {4}},
                 {"weibull", Family::weibull, {20, 1.8}}}) {
            int poor = 0;
            for (std::uint64_t seed = 1; seed <= 300; ++seed)
                for (const Fit& fit : fit_distributions(drawn(family, arguments, seed, 80)).ranked)
                    poor += fit.curve.family == name && !fit.close ? 1 : 0;
            // 15 are expected, with a standard deviation of 3.8.
            QVERIFY2(poor >= 4 && poor <= 26, qPrintable(QString::number(poor)));
        }
    }

    void a_small_sample_with_two_humps_seldom_fits() {
        int fitted = 0;
        for (std::uint64_t seed = 1; seed <= 100; ++seed) {
            Observations observed = drawn(Family::normal, {10, 2}, seed, 50);
            std::ranges::copy(drawn(Family::normal, {20, 2}, seed + 100, 50).values,
                              std::back_inserter(observed.values));
            std::ranges::sort(observed.values);
            fitted += fit_distributions(observed).recommended() ? 1 : 0;
        }
        QVERIFY2(fitted <= 8, qPrintable(QString::number(fitted)));
    }

    void rounding_does_not_spoil_a_fit() {
        Observations observed = drawn(Family::normal, {20, 2}, 1);
        for (double& value : observed.values)
            value = std::round(value);
        QVERIFY(fit_distributions(observed).ranked.front().close);
    }

    void says_what_it_left_out() {
        const Observations observed = observe(parse_sheet("id,work\n1,3\n2,\n3,0\n4,n/a\n5,1\n", "log"), "work");
        QCOMPARE(observed.values, (std::vector<double>{1, 3}));
        QCOMPARE(observed.notes.size(), 3U);
        VERIFY_SAYS(observed.notes[0].c_str(), "1 of 5 values left out: empty");
        VERIFY_SAYS(observed.notes[1].c_str(), R"(log, line 5, column "work": "n/a")");
        VERIFY_SAYS(observed.notes[2].c_str(), "zero");
        VERIFY_SAYS(refusal([&] { fit_distributions(observed); }), "at least 5 values");
        VERIFY_SAYS(refusal([] { fit_distributions({{2, 2, 2, 2, 2}}); }), "Every value is 2");
    }

    void a_gap_between_stamps_has_a_unit() {
        const Observations observed = observe(parse_sheet("in,out\n8:00,8:03\n23:59,0:01\n", "log"), "out - in");
        QCOMPARE(observed.values, (std::vector<double>{2, 3}));
        QVERIFY(observed.unit == TimeUnit::minute);
    }

    void takes_numbers_as_they_are_pasted() {
        for (const char* text :
             {"1.5\n2\n30", "1,5\r\n2\r\n30\r\n", "1.5, 2, 30", "1,5; 2;30", "1.5,2,30", "Work\t1.5\t2 30"})
            QCOMPARE(pasted(text), (std::vector<double>{1.5, 2, 30}));
    }
};

TAKT_TEST(FitTest)
#include "fit_test.moc"
