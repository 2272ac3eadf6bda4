#include "ui/document/local_problems.hpp"

#include <algorithm>
#include <ranges>

namespace takt::ui {

bool same_level(const CopyPath& one, const CopyPath& other) {
    return std::ranges::equal(one, other, {}, &Descent::instance, &Descent::instance);
}

std::vector<Problem> local_problems(const Model& whole, const CopyPath& path, const std::vector<Problem>& problems) {
    std::vector<Problem> seen;
    for (const Problem& problem : problems) {
        const Located found = locate(whole, whole, problem.place.name);
        if (!same_level(path, std::ranges::to<CopyPath>(found.path | std::views::take(path.size()))))
            continue;
        if (found.path.size() > path.size()) {
            seen.push_back({problem.severity, {Place::Part::block, found.path[path.size()].instance}, problem.text()});
            continue;
        }
        Place& place = seen.emplace_back(problem).place;
        place.name = found.name;
        if (const std::string prefix = prefix_of(found.path); place.entry.starts_with(prefix))
            place.entry.erase(0, prefix.size());
    }
    return seen;
}

} // namespace takt::ui
