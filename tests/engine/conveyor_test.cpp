#include "engine/random/stream.hpp"
#include "tests/engine/runs.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <deque>

namespace takt::test {
namespace {

/// A supply, a belt and a packer. All times are whole, and the belt moves one cell in each.
struct BeltLine {
    explicit BeltLine(std::uint64_t seed) {
        Stream stream(seed);
        const auto up_to = [&](int most) { return 1 + static_cast<int>(stream() % most); };
        length = up_to(24);
        item = up_to(4);
        accumulates = up_to(3) > 1;
        runs = up_to(30);
        stands = up_to(3) > 1 ? up_to(6) : 0;
        stands_off_shift = up_to(2) == 1;
        for (int n = 0; n < 7; ++n) {
            gaps.push_back(up_to(n == 0 ? 40 : 4) - (n > 0 ? 1 : 0));
            packing.push_back(up_to(n == 0 ? 25 : 3));
        }
    }

    /// A cell is 0.3 m, which no sum of doubles meets exactly.
    Model model() const {
        Model model = model_of(fmt::format(R"json("run": {{"end": 1000}}, "blocks": [
            {{"name": "In", "kind": "generator", "start": 0, "interval": "sequence({})"}},
            {{"name": "Belt", "kind": "conveyor", "length": {:.1f}, "item": {:.1f}, "speed": 0.3, "accumulates": {}}},
            {{"name": "Packer", "kind": "facility", "time": "sequence({})"}}, {{"name": "Out", "kind": "sink"}}],
            "links": [{{"from": "In", "to": "Belt"}}, {{"from": "Belt", "to": "Packer"}}, {{"from": "Packer", "to": "Out"}}])json",
                                           fmt::join(gaps, ", "), 0.3 * length, 0.3 * item, accumulates,
                                           fmt::join(packing, ", ")));
        Table& belt = model.block("Belt")->fields;
        if (stands > 0 && stands_off_shift) {
            model.schedules = {{"Shift", {{"0", "1"}, {fmt::to_string(runs), "0"}}, fmt::to_string(runs + stands)}};
            belt.set("shift", "Shift");
        } else if (stands > 0) {
            belt.set("failures.between", runs);
            belt.set("failures.repair", stands);
        }
        return model;
    }

    int length, item;
    bool accumulates;
    int runs, stands;
    bool stands_off_shift;
    std::vector<int> gaps, packing;
};

/// The same line, which moves every entity in every step.
class SteppedLine {
public:
    explicit SteppedLine(const BeltLine& line) : line_(line) {}

    void do_instant(int now) {
        for (; next_arrival_ == now; ++backlog_)
            next_arrival_ += line_.gaps[arrived_++ % line_.gaps.size()];
        is_working_ = now % (line_.runs + line_.stands) < line_.runs;
        if (is_working_ && is_first_at_end() && packer_free_ <= now) {
            cells.pop_front();
            packer_free_ = now + line_.packing[packed++ % line_.packing.size()];
        }
        const bool has_room =
            std::ssize(cells) * line_.item < line_.length && (cells.empty() || cells.back() >= line_.item);
        if (is_working_ && backlog_ > 0 && has_room) {
            --backlog_;
            cells.push_back(0);
        }
    }

    void step() {
        blocked += is_working_ && is_first_at_end() ? 1 : 0;
        on_duty += is_working_ || !line_.stands_off_shift ? 1 : 0;
        carried += static_cast<int>(cells.size());
        if (!is_working_ || (is_first_at_end() && !line_.accumulates))
            return;
        for (int limit = line_.length; int& cell : cells) {
            cell = std::min(cell + 1, limit);
            limit = cell - line_.item;
        }
    }

    std::deque<int> cells;
    int packed = 0, blocked = 0, on_duty = 0, carried = 0;

private:
    bool is_first_at_end() const { return !cells.empty() && cells.front() == line_.length; }

    const BeltLine& line_;
    bool is_working_ = true;
    int next_arrival_ = 0, arrived_ = 0, backlog_ = 0, packer_free_ = 0;
};

} // namespace

class ConveyorTest : public QObject {
    Q_OBJECT

    /// Seven entities come at once to a belt of 4 m at 1 m a minute, which feeds a slow packer.
    static Model short_belt(const std::string& more_fields = "") {
        return model_of(R"("resources": {"Fitter": 1}, "blocks": [
            {"name": "In", "kind": "generator", "start": 0, "interval": 0, "count": 7},
            {"name": "Belt", "kind": "conveyor", "length": 4, "item": 1, "speed": 1)" +
                        more_fields + R"(},
            {"name": "Packer", "kind": "facility", "time": 20}, {"name": "Out", "kind": "sink"}],
            "links": [{"from": "In", "to": "Belt"}, {"from": "Belt", "to": "Packer"}, {"from": "Packer", "to": "Out"}])");
    }

    static std::string status_at(const Model& model, double time, std::int64_t id) {
        Simulation simulation(compile_or_throw(model));
        simulation.run_until(to_ticks(time));
        return simulation.inspect(id)->status;
    }

private Q_SLOTS:
    void every_entity_is_where_a_fixed_step_belt_has_it() {
        constexpr int steps = 200;
        for (int seed = 0; seed < 200; ++seed) {
            const BeltLine line(seed);
            const Model model = line.model();
            Simulation simulation(compile_or_throw(model));
            SteppedLine stepped(line);
            for (int now = 0; now <= steps; ++now) {
                if (now > 0)
                    stepped.step();
                stepped.do_instant(now);
                simulation.run_until(to_ticks(now));
                const Snapshot snapshot = simulation.snapshot();
                const std::vector<RiderView>& riders = snapshot.belts.at(0).riders;
                VERIFY_FOR(std::ranges::equal(riders, stepped.cells,
                                              [](const RiderView& rider, int cell) {
                                                  return std::abs(rider.position - 0.3 * cell) < 1e-6;
                                              }),
                           model);
                VERIFY_FOR(riders.empty() || riders.front().token.id == stepped.packed + 1, model);
            }
            const auto figures = figures_of(simulation);
            VERIFY_FOR(figures.at({"Belt", "", "blocked_share"}) == 1.0 * stepped.blocked / stepped.on_duty, model);
            VERIFY_FOR(figures.at({"Belt", "", "length_mean"}) == 1.0 * stepped.carried / steps, model);
        }
    }

    void a_long_belt_takes_no_more_events_than_a_short_one() {
        const auto events_with = [](int length) {
            Model model = short_belt();
            model.block("In")->fields.set("count", 3000);
            model.block("Belt")->fields.set("length", length);
            Simulation simulation(compile_or_throw(model));
            simulation.run_to_end();
            return simulation.events();
        };
        // At most one each for its creation, its getting to the end, the room behind it and its packing.
        QVERIFY(events_with(20) <= 4L * 3000);
        QVERIFY(events_with(2000) <= 4L * 3000);
    }

    void says_why_an_entity_waits() {
        const Model model = short_belt();
        QCOMPARE(status_at(model, 1.5, 1), "It is moving, at 1.5 of 4 m, and gets to the end at 4 min.");
        QCOMPARE(status_at(model, 1.5, 3), "It waits: Belt has no room at its start yet.");
        QCOMPARE(status_at(model, 10, 2), "It waits at the end of the belt: Packer is full.");
        QCOMPARE(status_at(model, 10, 4), "It stands at 2 of 4 m behind 2 others, since the first cannot leave.");
        QCOMPARE(status_at(model, 10, 6), "It waits: Belt is full.");
        QCOMPARE(status_at(short_belt(R"(, "failures": {"between": 2.5, "repair": 9})"), 10, 2),
                 "It stands at 1.5 of 4 m, since Belt is down.");
    }

    void a_loop_of_belts_deadlocks_once_none_has_room() {
        Model model = model_of(R"("run": {"end": 100}, "blocks": [
            {"name": "In", "kind": "generator", "start": 0, "interval": 0, "count": 9},
            {"name": "There", "kind": "conveyor", "length": 2, "speed": 1},
            {"name": "Back", "kind": "conveyor", "length": 2, "speed": 1}],
            "links": [{"from": "In", "to": "There"}, {"from": "There", "to": "Back"}, {"from": "Back", "to": "There"}])");
        VERIFY_SAYS(fault_of(model), R"("There" waits for a place in "Back")");
        model.block("In")->fields.set("count", 3);
        QCOMPARE(fault_of(model), "");
    }

    void those_on_it_can_hold_the_unit_that_its_repair_needs() {
        Model model = short_belt(R"(, "failures": {"between": 2, "repair": 1, "uses": {"Fitter": 1}})");
        const Table fitter{{"resources", Table{{"Fitter", 1}}}};
        model.blocks.append_range(
            std::array{Block{"Take", BlockKind::seize, fitter}, Block{"Give", BlockKind::release, fitter}});
        model.links = {{"In", "Take"}, {"Take", "Belt"}, {"Belt", "Give"}, {"Give", "Packer"}, {"Packer", "Out"}};
        VERIFY_SAYS(fault_of(model), R"(deadlock at 2 min: "Belt" waits for "Fitter")");
    }

    void sizes_that_cannot_be_run_are_refused() {
        for (const auto& [key, value, words] : {std::tuple("length", "0", "above 0"),
                                                {"item", "-1", "above 0"},
                                                {"speed", "", "above 0"},
                                                {"speed", "never", "above 0"},
                                                {"length", "3 ± 1", "fixed number"},
                                                {"item", "1e-9", "at most 10000000"},
                                                {"speed", "1e12", "so fast"},
                                                {"speed", "1e-12", "so slow"},
                                                {"failures.clock", "busy", "calendar"}}) {
            Model model = short_belt();
            model.block("Belt")->fields.set(key, value);
            VERIFY_SAYS(fault_of(model), words);
        }
    }
};

TAKT_TEST(ConveyorTest)

} // namespace takt::test

#include "conveyor_test.moc"
