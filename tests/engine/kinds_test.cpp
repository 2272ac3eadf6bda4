#include "engine/model/caption.hpp"
#include "engine/model/kinds.hpp"
#include "tests/engine/runs.hpp"

#include <QFileInfo>

namespace takt::test {

/// Takes every kind from the list. A block of it is placed as the palette would, between a supply and a slow station.
class KindsTest : public QObject {
    Q_OBJECT

    static Model model_with(const Kind& kind) {
        Model model = model_of(R"("run": {"end": 300}, "blocks": [
            {"name": "In", "kind": "generator", "interval": 3},
            {"name": "Slow", "kind": "facility", "time": "9 ± 1"}, {"name": "Out", "kind": "sink"}],
            "links": [{"from": "Slow", "to": "Out"}])");
        model.floor.places = {{"In", {0, 0}}, {"Slow", {30, 40}}};
        Block& block = model.blocks.emplace_back(Block{"It", kind.id});
        for (const Field& field : kind.fields)
            block.fields.set(field.key, std::string(field.initial));
        model.links.push_back({"In", kind.has_input ? "It" : "Slow"});
        model.links.push_back({kind.has_output ? "It" : "In", "Slow"});
        return model;
    }

private Q_SLOTS:
    void is_placed_run_saved_rewound_and_explained_data() {
        QTest::addColumn<int>("number");
        // No entity passes a stock, which has tests of its own.
        for (const Kind& kind : kinds())
            if (kind.id != BlockKind::stock)
                QTest::newRow(std::string(kind.key).c_str()) << static_cast<int>(kind.id);
    }

    void is_placed_run_saved_rewound_and_explained() {
        QFETCH(int, number);
        const Kind& kind = kinds()[number];
        QCOMPARE(static_cast<int>(kind.id), number);
        QVERIFY(
            QFileInfo::exists(QString(TAKT_SOURCE_DIR "/resources/icons/%1.svg").arg(std::string(kind.key).c_str())));

        const Model model = model_with(kind);
        QVERIFY(!kind.caption({model, model.blocks.back()}).empty());
        QVERIFY(parse_model(model_text(model)) == model);

        Simulation whole(compile_or_throw(model));
        whole.run_until(to_ticks(100));
        Simulation rewound = whole;
        whole.run_to_end();
        QVERIFY(figures_of(whole).at({"It", "", kind.has_input ? "entered" : "created"}) > 0);

        int explained = 0;
        for (std::int64_t id = 1; id < 100; ++id) {
            if (const auto view = rewound.inspect(id); view && view->block == std::ssize(model.blocks) - 1) {
                QVERIFY2(view->status.size() > 10 && view->status.ends_with('.'), view->status.c_str());
                ++explained;
            }
        }
        QCOMPARE(explained > 0, kind.has_output);
        rewound.run_to_end();
        QCOMPARE(first_difference(rewound, whole), std::string());
    }
};

TAKT_TEST(KindsTest)

} // namespace takt::test

#include "kinds_test.moc"
