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
        down_on_duty_ += server.is_down && is_on_duty ? sign : 0;
        empty_and_down_ += server.is_down && is_on_duty && server.entity == none ? sign : 0;
    };
    count(-1, was_on_duty);
    change();
    const bool is_on_duty = server.number < duty();
    // An empty server that is down takes nothing from those on duty unless it is one of them.
    server.counted = server.is_down && (server.entity != none || is_on_duty) ? Server::down : server.state;
    count(1, is_on_duty);
    free_.set(server.number, server.entity == none && !server.is_down);
}

void Servers::set_duty(std::int64_t duty, Tick now) {
    const std::int64_t before = duty_.value();
    duty_.set(duty, now);
    for (std::int64_t number = std::min(before, duty); number < std::min(std::max(before, duty), size()); ++number)
        recount(all_[number], number < before, now, [] {});
}

void Servers::set_down(Server& server, bool is_down, Tick now) {
    recount(server, server.number < duty(), now, [&] { server.is_down = is_down; });
}

void Servers::vacate_while_down(Server& server, Tick now) {
    recount(server, server.number < duty(), now, [&] {
        server.entity = none;
        server.state = Server::idle;
    });
}

/// Duty time goes first to setups and work, then to failures, then to blocking.
bool Servers::review(std::int64_t waiting, Tick now) {
    const std::int64_t not_running = std::max<std::int64_t>(duty() - running(), 0);
    const std::int64_t down = std::min(count(Server::down), not_running);
    const std::int64_t blocked = std::min(count(Server::blocked), not_running - down);
    waiting_.set(std::min(waiting, not_running - down - blocked), now);
    if (spare() < 0 || is_overdrawn_) {
        overtime_.set(std::max<std::int64_t>(running() - duty(), 0), now);
        down_off_duty_.set(count(Server::down) - down, now);
        blocked_off_duty_.set(count(Server::blocked) - blocked, now);
        is_overdrawn_ = spare() < 0;
    }
    return is_overdrawn_ || waiting_.value() > 0;
}

ServerTimes Servers::times(Tick now) const {
    return {.work = counted_[Server::work].area(now),
            .blocked = counted_[Server::blocked].area(now) - blocked_off_duty_.area(now),
            .setup = counted_[Server::setup].area(now),
            .down = counted_[Server::down].area(now) - down_off_duty_.area(now),
            .waiting = waiting_.area(now),
            .duty = duty_.area(now) + overtime_.area(now),
            .overtime = overtime_.area(now)};
}

void Servers::clear_statistics(Tick now) {
    for (Level& level : counted_)
        level.clear(now);
    for (Level* level : {&duty_, &overtime_, &down_off_duty_, &blocked_off_duty_, &waiting_})
        level->clear(now);
}

} // namespace takt::inline core
