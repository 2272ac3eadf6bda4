#pragma once

#include "engine/components/copies.hpp"
#include "engine/plan/flattening.hpp"

#include <unordered_map>

namespace takt {

/// Gathers the links of all copies, and leads them through the ports from block to block.
class Wiring {
public:
    /// `links` are those of the copy's body, with their names resolved.
    void add(const Copy& copy, std::vector<Link> links);
    /// Gives the flat model, which has its blocks, its links.
    void finish(Flattened& flat);

private:
    struct Written {
        Link link;
        int number = 0;
        const Copy* copy = nullptr;
    };

    struct Port {
        BlockKind side = BlockKind::input;
        std::string name;
        /// Of an output: what its instance is called, or else the input of the next copy in series.
        std::string instance;
        std::string feeds;
    };

    /// What a link can name in place of a block: an instance, or one of its copies.
    struct Entrance {
        const Model* component = nullptr;
        /// The prefixes of the copies that a link to it leads into.
        std::vector<std::string> copies;
        bool is_instance = false;
    };

    /// How far a link has been followed.
    struct Reached {
        std::size_t link = 0;
        /// Among how many its weight is divided.
        std::int64_t shares = 1;
        std::size_t steps = 0;
        /// The port at which it stands, if that is not the end of `link`.
        std::string port;
    };

    void add_instance(const Copy& outer, const Instance& instance);
    void error(std::size_t link, const char* field, std::string message);
    void note_way_on(std::size_t link);
    std::vector<Reached> ends_of(std::size_t link);
    void follow(std::size_t link, const Reached& at, std::vector<Reached>& open);

    std::vector<Written> links_;
    /// These two by flat names.
    std::unordered_map<std::string, Port> ports_;
    std::unordered_map<std::string, Entrance> entrances_;
    /// The one link that leads on: from an input by its flat name, and from an output by its instance and its name.
    std::map<std::pair<std::string, std::string>, std::size_t> ways_on_;
    /// An output without a link, at which the link that was followed last has ended.
    std::string dead_end_;
    std::int64_t steps_ = 0;
    std::vector<Problem> problems_;
};

} // namespace takt
