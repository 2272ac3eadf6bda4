#include "engine/edit/excerpt.hpp"
#include "engine/edit/structure.hpp"
#include "engine/io/model_file.hpp"
#include "tests/ui/editing/driver.hpp"

using namespace takt;
using namespace takt::test;

class RecordsTest : public QObject {
    Q_OBJECT

    using Blocks = std::vector<std::string>;

    static void measure(const Driver& user, const char* one, const char* other) {
        user.click(user.middle(one));
        user.click(user.middle(other), Qt::ShiftModifier);
        user.push("measure between");
    }

private Q_SLOTS:
    void two_blocks_get_a_record_along_the_flow() {
        const Driver user;
        measure(user, "Barber", "Clients");
        QCOMPARE(user.model.records.size(), 1);
        QCOMPARE(user.model.records[0].from, Blocks{"Clients"});
        QCOMPARE(user.model.records[0].at, Blocks{"Barber"});
        user.fill("target", "10 min");
        user.fill("name", "Door to chair");
        QCOMPARE(user.model.record("Door to chair")->target, "10 min");
        QVERIFY(user.document.check_now().problems.empty());
        QCOMPARE(parse_model(model_text(user.model)).records, user.model.records);
    }

    void tags_cover_nothing_and_can_be_chosen_and_deleted() {
        const Driver user;
        measure(user, "Clients", "Barber");
        measure(user, "Chairs", "Out");
        measure(user, "Clients", "Out");
        const std::vector<RecordMark> marks = user.canvas.diagram().records();
        for (const RecordMark& mark : marks) {
            QVERIFY(!mark.tag.isEmpty() && user.canvas.diagram().cards_in(mark.tag).empty());
            QCOMPARE(
                std::ranges::count_if(marks, [&](const RecordMark& other) { return other.tag.intersects(mark.tag); }),
                1);
        }
        user.click(marks[1].tag.center());
        QCOMPARE(user.part("name")->text(), "Chairs to Out");
        user.trigger("delete");
        QVERIFY(user.model.records.size() == 2 && !user.model.record("Chairs to Out"));
        user.trigger("undo");
        QCOMPARE(user.model.records[1].name, "Chairs to Out");
    }

    void a_record_follows_its_blocks() {
        const Driver user;
        measure(user, "Chairs", "Barber");
        user.click(user.middle("Barber"));
        user.fill("name", "Figaro");
        QCOMPARE(user.model.records[0].at, Blocks{"Figaro"});

        Model model = user.model;
        QVERIFY(excerpt(model, {.blocks = {"Chairs"}}).records.empty());
        paste(model, excerpt(model, {.blocks = {"Chairs", "Figaro"}}), {0, 400});
        QCOMPARE(model.record("Chairs to Barber 2")->at, Blocks{"Figaro 2"});
        remove(model, {.blocks = {"Chairs"}});
        QVERIFY(model.records.size() == 1 && model.record("Chairs to Barber 2"));
    }

    void one_click_lets_the_last_change_between_several_lines() {
        Model model = blank_model();
        Selection tellers;
        for (const double y : {0, 200, 400})
            tellers.blocks.insert(add_block(model, BlockKind::machine_group, {0, y}));
        const Driver user(model);
        user.document.select(tellers);
        user.push("jockeying");
        QCOMPARE(std::ranges::count(user.model.links, true, &Link::picks_last), 6);
        user.push("jockeying");
        QCOMPARE(user.model.links.size(), 6);
    }

    void a_link_from_the_back_starts_with_the_rule_for_jockeying() {
        Model model = barbershop();
        const std::string other = add_block(model, BlockKind::machine_group, {0, 300});
        add_link(model, "Chairs", other);
        const Driver user(model);
        user.document.select({.links = {static_cast<int>(model.links.size()) - 1}});
        user.choose("on", "From the back of the line");
        QVERIFY(user.model.links.back().picks_last);
        QCOMPARE(user.model.links.back().when,
                 "Chairs.length + Barber.busy > [Machine group].length + [Machine group].busy + 1");
        QCOMPARE(parse_model(model_text(user.model)).links, user.model.links);
    }
};

TAKT_TEST(RecordsTest)
#include "records_test.moc"
