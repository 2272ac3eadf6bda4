#include "engine/model/stops.hpp"
#include "tests/ui/editing/driver.hpp"

namespace takt::test {

/// Conveyors and transports, as they are entered in the inspector.
class MovingTest : public QObject {
    Q_OBJECT

    /// The barbershop, with such a block between the barber and the exit.
    static Model with_block(Block block) {
        Model model = barbershop();
        const std::string exit = std::exchange(model.links.back().to, block.name);
        model.links.push_back({block.name, exit});
        model.floor.places = {{"Barber", {0, 0}}, {exit, {30, 40}}};
        model.layout[block.name] = {300, 250};
        model.blocks.push_back(std::move(block));
        return model;
    }

private Q_SLOTS:
    void a_transport_is_given_a_vehicle_and_made_to_walk_again() {
        const Driver user(with_block({"Carry", BlockKind::transport, {{"speed", 50}}}));
        user.click(user.middle("Carry"));
        user.choose("by", "A new vehicle");
        QCOMPARE(user.text("Carry", "by"), "Vehicle");
        QCOMPARE(user.text("Carry", "speed"), "");
        QCOMPARE(user.card("Carry").summary, "by Vehicle");
        QVERIFY(user.document.check_now().plan);
        user.choose("by", "Nothing: it walks");
        QCOMPARE(user.card("Carry").summary, "walk at 1.2 m/s");
        QVERIFY(user.document.check_now().plan);

        user.trigger("resources");
        user.fill("speed", "90");
        QCOMPARE(user.model.resource_fields["Vehicle"].table["speed"].text, "90");
    }

    void a_conveyor_is_given_a_length_and_stops() {
        const Driver user(with_block({"Belt", BlockKind::conveyor, {{"speed", 30}}}));
        QCOMPARE(user.card("Belt").summary, "10 m at 30 m/min");
        user.click(user.middle("Belt"));
        user.fill("length", "25");
        user.choose("accumulates", "The whole belt stands");
        QCOMPARE(user.card("Belt").summary, "25 m at 30 m/min");
        QCOMPARE(user.text("Belt", "accumulates"), "false");
        user.push("Failures and stops");
        user.choose("failures.clock", "At set times of the week");
        QCOMPARE(stops_of(*user.model.block("Belt")).at(0)["at"].text, "Fri 14:00");
        QVERIFY(user.document.check_now().plan);
    }
};

TAKT_TEST(MovingTest)

} // namespace takt::test

#include "moving_test.moc"
