#include "engine/blocks/kind.hpp"
#include "engine/moves/accounts.hpp"
#include "engine/moves/finishing.hpp"
#include "engine/moves/records.hpp"
#include "engine/moves/staffing.hpp"

#include <fmt/format.h>
#include <tsl/robin_map.h>

namespace takt::inline core {
namespace {

struct JoinPlan final : NodePlan {
    void compile(Fields& fields) override {
        match = fields.list("match");
        places = fields.count("capacity");
        gathers = joins = true;
        is_selective = may_refuse = places < unlimited;
        yield = no_figure;
    }

    void add_inlet(Compiler& compiler, LinkPlan& link, const Place& count) override {
        link.port = static_cast<Index>(counts.size());
        counts.push_back(link.count);
        if (link.count > places)
            compiler.error(count, fmt::format("the join has room for only {} from each link", places));
    }

    std::unique_ptr<Node> make_node(const Plan&) const override;

    std::vector<Formula> match;
    /// At each port.
    std::int64_t places = unlimited;
    /// By port, the parts that it takes to make one.
    std::vector<Index> counts;
};

class Join final : public NodeOf<Join, JoinPlan> {
public:
    explicit Join(const JoinPlan& own) : NodeOf(own), places_taken_(own.counts.size()) {}

    bool accepts(Run&, Entity&, Index port) override { return places_taken_[port] < own_plan().places; }

    Needs needs_to_enter(const Run&, const Entity& entity, Index port) const override {
        if (!plan->may_refuse)
            return {};
        return {{.kind = Need::place,
                 .is_met = places_taken_[port] < own_plan().places,
                 .node = index,
                 .port = port,
                 .count = own_plan().places + (entity.node == index ? own_plan().counts[port] : 0)}};
    }

    void enter(Run& run, Entity& entity, Index port) override {
        const std::vector<Index>& counts = own_plan().counts;
        begin_stay(run, entity);
        const std::uint64_t key = read_key(run, own_plan().match, entity);
        const auto [found, is_new] = sets_.try_emplace(key);
        if (is_new)
            found.value() = add_set();
        const std::span<Parts> set(&parts_[found->second], counts.size());
        set[port].push(run.entities, entity);
        entity.link = port;
        entity.order = static_cast<std::int64_t>(key);
        ++places_taken_[port];
        if (!std::ranges::equal(set, counts, std::greater_equal(), &Parts::size))
            return;
        const FewIndices parts = take_one_of_each(run, set);
        if (std::ranges::all_of(set, [](const Parts& rest) { return rest.size == 0; })) {
            free_sets_.push_back(found->second);
            sets_.erase(found);
        }
        Entity& kept = run.entities[parts[0]];
        for (std::size_t other = 1; other < parts.size(); ++other)
            merge(run, run.entities[parts[other]], kept);
        kept.link = none;
        offer(run, kept);
    }

    void leave(Run& run, Entity& entity) {
        end_stay(run, entity);
        for (std::size_t port = 0; port < places_taken_.size(); ++port)
            places_taken_[port] -= own_plan().counts[port];
    }

    Wait waits_for(const Run&, const Entity& entity) const override {
        Wait wait{"It waits for the other parts that it is to be joined with"};
        const std::span set(&parts_[sets_.at(static_cast<std::uint64_t>(entity.order))], own_plan().counts.size());
        for (Index port = 0; port < set.size(); ++port)
            if (set[port].size < own_plan().counts[port])
                wait.needs.push_back({.kind = Need::arrivals, .node = index, .port = port});
        return wait;
    }

    void for_each_held(const Run& run, const std::function<void(const Entity&)>& visit) const override {
        for (const Parts& parts : parts_)
            for (Index seen = 0, e = parts.first; seen < parts.size; ++seen, e = run.entities[e].next)
                visit(run.entities[e]);
    }

    /// One that has been joined keeps the places of all its parts.
    Occupants occupants_for(const Run&, const Entity& entity) const override {
        if (!entity.is_ready())
            return {{entity.index, entity.entered, entity.link}};
        Occupants all;
        for (Index port = 0; port < places_taken_.size(); ++port)
            all.push_back({port == 0 ? entity.index : none, entity.since, port, own_plan().counts[port]});
        return all;
    }

    std::size_t further_bytes() const override {
        return sets_.bucket_count() * sizeof(Sets::value_type) + bytes_of(parts_) + bytes_of(free_sets_);
    }

private:
    /// First in, first out, through Entity::next.
    struct Parts {
        void push(Entities& all, const Entity& part) {
            (size++ == 0 ? first : all[last].next) = part.index;
            last = part.index;
        }
        Index pop(const Entities& all) { return --size, std::exchange(first, all[first].next); }

        Index first = none;
        Index last = none;
        Index size = 0;
    };
    /// By the key of `match`, where a set begins in `parts_`.
    using Sets = tsl::robin_map<std::uint64_t, Index>;

    Index add_set() {
        if (free_sets_.empty()) {
            free_sets_.push_back(static_cast<Index>(parts_.size()));
            parts_.resize(parts_.size() + own_plan().counts.size());
        }
        const Index set = free_sets_.back();
        free_sets_.pop_back();
        return set;
    }

    /// Port by port, and by id within each.
    FewIndices take_one_of_each(const Run& run, std::span<Parts> set) const {
        FewIndices parts;
        for (std::size_t port = 0; port < set.size(); ++port) {
            const Index count = own_plan().counts[port];
            for (Index taken = 0; taken < count; ++taken)
                parts.push_back(set[port].pop(run.entities));
            if (count > 1)
                std::ranges::sort(parts.end() - count, parts.end(), {},
                                  [&](Index part) { return run.entities[part].id; });
        }
        return parts;
    }

    void merge(Run& run, Entity& part, Entity& kept) {
        end_stay(run, part);
        if (run.plan->slots.attributes > 0)
            keep_findings(run, part, kept);
        if (!run.records.empty()) [[unlikely]]
            merge_trips(run, part, kept);
        unpack(run, part, [&](Entity& one) {
            hand_over_units(run, one, kept);
            if (!one.is_batch()) {
                run.note(TraceEvent::Kind::merged, index, &one);
                if (run.plan->slots.has_accounts())
                    account_for_merging(run, one, kept);
                run.population.merge(run.entities, one, run.now);
            }
        });
    }

    /// The one that is kept takes the attributes that it lacks, and those that only the part has set since their split.
    static void keep_findings(Run& run, const Entity& part, const Entity& kept) {
        const Entities& all = run.entities;
        const Index stamps = all.layout().write_stamps;
        const bool are_related =
            stamps != none && run.population.family_of(all, part) == run.population.family_of(all, kept);
        const double parting = are_related ? run.population.stamp_of_parting(part, kept) : 0;
        const auto has_set = [&](const Entity& entity, Index a) { return all.slot(entity, stamps + a) > parting; };
        for (Index a = 0; a < all.layout().attributes; ++a)
            if (is_unset(all.slot(kept, a)) ? !is_unset(all.slot(part, a))
                                            : are_related && has_set(part, a) && !has_set(kept, a))
                copy_attribute(run, a, part, kept);
    }

    Sets sets_;
    /// A set is the parts that match, port by port. While one waits, its `link` is its port and its `order` its key.
    std::vector<Parts> parts_;
    std::vector<Index> free_sets_;
    /// By port.
    std::vector<std::int64_t> places_taken_;
};

std::unique_ptr<Node> JoinPlan::make_node(const Plan&) const {
    return std::make_unique<Join>(*this);
}

std::string join_caption(const CaptionWords& words) {
    return words.has("match") ? "same " + words.text("match") : "parts from each link";
}

} // namespace

Kind describe_join() {
    return {.id = BlockKind::join,
            .key = "join",
            .label = "Join",
            .group = "Combine",
            .help = "Waits for parts from every incoming link. The one from the first link goes on.",
            .fields = with_routing_and_common_fields(
                {{.key = "match",
                  .label = "Parts must share",
                  .type = FieldType::number,
                  .help = "Only parts for which this is equal are joined. It may be a list.",
                  .choices = {{"family", "Their original (after a split)"}, {"type", "Their type"}},
                  .is_list = true,
                  .may_be_text = true},
                 {.key = "capacity",
                  .label = "Places per link",
                  .type = FieldType::count,
                  .help = "Unlimited if empty.",
                  .reach = Reach::constant,
                  .least = 1,
                  .if_empty = "unlimited"}}),
            .caption = join_caption,
            .figures = stay_figures,
            .makeup = make_plan<JoinPlan>};
}

} // namespace takt::inline core
