#include "tests/support/test.hpp"
#include "tests/ui/playback/models.hpp"
#include "ui/playback/breakpoints.hpp"
#include "ui/playback/details.hpp"

#include <rapidcheck.h>

using namespace takt;
using namespace takt::ui;
using namespace takt::test;

namespace {

void go_to(Recording& recording, Tick time) {
    while (!recording.approach(time, 5000)) {
    }
}

Details ask(Recording& recording, Interest::Topic topic) {
    return details_of(recording, {.topic = topic});
}

/// The times at which the run pauses on its way to the end.
std::vector<double> pauses(const SharedPlan& plan, const std::vector<Breakpoint>& breakpoints) {
    Recording recording(plan);
    std::vector<double> times;
    while (!recording.present().over())
        if (advance_to_breakpoint(recording, never, 1000, false, breakpoints).hit)
            times.push_back(to_units(recording.present().time));
    return times;
}

} // namespace

class RecordingTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void rewinding_shows_what_was_shown_and_changes_no_result() {
        std::vector<SharedPlan> plans{compile_or_throw(single_server("20000"))};
        for (const char* name :
             {"barbershop", "office", "machine-repair", "job-shop", "production-line", "oven-and-assembly",
              "tended-cell", "clinic", "shop-with-agvs", "emergency-department", "call-centre"}) {
            Model model = example(name);
            model.run.warmup = "10";
            model.run.end = model.unit == TimeUnit::second ? "2 h" : "40 h";
            plans.push_back(compile_or_throw(model));
        }
        QVERIFY(rc::check([&] {
            const SharedPlan plan = plans[*rc::gen::resize(100, rc::gen::inRange<std::size_t>(0, plans.size()))];
            const auto any_time = [&] {
                return outline(*plan).end / 1000 * *rc::gen::resize(100, rc::gen::inRange(0, 1001));
            };
            const Tick time = any_time();
            const auto charted =
                *rc::gen::element(std::vector<std::string>{}, std::vector<std::string>{"in_system", "now / 3"});
            Recording straight(plan, {}, charted);
            while (straight.present().time < time && !straight.present().over())
                straight.advance(time, 5000, true);

            Recording wandering(plan, {.first_spacing = 50, .count = 8}, charted);
            for (int jumps = *rc::gen::inRange(1, 5); jumps > 0; --jumps) {
                go_to(wandering, any_time());
                go_to(wandering, wandering.previous_instant());
                wandering.advance(wandering.present().simulation.next_instant(), 5000, *rc::gen::arbitrary<bool>());
            }
            go_to(wandering, time);
            RC_ASSERT(wandering.present().simulation.snapshot() == straight.present().simulation.snapshot());
            using enum Interest::Topic;
            RC_ASSERT(ask(wandering, spells).off_shift == ask(straight, spells).off_shift);
            RC_ASSERT(ask(wandering, spells).unit_spells == ask(straight, spells).unit_spells);
            RC_ASSERT(ask(wandering, lengths).curves == ask(straight, lengths).curves);
            RC_ASSERT(ask(wandering, events).log == ask(straight, events).log);
            RC_ASSERT(ask(wandering, spells).spells == ask(straight, spells).spells);
            RC_ASSERT(same_figures(ask(wandering, figures).figures, ask(straight, figures).figures));

            go_to(wandering, never);
            RC_ASSERT(same_figures(wandering.present().simulation.report(), unwatched_figures(plan)));
        }));
    }

    void steps_back_through_every_instant() {
        Recording recording(compile_or_throw(five_clients()));
        go_to(recording, to_ticks(13.5));
        for (const double time : {12, 10, 8, 7, 6, 4, 2}) {
            QCOMPARE(recording.previous_instant(), to_ticks(time));
            go_to(recording, to_ticks(time));
        }
        QVERIFY(recording.previous_instant() <= 0);
        go_to(recording, before_start);
        QCOMPARE(recording.present().simulation.snapshot().blocks[0].entered, 0);
    }

    void a_run_without_an_end_learns_it() {
        Model model = five_clients();
        model.run.end.clear();
        Recording recording(compile_or_throw(model));
        QCOMPARE(recording.end(), never);
        go_to(recording, never);
        QCOMPARE(recording.end(), to_ticks(27));
        go_to(recording, to_ticks(3));
        QVERIFY(!recording.present().over());
        go_to(recording, recording.end());
        QVERIFY(recording.present().over());
    }

    void a_fault_can_be_rewound_and_met_again() {
        Recording recording(compile_or_throw(faulty()));
        for (int round = 0; round < 2; ++round) {
            go_to(recording, never);
            QVERIFY(recording.present().fault);
            QCOMPARE(recording.present().time, to_ticks(12));
            QCOMPARE(recording.journal().events.back().time, to_ticks(12));
            go_to(recording, recording.previous_instant());
            QCOMPARE(recording.present().time, to_ticks(10));
            QVERIFY(!recording.present().fault);
        }
    }

    void memory_stays_bounded() {
        constexpr std::size_t limit = 1 << 20;
        Recording recording(compile_or_throw(single_server("2000000")), {.first_spacing = 100, .bytes = limit});
        while (!recording.approach(never, 5000))
            QVERIFY(recording.bytes() <= limit + recording.present().bytes());
        QCOMPARE(recording.journal().events.size(), Journal::capacity);
    }

    void a_thinned_curve_keeps_its_spike() {
        // 40 arrive at once and are gone within a hundred-thousandth of the run.
        Model model = single_server("400000");
        model.blocks[0].fields = {{"interval", 10}};
        model.blocks[2].fields = {{"time", 0.01}};
        model.blocks.push_back(
            {"Coach", BlockKind::generator, {{"interval", "never"}, {"start", 1234}, {"group", 40}}});
        model.links.push_back({"Coach", "Chairs"});
        Recording recording(compile_or_throw(model));
        go_to(recording, never);
        const auto steps = ask(recording, Interest::Topic::lengths).curves.at(0).steps;
        const auto peak = std::ranges::max(steps, {}, &LengthCurve::Step::length);
        QCOMPARE(peak.length, 39);
        QVERIFY(std::abs(to_units(peak.time) - 1234) < 400000.0 / 512);
        QVERIFY(steps.size() < 10);

        // Zoomed in, every departure shows.
        const Span span{to_ticks(1233.9), to_ticks(1234.5)};
        const auto close = details_of(recording, {.topic = Interest::Topic::lengths, .zoom = span}).curves.at(0).steps;
        for (std::int64_t length = 0; length < 40; ++length)
            QVERIFY(std::ranges::count(close, length, &LengthCurve::Step::length) > 0);
    }

    void spells_show_work_blocking_and_failures() {
        using enum ServerView::State;
        Model model = five_clients();
        model.blocks[0].fields.set("count", 2);
        model.blocks[2].fields = {{"time", 5}, {"failures.between", "sequence(3, 100)"}, {"failures.repair", 1}};
        model.blocks.push_back({"Till", BlockKind::facility, {{"time", 8}}});
        model.links.back() = {"Barber", "Till"};
        model.links.push_back({"Till", "Out"});
        Recording recording(compile_or_throw(model));
        go_to(recording, to_ticks(20));
        std::vector<std::tuple<ServerView::State, std::int64_t, double, double>> barber;
        for (const ServerSpell& spell : ask(recording, Interest::Topic::spells).spells)
            if (spell.block == 2)
                barber.emplace_back(spell.state, spell.token.id, to_units(spell.span.from), to_units(spell.span.to));
        const decltype(barber) expected{
            {working, 1, 2, 5}, {down, 0, 5, 6}, {working, 1, 6, 8}, {working, 2, 8, 13}, {blocked, 2, 13, 16}};
        QVERIFY(barber == expected);
    }

    void spells_show_phases_planned_stops_and_shifts() {
        using enum ServerView::State;
        Model model = five_clients();
        model.schedules = {{.name = "Late", .week = {{"00:10-24:00", "1"}}}};
        model.blocks[0].fields.set("count", 1);
        model.blocks[2].fields = {{"servers", 2},
                                  {"shift", "Late"},
                                  {"load.time", 1},
                                  {"time", 5},
                                  {"unload.time", 2},
                                  {"failures.clock", "count"},
                                  {"failures.between", 1},
                                  {"failures.repair", 3},
                                  {"failures.planned", "true"}};
        model.run.end = "30";
        Recording recording(compile_or_throw(model));
        go_to(recording, to_ticks(5));
        QVERIFY(ask(recording, Interest::Topic::spells).off_shift ==
                std::vector<OffShift>({{2, 0, {0, to_ticks(5)}}, {2, 1, {0, to_ticks(5)}}}));
        go_to(recording, to_ticks(25));
        std::vector<std::pair<ServerView::State, double>> ends;
        for (const ServerSpell& spell : ask(recording, Interest::Topic::spells).spells)
            ends.emplace_back(spell.state, to_units(spell.span.to));
        QVERIFY(ends == decltype(ends)({{loading, 11}, {working, 16}, {unloading, 18}, {planned, 21}}));
    }

    void history_reaches_beyond_the_journal() {
        Model model = single_server("20000");
        model.blocks.push_back({"Once", BlockKind::generator, {{"interval", 1}, {"start", 0}, {"count", 1}}});
        model.blocks.push_back({"Shelf", BlockKind::delay, {{"time", 50000}}});
        model.links.insert(model.links.end(), {{"Once", "Shelf"}, {"Shelf", "Out"}});
        Recording recording(compile_or_throw(model));
        go_to(recording, to_ticks(15000));
        QVERIFY(!recording.journal().whole);
        const Details details = details_of(recording, {.entity = 1});
        QCOMPARE(details.entity->block, 5);
        QCOMPARE(details.history.size(), 2U);
        QCOMPARE(details.history[0].kind, TraceEvent::Kind::created);
    }

    void breakpoints_pause_where_they_say() {
        const SharedPlan plan = compile_or_throw(five_clients());
        QCOMPARE(pauses(plan, {EntryInto{{2}}}), (std::vector<double>{2, 7, 12, 17, 22}));
        QCOMPARE(pauses(plan, {to_ticks(0), to_ticks(4.5), to_ticks(12)}), (std::vector<double>{0, 4.5, 12}));
        // The length is 2 from 6 to 7, and at least 2 from 8 to 17.
        QCOMPARE(pauses(plan, {Watch(*plan, "Chairs.length >= 2")}), (std::vector<double>{6, 8}));
    }
};

TAKT_TEST(RecordingTest)
#include "recording_test.moc"
