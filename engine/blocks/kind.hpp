#pragma once

#include "engine/figures/common.hpp"
#include "engine/model/caption.hpp"
#include "engine/moves/node_of.hpp"
#include "engine/plan/fields.hpp"

// What the folder of a kind of block builds on. It holds:
// - `describe_<kind>()`: its fields, caption and figures;
// - a NodePlan, which compiles the fields and sets the traits;
// - a NodeOf, with its state, its moves and what its entities wait for.
namespace takt::inline core {

#define TAKT_DESCRIBE(name) Kind describe_##name();
TAKT_BLOCK_KINDS(TAKT_DESCRIBE)
#undef TAKT_DESCRIBE

template <class OwnPlan>
std::unique_ptr<NodePlan> make_plan() {
    return std::make_unique<OwnPlan>();
}

template <class OwnPlan>
const OwnPlan& plan_of(const Plan& plan, Index node) {
    return static_cast<const OwnPlan&>(plan[node]);
}

template <class Own>
Own& node(const Run& run, Index index) {
    return static_cast<Own&>(run.nodes[index]);
}

using FieldList = std::vector<Field>;

/// The kind's own fields, followed by those that every block has, with or without `routing`.
FieldList with_common_fields(FieldList own);
FieldList with_routing_and_common_fields(FieldList own);
/// Adds the costs of servers to fields that have the common ones.
FieldList with_duty_costs(FieldList all);
Field notes_field();
/// Those of them that change no result: its notes and its icon.
FieldList remark_fields();

/// A node that takes every entity, and in which each is ready at once.
template <class Own, class OwnPlan>
class Passage : public NodeOf<Own, OwnPlan> { // NOLINT(bugprone-crtp-constructor-accessibility): as NodeOf
public:
    using NodeOf<Own, OwnPlan>::NodeOf;

    Needs needs_to_enter(const Run&, const Entity&, Index) const override { return {}; }
    Wait waits_for(const Run&, const Entity&) const override { return {"It is about to leave"}; }
    std::size_t further_bytes() const override { return 0; }
    void leave(Run& run, Entity& entity) { this->end_stay(run, entity); }
};

} // namespace takt::inline core
