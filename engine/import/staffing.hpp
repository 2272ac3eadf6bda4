#pragma once

#include "engine/data/arrivals.hpp"
#include "engine/edit/names.hpp"

namespace takt {

/// Makes the machine groups for the places of a file of orders, and adds to the model the resources and teams that
/// they use. Both must outlive it.
class Staffing {
public:
    Staffing(Model& model, const Arrivals& orders);

    Block group_at(std::size_t place);
    /// Empty unless a group uses this worker of the log as a resource.
    const std::string& resource(std::size_t worker) const { return resources_[worker]; }
    /// A name that neither the model nor the file has.
    std::string new_name(const std::string& wanted) { return *taken_.insert(fresh_name(taken_, wanted)).first; }

private:
    const std::string& hire(std::uint32_t worker);

    Model& model_;
    const Arrivals& orders_;
    Names taken_;
    /// Those that the model had before.
    Names own_resources_;
    std::vector<std::string> resources_;
};

} // namespace takt
