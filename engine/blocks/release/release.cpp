#include "engine/blocks/kind.hpp"
#include "engine/moves/allotment.hpp"
#include "engine/moves/units.hpp"

#include <fmt/format.h>

namespace takt::inline core {
namespace {

struct ReleasePlan final : NodePlan {
    void compile(Fields& fields) override {
        if (!fields.has("resources"))
            fields.warn("resources", "it names no resource, so entities just pass through");
        releases = fields.claims("resources");
        // A team could otherwise give back the unit of a resource that is named too.
        std::ranges::stable_partition(
            releases, [&](const Claim& claim) { return !fields.compiler.plan.resources[claim.resource].is_team(); });
        can_stand_still = true;
    }
    std::unique_ptr<Node> make_node(const Plan&) const override;
};

class Release final : public Passage<Release, ReleasePlan> {
public:
    using Passage::Passage;

    /// A batch that does not hold the units itself gives back those of each member.
    void enter(Run& run, Entity& entity, Index) override {
        begin_stay(run, entity);
        const auto is_held = [&](const Claim& claim) {
            return count_seized(run, entity, claim.resource) >= count_of(run, claim, &entity);
        };
        if (entity.is_batch() && !std::ranges::all_of(plan->releases, is_held)) {
            for (const Index member : run.batches.of(entity).members)
                give_back(run, run.entities[member]);
        } else {
            give_back(run, entity);
        }
        offer(run, entity);
    }

private:
    void give_back(Run& run, Entity& holder) {
        if (run.tracks_units) [[unlikely]]
            return give_back_tracked(run, holder);
        for (const Claim& claim : plan->releases) {
            check_holds(run, holder, claim, run.holdings.count(holder, claim.resource));
            run.holdings.add(holder, {claim.resource, -claim.count});
        }
        give_back_units(run, plan->releases, {});
    }

    [[gnu::noinline]] void give_back_tracked(Run& run, const Entity& holder) const {
        for (const Claim& claim : plan->releases) {
            const Units units{claim.resource, count_of(run, claim, &holder)};
            check_holds(run, holder, units, count_seized(run, holder, claim.resource));
            return_seized(run, holder.index, units);
        }
    }

    void check_holds(const Run& run, const Entity& holder, Units units, std::int64_t held) const {
        if (held < units.count) [[unlikely]]
            run.fault(index, fmt::format(R"({} is to give back {} of "{}", but holds {})", run.entity_text(holder),
                                         units.count, run.plan->resource_name(units.resource), held));
    }
};

std::unique_ptr<Node> ReleasePlan::make_node(const Plan&) const {
    return std::make_unique<Release>(*this);
}

std::string release_caption(const CaptionWords& words) {
    return "frees " + words.units("resources");
}

} // namespace

Kind describe_release() {
    return {.id = BlockKind::release,
            .key = "release",
            .label = "Release",
            .group = "Resources",
            .help = "Gives back units that the entity holds.",
            .fields = with_routing_and_common_fields({{.key = "resources",
                                                       .label = "Resources",
                                                       .type = FieldType::units,
                                                       .help = "The units to give back.",
                                                       .reach = Reach::condition}}),
            .caption = release_caption,
            .figures = stay_figures,
            .makeup = make_plan<ReleasePlan>};
}

} // namespace takt::inline core
