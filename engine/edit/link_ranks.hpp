#pragma once

#include "engine/model/model.hpp"

#include <map>
#include <set>

namespace takt {

/// The order of a list of links counts among those from one block, and among those to one join. This finds one that
/// keeps both, when links have been led on to other ends.
class LinkRanks {
public:
    /// In the order of their ranks at their sources. At a join they rank by `rank_at_end`.
    void add(std::size_t number, const Link& link, bool leads_to_join, std::size_t rank_at_end);
    /// The numbers below `count`, with as few moved as can be.
    std::vector<std::size_t> order(std::size_t count) const;

private:
    std::map<std::string, std::set<std::pair<std::size_t, std::size_t>>> at_joins_;
    std::map<std::string, std::size_t> last_from_;
    /// Each is a link, and one that must come before it.
    std::vector<std::pair<std::size_t, std::size_t>> follows_;
};

} // namespace takt
