#include "engine/blocks/facility/facility.hpp"
#include "engine/blocks/queue/queue.hpp"

namespace takt::inline core {
namespace {

std::string group_caption(const CaptionWords& words) {
    return words.text("machines") + (words.text("machines") == "1" ? " machine" : " machines");
}

const FigureList& no_figures_of_its_own() {
    static const FigureList figures;
    return figures;
}

FieldList group_fields() {
    FieldList fields = working_fields("machines", "Machines");
    std::ranges::move(waiting_fields("Waiting room"), std::back_inserter(fields));
    return with_routing_and_common_fields(std::move(fields));
}

} // namespace

Kind describe_machine_group() {
    return {
        .id = BlockKind::machine_group,
        .key = "machine_group",
        .label = "Machine group",
        .group = "Flow",
        .help = "A queue and identical machines in one block.",
        .fields = group_fields(),
        .caption = group_caption,
        .figures = no_figures_of_its_own,
        .makeup =
            std::vector<Part>{{.kind = BlockKind::queue, .left_out = {"routing"}},
                              {.kind = BlockKind::facility, .keys = {{"servers", "machines"}}, .left_out = {"set"}}},
        .readings = describe_facility().readings};
}

} // namespace takt::inline core
