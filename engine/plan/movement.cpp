// Compiles the speeds of resources, and where the nodes stand.
#include "engine/floor/ways.hpp"
#include "engine/plan/compiler.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace takt::inline core {
namespace {

void compile_speed(Compiler& compiler, const std::string& name, ResourcePlan& resource) {
    const Table& fields = compiler.model.resource_fields[name].table;
    const auto place = [&](const char* key) { return Place{Place::Part::resource, name, key}; };
    if (fields.contains("home"))
        resource.home = compiler.place_named(fields["home"].text, place("home"));
    const Table& breaks = fields["failures"].table;
    for (std::size_t n = 0; n < breaks.size(); ++n)
        if (const std::string& at = breaks.entries[n].value.table["place"].text; !at.empty())
            resource.breaks[n].place =
                compiler.place_named(at, {Place::Part::resource, name, "failures", breaks.entries[n].name + ", place"});
    if (!fields.contains("speed")) {
        if (resource.home >= 0 ||
            std::ranges::any_of(resource.breaks, [](const StopPlan& one) { return one.place >= 0; }))
            compiler.warn(place("speed"), "it has places to be at, but goes nowhere until it has a speed");
        return;
    }
    resource.is_numbered = true;
    // After an error it still counts as moving, so that no further errors follow from that.
    const double speed = compiler.positive(fields["speed"].text, place("speed"));
    resource.speed = std::isnan(speed) ? 1 : speed;
}

} // namespace

void compile_movement(Compiler& compiler) {
    Plan& plan = compiler.plan;
    const Model& model = compiler.model;
    for (Index n = 0; n < model.resources.size(); ++n)
        compile_speed(compiler, model.resources.entries[n].name, plan.resources[n]);
    const bool has_transports = std::ranges::contains(model.blocks, BlockKind::transport, &Block::kind);
    if (!has_transports && std::ranges::none_of(plan.resources, &ResourcePlan::moves))
        return;
    for (const auto& node : plan.nodes) {
        // A transport is nowhere, even if a place has its name.
        if (const Block& block = model.blocks[node->block]; block.kind != BlockKind::transport) {
            node->place = plan.ways().place_of(block);
            node->leaves_at = has_transports && !node->continues_block ? plan.ways().exit_of(block) : Ways::nowhere;
        }
    }
}

void warn_of_missing_places(Compiler& compiler) {
    const Plan& plan = compiler.plan;
    for (const auto& node : plan.nodes)
        if (node->calls != none && node->place < 0 && node->releases.empty())
            compiler.warn(compiler.place_of(node->index, "place"),
                          fmt::format(R"(it has no place on the floor, so "{}" need not travel to it)",
                                      plan.resource_name(node->calls)));
}

} // namespace takt::inline core
