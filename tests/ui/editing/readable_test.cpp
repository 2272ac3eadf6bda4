#include "engine/edit/arrange.hpp"
#include "engine/edit/structure.hpp"
#include "engine/edit/tidy.hpp"
#include "engine/io/model_file.hpp"
#include "tests/ui/editing/driver.hpp"
#include "ui/canvas/captions.hpp"
#include "ui/canvas/flow_shares.hpp"
#include "ui/panels/start_screen.hpp"

#include <QPainterPathStroker>

#include <random>

namespace takt::test {
namespace {

/// A line with branches, merges, loops, conditions, a note and sometimes a frame.
Model random_drawing(unsigned seed, unsigned blocks) {
    using enum BlockKind;
    std::mt19937 random(seed);
    Model model;
    constexpr std::array middle{queue, facility, machine_group, delay, seize, release, batch};
    for (unsigned n = 0; n < blocks; ++n) {
        const BlockKind kind = n == 0 ? generator : n + 1 == blocks ? sink : middle[random() % middle.size()];
        model.blocks.push_back({"Block " + std::to_string(n), kind});
        if (n > 0)
            model.links.push_back({model.blocks[n - 1 - (random() % 4 == 0 ? random() % std::min(n, 3U) : 0)].name,
                                   model.blocks[n].name});
    }
    for (unsigned n = 0; n < blocks / 6; ++n)
        model.links.push_back({model.blocks[random() % (blocks - 1)].name,
                               model.blocks[1 + random() % (blocks - 1)].name, random() % 2 == 0 ? "grade > 2" : ""});
    model.labels.push_back({"A remark"});
    if (seed % 3 == 0)
        add_frame(model, {.blocks = {"Block 2", "Block 3", "Block 4"}});
    return model;
}

std::vector<Model> examples_and_their_components() {
    std::vector<Model> models = examples();
    for (const Model& example : examples())
        models.append_range(example.components);
    return models;
}

bool share_a_line(const Wire& one, const Wire& other) {
    for (qsizetype i = 0; i + 1 < one.corners.size(); ++i) {
        for (qsizetype k = 0; k + 1 < other.corners.size(); ++k) {
            const auto strip = [](const Wire& wire, qsizetype n) {
                return QRectF(wire.corners[n], wire.corners[n + 1]).normalized().adjusted(-1, -1, 1, 1);
            };
            if (const QRectF both = strip(one, i) & strip(other, k); std::max(both.width(), both.height()) > 6)
                return true;
        }
    }
    return false;
}

/// Each is named once.
QStringList overlaps_in(const Diagram& diagram) {
    std::vector<std::pair<QString, QRectF>> things;
    for (const Card& card : diagram.cards())
        things.emplace_back(card.name, card.rect);
    const std::size_t cards = things.size();
    for (const Card& card : diagram.cards())
        if (!card.is_chip)
            things.emplace_back("badge of " + card.name,
                                card.badge_room().adjusted(0, 0, 0, card.rect.top() - card.badge_room().bottom()));
    for (const Wire& wire : diagram.wires())
        things.emplace_back("caption " + wire.caption, wire.caption_room);
    for (const Note& note : diagram.notes())
        things.emplace_back("note " + note.text, note.text_area());
    for (const RecordMark& record : diagram.records())
        things.emplace_back("record " + record.name, record.tag);

    QStringList found;
    for (std::size_t i = 0; i < things.size(); ++i)
        for (std::size_t k = 0; k < i; ++k)
            if (things[i].second.intersects(things[k].second))
                found << things[i].first + " covers " + things[k].first;
    for (const Note& note : diagram.notes())
        for (const int card : note.around.empty() ? std::vector<int>() : diagram.cards_in(note.rect))
            if (!std::ranges::contains(note.around, card))
                found << things[card].first + " is in a frame";
    for (const Wire& wire : diagram.wires()) {
        const QString name = things[wire.from].first + " to " + things[wire.to].first;
        if (!wire.caption.isEmpty() && wire.shown_caption.isEmpty())
            found << name + " has no room for its caption";
        const QPainterPath line = QPainterPathStroker().createStroke(wire.path);
        for (std::size_t card = 0; card < cards; ++card)
            if (line.intersects(things[card].second.adjusted(2, 2, -2, -2)))
                found << name + " runs through " + things[card].first;
        for (const Wire& other : std::span(diagram.wires().data(), &wire))
            if (wire.from != other.from && wire.to != other.to && share_a_line(wire, other))
                found << name + " shares a line";
    }
    return found;
}

} // namespace

class ReadableTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void nothing_overlaps_after_tidy() {
        std::vector<Model> models = examples_and_their_components();
        for (unsigned seed = 1; seed <= 60; ++seed)
            models.emplace_back(random_drawing(seed, 6 + seed % 30)).name = "seed " + std::to_string(seed);
        QStringList found;
        for (Model& model : models) {
            tidy(model);
            for (const QString& overlap : overlaps_in(Diagram(model)))
                found << qt(model.name) + ": " + overlap;
        }
        QVERIFY2(found.isEmpty(), qPrintable(found.join('\n')));
    }

    void nothing_overlaps_in_the_examples_as_they_open() {
        QStringList found;
        for (Model model : examples_and_their_components()) {
            place_unplaced(model);
            for (const QString& overlap : overlaps_in(Diagram(model)))
                found << qt(model.name) + ": " + overlap;
        }
        QVERIFY2(found.isEmpty(), qPrintable(found.join('\n')));
    }

    void a_line_of_25_blocks_fits_a_small_screen_with_its_figures() {
        Model model;
        for (int n = 0; n < 25; ++n) {
            model.blocks.push_back({std::to_string(n), n % 2 == 0 ? BlockKind::queue : BlockKind::machine_group});
            if (n > 0)
                model.links.push_back({std::to_string(n - 1), std::to_string(n)});
        }
        Driver user(model);
        user.window->resize(1366, 768);
        QApplication::processEvents();
        user.trigger("tidy");
        QVERIFY(user.canvas.visible_area().contains(user.canvas.diagram().bounds()));
        // A name and a figure of 11 pixels each, and a bar.
        QVERIFY2(user.card("0").rect.height() * user.canvas.zoom() >= 36,
                 qPrintable(QString::number(user.canvas.zoom())));
    }

    void the_flows_of_links_follow_from_the_blocks_counts() {
        Model model = barbershop();
        add_link(model, "Chairs", add_block(model, BlockKind::sink, {}));
        const Annotations counts{{"Clients", {.left = 100}},
                                 {"Chairs", {.entered = 100, .left = 100}},
                                 {"Barber", {.entered = 75, .left = 75}},
                                 {"Out", {.entered = 75}},
                                 {"Sink", {.entered = 25}}};
        QVERIFY(flow_shares(Diagram(model), counts) == std::vector({1.0, 0.75, 0.75, 0.25}));
    }

    void captions_are_in_the_users_words() {
        const auto caption = [](BlockKind kind, const Table& fields) { return summary_of({}, {"It", kind, fields}); };
        QCOMPARE(caption(BlockKind::facility, {{"servers", 4}, {"time", 840}, {"called", "nurses"}}), "4 nurses, 14 h");
        QCOMPARE(caption(BlockKind::facility, {{"servers", "on_shift"}, {"time", "54 s"}}), "servers: on_shift, 54 s");
        QCOMPARE(caption(BlockKind::delay, {{"time", 4320}}), "3 d");
        QCOMPARE(caption(BlockKind::delay, {{"time", 90}}), "90 min");
        QCOMPARE(caption(BlockKind::generator, {{"rate", "40 / 1 h"}}), "40 per h");
    }

    void blocks_are_lined_up_and_moved_by_their_frame() {
        Model model = barbershop();
        model.layout = {{"Clients", {0, 0}}, {"Chairs", {220, 50}}, {"Barber", {600, -40}}, {"Out", {900, 300}}};
        Driver user(model);
        user.document.select({.blocks = {"Clients", "Chairs", "Barber"}});
        user.trigger("align row");
        user.trigger("space across");
        QVERIFY(user.model.layout.at("Chairs") == Position(300, 0) &&
                user.model.layout.at("Barber") == Position(600, 0));

        user.trigger("add frame");
        user.fill("name", "Shop");
        const QPointF name = user.canvas.diagram().notes().at(0).text_area().center();
        user.drag(name, name + QPointF(0, 100));
        QVERIFY(user.model.layout.at("Barber") == Position(600, 100) &&
                user.model.layout.at("Out") == Position(900, 300));
        QVERIFY(parse_model(model_text(user.model)).labels.at(0).around == user.model.labels.at(0).around);
        user.trigger("delete");
        QVERIFY(user.model.labels.empty() && user.model.blocks == model.blocks);
    }
};

TAKT_TEST(ReadableTest)

} // namespace takt::test

#include "readable_test.moc"
