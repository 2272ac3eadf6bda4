#pragma once

#include "engine/blocks/kind.hpp"
#include "engine/blocks/stock/shelf.hpp"
#include "engine/moves/accounts.hpp"

#include <tsl/robin_map.h>

namespace takt::inline core {

struct StockPlan final : NodePlan {
    void compile(Fields& fields) override;
    void wire(const Plan& plan) override;
    void check(Compiler& compiler) const override;
    std::unique_ptr<Node> make_node(const Plan&) const override;

    bool reorders_stock() const { return at || cards || up_to; }

    bool by_type = false;
    /// One for each shelf. A stock that is not by type has only 0.
    std::vector<Index> types{0};
    /// By type; `none` for one that it does not keep.
    std::vector<Index> shelves;
    Formula initial, room, at, cards, quantity, up_to, every, lead_time, hold, shortage;
    /// Some of what it keeps for each shelf reads the state of the run.
    bool has_changing_terms = false;
    /// The generator that makes its orders, and the nodes that put into it.
    Index maker = none;
    std::vector<Index> putters;

private:
    void compile_reordering(Fields& fields);
    void choose_types(Fields& fields, const std::vector<const Formula*>& formulas);
};

/// The `stocks` of a take or put.
std::vector<StockUse> compile_stock_uses(Fields& fields);
Field stock_uses_field(std::string_view help);
/// From 0 up.
Amount read_amount(Run& run, const Formula& formula, const InHand& hand);

/// A node that no entity enters: take and put blocks reach into it. Each of its operations costs the same whatever the
/// number of types.
class Stock final : public NodeOf<Stock, StockPlan> {
public:
    explicit Stock(const StockPlan& own) : NodeOf(own), bins_(own.types.size()) {}

    // stock.cpp: for take and put

    /// The entity gets what is there, and waits in line for the rest. Its node is told `on_supplied` when that has
    /// come.
    void ask(Run& run, const Entity& entity, Amount amount);
    Amount lacked_by(const Entity& entity) const { return demands_.at(entity.index).lacking; }
    /// One of these two ends each asking.
    void let_keep(const Entity& entity) { demands_.erase(entity.index); }
    void take_back(Run& run, const Entity& entity);
    /// Such as "2 of 4 Steel (6 on order, the next due at 11 min)".
    std::string lack_text(const Run& run, const Entity& entity) const;

    bool has_room_for(const Run& run, const Entity& entity, Amount amount) const;
    void put(Run& run, const Entity& entity, Amount amount);

    /// With type 0, all together. Null for a type that it does not keep.
    const Shelf* shelf_of_type(Index type) const;
    double read(Index member) const override;
    void begin(Run& run) override;
    bool follow(Run& run) override;
    void show(const Run&, BlockView& view, std::size_t most) const override;
    std::string why_full(const Run& run) const override { return run.plan->name_of(index) + " has no room for it"; }
    void clear_own_statistics(Tick now) override;
    std::size_t further_bytes() const override;

    // ordering.cpp

    bool place_orders(Run& run) override;
    void count_maker(Run& run, Index order, int change) override;
    void on_own_timer(Run& run, const Timer& timer) override;
    std::string_view timer_text(const Run&, const Timer& timer) const override {
        return timer.is_background() ? "stock is reviewed" : "order arrives";
    }
    bool may_stir(const Run&) const override { return !line_.empty() && !low_bins_.empty(); }

    void enter(Run&, Entity&, Index) override { std::terminate(); }
    void leave(Run&, Entity&) { std::terminate(); }
    Needs needs_to_enter(const Run&, const Entity&, Index) const override { std::terminate(); }
    Wait waits_for(const Run&, const Entity&) const override { std::terminate(); }

private:
    /// A shelf, with the values that the stock's fields have for its type.
    struct Bin {
        Shelf shelf;
        Amount room = unlimited;
        /// The reorder point.
        Amount at = -unlimited;
        /// What a gauge shows as full, if there is no capacity.
        Amount usual = 0;
        double hold = 0;
        double shortage = 0;
        /// It is among `low_bins_`.
        bool is_low = false;
    };
    struct Demand {
        Index bin;
        std::int64_t ticket;
        Tick since;
        Amount wanted;
        Amount lacking;
        /// What it got in the instant of asking.
        Amount prompt = 0;
    };
    struct Delivery {
        Tick time;
        std::int64_t number;
        Index bin;
        Amount amount;

        auto operator<=>(const Delivery&) const = default;
    };
    /// One that is made in the model, by an entity and its copies.
    struct Order {
        Index bin;
        Amount outstanding;
        std::int64_t makers = 1;
    };

    Index bin_of(const Run& run, const Entity& entity) const;
    /// An entity of the bin's type, with those of its attributes that the formula needs; null if that reads none.
    const Entity* specimen(Run& run, Index bin, const Formula& formula);
    Amount amount_for(Run& run, Index bin, const Formula& formula);
    double price_for(Run& run, Index bin, const Formula& formula);
    void read_terms(Run& run, Index bin);
    void read_reorder_point(Run& run, Index bin);
    /// Changes a bin and the total alike, with all that follows from it.
    void change(Run& run, Index bin, Amount level, Amount backlog, Amount on_order);
    void charge_for_time(Run& run, const Bin& bin, Amount level, Amount backlog);
    /// Serves those in line, and shelves the rest.
    void receive(Run& run, Index bin, Amount amount, Amount was_on_order);
    void count_as_filled(Index bin, Amount amount) { bins_[bin].shelf.filled += amount, total_.filled += amount; }

    void note_if_low(Run& run, Index bin);
    bool is_due_for_review(const Run& run) const { return !own_plan().every || run.now % own_plan().every.ticks == 0; }
    bool order_for(Run& run, Index bin);
    void buy(Run& run, Index bin, Amount amount);
    void have_made(Run& run, Index bin, Amount amount);

    std::vector<Bin> bins_;
    Shelf total_;
    /// Of all bins together.
    double room_ = 0;
    double usual_ = 0;
    /// An entity that is in no node, for reading the attributes of types. It is `none` until the run has begun.
    Index specimen_ = none;

    /// By entity.
    tsl::robin_map<Index, Demand> demands_;
    /// The entities that lack something, by bin and ticket.
    std::map<std::pair<Index, std::int64_t>, Index> line_;
    std::int64_t tickets_ = 0;
    std::int64_t tickets_in_warmup_ = 0;

    /// Those whose position has been at the reorder point or below since they were last looked at.
    std::vector<Index> low_bins_;
    /// A heap, with the next on top.
    std::vector<Delivery> deliveries_;
    std::int64_t purchases_ = 0;
    std::vector<Order> orders_;
    std::vector<Index> free_orders_;
    /// How often it has ordered in the instant at which it last did.
    Tick last_ordered_ = no_time;
    std::int64_t rounds_ = 0;
};

} // namespace takt::inline core
