#pragma once

#include "engine/import/gpss/translator.hpp"

#include <deque>

namespace takt::gpss {

struct Exit {
    std::size_t to = 0;
    std::string when;
    std::string weight;
    std::string count;
    bool is_timeout = false;

    bool is_plain() const { return when.empty() && weight.empty() && count.empty() && !is_timeout; }
};

/// A block of the model in the making. It starts as a junction, which is a delay without a time.
struct Node {
    /// What it does to its subject, as far as its kind and fields do not say so yet.
    enum class Role : std::uint8_t {
        none,
        waits,   ///< holds those whom the next block of the program refuses
        chooses, ///< leads to the first block that does not refuse
        takes,
        gives,
        joins,
        departs,
    };
    /// How it takes a facility.
    enum class Claim : std::uint8_t { seize, by_priority, interrupt };

    bool is_junction() const { return kind == BlockKind::delay && role == Role::none && fields.empty(); }
    /// Whether nothing happens to an entity as it enters.
    bool is_bare() const { return set.empty() && tables.empty(); }
    bool has_one_way_on() const { return exits.size() == 1 && exits[0].is_plain(); }

    BlockKind kind = BlockKind::delay;
    Role role = Role::none;
    Claim claim = Claim::seize;
    /// Of a GATE NU or SNF, the one that is sure to be free behind it.
    Subject subject;
    std::string units;
    /// Without `set` and `routing`.
    Table fields;
    Table set;
    std::vector<Exit> exits;
    /// The tables that record those who enter, and the program's queues in which all here are members.
    std::vector<Subject> tables;
    std::vector<Subject> queues;
    /// Whether its exits, and whether its time, depend on when they are read.
    bool exits_read_state = false;
    bool time_reads_state = false;
    /// Of a generator whose arrivals are known beforehand.
    bool is_clockwork = false;
    double terminations = 0;

    /// Its name is its label if it has one, and else its title.
    std::string label;
    std::string title;
    /// The line to blame for a fault, and all that it stands for.
    int line = 0;
    std::set<int> lines;
    bool is_gone = false;
};

/// What PREEMPT does with its victim. All the blocks that pre-empt one facility agree on this.
struct Displacement {
    std::optional<std::size_t> to;
    /// The attribute that gets the time which was left.
    std::string left_in;
    bool gives_up_claim = false;
};

/// A program on its way to being a model. Nodes keep their numbers and addresses.
struct Flow {
    Flow(const Program& program, const Listing& listing)
        : program(program), names(listing), translator(program, names) {}
    Flow(const Flow&) = delete;
    Flow& operator=(const Flow&) = delete;

    /// A junction that stands for the same line as another node.
    std::size_t add_like(const Node& other, std::string title);
    /// The numbers of the nodes that have this role, or this kind.
    std::vector<std::size_t> all(Node::Role role) const;
    std::vector<std::size_t> all(BlockKind kind) const;
    /// For each node, those that lead to it: once for each exit.
    std::vector<std::vector<std::size_t>> feeders() const;
    void drop_unreachable();
    /// For each node, the units of the subject that an entity has as it gets there, or -1 if none does. Nothing unless
    /// that is always the same, and each entity gives back what it took.
    std::optional<std::vector<double>> holdings(const Subject& subject) const;
    void warn(int line, std::string_view text);

    const Program& program;
    Naming names;
    Translator translator;
    std::deque<Node> nodes;
    std::map<Subject, Displacement> displacements;
    /// The facilities whose work FUNAVAIL interrupts.
    std::set<Subject> suspended;
    /// What facilities, storages and queues have become, unless each is a block.
    std::set<Subject> resources;
    std::set<Subject> counters;
    /// What each table records.
    std::map<Subject, std::string> tables;
    /// The lines that make entities move at the same instant, and those on which their order could then matter.
    std::set<int> tying_lines;
    std::set<int> order_matters;
    /// Those that have become the run's end.
    std::set<int> timer_lines;
    /// Where each of the translator's `closing` savevalues is set.
    std::map<Subject, int> closing_lines;
    std::vector<std::string> warnings;
};

/// Such as "line 4" or "lines 4, 7-9".
std::string lines_text(const std::set<int>& lines);

} // namespace takt::gpss
