#pragma once

#include "engine/kernel/time.hpp"
#include "engine/state/journeys.hpp"

#include <array>
#include <string_view>
#include <variant>
#include <vector>

namespace takt {

/// Where an entity was read from. Rows are numbered in the order of arrival.
struct FileRow {
    /// Into Outline::files; -1 if it comes from none.
    int file = -1;
    int row = 0;

    bool operator==(const FileRow&) const = default;
};

/// Not set, a number or a text. The text lives as long as the plan.
using AttributeValue = std::variant<std::monostate, double, std::string_view>;

/// One thing that happened in a run. Blocks and types are numbered as in the plan's outline.
struct TraceEvent {
    enum class Kind : std::uint8_t {
        created,       ///< by a generator, or as a copy by a split
        entered,       ///< `from` is the block that it left
        setup_started, ///< from here to `freed`, `server` is set
        work_started,  ///< also when work resumes
        work_ended,    ///< the entity keeps the server until it is `freed`
        interrupted,
        failed,   ///< no entity
        repaired, ///< no entity
        freed,    ///< the entity no longer has the server
        timed_out,
        merged,
        finished, ///< it left the model
        loading_started,
        unloading_started,
        phase_ended,  ///< it keeps the server, and waits for the units of the next phase
        stop_started, ///< a planned stop, with no entity. It ends with `repaired`
        set_off,      ///< a `journey` begins. The entity, if any, walks or is carried
    };

    Tick time = 0;
    /// 0 if none is involved.
    std::int64_t entity = 0;
    Tick born = 0;
    int type = 0;
    int members = 0;
    int block = 0;
    int from = -1;
    int server = -1;
    Kind kind = Kind::created;
    FileRow origin;
    Journey journey;
    /// Of an entity that leaves the model, in the order of the outline's `attribute_names`.
    std::vector<AttributeValue> attributes;

    bool operator==(const TraceEvent&) const = default;
};

constexpr std::string_view name_of(TraceEvent::Kind kind) {
    constexpr std::array names{
        "created",         "entered",           "setup_started", "work_started", "work_ended", "interrupted",
        "failed",          "repaired",          "freed",         "timed_out",    "merged",     "finished",
        "loading_started", "unloading_started", "phase_ended",   "stop_started", "set_off"};
    return names[static_cast<std::size_t>(kind)];
}

} // namespace takt
