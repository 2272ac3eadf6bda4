#pragma once

#include "engine/plan/compile.hpp"
#include "engine/state/views.hpp"
#include "ui/style/theme.hpp"

#include <QString>

// How the things in a run are named and coloured.
namespace takt::ui {

/// Its id, or the name that its file gives it.
QString entity_label(const Token& token, const Outline& outline);
/// Such as "Gear 17", "Entity 4", "Order A-1" or "Gear 17 (batch of 12)". Empty if there is no entity.
QString entity_name(const Token& token, const Outline& outline);
/// Empty for -1.
QString block_name(int block, const Outline& outline);
/// Such as "Lathes · 2", or the block's name alone if it is its only server.
QString server_name(int block, int server, bool is_alone, const Outline& outline);
/// Such as "Lathes, busy" for `Lathes.busy`. Any other expression stays as it is.
QString level_name(const std::string& level);
QString state_name(ServerView::State state);
QString carrier_state_name(const ServerView& carrier);
/// What the entity or the server did, such as "comes from Lathes" or "starts work on server 2".
QString event_text(const TraceEvent& event, const Outline& outline);

Role state_role(ServerView::State state);

struct TimeShare {
    const char* statistic;
    const char* name;
    Role color;
};

/// A station's time on duty, in the order of its bar. The last takes in the one before it.
inline constexpr std::array<TimeShare, 8> time_shares{{{"utilization", "Working", Role::good},
                                                       {"handling_share", "Loading or unloading", Role::handling},
                                                       {"setup_share", "In setup", Role::warning},
                                                       {"planned_share", "Planned stop", Role::planned},
                                                       {"down_share", "Down", Role::danger},
                                                       {"blocked_share", "Blocked", Role::blocked},
                                                       {"waiting_share", "Waiting for a resource", Role::halted},
                                                       {"idle_share", "Idle", Role::border}}};

/// The same for a resource that moves.
inline constexpr std::array<TimeShare, 5> travel_shares{{{"loaded_share", "Travelling loaded", Role::accent},
                                                         {"empty_share", "Travelling empty", Role::warning},
                                                         {"standing_share", "Working", Role::good},
                                                         {"charging_share", "Charging or on a break", Role::planned},
                                                         {"idle_share", "Idle", Role::border}}};

} // namespace takt::ui
