#include "engine/edit/records.hpp"

#include "engine/data/catalogue.hpp"
#include "engine/edit/names.hpp"
#include "engine/model/kinds.hpp"

#include <algorithm>
#include <climits>
#include <deque>

namespace takt {
namespace {

/// By the fewest links and steps of routes from any generator. Those that none reaches are left out.
std::map<std::string, int> depths_in_flow(const Model& model) {
    std::multimap<std::string, std::string> next;
    for (const Link& link : model.links)
        next.emplace(link.from, link.to);
    // The generators have no name here, and all routes begin at them.
    for (const Block& block : model.blocks)
        if (!describe(block.kind).has_input)
            next.emplace("", block.name);
    for (const Catalogue catalogue(model); const EntityType& type : catalogue.types()) {
        for (std::string last; const RouteStep& step : type.route) {
            for_each_alternative(step, [&](const auto& one) { next.emplace(last, one.at); });
            last = step.any.empty() ? step.at : step.any.front().at;
        }
    }
    std::map<std::string, int> depths{{"", 0}};
    for (std::deque<std::string> open(1); !open.empty(); open.pop_front())
        for (auto [way, end] = next.equal_range(open.front()); way != end; ++way)
            if (depths.emplace(way->second, depths[open.front()] + 1).second)
                open.push_back(way->second);
    return depths;
}

} // namespace

std::string measure_between(Model& model, std::string one, std::string other) {
    const std::map<std::string, int> depths = depths_in_flow(model);
    const auto rank = [&](const std::string& name) {
        const Kind& kind = describe(model.block(name)->kind);
        return std::tuple(kind.has_input, !kind.has_output, depths.contains(name) ? depths.at(name) : INT_MAX,
                          model.layout.contains(name) ? model.layout.at(name).x : 0);
    };
    if (rank(other) < rank(one))
        std::swap(one, other);
    Record record{.name = fresh_name(names_in(model), one + " to " + other),
                  .after_wait = model.block(other)->kind == BlockKind::machine_group};
    record.from.push_back(std::move(one));
    record.at.push_back(std::move(other));
    return model.records.emplace_back(std::move(record)).name;
}

std::string record_at(Model& model, const std::string& block) {
    Record record{.name = fresh_name(names_in(model), "At " + block), .value = "now - born"};
    record.at.push_back(block);
    return model.records.emplace_back(std::move(record)).name;
}

void trim_records(std::vector<Record>& records, const std::function<bool(const std::string&)>& is_gone) {
    const auto loses_all = [&](const std::vector<std::string>& end) {
        return !end.empty() && std::ranges::all_of(end, is_gone);
    };
    std::erase_if(records, [&](const Record& record) { return loses_all(record.from) || loses_all(record.at); });
    for (Record& record : records) {
        std::erase_if(record.from, is_gone);
        std::erase_if(record.at, is_gone);
    }
}

} // namespace takt
