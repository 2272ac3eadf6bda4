#include "engine/moves/finishing.hpp"

#include <fmt/format.h>

namespace takt::inline core {

void refuse_holder(const Run& run, const Node& node, const Entity& entity, std::string_view deed) {
    run.fault(node.index, fmt::format(R"({} {} while it holds "{}". Release that first.)", run.entity_text(entity),
                                      deed, run.plan->resource_name(run.holdings.of(entity).front().resource)));
}

} // namespace takt::inline core
