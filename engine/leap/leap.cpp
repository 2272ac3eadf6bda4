// At a plain station an entity starts when it has arrived and a server is free (Kiefer and Wolfowitz's recursion), so
// its departure is known as it enters. A stay that lies wholly within the leap is only added up. One that reaches over
// either end is begun or ended by the blocks' own code, with the clock set to its time: their sums are linear in the
// times, so the order does not matter to them.
#include "engine/leap/leap.hpp"

#include "engine/leap/calendar.hpp"
#include "engine/leap/stop.hpp"
#include "engine/leap/supply.hpp"

namespace takt::inline core {

/// Its times count from `begin_`. Each inner loop is a function of its own, which keeps its values in registers.
class Leaper::Leap {
public:
    bool leap(Run& run, const PlainModel& plain, Tick limit) {
        run_ = &run;
        const double pace = plain.pace / slack_;
        const std::int64_t events_before = run.events;
        // Each stop costs something at both ends of a leap, so more of them need a longer one. Those who come out of a
        // delay and go back into one must stay in the processor's cache meanwhile, which needs a shorter one.
        const double events =
            std::clamp(128.0 * static_cast<double>(run.plan->size()), !plain.has_delays ? 8192.0 : 1536.0, 262144.0);
        begin_ = run.timers.next_time(run.entities) - 1;
        limit = std::min(limit, begin_ + 1 + static_cast<Tick>(std::min(events / pace, longest_leap)));
        length_ = supply_.draw(run, plain, limit) - begin_;
        if (length_ <= 0)
            return false;
        // The pace leaves delays out; there is seldom more than one for each service.
        calendar_.open(length_, pace * static_cast<double>(length_) * (!plain.has_delays ? 1 : 2));
        travellers_.clear(*run.plan);
        stops_.resize(run.plan->size() + 1);
        for (Index n = 0; n < stops_.size(); ++n)
            stops_[n].open(run, n, begin_, length_);
        for (const Index n : plain.line_stations)
            stops_[n].needs_no_calendar = true;

        end_timers();
        for (Stop& stop : stops_)
            if (stop.kind == BlockKind::queue)
                serve_backlog(stop);
        create_entities();
        for (const Index n : plain.line_stations) {
            const std::int64_t servers = node<Facility>(run, stops_[n].exit).servers.duty();
            servers == 1 ? sweep<1>(stops_[n]) : servers == 2 ? sweep<2>(stops_[n]) : sweep<0>(stops_[n]);
        }
        follow_calendar();

        run.now = begin_ + length_;
        for (const Stop& stop : stops_)
            stop.add_up(run, travellers_, length_);
        // The pace is that of busy stations. Where most are idle, a leap must be longer to be worth laying them out.
        const double shortfall = pace * static_cast<double>(length_) / static_cast<double>(run.events - events_before);
        slack_ = std::clamp(slack_ * std::min(shortfall, 4.0), 1.0, static_cast<double>(run.plan->size()));
        return true;
    }

private:
    static constexpr double longest_leap = 0x1p54;
    /// Marks a leg whose `stop` is the node that it leaves, since its link is yet to be drawn.
    static constexpr Index unrouted = 1U << 31;

    /// Takes out of their blocks those whose work or delay began before the leap and ends in it.
    [[gnu::noinline, gnu::flatten]] void end_timers() {
        Run& run = *run_;
        due_.clear();
        while (run.timers.next_time(run.entities) <= begin_ + length_)
            due_.push_back(run.timers.pop());
        run.events += std::ssize(due_);
        for (const Timer& timer : due_) {
            constexpr std::ptrdiff_t lead = 12;
            if (due_.end() - &timer > lead)
                run.entities.prefetch((&timer + lead)->subject());
            Entity& entity = run.entities[timer.subject()];
            const Stop& stop = stops_[entity.node];
            run.now = timer.time;
            Timers::mark_rung(entity);
            if (stop.kind == BlockKind::facility) {
                Facility& facility = node<Facility>(run, stop.node);
                facility.complete(facility.servers[entity.server], Server::work, run.now);
                facility.leave(run, entity);
            } else {
                node<Delay>(run, stop.node).leave(run, entity);
            }
            ++run.nodes[stop.node].left;
            depart(stop, travellers_.take_from_pool(run, entity), timer.time - begin_);
        }
    }

    [[gnu::noinline, gnu::flatten]] void serve_backlog(Stop& stop) {
        Queue& queue = node<Queue>(*run_, stop.node);
        ReadySet& ready = queue.ready;
        for (Turn turn; !ready.empty() && (turn = Turn::first<0>(stop.servers, 0)).time() <= length_;) {
            Entity& entity = run_->entities[ready.lane(ReadySet::sole_lane).head(run_->entities)];
            run_->now = begin_ + turn.time();
            ready.remove(run_->entities, entity);
            queue.leave(*run_, entity);
            ++queue.left;
            stop.visits.push_back({0, turn.time(), 0});
            const Index leg = travellers_.take_from_pool(*run_, entity);
            serve(stop, leg, turn, [&](Tick end) { depart(stop, leg, end); });
        }
        stop.backlog = stop.visits.size();
        stop.stranded = ready.size();
    }

    [[gnu::noinline, gnu::flatten]] void create_entities() {
        Run& run = *run_;
        const std::int64_t last_before = run.population.last_id();
        TickSum born = 0;
        supply_.for_each([&](Generator& generator, std::span<const Tick> times) {
            Stop& stop = stops_[generator.index];
            if (stop.next != none && stops_[stop.next].needs_no_calendar && !stop.picks_link)
                create_in_order(generator, times, stops_[stop.next].coming.extend(times.size()));
            else
                travellers_.create(
                    run, times, [&] { return generator.next_type(run); },
                    [&](Tick time, Index leg) { depart(stop, leg, time - begin_); });
            for (const Tick time : times)
                born += static_cast<std::uint64_t>(time);
            stop.stays += std::ssize(times);
        });
        const std::int64_t created = run.population.last_id() - last_before;
        run.population.add_many(created, TickSum{created} * (begin_ + length_) - born, begin_ + length_);
    }

    [[gnu::noinline, gnu::flatten]] void create_in_order(Generator& generator, std::span<const Tick> times,
                                                         Stop::Coming* coming) {
        Run& run = *run_;
        const GeneratorPlan& plan = generator.own_plan();
        const auto hand_on = [&, begin = begin_](Tick time, Index leg) { *coming++ = {time - begin, leg}; };
        if (plan.weights.empty())
            travellers_.create(run, times, [type = plan.types[0]] { return type; }, hand_on);
        else
            travellers_.create(run, times, [&] { return generator.next_type(run); }, hand_on);
    }

    /// A station on a line knows all its arrivals beforehand.
    template <std::size_t Width>
    [[gnu::noinline, gnu::flatten]] void sweep(Stop& stop) {
        if (stop.picks_link || stop.next == none || !stops_[stop.next].needs_no_calendar) {
            for (const Stop::Coming one : stop.coming)
                queue_up<Width>(stop, one.leg, one.time, [&](Tick end) { depart(stop, one.leg, end); });
            return;
        }
        Scratch<Stop::Coming>& going = stops_[stop.next].coming;
        const bool may_overtake = Width != 1 && stops_[stop.next].kind != BlockKind::sink;
        for (const Stop::Coming one : stop.coming) {
            queue_up<Width>(stop, one.leg, one.time, [&](Tick end) {
                going.push_back({end, one.leg});
                if (may_overtake)
                    put_last_in_order(going);
            });
        }
    }

    [[gnu::noinline, gnu::flatten]] void follow_calendar() {
        calendar_.drain(
            travellers_.legs.begin(), [&](Index leg) { route(leg), arrive(leg); },
            [&](std::span<Index> tied) { arrive_together(tied); });
        const Leg* const legs = travellers_.legs.begin();
        calendar_.take_those_set_aside(
            legs, [&](Index leg) { stops_[legs[leg].stop].coming.push_back({legs[leg].time, leg}); });
    }

    /// Links are drawn in the order in which the stays began; then the lowest id enters first.
    void arrive_together(std::span<Index> tied) {
        for (const Index leg : tied)
            route(leg);
        if (tied.size() > 1)
            std::ranges::sort(tied, {}, [&](Index leg) { return travellers_.id_of(leg); });
        for (const Index leg : tied)
            arrive(leg);
    }

    void route(Index leg) {
        if (Index& stop = travellers_.legs[leg].stop; stop >= unrouted)
            stop = (*run_->plan)[stop - unrouted].links[choose_link(*run_, run_->nodes[stop - unrouted], nullptr)].to;
    }

    void arrive(Index leg) {
        const Tick time = travellers_.legs[leg].time;
        Stop& stop = stops_[travellers_.legs[leg].stop];
        if (stop.kind == BlockKind::queue)
            queue_up<0>(stop, leg, time, [&](Tick end) { enter_in_calendar(stop, leg, end); });
        else if (stop.kind == BlockKind::delay)
            delay(stop, leg, time);
        else
            stop.coming.push_back({time, leg});
    }

    /// Calls `hand_on` with the end of the work, if that is within the leap.
    template <std::size_t Width, class HandOn>
    void queue_up(Stop& stop, Index leg, Tick time, HandOn hand_on) {
        const Turn turn = Turn::first<Width>(stop.servers, time);
        stop.visits.push_back({time, turn.time(), travellers_.legs[leg].type});
        if (turn.time() <= length_) [[likely]]
            serve(stop, leg, turn, hand_on);
        else
            leave_waiting(stop.node, leg, time);
    }

    template <class HandOn>
    void serve(Stop& stop, Index leg, Turn turn, HandOn hand_on) {
        const Tick work = time_at(stop, leg);
        const Tick end = turn.time() + work;
        if (end > length_) [[unlikely]]
            return leave_working(stop, leg, turn, work);
        stop.servers[turn.server()] = {end, turn.server()};
        ++stop.stays;
        stop.worked += work;
        hand_on(end);
    }

    void delay(Stop& stop, Index leg, Tick time) {
        const Tick length = time_at(stop, leg);
        if (time + length > length_)
            return leave_delayed(stop.node, leg, time, length);
        ++stop.stays;
        stop.delayed += static_cast<std::uint64_t>(length);
        enter_in_calendar(stop, leg, time + length);
    }

    Tick time_at(const Stop& stop, Index leg) {
        if (Tick& brought = travellers_.legs[leg].work; brought != no_time)
            return std::exchange(brought, no_time);
        return stop.durations && stop.durations->has_next() ? stop.durations->next()
                                                            : read_duration(*run_, *stop.own_time);
    }

    void depart(const Stop& from, Index leg, Tick time) {
        if (from.picks_link || from.next == none || !stops_[from.next].needs_no_calendar)
            return enter_in_calendar(from, leg, time);
        Stop& to = stops_[from.next];
        to.coming.push_back({time, leg});
        if (to.kind != BlockKind::sink)
            put_last_in_order(to.coming);
    }

    void enter_in_calendar(const Stop& from, Index leg, Tick time) {
        Leg* const legs = travellers_.legs.begin();
        if (from.picks_link) {
            legs[leg].stop = unrouted + from.exit;
            return calendar_.add(legs[leg], leg, time);
        }
        if (from.next == none)
            ++leg;
        else
            legs[leg].stop = from.next;
        calendar_.add(legs[leg], leg, time, stops_[legs[leg].stop].kind == BlockKind::sink);
    }

    /// It has at most the other servers' entities to pass.
    void put_last_in_order(Scratch<Stop::Coming>& coming) const {
        Stop::Coming* place = coming.end() - 1;
        const Stop::Coming last = *place;
        const auto is_after = [&](const Stop::Coming& other) {
            return other.time > last.time ||
                   (other.time == last.time && travellers_.id_of(other.leg) > travellers_.id_of(last.leg));
        };
        for (; place != coming.begin() && is_after(place[-1]); --place)
            std::swap(place[-1], *place);
    }

    Entity& put_in_pool(Index leg, Tick time) {
        run_->now = begin_ + time;
        return travellers_.put_in_pool(*run_, leg);
    }

    [[gnu::noinline, gnu::flatten]] void leave_waiting(Index n, Index leg, Tick time) {
        Entity& entity = put_in_pool(leg, time);
        Queue& queue = node<Queue>(*run_, n);
        queue.take_in(*run_, entity);
        entity.rank = 0;
        queue.join_line(*run_, entity);
    }

    [[gnu::noinline, gnu::flatten]] void leave_working(Stop& stop, Index leg, Turn turn, Tick work) {
        stop.servers[turn.server()] = {length_ + 1, turn.server()};
        Entity& entity = put_in_pool(leg, turn.time());
        Facility& facility = node<Facility>(*run_, stop.exit);
        facility.inside.add_untimed(1);
        facility.admit(*run_, entity);
        facility.start_simple_work(*run_, entity, facility.servers[turn.server()], work);
    }

    [[gnu::noinline, gnu::flatten]] void leave_delayed(Index n, Index leg, Tick time, Tick length) {
        Entity& entity = put_in_pool(leg, time);
        node<Delay>(*run_, n).begin_stay(*run_, entity);
        run_->timers.set(entity, run_->now + length);
    }

    Run* run_ = nullptr;
    /// The leap covers the time after `begin_`, up to and including `length_` later.
    Tick begin_ = 0;
    Tick length_ = 0;
    double slack_ = 1;
    /// By node, and one more for those who leave the model at the end of their routes.
    std::vector<Stop> stops_;
    Scratch<Timer> due_;
    Travellers travellers_;
    LeapSupply supply_;
    Calendar calendar_;
};

Leaper::Leaper(const Plan& plan) {
    if (std::optional<PlainModel> plain = as_plain_model(plan))
        plain_ = std::make_shared<const PlainModel>(std::move(*plain));
}

Leaper::Leaper(const Leaper& other) : plain_(other.plain_) {}

Leaper& Leaper::operator=(const Leaper& other) {
    if (this != &other)
        plain_ = other.plain_;
    return *this;
}

Leaper::~Leaper() = default;

bool Leaper::leap(Run& run, Tick limit) {
    if (!leap_)
        leap_ = std::make_unique<Leap>();
    try {
        return leap_->leap(run, *plain_, limit);
    } catch (...) {
        leap_.reset(); // its calendar is not empty
        throw;
    }
}

} // namespace takt::inline core
