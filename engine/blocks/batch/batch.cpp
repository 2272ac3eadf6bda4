#include "engine/blocks/kind.hpp"

#include <fmt/format.h>
#include <tsl/robin_map.h>

namespace takt::inline core {
namespace {

struct BatchPlan final : NodePlan {
    void compile(Fields& fields) override {
        if (!fields.has("size"))
            fields.error("size", "a batch needs a size");
        size = fields.formula("size");
        capacity = fields.count("capacity");
        max_wait = fields.formula("max_wait");
        match = fields.list("match");
        least = fields.formula("min_size");
        const Formula& fewest = least ? least : size;
        if (size.is_constant() && least.is_constant() && least.value > size.value)
            fields.error("min_size", "it must not be above the size");
        else if (fewest.is_constant() && as_figure(capacity) < fewest.value && !max_wait)
            fields.error(
                "capacity",
                fmt::format("a batch needs {} members to leave, and would never have room for them", fewest.value));
        gathers = has_own_order = true;
        offers_by_priority = false;
        may_refuse = capacity < unlimited;
        yield = may_leave_early() || !size.is_constant() ? no_figure : 1 / size.value;
    }

    void check(Compiler& compiler) const override {
        if (only_way != none && compiler.plan[only_way].is_waiting_room && !compiler.plan[only_way].may_refuse &&
            may_leave_early())
            compiler.warn(compiler.place_of(index),
                          "its batches stop filling as soon as they may leave, since a queue takes them. Link it "
                          "straight to a facility to let them fill while they wait.");
    }

    std::unique_ptr<Node> make_node(const Plan&) const override;

    bool may_leave_early() const {
        return max_wait || (least && (!least.is_constant() || !size.is_constant() || least.value < size.value));
    }

    /// Each is read from the first member.
    Formula size, least;
    Formula max_wait;
    std::vector<Formula> match;
};

/// It counts members. What waits in it and leaves it is a carrier, which goes on filling while it is ready.
class Batcher final : public NodeOf<Batcher, BatchPlan> {
public:
    using NodeOf::NodeOf;

    Needs needs_to_enter(const Run&, const Entity& entity, Index) const override { return need_of_place(entity); }

    void enter(Run& run, Entity& entity, Index) override {
        const BatchPlan& own = own_plan();
        begin_stay(run, entity);
        const Index member = entity.index;
        const std::uint64_t key = read_key(run, own.match, entity);
        const auto [open, is_new] = filling_.try_emplace(key);
        bool is_due = false;
        if (is_new) {
            open.value() = open_batch(run, member, key);
            const Tick wait = own.max_wait ? read_duration(run, own.max_wait, run.entities[member]) : never;
            is_due = wait == 0;
            run.timers.set_deadline(run.entities[open->second], is_due ? never : run.now + wait);
        }
        Entity& carrier = run.entities[open->second];
        carrier.is_in_step |= run.entities[member].is_in_step;
        Batch& batch = run.batches.of(carrier);
        batch.members.push_back(member);
        if (std::ssize(batch.members) == batch.size)
            filling_.erase(open);
        if (is_due || std::ssize(batch.members) >= batch.least || carrier.is_ready())
            on_timer(run, carrier);
    }

    /// The batch may leave from now on.
    void on_timer(Run& run, Entity& carrier) override {
        run.timers.cancel(carrier);
        if (!carrier.is_ready()) {
            if (plan->settles_steps)
                bind_link(run, carrier);
            ready.insert(run.entities, carrier, lane_for(run, *this, carrier));
        }
        run.agenda.wake(*this);
    }

    void leave(Run& run, Entity& carrier) {
        const Batch& batch = run.batches.of(carrier);
        if (std::ssize(batch.members) < batch.size)
            filling_.erase(batch.key);
        for (const Index member : batch.members)
            end_stay(run, run.entities[member]);
        left += std::ssize(batch.members) - 1; // the move counts one
    }

    Wait waits_for(const Run& run, const Entity& carrier) const override {
        Wait wait{.doing = fmt::format("Its batch has {} of the {} members that it needs to leave",
                                       run.batches.size_of(carrier), run.batches.of(carrier).least),
                  .before_timer = ", or goes at"};
        if (carrier.timer == 0)
            wait.needs.push_back({.kind = Need::arrivals, .node = index});
        return wait;
    }

    void for_each_held(const Run& run, const std::function<void(const Entity&)>& visit) const override {
        for (const auto& [key, carrier] : filling_)
            if (!run.entities[carrier].is_ready())
                visit(run.entities[carrier]);
    }

    Occupants occupants_for(const Run& run, const Entity& carrier) const override {
        Occupants all;
        for (const Index member : run.batches.of(carrier).members)
            all.push_back({member, run.entities[member].entered});
        return all;
    }

    std::string_view timer_text(const Run&, const Timer&) const override { return "batch may leave"; }
    std::size_t further_bytes() const override { return filling_.bucket_count() * sizeof(Filling::value_type); }

private:
    using Filling = tsl::robin_map<std::uint64_t, Index>;

    Index open_batch(Run& run, Index first, std::uint64_t key) {
        Entity& carrier = run.population.add_carrier(run.entities, first);
        run.batches.open(carrier, key);
        Batch& batch = run.batches.of(carrier);
        batch.size = read_size(run, own_plan().size, run.entities[first]);
        batch.least =
            own_plan().least ? std::min(read_size(run, own_plan().least, run.entities[first]), batch.size) : batch.size;
        carrier.rank = 0;
        carrier.since = run.now;
        carrier.order = ++opened_;
        if (!plan->settles_steps)
            bind_link(run, carrier);
        return carrier.index;
    }

    /// By the key of `match`, the carrier that still takes members.
    Filling filling_;
    std::int64_t opened_ = 0;
};

std::unique_ptr<Node> BatchPlan::make_node(const Plan&) const {
    return std::make_unique<Batcher>(*this);
}

std::string batch_caption(const CaptionWords& words) {
    return (words.has("min_size") ? words.text("min_size") + " to " : "") + words.text("size") + " together";
}

} // namespace

Kind describe_batch() {
    using enum FieldType;
    return {.id = BlockKind::batch,
            .key = "batch",
            .label = "Batch",
            .group = "Combine",
            .help = "Gathers entities, which then move as one.",
            .fields = with_routing_and_common_fields(
                {{.key = "size",
                  .label = "Size",
                  .type = count,
                  .help = "The most members of a batch. It may read the first of them.",
                  .initial = "5",
                  .reach = Reach::condition,
                  .least = 1},
                 {.key = "min_size",
                  .label = "May leave with",
                  .type = count,
                  .help = "The fewest members with which it leaves. Its size if empty.",
                  .reach = Reach::condition,
                  .least = 1},
                 {.key = "max_wait",
                  .label = "Or after waiting",
                  .type = duration,
                  .help = "It may leave once its first member has waited this long."},
                 {.key = "match",
                  .label = "Members must share",
                  .type = number,
                  .help = "Only entities for which this is equal go together. It may be a list.",
                  .choices = {{"type", "Their type"}, {"family", "Their original (after a split)"}},
                  .is_list = true,
                  .may_be_text = true},
                 {.key = "capacity",
                  .label = "Waiting places",
                  .type = count,
                  .section = "Waiting room",
                  .help = "For members. Unlimited if empty.",
                  .reach = Reach::constant,
                  .least = 1,
                  .if_empty = "unlimited"}}),
            .caption = batch_caption,
            .figures = stay_figures,
            .makeup = make_plan<BatchPlan>};
}

} // namespace takt::inline core
