#include "engine/blocks/facility/servers.hpp"

namespace takt::inline core {

Server& Servers::add() {
    const auto number = static_cast<Index>(all_.size());
    free_.resize(number + 1);
    free_.set(number, true);
    return all_.emplace_back(Server{.number = number});
}

void Servers::recount(Server& server, bool was_on_duty, Tick now, const auto& change) {
    const auto count = [&](int sign, bool is_on_duty) {
        if (server.counted != Server::idle)
            counted_[server.counted].add(sign, now);
        const int stopped = server.is_stopped() ? sign : 0;
        stopped_ += stopped;
        stopped_on_duty_ += is_on_duty ? stopped : 0;
        empty_and_stopped_ += is_on_duty && server.entity == none ? stopped : 0;
    };
    count(-1, was_on_duty);
    change();
    const bool is_on_duty = server.number < duty();
    // An empty server that is stopped takes nothing from those on duty unless it is one of them.
    const bool counts_as_stopped = server.is_stopped() && (server.entity != none || is_on_duty);
    server.counted = !counts_as_stopped ? server.state : server.is_stop_planned ? Server::planned : Server::down;
    count(1, is_on_duty);
    free_.set(server.number, server.entity == none && !server.is_stopped());
}

void Servers::set_duty(std::int64_t duty, Tick now) {
    const std::int64_t before = duty_.value();
    duty_.set(duty, now);
    for (std::int64_t number = std::min(before, duty); number < std::min(std::max(before, duty), size()); ++number)
        recount(all_[number], number < before, now, [] {});
}

void Servers::set_stop(Server& server, Index stop, bool is_planned, Tick now) {
    recount(server, server.number < duty(), now, [&] {
        server.stop = stop;
        server.is_stop_planned = is_planned;
    });
}

void Servers::vacate_while_stopped(Server& server, Tick now) {
    recount(server, server.number < duty(), now, [&] {
        server.entity = none;
        server.state = Server::idle;
    });
}

bool Servers::review(std::int64_t waiting, Tick now) {
    const std::int64_t idle = spare() + count(Server::halted);
    waiting_.set(std::clamp<std::int64_t>(idle, 0, waiting), now);
    if (spare() < 0 || is_overdrawn_) {
        overtime_.set(std::max<std::int64_t>(running() - duty(), 0), now);
        std::int64_t left = std::max<std::int64_t>(duty() - running(), 0);
        for (std::size_t n = 0; n < standing.size(); ++n) {
            const std::int64_t on_duty = std::min(count(standing[n]), left);
            off_duty_[n].set(count(standing[n]) - on_duty, now);
            left -= on_duty;
        }
        is_overdrawn_ = spare() < 0;
    }
    return is_overdrawn_ || waiting_.value() > 0;
}

ServerTimes Servers::times(Tick now) const {
    const auto on_duty = [&](Server::State state) {
        const auto place = static_cast<std::size_t>(std::ranges::find(standing, state) - standing.begin());
        return counted_[state].area(now) - (place < standing.size() ? off_duty_[place].area(now) : 0);
    };
    return {.work = on_duty(Server::work),
            .blocked = on_duty(Server::blocked),
            .setup = on_duty(Server::setup),
            .handling = on_duty(Server::handling),
            .down = on_duty(Server::down),
            .planned = on_duty(Server::planned),
            .waiting = waiting_.area(now) + counted_[Server::awaiting].area(now),
            .duty = duty_.area(now) + overtime_.area(now),
            .overtime = overtime_.area(now)};
}

void Servers::clear_statistics(Tick now) {
    for (const std::span<Level> levels : {std::span<Level>(counted_), std::span<Level>(off_duty_)})
        for (Level& level : levels)
            level.clear(now);
    for (Level* level : {&duty_, &overtime_, &waiting_})
        level->clear(now);
}

} // namespace takt::inline core
