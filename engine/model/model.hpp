#pragma once

#include "engine/kernel/time_unit.hpp"
#include "engine/model/block_kind.hpp"
#include "engine/model/floor.hpp"
#include "engine/model/value.hpp"

#include <array>
#include <cstdint>
#include <filesystem>
#include <map>

namespace takt {

struct Block {
    std::string name;
    BlockKind kind = BlockKind::delay;
    /// By the keys of the kind's description. A field that is absent has its default.
    Table fields;

    /// The order of the fields does not count, nor whether a default is spelt out.
    bool operator==(const Block& other) const;
};

enum class LinkRole : std::uint8_t { ordinary, overflow, timeout };

/// An empty text stands for the default, here and in the structures below.
struct Link {
    std::string from;
    std::string to;
    std::string when;
    std::string weight;
    std::string count;
    LinkRole on = LinkRole::ordinary;
    /// What leaves a machine this way counts against its quality.
    bool scrap = false;
    /// It is offered the entities of its queue in reverse order.
    bool picks_last = false;

    /// Where an end is a component. Empty for its first port.
    std::string from_port;
    std::string to_port;

    bool operator==(const Link&) const = default;
};

/// One of several blocks at which a step can be done.
struct Alternative {
    std::string at;
    std::string time;
    Table set;

    bool operator==(const Alternative&) const = default;
};

struct RouteStep {
    /// These two are empty if it has alternatives.
    std::string at;
    std::string time;
    std::string when;
    std::string next;
    Table set;
    std::vector<Alternative> any;

    bool operator==(const RouteStep&) const = default;
};

struct EntityType {
    std::string name;
    std::string priority;
    Table attributes;
    std::vector<RouteStep> route;

    bool operator==(const EntityType&) const = default;
};

struct ScheduleStep {
    std::string from;
    std::string value;

    bool operator==(const ScheduleStep&) const = default;
};

struct Schedule {
    std::string name;
    std::vector<ScheduleStep> steps;
    std::string repeat;
    /// In place of steps. Each `from` is then a span, such as `Mon-Fri 06:00-22:00`.
    std::vector<ScheduleStep> week;
    /// Dates, or ranges of them such as `2027-08-02..2027-08-15`.
    std::vector<std::string> closed;

    bool operator==(const Schedule&) const = default;
};

/// A table that expressions look up, or that types or routes come from. Its first column is the key.
struct DataTable {
    std::string name;
    /// These two are empty if it is linked to a file.
    std::vector<std::string> columns;
    std::vector<std::vector<std::string>> rows;
    std::string file;
    /// How to read that, such as its `sheet`.
    Table options;

    bool operator==(const DataTable&) const = default;
};

/// Takes a value from each entity that enters one of the blocks `at`: by default, the time since it entered one `from`.
struct Record {
    std::string name;
    std::vector<std::string> from;
    std::vector<std::string> at;
    std::string value;
    std::string target;
    /// At a machine group, it is taken only when a machine takes the entity.
    bool after_wait = false;

    bool operator==(const Record&) const = default;
};

/// Resources that can stand in for each other, in order of preference.
struct Team {
    std::string name;
    std::vector<std::string> members;

    bool operator==(const Team&) const = default;
};

struct RunSettings {
    std::string end;
    std::string warmup;
    std::int64_t replications = 1;
    std::uint64_t seed = 1;
    std::string sample_every;
    std::string report_every;
    /// The date of time zero, such as `2027-03-01`.
    std::string start;

    bool operator==(const RunSettings&) const = default;
};

/// A question about the model, kept with it so that it can be asked again.
struct Study {
    enum class Kind : std::uint8_t { compare, search, sensitivity };

    std::string name;
    Kind kind = Kind::compare;
    /// Those to compare. With none, and nothing to vary, it is all of the model's.
    std::vector<std::string> scenarios;
    /// Settings, each with the values of a sweep or the range of a search, such as `1..12`.
    Table vary;
    std::string objective;
    bool maximize = false;
    std::string constraints;
    /// The figure to look at, as a measure spells it.
    std::string show;

    bool operator==(const Study&) const = default;
};

/// As in the file, in the order of Study::Kind.
inline constexpr std::array study_kinds{"compare", "search", "sensitivity"};
/// Of a search that the user has given no name.
inline constexpr const char* unnamed_search = "Search";

/// What the user has chosen to look at. An empty list leaves the choice to the window.
struct Shown {
    /// Figures of the report, as a measure spells them.
    std::vector<std::string> headlines;
    /// Expressions over the state of a run.
    std::vector<std::string> chart;

    bool operator==(const Shown&) const = default;
};

/// A remark that stands on the canvas.
struct Label {
    std::string text;
    Position at;
    /// With blocks here it is a frame round them, whose name is the text, and `at` does not count.
    std::vector<std::string> around;

    bool operator==(const Label&) const = default;
};

/// A model as its author wrote it, which need not be valid. `compile` checks it and makes it runnable.
struct Model {
    std::string name;
    std::string notes;
    TimeUnit unit = TimeUnit::minute;
    RunSettings run;
    Table parameters;
    Table variables;
    std::vector<Schedule> schedules;
    Table resources;
    std::vector<EntityType> types;
    Table measures;
    /// Each value is a table of settings.
    Table scenarios;
    std::vector<Block> blocks;
    std::vector<Link> links;
    std::map<std::string, Position, std::less<>> layout;
    std::vector<Label> labels;
    /// Where the relative paths of data files start. It is not stored in the file.
    std::filesystem::path folder;
    Floor floor;
    std::vector<Study> studies;
    Shown shown;
    std::vector<DataTable> tables;
    /// The names of tables.
    std::string types_from;
    std::string routes_from;
    /// By resource, a table of what it has beside its units, such as its `shift`.
    Table resource_fields;
    std::vector<Record> records;
    /// What costs are counted in, such as `€`.
    std::string currency;
    /// By measure. The unit `%` shows a share as a percentage.
    Table measure_units;
    std::vector<Team> teams;

    /// Each has a name, blocks, links, a layout, and the definitions of which every copy has its own.
    std::vector<Model> components;
    /// Settings inside copies, by names such as `Cells 3/Lathe.time`.
    Table overrides;
    /// While a component is opened to be edited, the model that it belongs to. It is not stored in the file.
    const Model* outside = nullptr;

    /// Null if there is none.
    const Block* block(std::string_view name) const;
    Block* block(std::string_view name);
    const Record* record(std::string_view name) const;

    bool operator==(const Model&) const = default;
};

} // namespace takt
