#include "engine/import/staffing.hpp"

namespace takt {

Staffing::Staffing(Model& model, const Arrivals& orders)
    : model_(model), orders_(orders), taken_(names_in(model)), resources_(orders.log ? orders.log->workers.size() : 0) {
    taken_.insert_range(orders.places);
    for (const Entry& resource : model.resources)
        own_resources_.insert(resource.name);
}

Block Staffing::group_at(std::size_t place) {
    Block group{orders_.places[place], BlockKind::machine_group, {{"machines", 1}}};
    if (!orders_.log)
        return group;
    int machines = 0;
    std::vector<std::string> members;
    for (const std::uint32_t worker : orders_.log->teams[place]) {
        machines += orders_.log->workers[worker].units;
        if (!orders_.log->workers[worker].name.empty())
            members.push_back(hire(worker));
    }
    group.fields.set("machines", machines);
    if (members.size() > 1)
        model_.teams.push_back({new_name(group.name + " team"), members});
    if (!members.empty())
        group.fields.set("uses", Table{{members.size() > 1 ? model_.teams.back().name : members.front(), 1}});
    return group;
}

const std::string& Staffing::hire(std::uint32_t worker) {
    const Arrivals::Log::Worker& logged = orders_.log->workers[worker];
    std::string& name = resources_[worker];
    if (own_resources_.contains(logged.name)) {
        name = logged.name;
    } else if (name.empty()) {
        name = new_name(logged.name);
        model_.resources.entries.push_back({name, logged.units});
    }
    return name;
}

} // namespace takt
