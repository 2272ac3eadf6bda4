#include "engine/blocks/queue/queue.hpp"
#include "engine/blocks/stock/stock.hpp"

#include <fmt/format.h>

namespace takt::inline core {
namespace {

struct TakePlan final : NodePlan {
    void compile(Fields& fields) override {
        takes = compile_stock_uses(fields);
        capacity = fields.count("capacity");
        patience = fields.formula("patience");
        target = fields.formula("target_wait");
        is_waiting_room = has_own_order = true;
        offers_by_priority = false;
        may_refuse = capacity < unlimited;
        yield = no_figure;
    }
    void complete(Compiler& compiler) override {
        if (patience && !timeout)
            compiler.error(compiler.place_of(index, "patience"),
                           "those who give up need somewhere to go. Add a link and mark it as the time-out.");
    }
    std::unique_ptr<Node> make_node(const Plan& plan) const override;

    Formula patience, target;
};

/// An entity's `order` is the number of its entry.
class Take final : public NodeOf<Take, TakePlan> {
public:
    Take(const TakePlan& own, const Plan& plan) : NodeOf(own), waits_(plan) {}

    Needs needs_to_enter(const Run&, const Entity& entity, Index) const override { return need_of_place(entity); }

    void enter(Run& run, Entity& entity, Index) override {
        peak.note(inside.value(), run.now);
        begin_stay(run, entity);
        entity.since = run.now;
        entity.order = entered;
        // All are read first, since one may depend on the level of another.
        boost::container::small_vector<Amount, 4> amounts;
        for (const StockUse& use : plan->takes)
            amounts.push_back(read_amount(run, use.quantity, entity));
        for (std::size_t n = 0; n < amounts.size(); ++n)
            node<Stock>(run, plan->takes[n].stock).ask(run, entity, amounts[n]);
        const Tick patience = own_plan().patience ? read_duration(run, own_plan().patience, entity) : never;
        if (has_all(run, entity)) {
            end_wait(run, entity);
            return go_or_wait(run, entity, [&] { join_line(run, entity); });
        }
        lacking_.emplace_hint(lacking_.end(), entity.order, entity.index);
        if (patience == 0)
            on_timer(run, entity);
        else if (patience < never)
            run.timers.set_deadline(entity, run.now + patience);
    }

    void on_supplied(Run& run, Entity& entity) override {
        if (!has_all(run, entity))
            return;
        stop_lacking(entity);
        run.timers.cancel(entity);
        end_wait(run, entity);
        join_line(run, entity);
        run.agenda.wake(*this);
    }

    void leave(Run& run, Entity& entity) {
        peak.note(inside.value(), run.now);
        end_stay(run, entity);
    }

    /// Its patience has run out, but it may yet be supplied in this instant.
    void on_timer(Run& run, Entity& entity) override {
        impatient_.emplace(entity.order, entity.index);
        has_other_moves = true;
        run.agenda.wake(*this);
    }

    Move other_move(Run& run) override {
        if (impatient_.empty())
            return {};
        return {MoveClass::time_out,
                false,
                &run.entities[impatient_.begin()->second],
                {&run.nodes[plan->timeout->to], plan->timeout->port}};
    }

    void make_other_move(Run& run, const Move& move) override {
        Entity& entity = *move.entity;
        stop_lacking(entity);
        waits_[entity.type].add(run.now - entity.since, no_time);
        ++timed_out;
        leave(run, entity);
        run.note(TraceEvent::Kind::timed_out, index, &entity);
        for (const StockUse& use : plan->takes)
            node<Stock>(run, use.stock).take_back(run, entity);
        run.agenda.wake(*this);
        send(run, entity, move.way, Path::general, false);
    }

    Wait waits_for(const Run& run, const Entity& entity) const override {
        Wait wait{.doing = "It lacks", .before_timer = ". It gives up at"};
        for (const StockUse& use : plan->takes) {
            const Stock& stock = node<Stock>(run, use.stock);
            // What comes from outside is only a matter of time.
            if (stock.lacked_by(entity) > 0 && !stock.own_plan().lead_time)
                wait.needs.push_back({.kind = Need::stock, .node = use.stock, .port = Need::of_putting});
        }
        return wait;
    }

    std::string details_of_wait(const Run& run, const Entity& entity) const override {
        std::vector<std::string> lacks;
        for (const StockUse& use : plan->takes)
            if (const Stock& stock = node<Stock>(run, use.stock); stock.lacked_by(entity) > 0)
                lacks.push_back(stock.lack_text(run, entity));
        return fmt::format(" {}", fmt::join(lacks, " and "));
    }

    std::vector<Index> stocks_that_all_need(const Run& run) const override {
        std::vector<Index> needed;
        for (const StockUse& use : plan->takes) {
            const Stock& stock = node<Stock>(run, use.stock);
            const auto lacks_it = [&](const auto& one) { return stock.lacked_by(run.entities[one.second]) > 0; };
            if (ready.empty() && !stock.own_plan().by_type && use.quantity.is_constant() && use.quantity.value > 0 &&
                std::ranges::all_of(lacking_, lacks_it))
                needed.push_back(use.stock);
        }
        return needed;
    }

    void for_each_held(const Run& run, const std::function<void(const Entity&)>& visit) const override {
        for (const auto& [order, e] : lacking_)
            visit(run.entities[e]);
    }

    std::string_view timer_text(const Run&, const Timer&) const override { return "patience runs out"; }
    const ObservationsByType* observations() const override { return &waits_; }
    const Formula* target() const override { return &own_plan().target; }

    void clear_own_statistics(Tick now) override {
        peak.clear(inside.value(), now);
        waits_.clear();
        timed_out = 0;
    }

    std::size_t further_bytes() const override {
        constexpr std::size_t per_map_entry = 48;
        return waits_.bytes() + (lacking_.size() + impatient_.size()) * per_map_entry;
    }

    double oldest_wait(const Run& run) const {
        return lacking_.empty() ? no_figure : to_units(run.now - run.entities[lacking_.begin()->second].since);
    }

    Peak peak;
    std::int64_t timed_out = 0;

private:
    bool has_all(const Run& run, const Entity& entity) const {
        return std::ranges::all_of(
            plan->takes, [&](const StockUse& use) { return node<Stock>(run, use.stock).lacked_by(entity) == 0; });
    }

    void stop_lacking(const Entity& entity) {
        lacking_.erase(entity.order);
        impatient_.erase(entity.order);
        has_other_moves = !impatient_.empty();
    }

    void end_wait(Run& run, Entity& entity) {
        for (const StockUse& use : plan->takes)
            node<Stock>(run, use.stock).let_keep(entity);
        const Formula& target = own_plan().target;
        waits_[entity.type].add(run.now - entity.since, target ? read_duration(run, target, entity) : no_time);
        entity.since = run.now;
        bind_link(run, entity);
    }

    void join_line(Run& run, Entity& entity) {
        entity.rank = as_figure(entity.order);
        ready.insert(run.entities, entity, lane_for(run, *this, entity));
    }

    ObservationsByType waits_;
    /// Entities by their order.
    std::map<std::int64_t, Index> lacking_;
    std::map<std::int64_t, Index> impatient_;
};

std::unique_ptr<Node> TakePlan::make_node(const Plan& plan) const {
    return std::make_unique<Take>(*this, plan);
}

std::string take_caption(const CaptionWords& words) {
    return "takes " + words.units("stocks");
}

/// A queue's, of which a few are read from its own state.
const FigureList& take_figures() {
    static const FigureList figures = [] {
        const FigureList of_queue = describe_queue().figures();
        FigureList own = passage_figures();
        const auto add = [&](std::string_view key) -> Figure& {
            return own.emplace_back(
                *std::ranges::find(of_queue, key, [](const Figure& one) { return one.statistic.key; }));
        };
        own.push_back(length_figure());
        add("length_max").value = [](Reporter& r) {
            return as_figure(r.node<Take>().peak.maximum(r.node().inside.value()));
        };
        for (const char* key :
             {"wait_mean", "wait_p50", "wait_p90", "wait_p95", "wait_max", "no_wait", "wait_mean_nonzero"})
            add(key);
        add("timed_out").value = [](Reporter& r) { return as_figure(r.node<Take>().timed_out); };
        own.back().is_shown = [](const Plan& plan, Index n) { return bool(plan_of<TakePlan>(plan, n).patience); };
        add("oldest_wait").value = [](Reporter& r) { return r.node<Take>().oldest_wait(r.run); };
        own.push_back(
            within_target_figure([](const Plan& plan, Index n) { return bool(plan_of<TakePlan>(plan, n).target); }));
        return own;
    }();
    return figures;
}

FieldList take_fields() {
    FieldList fields{stock_uses_field("The quantities to take, read as an entity enters.")};
    for (Field& field : waiting_fields("")) {
        if (field.key == "capacity") {
            field.help = "Unlimited if empty.";
            field.least = 1;
        } else if (field.key == "patience") {
            field.help = "After this wait, an entity hands back what it has and leaves by the time-out link. With 0, "
                         "what is not there is a lost sale.";
        } else if (field.key != "target_wait") {
            continue;
        }
        fields.push_back(field);
    }
    return with_routing_and_common_fields(std::move(fields));
}

} // namespace

Kind describe_take() {
    return {.id = BlockKind::take,
            .key = "take",
            .label = "Take",
            .group = "Stock",
            .help = "Takes quantities from stocks. Entities wait here, first in, until they have all.",
            .fields = take_fields(),
            .caption = take_caption,
            .figures = take_figures,
            .makeup = make_plan<TakePlan>};
}

} // namespace takt::inline core
