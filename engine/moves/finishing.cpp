#include "engine/moves/finishing.hpp"

#include <fmt/format.h>

namespace takt::inline core {

void refuse_holder(const Run& run, const Node& node, const Entity& entity, std::string_view deed) {
    run.fault(node.index, fmt::format(R"({} {} while it holds "{}". Release that first.)", run.entity_text(entity),
                                      deed, run.plan->resource_name(run.holdings.of(entity).front().resource)));
}

std::int64_t finish_batch(Run& run, const Node& node, Entity& carrier, ObservationsByType& flow_times,
                          const Formula& target) {
    std::int64_t finished = 0;
    unpack(run, carrier, [&](Entity& one) {
        if (one.is_batch())
            return refuse_if_holding(run, node, one, "leaves the model");
        finish_single(run, node, one, flow_times, target);
        ++finished;
    });
    return finished;
}

} // namespace takt::inline core
