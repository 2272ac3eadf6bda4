#include "ui/watching/words.hpp"

#include "engine/floor/ways.hpp"
#include "engine/run/simulation.hpp"
#include "ui/style/text.hpp"

#include <QRegularExpression>

namespace takt::ui {

QString entity_label(const Token& token, const Outline& outline) {
    const std::string_view order = order_name(outline, token.origin);
    return order.empty() ? QString::number(token.id) : qt(order);
}

QString entity_name(const Token& token, const Outline& outline) {
    if (token.id == 0)
        return {};
    const QString kind = token.type != 0                             ? qt(outline.type_names[token.type])
                         : order_name(outline, token.origin).empty() ? "Entity"
                                                                     : "Order";
    const QString name = kind + ' ' + entity_label(token, outline);
    return token.members == 0 ? name : name + QString(" (batch of %1)").arg(token.members);
}

QString block_name(int block, const Outline& outline) {
    return block < 0 ? QString() : qt(outline.model.blocks[block].name);
}

QString server_name(int block, int server, bool is_alone, const Outline& outline) {
    return block_name(block, outline) + (is_alone ? "" : QString(" · %1").arg(server + 1));
}

QString level_name(const std::string& level) {
    static const QRegularExpression member(
        R"(^(?|\[([^\]]+)\]|(\w+))(?:\[(.+)\])?\.(length|busy|free|in_use|level|position)$)",
        QRegularExpression::UseUnicodePropertiesOption);
    if (const auto match = member.match(qt(level)); match.hasMatch())
        return match.captured(1) + (match.hasCaptured(2) ? " (" + match.captured(2) + ')' : "") + ", " +
               match.captured(3).replace('_', ' ');
    return level == "in_system" ? "In system" : qt(level);
}

QString state_name(ServerView::State state) {
    constexpr std::array names{"Idle", "In setup",  "Working", "Blocked",   "Waiting to go on",
                               "Down", "Off shift", "Loading", "Unloading", "Planned stop"};
    return names[static_cast<std::size_t>(state)];
}

QString carrier_state_name(const ServerView& carrier) {
    switch (carrier.state) {
    case ServerView::State::setup: return "on its way to fetch";
    case ServerView::State::working: return carrier.token.id == 0 ? "in use elsewhere" : "carrying";
    case ServerView::State::planned: return "charging, or on a break";
    default: return state_name(carrier.state).toLower();
    }
}

namespace {

QString journey_text(const TraceEvent& event, const Outline& outline) {
    const Journey& journey = event.journey;
    const QString way = "from " + qt(outline.ways->name(journey.from)) + " to " + qt(outline.ways->name(journey.to));
    if (journey.resource < 0)
        return "walks " + way;
    const QString unit =
        qt(outline.model.resources.entries[journey.resource].name) + ' ' + QString::number(journey.unit + 1);
    return event.entity == 0 ? unit + " goes " + way : "is carried " + way + " by " + unit;
}

} // namespace

QString event_text(const TraceEvent& event, const Outline& outline) {
    const QString server = event.server < 0 ? "the belt" : QString("server %1").arg(event.server + 1);
    switch (event.kind) {
    case TraceEvent::Kind::created: return "is created";
    case TraceEvent::Kind::entered: return "comes from " + block_name(event.from, outline);
    case TraceEvent::Kind::setup_started: return "starts setup on " + server;
    case TraceEvent::Kind::work_started: return "starts work on " + server;
    case TraceEvent::Kind::work_ended: return "ends work on " + server;
    case TraceEvent::Kind::interrupted: return "is interrupted on " + server;
    case TraceEvent::Kind::failed: return server + " fails";
    case TraceEvent::Kind::repaired: return server + " is back in service";
    case TraceEvent::Kind::freed: return "frees " + server;
    case TraceEvent::Kind::timed_out: return "gives up waiting";
    case TraceEvent::Kind::merged: return "is merged";
    case TraceEvent::Kind::finished: return "leaves the model";
    case TraceEvent::Kind::loading_started: return "is loaded on " + server;
    case TraceEvent::Kind::unloading_started: return "is unloaded from " + server;
    case TraceEvent::Kind::phase_ended: return "waits for a resource on " + server;
    case TraceEvent::Kind::stop_started: return server + " begins a planned stop";
    case TraceEvent::Kind::set_off: return journey_text(event, outline);
    }
    return {};
}

Role state_role(ServerView::State state) {
    switch (state) {
    case ServerView::State::working: return Role::good;
    case ServerView::State::setup: return Role::warning;
    case ServerView::State::blocked: return Role::blocked;
    case ServerView::State::halted: return Role::halted;
    case ServerView::State::down: return Role::danger;
    case ServerView::State::loading:
    case ServerView::State::unloading: return Role::handling;
    case ServerView::State::planned: return Role::planned;
    default: return Role::line;
    }
}

} // namespace takt::ui
