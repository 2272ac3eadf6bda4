#include "ui/playback/server_spells.hpp"

#include <map>

namespace takt::ui {

namespace {

using ServerState = ServerView::State;

bool is_of_server(TraceEvent::Kind kind) {
    using enum TraceEvent::Kind;
    return (kind >= setup_started && kind <= freed) || kind >= loading_started;
}

/// The state that an event tells of when it is the first that is known of a server.
ServerState state_before(TraceEvent::Kind kind) {
    switch (kind) {
    case TraceEvent::Kind::work_ended:
    case TraceEvent::Kind::phase_ended:
    case TraceEvent::Kind::interrupted: return ServerState::working;
    case TraceEvent::Kind::freed: return ServerState::blocked;
    case TraceEvent::Kind::repaired: return ServerState::down;
    default: return ServerState::idle;
    }
}

/// Follows one server through its events.
struct ServerTrack {
    void apply(const TraceEvent& event) {
        switch (event.kind) {
        case TraceEvent::Kind::setup_started: holding = ServerState::setup; break;
        case TraceEvent::Kind::work_started: holding = ServerState::working; break;
        case TraceEvent::Kind::work_ended: holding = ServerState::blocked; break;
        case TraceEvent::Kind::loading_started: holding = ServerState::loading; break;
        case TraceEvent::Kind::unloading_started: holding = ServerState::unloading; break;
        case TraceEvent::Kind::phase_ended:
        case TraceEvent::Kind::interrupted: holding = ServerState::halted; break;
        case TraceEvent::Kind::freed: holding = ServerState::idle; break;
        case TraceEvent::Kind::failed: stop = ServerState::down; break;
        case TraceEvent::Kind::stop_started: stop = ServerState::planned; break;
        default: stop.reset();
        }
        if (event.entity != 0)
            token = token_in(event);
        spell.state = stop.value_or(holding);
        spell.token = stop ? Token{} : token;
        spell.span.from = event.time;
    }

    ServerSpell spell;
    ServerState holding = ServerState::idle;
    Token token;
    std::optional<ServerState> stop;
};

} // namespace

Span span_of(const Journal& journal, Tick now) {
    return {journal.whole ? 0 : journal.events.empty() ? now : journal.events.front().time, now};
}

std::vector<ServerSpell> server_spells(const Journal& journal, const Snapshot& present) {
    const Span whole = span_of(journal, present.now);
    std::vector<ServerSpell> spells;
    const auto close = [&](ServerSpell spell, Tick time) {
        spell.span.to = time;
        if (spell.state != ServerState::idle && spell.state != ServerState::off_duty && time > spell.span.from)
            spells.push_back(spell);
    };

    std::map<std::pair<int, int>, ServerTrack> tracks;
    for (const TraceEvent& event : journal.events) {
        if (event.server < 0 || !is_of_server(event.kind))
            continue;
        const ServerSpell unseen{event.block, event.server, state_before(event.kind), token_in(event), whole};
        ServerTrack& track = tracks.try_emplace({event.block, event.server}, ServerTrack{unseen}).first->second;
        close(track.spell, event.time);
        track.apply(event);
    }
    for (const auto& [server, track] : tracks)
        close(track.spell, present.now);
    for (int block = 0; block < std::ssize(present.blocks); ++block) {
        const std::vector<ServerView>& servers = present.blocks[block].servers;
        for (int server = 0; server < std::ssize(servers); ++server)
            if (!tracks.contains({block, server}))
                close({block, server, servers[server].state, servers[server].token, whole}, present.now);
    }
    return spells;
}

} // namespace takt::ui
