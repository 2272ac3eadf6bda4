#include "engine/blocks/facility/plan.hpp"
#include "engine/blocks/queue/queue.hpp"

namespace takt::inline core {
namespace {

std::string group_caption(const CaptionWords& words) {
    return words.servers("machines", "machines");
}

const FigureList& no_figures_of_its_own() {
    static const FigureList figures;
    return figures;
}

FieldList load_fields() {
    using enum FieldType;
    constexpr std::string_view section = "Several at a time";
    return {{.key = "batch.size",
             .label = "Most in a load",
             .type = count,
             .section = section,
             .help = "A machine takes up to so many together, as a furnace does.",
             .reach = Reach::condition,
             .least = 1},
            {.key = "batch.min_size",
             .label = "May start with",
             .type = count,
             .section = section,
             .help = "The fewest with which a machine starts. A full load if empty.",
             .reach = Reach::condition,
             .least = 1},
            {.key = "batch.max_wait",
             .label = "Or after waiting",
             .type = duration,
             .section = section,
             .help = "It starts with fewer once one of them has waited this long.",
             .reach = Reach::condition},
            {.key = "batch.match",
             .label = "A load must share",
             .type = number,
             .section = section,
             .help = "Only entities for which this is equal go together. It may be a list.",
             .choices = {{"type", "Their type"}},
             .reach = Reach::condition,
             .is_list = true,
             .may_be_text = true}};
}

FieldList group_fields() {
    FieldList fields = working_fields("machines", "Machines");
    fields.append_range(waiting_fields(""));
    fields.append_range(load_fields());
    std::ranges::find(fields, "order_by", &Field::key)->choices.push_back({"needs_setup", "Fewest setups"});
    return with_duty_costs(with_routing_and_common_fields(std::move(fields)));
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
