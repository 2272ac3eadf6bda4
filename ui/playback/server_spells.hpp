#pragma once

#include "ui/playback/recording.hpp"

namespace takt::ui {

/// A time that a server spent in one state other than idle: a bar of the Gantt chart.
struct ServerSpell {
    int block = 0;
    int server = 0;
    ServerView::State state = ServerView::State::working;
    Token token;
    Span span;

    bool operator==(const ServerSpell&) const = default;
};

/// The span that a journal which ends at `now` tells all about.
Span span_of(const Journal& journal, Tick now);

/// The spells within the journal's span, none of length 0. `present` fills in for servers that the journal omits.
std::vector<ServerSpell> server_spells(const Journal& journal, const Snapshot& present);

} // namespace takt::ui
