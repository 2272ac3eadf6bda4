#pragma once

#include "engine/run/preview.hpp"

#include <optional>
#include <unordered_map>

namespace takt {

/// The exact first two moments of an expression that is constant, or drawn independently each time.
struct Spread {
    double mean = 0;
    double variance = 0;
    bool exponential = false;
    /// False if they are estimated from draws.
    bool exact = true;
};

/// A valid model as a graph, with what can be said of its fields without running it.
class Network {
public:
    struct Edge {
        std::size_t to;
        const Link* link;
    };

    explicit Network(const Model& model);

    const Model& model;

    std::size_t size() const { return model.blocks.size(); }
    const Block& block(std::size_t n) const { return model.blocks[n]; }
    std::size_t number_of(std::string_view name) const { return numbers_.at(name); }
    /// Without the time-out link.
    const std::vector<Edge>& links_from(std::size_t n) const { return out_[n]; }
    const std::vector<std::size_t>& links_into(std::size_t n) const { return in_[n]; }
    std::optional<std::size_t> timeout_of(std::size_t n) const { return timeouts_[n]; }

    /// Nothing if the expression depends on the entity or on the state of the run.
    std::optional<Spread> moments(std::string_view expression, bool is_duration = true) const;
    std::optional<double> constant(std::string_view expression, bool is_duration = false) const;
    std::optional<double> servers(std::size_t n) const;
    bool has(std::size_t n, std::string_view field) const { return block(n).fields.contains(field); }
    bool never_refuses(std::size_t n) const;

private:
    std::unordered_map<std::string_view, std::size_t> numbers_;
    std::vector<std::vector<Edge>> out_;
    std::vector<std::vector<std::size_t>> in_;
    std::vector<std::optional<std::size_t>> timeouts_;
    /// Only the names that expressions can be known by, so that reading one does not cost as much as the model.
    Model parameters_;
    mutable Previewer previewer_{parameters_};
    mutable std::map<std::pair<std::string, bool>, std::optional<Spread>> known_;
};

/// What reaches a block in the long run, if no block before it is overloaded.
struct Flow {
    /// `offered`: some of it may be turned away or give up just before.
    enum class Certainty { exact, offered, unknown };

    Certainty certainty = Certainty::exact;
    /// Entities per time unit.
    double rate = 0;
    /// The rate times the mean, and times the mean square, of the time spent on each. NaN if that is not known.
    double work = 0;
    double work_squares = 0;
    bool exact_times = true;
    /// Whether all entities have the same exponential time.
    bool exponential = true;
    /// The blocks that some of it goes on to.
    std::vector<std::size_t> next;
};

/// Solves the traffic equations, along links and routes, for each block.
std::vector<Flow> solve_flows(const Network& network);

} // namespace takt
